"""From the paths that a user names to sources: files, folders, standard input, and what archives hold."""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import storable
from relstore.papers.readers.source import Opener, Source
from relstore.papers.record import Problem

# What lies beside papers and is none: hidden files, Office's locks, notes on the folder, brat's settings.
_NO_PAPER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*\.conf"
    r"|(?:(?i:README|LICEN[CS]E)|COPYING|NOTICE|SOURCES|CHANGELOG)(?i:\.txt|\.md|\.rst)?"
)


def named_sources(paths: Sequence[str | Path], full_text: bool, stack: ExitStack) -> list[Source | Problem]:
    """Each file once, folders in sorted order. `stack` owns the copies of pipes, which can be read only once."""
    batch: dict[str, Source] = {}
    problems: list[Problem] = []

    def refuse(name: object, cause: str) -> None:
        problems.append(Problem(storable(str(name)), "", cause))

    def find(name: str) -> Source | None:
        return batch.get(name) or (on_disk(name) if Path(name).is_file() else None)

    def on_disk(name: str) -> Source:
        return Source(name, lambda: Path(name).open("rb"), full_text, batch, find)

    def copied(name: str, stream: IO[bytes]) -> Source:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="relstore-"))) / "input"
        with copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
        return Source(name, lambda: copy.open("rb"), full_text, batch)

    for given in dict.fromkeys(map(str, paths)):
        path = Path(given).expanduser().absolute()
        try:
            if given == "-":
                batch["-"] = copied("-", sys.stdin.buffer)
            elif path.is_dir():
                files = list(_walk(path.resolve(), set(), problems))
                batch.update((name, on_disk(name)) for name in files)
                if not files:
                    refuse(path, "the folder holds no file to read")
            elif path.is_fifo():
                with path.open("rb") as pipe:
                    batch[str(path)] = copied("-", pipe)
            elif path.is_file():
                name = str(path.parent.resolve() / path.name)
                batch[name] = on_disk(name)
            else:
                refuse(
                    path, "this is no ordinary file or folder" if path.exists() else "there is no such file or folder"
                )
        except OSError as error:
            refuse(path, f"cannot be read ({error.strerror})")
    return [*problems, *batch.values()]


def _walk(folder: Path, seen: set[Path], problems: list[Problem]) -> Iterator[str]:
    """Links are followed, but each folder is entered once."""
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        problems.append(Problem(storable(str(folder)), "", f"cannot be read ({error.strerror})"))
        return
    for entry in entries:
        if _NO_PAPER.fullmatch(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(Path(entry.path), seen, problems)
        elif entry.is_file():
            yield entry.path


@dataclass
class Allowance:
    """How far an archive, with all the archives inside it, may still expand."""

    left: int

    @classmethod
    def of(cls, source: Source) -> Allowance:
        with source.open() as stream:
            return cls(max(limits.FREE_EXPANSION, limits.MAX_EXPANSION * stream.seek(0, os.SEEK_END)))

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise RelstoreError(
                f"the archive expands to over {limits.MAX_EXPANSION} times its size, which is the limit."
                " If you trust it, unpack it and add its files"
            )


class _Gunzipped(io.RawIOBase):
    """A gzip file does not state its size, so each byte is paid for when it is first read."""

    def __init__(self, stream: IO[bytes], allowance: Allowance, paid: list[int]) -> None:
        self.file, self.allowance, self.paid = gzip.GzipFile(fileobj=stream), allowance, paid

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.file.readinto1(buffer)
        if (new := self.file.tell() - self.paid[0]) > 0:
            self.paid[0] += new
            self.allowance.spend(new)
        return size

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        while whence == os.SEEK_END and self.read(1 << 20):
            pass
        return self.file.seek(offset, whence)


def gunzipped(source: Source, allowance: Allowance) -> Source:
    paid = [0]

    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        with source.open() as stream:
            yield io.BufferedReader(_Gunzipped(stream, allowance, paid))

    return replace(source, open=opened)


def members(source: Source, archive: zipfile.ZipFile, allowance: Allowance) -> list[Source]:
    """zipfile reads no member past the size that the archive states, so the stated sizes can be trusted."""
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise RelstoreError("the archive needs a password. Unpack it and add its files")
    batch: dict[str, Source] = {}
    for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/")):
        parts = [part for part in member.filename.split("/") if part not in ("", ".", "..")]
        if not member.is_dir() and not any(map(_NO_PAPER.fullmatch, parts)):
            name = "/".join([source.name, *parts])
            opener: Opener = partial(archive.open, member)
            batch[name] = Source(name, opener, source.full_text, batch, batch.get)
    if not batch:
        raise RelstoreError("the archive holds no file to read")
    return list(batch.values())
