"""A PDF of one paper. The title, abstract and sections are found by their look, since a PDF does not mark them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile

from pdfminer.pdfdocument import PDFEncryptionError

from relstore.errors import RelstoreError
from relstore.papers.cleaning import clean_abstract
from relstore.papers.fields import Fields, split_list
from relstore.papers.readers import pdf_imprint as imprint
from relstore.papers.readers import sections
from relstore.papers.readers.pdf_layout import Document, Line, reading_order
from relstore.papers.readers.pdf_prose import Style, starts_paragraph, top_sections
from relstore.papers.readers.pdf_title import find_title
from relstore.papers.readers.source import Results, Source

OPENING_PAGES = 3
OPENING_CHARACTERS = 3_000  # with fewer, those pages are front matter, and do not show the running text
_ABSTRACT = re.compile(r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|S(?i:ummary))(?:$| ?[.:—–-]+ ?| (?=[A-Z]))")
_KEYWORDS = re.compile(r"(?:K(?i:ey ?words?(?: and phrases)?)|I(?i:ndex terms))\b ?[.:—–-]* ?")
_AFTER_ABSTRACT = re.compile(
    r"CCS C|Categories and Subject|ACM Reference|JEL |PACS|Citation:|©|Copyright|Received:? \d"
)
_LICENCE = re.compile(r"^(?:©|Copyright)|(?i:open.access article|creative commons|author manuscript)")


def read(source: Source) -> Results:
    try:
        fields = _fields(Document(source.data()), source.full_text)
    except PDFEncryptionError as error:
        raise RelstoreError("the PDF is encrypted. Open it with its password, and save a copy that has none") from error
    except RelstoreError:
        raise
    except Exception as error:  # on a damaged file pdfminer raises errors of every kind
        raise RelstoreError(f"the PDF is damaged or cut short ({str(error)[:100]}). Fetch it again") from error
    yield source.record("", {"id": source.stem, **fields})


def _fields(document: Document, full_text: bool) -> Fields:
    rest = filter(None, document.pages())
    pages = list(islice(rest, OPENING_PAGES))
    if sum(len(line.text) for page in pages for line in page) < OPENING_CHARACTERS:
        pages += islice(rest, OPENING_PAGES)
    if sum(sum(map(str.isalpha, line.text)) for page in pages for line in page) < 20:
        raise RelstoreError("the PDF has no text, only pictures of it, as a scan does. Run it through OCR (ocrmypdf)")
    style = Style.of(list(chain(*pages)))
    start, heading = _abstract_heading(pages, style)
    box = _side_box(pages[start], heading) if heading else []
    front = reading_order(line for line in pages[start] if line not in box)
    stated = document.info("Title")
    title = find_title([line for line in pages[start] if _may_be_title(line, heading, start, style)], stated, style)
    cover = [] if title else pages[0]
    first, last = _abstract(front, title, style)
    later = _running_text(chain(pages[start + 1 :], rest), pages, style)
    opening = [line for line in front[last:] if not line.in_margin or line.size >= style.size - 0.6]
    small = [*cover, *front[:first], *box, *(line for line in front[last:] if line.size < style.size - 0.6)]
    return {
        "title": style.join(line.text for line in title or find_title(cover, stated, style)) or stated,
        "abstract": _abstract_text(front[first:last], style),
        "body": sections.body(_wanted(top_sections(chain(opening, later), style), full_text), full_text),
        "year": imprint.year(small, document.stamp, document.info("CreationDate")),
        "doi": document.info("doi") or imprint.doi(small),
        "authors": imprint.authors(document.info("Author"), pages[0] + front),
        "keywords": split_list(_keywords(box, style) or _keywords(front, style) or document.info("Keywords"), ";·•|,"),
    }


def _abstract_heading(pages: list[list[Line]], style: Style) -> tuple[int, Line | None]:
    """Its page and its line. A cover sheet or a title page may come first, but the introduction may not."""
    for number, page in enumerate(pages[:OPENING_PAGES]):
        if found := [line for line in page if _ABSTRACT.match(line.text)]:
            return number, max(found, key=lambda line: (bool(_ABSTRACT.fullmatch(line.text)), line.top))
        if any(style.is_heading(line) and _opens_body(line) for line in page):
            break
    return 0, None


def _may_be_title(line: Line, heading: Line | None, page: int, style: Style) -> bool:
    if line.size > style.size + 3:
        return not _ABSTRACT.fullmatch(line.text)
    return not heading or (line.top < heading.top and not (page and line.in_margin))


def _side_box(page: list[Line], heading: Line) -> list[Line]:
    """The column of dates and keywords that some journals set to the left of the abstract."""
    lines = sorted((line for line in page if line.top > heading.top - heading.size), key=lambda line: line.top)
    left = (line for line in lines if line.left < heading.left - 2 * heading.size)
    box = list(takewhile(lambda line: line.right < heading.left and not _opens_body(line), left))
    return box if box and box[0].top < heading.top + heading.size else []


def _abstract(front: list[Line], title: list[Line], style: Style) -> tuple[int, int]:
    """Where it lies among the lines. With no heading, it is the first long paragraph before the introduction."""
    below = next((n + 1 for n, line in reversed(list(enumerate(front))) if title and line.text == title[-1].text), 0)
    stop = next((n for n, line in enumerate(front) if style.is_heading(line) and _opens_body(line)), len(front))
    first = next((n for n, line in enumerate(front) if _ABSTRACT.match(line.text) and line not in title), None)
    if first is None:
        edges = [n for n in range(below + 1, stop) if _differs(front[n - 1], front[n])]
        for start, end in pairwise([below, *edges, stop]):
            words = " ".join(line.text for line in front[start:end]).split()
            prose = len(words) >= 30 and sum(word.islower() for word in words) > 0.7 * len(words)
            if prose and not _LICENCE.search(" ".join(words[:30])):
                return start, end
        return below, below
    start = first + 1 if _ABSTRACT.fullmatch(front[first].text) else first
    start += start + 1 < len(front) and _is_label(front[start])
    for n in range(start + 1, len(front)):
        line, previous = front[n], front[n - 1]
        if _is_label(line) and not _opens_body(line):
            continue
        if _KEYWORDS.match(line.text) or _AFTER_ABSTRACT.match(line.text) or abs(line.size - front[start].size) > 0.6:
            return first, n
        numbered = re.match(r"[1I]\.? ", line.text) and starts_paragraph(previous, line)
        if style.is_heading(line) and (numbered or _opens_body(line)):
            return first, n
    return first, len(front)


def _is_label(line: Line) -> bool:
    """Whether a line is a heading of a structured abstract, such as "Methods and findings"."""
    return line.text[0].isupper() and not clean_abstract(f"{line.text.rstrip(':')}:")


def _abstract_text(lines: list[Line], style: Style) -> str:
    text = style.join(line.text for line in lines if not _is_label(line))
    heading = _ABSTRACT.match(text) if lines and not _is_label(lines[0]) else None
    return text[heading.end() :] if heading else text


def _opens_body(line: Line) -> bool:
    return bool(sections.INTRODUCTION.match(line.text))


def _differs(previous: Line, line: Line) -> bool:
    return starts_paragraph(previous, line) or abs(line.size - previous.size) > 0.6


def _keywords(front: list[Line], style: Style) -> str:
    for n, line in enumerate(front):
        if label := _KEYWORDS.match(line.text):
            lines = [line.text[label.end() :]]
            for previous, following in pairwise(front[n : n + 8]):
                heading = following.font != previous.font and style.is_heading(following)
                if _differs(previous, following) or heading or _ABSTRACT.match(following.text):
                    break
                lines.append(following.text)
            text = style.join(lines).rstrip(".")
            return text if re.search("[;·•|,]", text) else ";".join(lines)
    return ""


def _running_text(pages: Iterable[list[Line]], opening: list[list[Line]], style: Style) -> Iterator[Line]:
    """Without running heads, and without footnotes and the small lettering of figures, which would hide the columns."""

    def in_margin(page: list[Line]) -> set[str]:
        return {re.sub(r"\d+", "", line.text) for line in page if line.in_margin}

    seen = Counter(text for page in opening for text in in_margin(page))
    for page in pages:
        if page not in opening:
            seen.update(in_margin(page))
        yield from reading_order(
            line
            for line in page
            if (line.size >= style.size - 0.6 or style.is_heading(line))
            and not (line.in_margin and seen[re.sub(r"\d+", "", line.text)] > 1)
        )


def _wanted(found: Iterator[sections.Section], full_text: bool) -> Iterator[sections.Section]:
    """Laying out pages is slow, so only what is needed is asked for. What precedes an introduction is front matter."""
    opening = list(islice(found, 2))
    yield from opening[1:] if sections.INTRODUCTION.match(opening[-1][0]) else opening
    if full_text:
        yield from found
