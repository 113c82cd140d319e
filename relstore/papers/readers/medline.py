"""MEDLINE, which PubMed calls "PubMed format" and saves as .nbib, and the forms of it that Ovid, PMC and ERIC write."""

import re

from relstore.papers.readers.source import Results, Source
from relstore.papers.readers.tagged import entries

_TAG = re.compile(r"\ufeff?(?=[A-Za-z0-9 \xa0]{4}[-–](?:\s|$))([A-Za-z][A-Za-z0-9]{1,3})[ \xa0]*[-–]")
_OVID_RECORD_NUMBER = re.compile(r"^<\d+\s*>\s*$", re.M)


def read(source: Source) -> Results:
    head = source.head().lstrip().upper()
    start = head[:3] if head.startswith(("PMC - ", "OWN - ")) else "PMID" if "PMID-" in head else "UI"
    for entry in entries(source, _TAG, start):
        if start not in entry and "TI" not in entry:
            continue
        dois = [value for value in entry.all("LID", "AID") if "[doi]" in value or "doi.org/" in value]
        yield source.record(
            entry.line,
            {
                "id": entry.first("PMID", "UI", "PMC", "OID").partition("\n")[0],
                "title": entry.first("TI", "BTI", "TT"),
                "abstract": _OVID_RECORD_NUMBER.sub("", entry.first("AB", "OAB")),
                "year": entry.joined("DP", "YR", "DEP"),
                "venue": entry.first("JT", "TA", "BTI"),
                "doi": " ".join(dois + entry.all("DO")),
                "authors": entry.all("FAU") or entry.all("AU", "CN"),
                "keywords": entry.all("OT") + [term.partition("/")[0].strip("* ") for term in entry.all("MH")],
            },
        )
