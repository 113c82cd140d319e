"""Progress bars and notes on standard error. They are silent until the command line switches them on."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("relstore")
_show_bars = False


class _CurrentStderr(logging.Handler):
    """Looks up standard error for each message, since a live bar redirects it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(printable(self.format(record)), file=sys.stderr)


_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\t\n"} | {13: ""}


def printable(text: str) -> str:
    """The text without the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)


def show() -> None:
    global _show_bars
    _show_bars = sys.stderr.isatty()
    log.setLevel(logging.INFO)
    log.handlers = [_CurrentStderr()]


@contextmanager
def task(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar while the block runs. Call the result with the number of further units done."""
    if not _show_bars:
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    count = progress.TextColumn("{task.fields[count]}")
    columns = label, progress.BarColumn(), count, progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        bar = bars.add_task(description, total=total, count="")

        def advance(done: int) -> None:
            so_far = int(bars.tasks[0].completed) + done
            bars.update(bar, completed=so_far, count=f"{so_far:,} of {total:,}" if total else f"{so_far:,}")

        yield advance
