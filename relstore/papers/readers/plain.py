"""A text file is one paper, kept exactly as it is."""

import re

from relstore.papers import limits
from relstore.papers.readers.source import Results, Source

# A first line that stands alone is the title.
_TITLE = re.compile(r"\s*+(?:#+ |Title: )?([^\r\n]{1,300})(?:\r\n?+|\n)[ \t]*[\r\n]\s*\S")


def read(source: Source) -> Results:
    text = source.text(limits.MAX_RECORD)
    title = _TITLE.match(text)
    yield source.record("", {"id": source.stem, "title": title[1] if title else "", "text": text})
