"""MEDLINE, which PubMed calls "PubMed format" and saves as .nbib, and Ovid's form of it."""

import re

from relstore.papers.readers.source import Results, Source
from relstore.papers.readers.tagged import entries

_TAG = re.compile(r"\ufeff?(?=[A-Za-z0-9 \xa0]{4}[-–](?:\s|$))([A-Za-z][A-Za-z0-9]{1,3})[ \xa0]*[-–]")
_OVID_RECORD_NUMBER = re.compile(r"^<\d+\s*>\s*$", re.M)


def read(source: Source) -> Results:
    start = "PMID" if "PMID-" in source.head().upper() else "UI"
    for entry in entries(source, _TAG, start):
        if start not in entry and "TI" not in entry:
            continue
        dois = [value for value in entry.all("LID", "AID") if "[doi]" in value]
        yield source.record(
            entry.line,
            {
                "id": entry.first(start).partition("\n")[0],
                "title": entry.first("TI", "BTI", "TT"),
                "abstract": _OVID_RECORD_NUMBER.sub("", entry.first("AB", "OAB")),
                "year": entry.joined("DP", "YR", "DEP"),
                "venue": entry.first("JT", "TA", "BTI"),
                "doi": " ".join(dois + entry.all("DO")),
                "authors": entry.all("FAU") or entry.all("AU", "CN"),
                "keywords": entry.all("OT") + [term.partition("/")[0].strip("* ") for term in entry.all("MH")],
            },
        )
