"""RIS, as databases and reference managers really write it.

rispy is not used: it runs two records together where ER is missing, loses the tags before TY, and gives no lines.
"""

import re

from relstore.papers.cleaning import clean_abstract
from relstore.papers.fields import Fields, split_list
from relstore.papers.readers.source import Results, Source
from relstore.papers.readers.tagged import Entry, entries

# Two spaces before the hyphen are the standard. With fewer, only capitals at the very start of a line make a tag.
_TAG = re.compile(
    r"\ufeff?(?:(?=[A-Z][A-Z0-9][ \t\xa0]+[-–](?:\s|$)|ER\s*$)|[ \t]*(?=[A-Za-z][A-Za-z0-9]{1,3}  -))"
    r"(\w+)[ \t\xa0]*[-–]?"
)
_TITLES = ("TI", "T1", "CT", "BT", "ST")


def read(source: Source) -> Results:
    before = Entry()
    for entry in entries(source, _TAG, "TY", "ER"):
        if "TY" not in entry and ("ER" not in entry or len(entry) == 1):
            before = entry  # stray tags after ER, or the opening of a record whose TY is not its first tag
            continue
        if before.first(*_TITLES, "AB") and not entry.first(*_TITLES):
            entry.update({tag: values + entry.get(tag, []) for tag, values in before.items()})
        before = Entry()
        yield source.record(entry.line, _fields(entry))
    if before.first(*_TITLES):
        yield source.problem(before.line, "the record has neither a TY nor an ER line")


def _fields(entry: Entry) -> Fields:
    links = [link for link in entry.all("UR", "L2", "LK") if "doi.org/" in link]
    keywords = entry.each_line("KW")
    abstract = entry.joined("AB")
    if "N2" in entry and not clean_abstract(abstract):  # it may hold a publisher's notice alone
        abstract = entry.joined("N2")
    return {
        "id": entry.first("ID", "AN").partition("\n")[0],
        "title": entry.first(*_TITLES),
        "abstract": abstract,
        "year": entry.joined("PY", "Y1", "YR", "DA"),
        "venue": entry.first("JF", "T2", "JO", "BT", "JA", "J2", "J1", "C3", "SO"),
        "doi": " ".join(entry.all("DO", "DOI", "DI", "M3", "L3") + links),
        "authors": entry.each_line("AU") or entry.each_line("A1"),
        "keywords": split_list(";".join(keywords), ";"),
    }
