"""The records of some files, in batches. Large files are read by a second process while the first one stores."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from relstore.errors import RelstoreError
from relstore.papers.identity import Entry
from relstore.papers.record import Problem, Record
from relstore.processes import ProcessDiedError, ahead

BATCH_RECORDS = 2500
LARGE = 8_000_000  # bytes, below which a process takes longer to start than it saves

Batch = tuple[list[Entry], list[Problem]]


def batches(paths: Sequence[str | Path], full_text: bool) -> Iterator[Batch]:
    try:
        yield from ahead(_read, paths, full_text) if _suit_a_child(paths) else _read(paths, full_text)
    except ProcessDiedError as error:
        raise RelstoreError(f"While reading the files, {error}. Is there enough memory?") from None


def _suit_a_child(paths: Sequence[str | Path]) -> bool:
    """A child has neither this process's standard input nor its other descriptors, such as /dev/fd/63."""
    files = [Path(path).expanduser().absolute() for path in paths]
    if "-" in map(str, paths) or any(file.parts[1:2] in (("dev",), ("proc",)) for file in files):
        return False
    return all(map(os.path.isfile, files)) and sum(map(os.path.getsize, files)) >= LARGE


def _read(paths: Sequence[str | Path], full_text: bool) -> Iterator[Batch]:
    from relstore.papers.readers import read

    stream = iter(read(paths, full_text=full_text))
    while items := list(islice(stream, BATCH_RECORDS)):
        entries = [Entry.of(item) for item in items if isinstance(item, Record)]
        yield entries, [item for item in items if isinstance(item, Problem)]
