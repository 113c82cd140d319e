"""A PDF's pages as lines of text in reading order. pdfminer finds the lines; the columns are found here."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTTextLineHorizontal
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from relstore.errors import RelstoreError
from relstore.papers import limits

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns of every odd colour and font

# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˚˝¸", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a\u030b\u0327", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")
_LINE_NUMBER = re.compile(r"^\d{1,4}(?: |$)")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    left: float
    right: float
    top: float  # down from the top of the page
    size: float
    font: str  # that most of the line is set in
    in_margin: bool  # at the head or foot of the page


class _Device(PDFPageAggregator):
    sideways = ""

    def end_page(self, page: PDFPage) -> None:
        """Turned text is taken in the order in which it was drawn, which the layout then loses."""
        self.sideways = "".join(c.get_text() for c in self.cur_item if isinstance(c, LTChar) and not c.upright)
        super().end_page(page)


class Document:
    def __init__(self, data: bytes) -> None:
        self.document = PDFDocument(PDFParser(io.BytesIO(data)))
        self.stamp = ""  # what runs up the margin of the first page, as arXiv's id does

    def info(self, key: str) -> str:
        value = next((resolve1(info[key]) for info in self.document.info if key in info), None)
        return decode_text(value).strip() if isinstance(value, bytes) else ""

    def pages(self) -> Iterator[list[Line]]:
        """Each page's lines, in no order. A page is laid out only when it is asked for."""
        pages = list(PDFPage.create_pages(self.document))
        if len(pages) > limits.MAX_PAGES:
            raise RelstoreError(f"the PDF has {len(pages):,} pages, over the limit of {limits.MAX_PAGES:,}")
        resources = PDFResourceManager()
        device = _Device(resources, laparams=LAParams(all_texts=True, boxes_flow=None))
        for page in pages:
            PDFPageInterpreter(resources, device).process_page(page)
            layout = device.get_result()
            if page is pages[0]:
                self.stamp = device.sideways
            yield _unnumbered(list(_lines(layout, layout.height)))


def _lines(container: Any, height: float) -> Iterator[Line]:
    for item in container:
        if isinstance(item, LTTextLineHorizontal):
            characters = [character for character in item if isinstance(character, LTChar) and character.upright]
            if characters and (text := _text(item, characters)):
                size, font = Counter((round(c.size, 1), c.fontname) for c in characters).most_common(1)[0][0]
                top = height - next(c.y1 for c in characters if round(c.size, 1) == size)
                yield Line(text, item.x0, item.x1, top, size, font, not 0.085 < top / height < 0.915)
        elif isinstance(item, LTContainer):
            yield from _lines(item, height)


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Without the line numbers of a manuscript: a long count down the page, on many of its rows."""
    marks = [mark for line in sorted(lines, key=lambda line: line.top) if (mark := _LINE_NUMBER.match(line.text))]
    counted = sum(int(after[0]) == int(before[0]) + 1 for before, after in pairwise(marks))
    if counted < max(8, len({line.top // 8 for line in lines}) / 3):
        return lines
    return [replace(line, text=text) for line in lines if (text := _LINE_NUMBER.sub("", line.text))]


def _text(line: Any, characters: list[LTChar]) -> str:
    """Without the raised marks of footnotes and citations, which follow punctuation or are no letters or digits."""
    usual = max(characters, key=lambda character: character.size)
    text = ""
    for item in line:
        raised = isinstance(item, LTChar) and item.size < 0.8 * usual.size and item.y0 > usual.y0 + 0.2 * usual.size
        mark = item.get_text()
        if not (raised and (mark in "*∗†‡§,–" or (mark.isdigit() and re.search(r"[.,;:]$|[a-z]{3}$", text)))):
            text += mark
    text = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], re.sub(r"\(cid:\d+\)", "", text))
    return " ".join(unicodedata.normalize("NFKC", text).split())


def reading_order(lines: Iterable[Line], depth: int = 2) -> list[Line]:
    """Down each column in turn. A line across the gutter, or a wide gap across the page, starts the columns anew."""
    lines = sorted(lines, key=lambda line: line.top)
    gutter = _gutter(lines) if depth else None
    if gutter is None:
        return _joined_across(lines)
    return [line for band in _bands(lines, gutter) for column in band for line in reading_order(column, depth - 1)]


def _bands(lines: list[Line], gutter: float) -> list[tuple[list[Line], list[Line]]]:
    """The left and right column of each band down the page."""
    bands: list[tuple[list[Line], list[Line]]] = []
    crossed, top = False, 0.0
    for line in lines:
        crosses = line.left < gutter < line.right
        if not bands or crosses != crossed or line.top - top > 4 * line.size:
            bands.append(([], []))
        bands[-1][line.left >= gutter].append(line)
        crossed, top = crosses, line.top
    return bands


def _gutter(lines: list[Line]) -> float | None:
    """The place, just left of where several lines start, that has the most text side by side."""

    def side_by_side(place: float) -> int:
        return sum(min(sum(len(line.text) for line in column) for column in band) for band in _bands(lines, place))

    starts = Counter(round(line.left) - 2.0 for line in lines)
    best = max(sorted(place for place, count in starts.most_common(20) if count >= 2), key=side_by_side, default=None)
    return best if best is not None and side_by_side(best) >= 40 else None


def _joined_across(lines: list[Line]) -> list[Line]:
    """Pieces at one height, such as a heading and its number, are one line."""
    rows: list[list[Line]] = []
    for line in lines:
        if not rows or line.top - rows[-1][0].top > 0.5 * line.size:
            rows.append([])
        rows[-1].append(line)
    return [_joined(sorted(row, key=lambda line: line.left)) for row in rows]


def _joined(pieces: list[Line]) -> Line:
    longest = max(pieces, key=lambda piece: len(piece.text))
    return replace(longest, text=" ".join(piece.text for piece in pieces), left=pieces[0].left, right=pieces[-1].right)
