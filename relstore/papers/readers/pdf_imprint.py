"""A PDF's year, DOI and authors, from the small print on its first page and from the file's properties."""

import re
from collections import Counter

from relstore.papers.cleaning import letters
from relstore.papers.fields import split_authors
from relstore.papers.readers.pdf_layout import Line

_YEAR = r"(?:19|20)\d\d"
_OTHER_DAYS = re.compile(r"(?:received|revised|accepted|downloaded|accessed|available online)[^;]{0,40}?\d{4}", re.I)
_ADDRESS = re.compile(r"(?:Universit|Department|Institut|Hospital|[Gg]rant)[^©]*?\d{4}")  # with a postcode or a number
_VOLUME = re.compile(rf"\d \(({_YEAR})\)")  # "Thin Films 12 (2021) 100"


def year(small_print: list[Line], stamp: str, created: str) -> str:
    """That of the volume in the running head, or else the one that the small print gives most often."""
    for line in small_print:
        if line.top < 100 and (volume := _VOLUME.search(line.text)):
            return volume[1]
    text = _OTHER_DAYS.sub("", " ".join(_ADDRESS.sub("", line.text) for line in small_print))
    years = Counter(re.findall(rf"(?<![\w./–-]){_YEAR}(?![\d–/-])", text))
    posted = re.search(rf"arXiv:.*\].*({_YEAR})", stamp)  # arXiv makes its files anew, years later
    made = posted[1] if posted else created.removeprefix("D:")[:4]
    return made if made in years else max(years, key=lambda year: (years[year], year), default=made)


def doi(small_print: list[Line]) -> str:
    """A DOI may run on to the next line. Its first half alone, such as 10.1371/journal, would be many papers'."""
    text = re.sub(r"(?<=[/._-])\n(?=[a-z\d])(?!https?:|www|doi)", "", "\n".join(line.text for line in small_print))
    found = re.findall(r"doi.{0,20}?(10\.\d+/\S*\d\S*)", text, re.I)
    return next((candidate for candidate in found if not candidate.endswith(("/", "-"))), "")


def authors(stated: str, front: list[Line]) -> list[str]:
    """The stated authors, if the page has the first of them: the property often names a typist or a computer."""
    names, page = split_authors(stated), letters(" ".join(line.text for line in front))
    return names if names and all(letters(word) in page for word in names[0].split()) else []
