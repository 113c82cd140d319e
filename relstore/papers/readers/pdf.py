"""A PDF of one paper. The title, abstract and sections are found by their look, since a PDF does not mark them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise

from pdfminer.pdfdocument import PDFEncryptionError

from relstore.errors import RelstoreError
from relstore.papers.cleaning import clean_abstract, letters
from relstore.papers.fields import Fields, split_authors, split_list
from relstore.papers.readers import sections
from relstore.papers.readers.pdf_layout import Document, Line, reading_order
from relstore.papers.readers.pdf_prose import Style, starts_paragraph, top_sections
from relstore.papers.readers.source import Results, Source

OPENING_PAGES = 3
_ABSTRACT = re.compile(r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|S(?i:ummary))(?:$| ?[.:—–-]+ ?| (?=[A-Z]))")
_KEYWORDS = re.compile(r"(?:K(?i:ey ?words?(?: and phrases)?)|I(?i:ndex terms))\b ?[.:—–-]* ?")
_AFTER_ABSTRACT = re.compile(
    r"CCS C|Categories and Subject|ACM Reference|JEL |PACS|Citation:|©|Copyright|Received:? \d"
)
_NO_TITLE = re.compile(
    r"^arXiv:|^(?:international |the )?journal of|^proceedings of|transactions on|https?:|www\.|^microsoft word"
    r"|\.(?:docx?|pdf|dvi|tex)$|^(?:original |research |review )+(?:article|paper)s?\b",
    re.I,
)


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
    rest = document.pages()
    pages = list(islice(filter(None, rest), OPENING_PAGES))
    if sum(sum(map(str.isalpha, line.text)) for page in pages for line in page) < 20:
        raise RelstoreError("the PDF has no text, only pictures of it, as a scan does. Run it through OCR (ocrmypdf)")
    style = Style.of(list(chain(*pages)))
    # A cover sheet may come before the page with the abstract.
    start = next((n for n, page in enumerate(pages[:2]) if any(_ABSTRACT.match(line.text) for line in page)), 0)
    front = reading_order(pages[start])
    title = _title(pages[start], document.info("Title"), style) or _title(pages[0], document.info("Title"), style)
    first, last = _abstract(front, title, style)
    later = _running_text(chain(pages[start + 1 :], rest), pages, style)
    opening = [line for line in front[last:] if not line.in_margin or line.size >= style.size - 0.6]
    small_print = [
        line.text for line in front[:first] + [line for line in front[last:] if line.size < style.size - 0.6]
    ]
    return {
        "title": style.join(line.text for line in title) or document.info("Title"),
        "abstract": _abstract_text(front[first:last], style),
        "body": sections.body(_wanted(top_sections(chain(opening, later), style), full_text), full_text),
        "year": _year(small_print, document.info("CreationDate")),
        "doi": " ".join([document.info("doi"), *(text for text in small_print if "doi" in text.lower())]),
        "authors": split_authors(document.info("Author")),
        "keywords": split_list(_keywords(front, style) or document.info("Keywords"), ";·•|,"),
    }


def _title(page: list[Line], stated: str, style: Style) -> list[Line]:
    """The lines that say what the file's own Title says, or else the largest run of lines that could be a title."""
    runs: list[list[Line]] = []
    for _, same_size in groupby(sorted(page, key=lambda line: -line.size), key=lambda line: round(line.size)):
        lines = reading_order(same_size, depth=0)
        runs.append(lines[:1])
        for previous, line in pairwise(lines):
            # Only its font tells a small title from the authors below it.
            if line.top - previous.top > 2 * line.size or (line.font != previous.font and line.size < style.size + 3):
                runs.append([])
            runs[-1].append(line)
    texts = [" ".join(line.text for line in run) for run in runs]
    fit = [
        (run, text) for run, text in zip(runs, texts, strict=True) if len(text) <= 400 and not _NO_TITLE.search(text)
    ]
    named = [run for run, text in fit if stated and letters(text) == letters(stated)]
    large = [(run, text) for run, text in fit if run[0].size >= style.size and run[0].top < 450]
    worded = [run for run, text in large if len(re.findall(r"\w\w+", text)) >= 3 and run[0].size > style.size]
    # A word or two is more often a journal's banner than a title, unless nothing else comes near it in size.
    towering = [run for run, text in large if worded and " " in text and run[0].size >= 1.35 * worded[0][0].size]
    if towering and worded[0][0].size < style.size + 3:
        return next(chain(named, towering))
    return next(chain(named, worded, (run for run, text in large if len(letters(text)) > 3)), [])


def _abstract(front: list[Line], title: list[Line], style: Style) -> tuple[int, int]:
    """Where it lies among the lines. With no heading, it is the first long paragraph before the introduction."""
    below = next((n + 1 for n, line in reversed(list(enumerate(front))) if title and line.text == title[-1].text), 0)
    stop = next((n for n, line in enumerate(front) if style.is_heading(line) and _opens_body(line)), len(front))
    first = next((n for n, line in enumerate(front) if _ABSTRACT.match(line.text) and line not in title), None)
    if first is None:
        edges = [n for n in range(below + 1, stop) if _differs(front[n - 1], front[n])]
        for start, end in pairwise([below, *edges, stop]):
            words = " ".join(line.text for line in front[start:end]).split()
            if len(words) >= 40 and sum(word.islower() for word in words) > 0.7 * len(words):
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
                if _differs(previous, following) or style.is_heading(following) or _ABSTRACT.match(following.text):
                    break
                lines.append(following.text)
            text = style.join(lines).rstrip(".")
            return text if re.search("[;·•|,]", text) else ";".join(lines)
    return ""


def _year(small_print: list[str], created: str) -> str:
    """The year that the first page's small print gives most often, days of receipt and download aside."""
    text = re.sub(r"(?i)(?:received|revised|accepted|downloaded|accessed)[^;]{0,40}?\d{4}", "", " ".join(small_print))
    years = Counter(re.findall(r"(?<![\w./–-])(?:19|20)\d\d(?![\d–/-])", text))
    made = created.removeprefix("D:")[:4]
    return made if made in years else max(years, key=lambda year: (years[year], year), default=made)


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
