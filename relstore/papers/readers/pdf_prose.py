"""From a PDF's lines in reading order to headings and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from relstore.papers.readers import sections
from relstore.papers.readers.pdf_layout import Line

_NUMBERED = re.compile(r"(\d{1,2}|[IVX]{1,4})(\.\d{1,2})*\.?[ |]+[A-Z][A-Za-z]")
_USUAL_HEADING = re.compile(
    rf"{sections.NUMBER}(?:introduction|background|motivation|related works?|(?:materials? and )?methods?|methodology"
    r"|results(?: and discussion)?|discussion|conclusions?|acknowledge?ments?)[.:]?$",
    re.I,
)
_IN_CONTENTS = re.compile(r"(?:[1I]\.? )?(?i:introduction|background|motivation)\D*[ .]\d{1,2}$")  # with its page
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?[\dIVX]+ ?(?:[.:|] |$| [A-Z])")
_ENDS_SENTENCE = re.compile(r"[.?!:][\"”’)\]]?$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# A hyphen after these is nearly always the word's own.
_COMPOUND_STARTS = frozenset(
    ["self", "well", "high", "low", "large", "small", "state", "cross", "long", "short", "real"]
)


@dataclass(frozen=True)
class Style:
    """How a paper's running text is set, and which words it uses."""

    size: float
    font: str
    words: set[str]

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Style:
        amounts: Counter[tuple[float, str]] = Counter()
        for line in lines:
            amounts[line.size, line.font] += len(line.text)
        return cls(*amounts.most_common(1)[0][0], {word for line in lines for word in _WORD.findall(line.text.lower())})

    def is_heading(self, line: Line) -> bool:
        if _USUAL_HEADING.match(line.text) or sections.REFERENCES.match(line.text):
            return not line.text[0].islower()
        if _IN_CONTENTS.match(line.text):
            return False
        marked = line.size > self.size + 0.4 or line.font != self.font or line.text.isupper()
        prose = sum(map(str.isalpha, line.text)) > 0.6 * len(line.text) and not line.text.endswith((".", ",", ";"))
        return marked and prose and 4 <= len(line.text) <= 70 and bool(re.match(r"[\d. |]*[A-Z]", line.text))

    def join(self, lines: Iterable[str]) -> str:
        """A word broken at a line's end is joined. Its hyphen stays where the word seems to be a compound."""
        text = ""
        for line in lines:
            if not (broken := re.search(r"([\w-]+)[-‐\xad]$", text[-60:])):
                text += f" {line}" if text else line
                continue
            start, end = broken[1].lower(), re.split(r"[^\w-]", line, maxsplit=1)[0]
            if end in ("and", "or"):
                text += f" {line}"
            elif start + end in self.words and end.islower():
                text = text[:-1] + line
            else:
                own = f"{start}-{end}" in self.words or start in _COMPOUND_STARTS or not end[:1].islower()
                own = own or not broken[1][-1].islower() or ("-" in start and len(start.rpartition("-")[2]) > 3)
                text = text[:-1] + ("-" if own else "") + line
        return text


def starts_paragraph(previous: Line, line: Line) -> bool:
    if line.top - previous.top > 1.7 * line.size or line.top < previous.top:
        return True
    return bool(_ENDS_SENTENCE.search(previous.text)) and 0.5 * line.size < line.left - previous.left < 4 * line.size


def top_sections(lines: Iterable[Line], style: Style) -> Iterator[sections.Section]:
    """The sections up to the references. A top-level heading is one that looks like the first, or counts on from it."""
    first: Line | None = None
    heading = ""
    paragraphs: list[list[str]] = []
    previous, in_caption = None, False
    for line in lines:
        new = previous is None or starts_paragraph(previous, line)
        after_sentence = not paragraphs or bool(_ENDS_SENTENCE.search(paragraphs[-1][-1]))
        previous = line
        if (new or after_sentence) and style.is_heading(line):
            if sections.REFERENCES.match(line.text):
                break
            if _is_top_level(line, first):
                yield heading, list(map(style.join, paragraphs))
                first, heading, paragraphs = first or line, line.text, []
            in_caption = bool(_CAPTION.match(line.text))
            continue
        if new:
            in_caption = bool(_CAPTION.match(line.text))
        if in_caption or abs(line.size - style.size) > 0.6 or not _is_prose(line, new):
            continue
        if not paragraphs or (new and after_sentence):
            paragraphs.append([])
        paragraphs[-1].append(line.text)
    yield heading, list(map(style.join, paragraphs))


def _is_prose(line: Line, starts: bool) -> bool:
    """Page numbers, formulas and the rows of tables have few letters."""
    return sum(map(str.isalpha, line.text)) > 0.5 * len(line.text) or (not starts and not line.text.isdigit())


def _is_top_level(line: Line, first: Line | None) -> bool:
    number = _NUMBERED.match(line.text)
    if first is None:
        return bool(_USUAL_HEADING.match(line.text) or (number and number[1] in ("1", "I")))
    alike = abs(line.size - first.size) < 0.3 and line.font == first.font
    if _NUMBERED.match(first.text):
        return alike and (not number[2] if number else bool(_USUAL_HEADING.match(line.text)))
    return alike and line.text.isupper() == first.text.isupper()
