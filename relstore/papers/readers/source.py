"""One file as a reader sees it, wherever it lies: on disk, in an archive or on standard input."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import IO

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import storable
from relstore.papers.fields import Fields, make_record
from relstore.papers.record import Problem, Record
from relstore.text import decoding

Opener = Callable[[], AbstractContextManager[IO[bytes]]]
Results = Iterator[Record | Problem]
HEAD_BYTES = 1 << 15


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    open: Opener  # gives a seekable stream at its start
    full_text: bool = False
    # The files that came with this one, by name: those of one command, or of one archive.
    batch: Mapping[str, Source] = field(default_factory=dict, repr=False)
    # Finds a file by name in the same place as this one, whether or not the user named it.
    find: Callable[[str], Source | None] = lambda name: None
    format: str = ""  # once it is known

    @property
    def path(self) -> PurePath:
        """The name as it would be with no compression."""
        return PurePath(self.name.removesuffix(".gz"))

    @property
    def stem(self) -> str:
        """The id of a paper that is a file of its own."""
        return "" if self.name == "-" else self.path.stem

    def head(self) -> str:
        """The opening text, with LF line ends: enough to know the format by."""
        with self.open() as stream:
            text = next(decoding.blocks(stream, HEAD_BYTES), "")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        with self.open() as stream:
            yield from decoding.lines(stream, limits.MAX_RECORD)

    def data(self, limit: int = limits.MAX_FILE) -> bytes:
        with self.open() as stream:
            if stream.seek(0, os.SEEK_END) > limit:
                raise RelstoreError(f"the file is over the limit of {limit // 10**6:,} MB for its format. Split it")
            stream.seek(0)
            return stream.read()

    def text(self, limit: int = limits.MAX_FILE) -> str:
        return decoding.decode(self.data(limit))

    def record(self, place: int | str, fields: Fields) -> Record | Problem:
        """`place` is a line number, or words such as "row 3"."""
        try:
            return make_record(storable(self.name), _place(place), fields, self.format)
        except RelstoreError as error:
            return self.problem(place, str(error))

    def problem(self, place: int | str, cause: str) -> Problem:
        return Problem(storable(self.name), _place(place), storable(cause))


def _place(place: int | str) -> str:
    return f"line {place}" if isinstance(place, int) else place
