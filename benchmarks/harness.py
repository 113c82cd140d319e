"""What the benchmarks share: a store that is thrown away, the command line, and a clock."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import psutil

from relstore.processes import Child, processors
from relstore.store.server import PrivateServer

PROGRAM = str(Path(sys.executable).with_name("relstore"))


@contextmanager
def scratch_store() -> Iterator[Path]:
    """A temporary folder. Within the block, commands and `Store()` use a new private server in it."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="relstore-benchmark-") as folder:
        os.environ.pop("RELSTORE_DB", None)
        os.environ["RELSTORE_HOME"] = f"{folder}/home"
        try:
            yield Path(folder)
        finally:
            PrivateServer().stop()
            os.environ.clear()
            os.environ.update(before)


def relstore(*arguments: object) -> str:
    """Run a command and return what it prints."""
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def timed[Result](function: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def summed_rates(function: str, papers: int) -> list[float]:
    """Call `module:function(first, papers)` in one process for each processor, as stages do, and add up its results.

    It goes by name, since a child process cannot import __main__.
    """
    with ThreadPoolExecutor(count := processors()) as pool:
        rates = pool.map(lambda n: Child(threads=1).call(resolve_name(function), n * papers, papers), range(count))
        return [sum(column) for column in zip(*rates, strict=True)]


@dataclass
class Cost:
    seconds: float = 0.0
    total_megabytes: float = 0.0  # the peak of resident memory, summed over the command's processes
    largest_megabytes: float = 0.0  # the peak of any one of them


def cost_of(*arguments: object) -> Cost:
    """Run a command and watch its memory ten times a second. The server is left out."""
    cost, start = Cost(), time.perf_counter()
    process = psutil.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            ours = [process, *(p for p in process.children() if p.name() not in ("postgres", "initdb"))]
            sizes = [p.memory_info().rss / 2**20 for p in ours]
            cost.total_megabytes = max(cost.total_megabytes, sum(sizes))
            cost.largest_megabytes = max(cost.largest_megabytes, *sizes)
        time.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"relstore {arguments[0]} failed")
    cost.seconds = time.perf_counter() - start
    return cost
