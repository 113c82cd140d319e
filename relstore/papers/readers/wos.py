"""Web of Science's plain text (.txt, .ciw). Its tab-delimited export is a table like any other."""

import re

from relstore.papers.readers.source import Results, Source
from relstore.papers.readers.tagged import entries

_TAG = re.compile(r"\ufeff?([A-Z][A-Z0-9])(?=\s|$)")


def read(source: Source) -> Results:
    for entry in entries(source, _TAG, "PT", "ER"):
        if "PT" in entry or "TI" in entry:  # the rest are the lines that open and close a file
            yield source.record(
                entry.line,
                {
                    "id": entry.first("UT").partition("\n")[0],
                    "title": entry.first("TI"),
                    "abstract": entry.first("AB"),
                    "year": entry.joined("PY", "EA", "PD"),
                    "venue": entry.first("SO", "CT"),
                    "doi": entry.first("DI"),
                    "authors": entry.each_line("AF") or entry.each_line("AU"),
                    "keywords": ";".join(entry.all("DE", "ID")).split(";"),
                },
            )
