"""Files to records. `formats.py` lists the formats; each has a module here with `read(source)`."""

import zipfile
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.readers.files import Allowance, gunzipped, members, named_sources
from relstore.papers.readers.formats import read_format
from relstore.papers.readers.source import Results, Source
from relstore.papers.record import Problem

__all__ = ["read"]


def read(paths: Sequence[str | Path], *, full_text: bool = False) -> Results:
    """Stream the records in files, folders, archives and "-". A bad record or file is a Problem, and the rest go on.

    A full text gives its abstract and introduction, or with `full_text` its whole body.
    """
    with ExitStack() as stack:
        for source in named_sources(paths, full_text, stack):
            if isinstance(source, Problem):
                yield source
            else:
                yield from _read_guarded(source)


def _read_guarded(source: Source, allowance: Allowance | None = None, depth: int = 0) -> Results:
    try:
        yield from _read(source, allowance, depth)
    except RelstoreError as error:
        yield source.problem("", str(error))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        yield source.problem("", f"the archive is damaged or cut short ({error}). Fetch it again")
    except OSError as error:
        yield source.problem("", f"cannot be read ({error.strerror or error})")


def _read(source: Source, allowance: Allowance | None, depth: int) -> Results:
    with source.open() as stream:
        magic = stream.read(4)
    if not magic.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")):
        yield from read_format(source)
        return
    if depth == limits.MAX_ARCHIVE_DEPTH:
        raise RelstoreError(
            f"archives are nested over {limits.MAX_ARCHIVE_DEPTH} deep, which is the limit. Unpack them"
        )
    allowance = allowance or Allowance.of(source)
    if not magic.startswith(b"PK"):
        yield from _read(gunzipped(source, allowance), allowance, depth + 1)
        return
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        inside = members(source, archive, allowance)
        if {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"} & set(archive.namelist()):
            yield from read_format(source)  # an office document
            return
        for member in inside:
            yield from _read_guarded(member, allowance, depth + 1)
            if allowance.left < 0:
                return
