"""Which sections of a full text are read: the introduction, or on request the whole body."""

import re
from collections.abc import Iterable, Sequence

Section = tuple[str, Sequence[str]]  # a top-level heading, and the paragraphs below it and its subsections
NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})(?:\.|\b)[\s|]*)?"
INTRODUCTION = re.compile(rf"\s*{NUMBER}(?:introduction|background|motivation)\b", re.I)
REFERENCES = re.compile(
    rf"\s*{NUMBER}(?:(?:bibliographical )?references?(?: and notes| cited)?|bibliography|(?:literature|works) cited)"
    r"\W*$",
    re.I,
)
_NO_RESEARCH = re.compile(
    rf"\s*{NUMBER}(?:acknowledge?ments?|funding|competing interests?|conflicts? of interests?|declarations?"
    r"|author(?:s['’]?)? (?:contributions?|information|details)|pre-publication history|supplementary|abbreviations"
    r"|data availability)\b",
    re.I,
)
# What is left where a numbered citation was taken out.
_EMPTY_CITATION = re.compile(r" ?[\[(][\s,;–-]{0,100}[\])]| (?=[.,;](?:\s|$))")


def body(sections: Iterable[Section], full_text: bool) -> list[str]:
    """Where no section is called the introduction, the first one is."""
    kept = [s for s in sections if s[1] and not REFERENCES.match(s[0]) and not _NO_RESEARCH.match(s[0])]
    if not full_text:
        kept = ([section for section in kept[:3] if INTRODUCTION.match(section[0])] or kept)[:1]
    return [_EMPTY_CITATION.sub("", paragraph) for _, paragraphs in kept for paragraph in paragraphs]
