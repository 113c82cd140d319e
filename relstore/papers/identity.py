"""Which records are the same paper, and which are versions of one record. The order of the records never matters."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

from relstore.papers.record import Record

# In these formats an id names one record of a database, whichever file it comes in.
ACCESSION_FORMATS = frozenset({"medline", "pubmed", "wos", "arxiv", "acl"})
# In these the user chose the ids. In the rest, a file that is exported again may give an id to another paper.
CHOSEN_ID_FORMATS = frozenset({"json", "plain", "brat", "semeval", "pubtator"})
# A title made of these alone heads many different papers.
STOCK_WORDS = frozenset(
    """
    a abstract abstracts acknowledgement acknowledgements acknowledgments an and announcement announcements author
    authors available back board book books brief calendar call case chair chairs chief comment commentary comments
    conclusion conclusions contents correction corrections correspondence corrigendum cover discussion editor
    editorial editors errata erratum for foreword from front guest highlights in index information introduction issue
    keynote letter letters matter memoriam message news no not note notes notice obituary of on overview papers
    preface president program publications received reply report response retraction review reviewers reviews s
    section special summary table the this title to untitled welcome
    """.split()
)
_WORD = re.compile(r"[^\W_]+")
_MARK = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, slots=True)
class Entry:
    """A record as the store keeps it: the columns of the `record` table."""

    digest: bytes
    source: str
    format: str
    given_id: str | None
    title_key: str | None
    text: str | None
    title: str
    abstract: str
    year: int | None
    venue: str | None
    doi: str | None
    authors: list[str]
    keywords: list[str]
    english: bool
    annotation: dict[str, Any] | None

    @classmethod
    def of(cls, record: Record) -> Self:
        annotation = None
        if record.entities is not None:
            annotation = {
                "entities": [[e.id, e.start, e.end, e.label] for e in record.entities],
                "relations": [[r.head, r.tail, r.label] for r in record.relations],
            }
        text = None if record.text == _plain_text(record.title, record.abstract) else record.text
        description = record.year, record.venue, record.doi, list(record.authors), list(record.keywords)
        content = "\0".join((repr((record.id, description, annotation)), record.title, record.abstract, text or ""))
        title_key = None if annotation else _title_key(record)
        origin = hashlib.sha256(content.encode()).digest()[:16], record.source, record.format, record.id, title_key
        return cls(*origin, text, record.title, record.abstract, *description, record.english, annotation)

    @property
    def full_text(self) -> str:
        return _plain_text(self.title, self.abstract) if self.text is None else self.text

    @property
    def label(self) -> str:
        return self.given_id or self.digest.hex()[:12]


COLUMNS = [field.name for field in fields(Entry)]


def group(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The records of each paper."""
    by_doi: dict[str | bytes, list[Entry]] = defaultdict(list)
    undecided: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.title_key and not entry.doi:
            undecided[entry.title_key].append(entry)
        else:
            by_doi[entry.doi if entry.doi and not entry.annotation else entry.digest].append(entry)
    papers = list(by_doi.values())
    with_title: dict[str | None, list[list[Entry]]] = defaultdict(list)
    for paper in papers:
        for key in {entry.title_key for entry in paper}:
            with_title[key].append(paper)
    for key, namesakes in sorted(undecided.items()):
        candidates = with_title[key]
        # Those that say most about themselves go first, so that a bare title finds all the papers that it could be.
        for entry in sorted(namesakes, key=lambda e: (not e.authors, not e.abstract, e.digest)):
            fitting = [paper for paper in candidates if _joins(entry, paper)]
            if len(fitting) > 1:
                fitting = [paper for paper in fitting if any(_alike(entry.abstract, e.abstract) for e in paper)]
            if len(fitting) == 1:
                fitting[0].append(entry)
            else:
                papers.append([entry])
                candidates.append(papers[-1])
    return papers


def supersedes(new: Entry, old: Entry) -> bool:
    """Whether a record is a new version of one that an earlier command stored."""
    if new.given_id != old.given_id or new.format != old.format or (new.doi and old.doi and new.doi != old.doi):
        return False
    named = new.given_id is not None and not (new.given_id.isdigit() and len(new.given_id) < 7)
    if named and new.format in ACCESSION_FORMATS:
        return True
    if new.source != old.source or new.source == "-":
        return False
    if new.given_id is None:
        return len(group([new, old])) == 1
    chosen = named and new.format in CHOSEN_ID_FORMATS
    same_title = _alike(new.title, old.title, 0.8) and not STOCK_WORDS.issuperset(_words(new.title))
    return (
        chosen or same_title or bool(new.doi and old.doi) or _alike(new.abstract or new.text, old.abstract or old.text)
    )


def _joins(entry: Entry, paper: list[Entry]) -> bool:
    """Whether a record with no DOI is the paper whose title and year it has."""
    theirs = {name for other in paper for name in _names(other)}
    if theirs and entry.authors:
        return not theirs.isdisjoint(_names(entry))
    if entry.year and len(_words(entry.title)) > 2:
        return True
    return any(_alike(entry.abstract, other.abstract) or entry.full_text == other.full_text for other in paper)


def _title_key(record: Record) -> str | None:
    """A stock title, such as "Editorial", stands for a paper only together with its abstract."""
    words = _words(record.title)
    if STOCK_WORDS.issuperset(words):
        if not words or not record.abstract:
            return None
        words += _words(record.abstract)
    return hashlib.sha256(f"{record.year} {''.join(words)}".encode()).hexdigest()[:20]


def _plain_text(title: str, abstract: str) -> str:
    return f"{title}\n\n{abstract}" if title and abstract else title or abstract


def _words(text: str) -> list[str]:
    return _WORD.findall((text if text.isascii() else _MARK.sub("", unicodedata.normalize("NFKD", text))).casefold())


def _names(entry: Entry) -> set[str]:
    return {word for author in entry.authors for word in _words(author) if len(word) > 1}


def _alike(one: str | None, other: str | None, share: float = 0.6) -> bool:
    """Whether most words of the shorter text are in the longer."""
    a, b = set(_words(one or "")), set(_words(other or ""))
    return bool(a and b) and len(a & b) >= share * min(len(a), len(b))
