"""Bytes to text: a byte-order mark decides, then UTF-8, then Windows-1252. Line ends are left as they are."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from bs4.dammit import EncodingDetector, UnicodeDammit

from relstore.errors import RelstoreError

# Latin-1 is for the five bytes that Windows-1252 leaves undefined.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
BLOCK_BYTES = 1 << 20
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)


def decode(data: bytes) -> str:
    if data in _EMPTY:
        return ""
    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""


def read_text(path: str | Path) -> str:
    """A small file that the user named, such as a list of terms."""
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise RelstoreError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def blocks(stream: IO[bytes], size: int = BLOCK_BYTES) -> Iterator[str]:
    """The text of a stream of any length, in pieces of about `size` bytes."""
    data, marked = EncodingDetector.strip_byte_order_mark(stream.read(size))
    decoder = codecs.getincrementaldecoder(marked)("replace") if marked else None
    while data:
        yield decoder.decode(data) if decoder else decode(data + _rest_of_character(stream, data))
        data = stream.read(size)


def _rest_of_character(stream: IO[bytes], data: bytes) -> bytes:
    """Read on to an ASCII byte, so that no block ends inside a UTF-8 sequence."""
    rest, last = bytearray(), data[-1:]
    while not last.isascii() and len(rest) < BLOCK_BYTES:
        last = stream.read(1)
        rest += last
    return bytes(rest)


def lines(stream: IO[bytes], max_length: int) -> Iterator[str]:
    """A stream's lines, each with its LF, CRLF or CR. A line of over `max_length` characters is refused."""
    rest = ""
    for block in blocks(stream):
        # The last line waits for the next block, which may go on with it, or with the LF of its CRLF.
        *whole, rest = io.StringIO(rest + block, newline="").readlines() or [""]
        yield from whole
        if len(rest) > max_length:
            raise RelstoreError(f"a line is over the limit of {max_length:,} characters. The rest was not read")
    if rest:
        yield rest
