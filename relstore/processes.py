"""Call functions in child processes, so that a crash costs one call, and no child outlives its parent.

concurrent.futures and loky leave their children behind after `kill -9`, and cannot tell which call killed one.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from multiprocessing.connection import Connection, Pipe
from typing import Any

from relstore.garbage import collect_garbage_seldom

MAX_PROCESSES = 8
_THREAD_LIMITS = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")] + [
    "VECLIB_MAXIMUM_THREADS"
]


class ProcessDiedError(Exception):
    """A child ended in the middle of a call."""


def processors() -> int:
    """How many children to keep busy, within any limit that a container sets."""
    from joblib import cpu_count

    return min(int(cpu_count()), MAX_PROCESSES)


class Child:
    """One process, for one caller at a time. It starts on the first call, and again after it has ended."""

    def __init__(self, threads: int | None = None) -> None:
        self._limits = dict.fromkeys(_THREAD_LIMITS, str(threads)) if threads else {}
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call[Result](self, function: Callable[..., Result], *arguments: Any) -> Result:
        """What the function returns or raises. Arguments travel through a pipe, so no process list shows them."""
        process, pipe = self._start()
        try:
            pipe.send((function, arguments))
            result, error = pipe.recv()
        except EOFError, OSError:
            status = process.wait()
            how = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"
            raise ProcessDiedError(f"the process died ({how})") from None
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the process for good, also from another thread while it is in a call."""
        with self._lock:
            self._closed = True
            self._end()

    def _end(self) -> None:
        if self._running:
            with self._running[0] as process:
                process.kill()
            self._running = None

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        with self._lock:
            if self._closed:
                raise ChildProcessError("The work was stopped.")
            if not self._running or self._running[0].poll() is not None:
                self._end()
                ours, theirs = Pipe()
                with theirs:
                    process = subprocess.Popen(
                        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                        stdin=subprocess.PIPE,
                        pass_fds=[theirs.fileno()],
                        env=os.environ | self._limits | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                        start_new_session=True,  # Ctrl-C is the parent's to answer
                    )
                self._running = process, ours
            return self._running


def ahead[Result](generate: Callable[..., Iterable[Result]], *arguments: Any) -> Iterator[Result]:
    """What `generate` yields, none of it None. A child makes each item while the caller uses the one before."""
    with closing(Child(threads=1)) as child:
        child.call(_Ahead.begin, generate, arguments)
        while (item := child.call(_Ahead.take)) is not None:
            yield item


class _Ahead:
    """The child's side of `ahead`."""

    items: Iterator[Any]
    coming: Future[Any]
    maker = ThreadPoolExecutor(1)

    @classmethod
    def begin(cls, generate: Callable[..., Iterable[Any]], arguments: tuple[Any, ...]) -> None:
        cls.items = iter(generate(*arguments))
        cls.coming = cls.maker.submit(next, cls.items, None)

    @classmethod
    def take(cls) -> Any:
        item, cls.coming = cls.coming.result(), cls.maker.submit(next, cls.items, None)
        return item


def serve(handle: int) -> None:
    """The child's side."""
    collect_garbage_seldom()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe = Connection(handle)
    try:
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))
    except EOFError, OSError:
        os._exit(0)


def _end_with_parent() -> None:
    """Nothing is ever written to standard input. It closes when the parent ends, however it ends."""
    os.read(0, 1)
    os._exit(0)


def _outcome(request: bytes) -> tuple[Any, Exception | None]:
    try:
        function, arguments = pickle.loads(request)
        return function(*arguments), None
    except Exception as error:
        trace = traceback.format_exc()
        try:
            copy = pickle.loads(pickle.dumps(error))
        except Exception:
            copy = RuntimeError(repr(error))
        copy.add_note(f"In a child process: {trace}")
        return None, copy
