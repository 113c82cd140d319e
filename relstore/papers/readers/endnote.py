"""EndNote's tagged format (.enw), also known as refer."""

import re

from relstore.papers.readers.source import Results, Source
from relstore.papers.readers.tagged import entries

_TAG = re.compile(r"\ufeff?%([A-Za-z0-9!#$&()*+<=>?@\[\]^~])(?=\s|$)")


def read(source: Source) -> Results:
    for entry in entries(source, _TAG, "0"):
        links = [link for link in entry.all("U") if "doi.org/" in link]
        yield source.record(
            entry.line,
            {
                "id": entry.first("M", "F").partition("\n")[0],
                "title": entry.first("T"),
                "abstract": entry.joined("X"),
                "year": entry.joined("D", "8"),
                "venue": entry.first("J", "B", "S"),
                "doi": " ".join(entry.all("R") + links),
                "authors": entry.each_line("A"),
                "keywords": re.split("[;\r\n]", "\n".join(entry.all("K"))),
            },
        )
