"""Which records are the same paper, and which are versions of one record. The order of the records never matters."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple, Self

from relstore.papers.cleaning import letters
from relstore.papers.record import Record

# In these formats an id names one record of a database, whichever file it comes in.
ACCESSION_FORMATS = frozenset({"medline", "pubmed", "wos", "arxiv", "acl"})
# So do the ids of OpenAlex, Scopus, Web of Science, Dimensions, Lens, Semantic Scholar and arXiv, in any format.
_ACCESSION = re.compile(
    r"(?:https://openalex.org/)?W\d{6,}|2-s2\.0-\d+|WOS:\w+|pub\.\d{10}|(?:\d{3}-){4}\d\d[\dX]|[\da-f]{40}"
    r"|\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7}"
)
# In these the user chose the ids. In the rest, a file that is exported again may give an id to another paper.
CHOSEN_ID_FORMATS = frozenset({"json", "plain", "brat", "semeval", "pubtator"})
# A title made of these alone heads many different papers.
STOCK_WORDS = frozenset(
    """
    a abstract abstracts acknowledgement acknowledgements acknowledgments an and announcement announcements author
    authors available back board book books brief calendar call case chair chairs chief comment commentary comments
    committee committees conclusion conclusions contents copyright correction corrections correspondence corrigendum
    cover discussion editor editorial editors errata erratum for foreword from front frontmatter general guest
    highlights i ii iii in index information introduction invited issue iv keynote letter letters list masthead matter
    memoriam message news no not note notes notice obituary of on organising organizing overview page pages papers
    preface president program publications received reply report response retraction review reviewers reviews s
    section speakers special sponsors steering subject summary table talk technical the this title to untitled volume
    welcome workshop
    """.split()
)
CROWD = 100  # a title or an id that more records share names no one paper, and they are not compared pair by pair
_WORD = re.compile(r"[^\W_]+")
_MARK = re.compile("[\u0300-\u036f]")


class Entry(NamedTuple):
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


COLUMNS = Entry._fields


def group(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The records of each paper."""
    by_doi: dict[str | bytes, list[Entry]] = defaultdict(list)
    undecided: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.title_key and not entry.doi:
            undecided[entry.title_key].append(entry)
        else:
            by_doi[entry.doi if entry.doi and not entry.annotation else entry.digest].append(entry)
    papers = [paper for records in by_doi.values() for paper in _parted(records)]
    with_title: dict[str | None, list[list[Entry]]] = defaultdict(list)
    for paper in papers:
        for key in {entry.title_key for entry in paper}:
            with_title[key].append(paper)
    for key, namesakes in sorted(undecided.items()):
        candidates = with_title[key]
        if len(namesakes) + sum(map(len, candidates)) > CROWD:
            papers += _by_abstract(namesakes, candidates)
            continue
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


def version_keys(entry: Entry) -> list[tuple[str, str]]:
    """A record shares one of these with any earlier version of itself."""
    if entry.given_id:
        return [(entry.given_id, "" if _is_accession(entry) else entry.source)]
    return [(key, entry.source) for key in (entry.doi, entry.title_key) if key]


def supersedes(new: Entry, old: Entry) -> bool:
    """Whether a record is a new version of one that an earlier command stored."""
    if new.given_id != old.given_id or new.format != old.format or (new.doi and old.doi and new.doi != old.doi):
        return False
    same_file = new.source == old.source != "-"
    # Another export of the same record may just have left the abstracts out.
    if not same_file and (not _is_accession(new) or (old.abstract and not new.abstract)):
        return False
    if new.given_id is None:
        return len(group([new, old])) == 1
    if _is_named(new) and (new.format in ACCESSION_FORMATS or (same_file and new.format in CHOSEN_ID_FORMATS)):
        return True
    same_title = _alike(new.title, old.title, 0.8) and not STOCK_WORDS.issuperset(_words(new.title))
    return same_title or bool(new.doi and old.doi) or _alike(new.abstract or new.text, old.abstract or old.text)


def _is_named(entry: Entry) -> bool:
    """Whether its id is more than its number in a file."""
    return entry.given_id is not None and not (entry.given_id.isdigit() and len(entry.given_id) < 7)


def _is_accession(entry: Entry) -> bool:
    if entry.format in ACCESSION_FORMATS:
        return _is_named(entry)
    return not entry.annotation and bool(_ACCESSION.fullmatch(entry.given_id or ""))


def _parted(records: list[Entry]) -> list[list[Entry]]:
    """The papers among the records of one DOI. Databases give all abstracts of a meeting the DOI of its supplement."""
    if len(records) == 1:
        return [records]
    signed = sorted((entry for entry in records if entry.authors and entry.english), key=lambda entry: entry.digest)
    if not any(_unrelated(one, other) for one, other in pairwise(signed)):
        return [records]
    by_title: dict[str, list[Entry]] = defaultdict(list)
    for entry in records:
        by_title["".join(_words(entry.title))].append(entry)
    return list(by_title.values())


def _unrelated(one: Entry, other: Entry) -> bool:
    alike = _alike(one.title, other.title) or _alike(one.abstract, other.abstract)
    return not alike and _names(one).isdisjoint(_names(other))


def _by_abstract(namesakes: list[Entry], candidates: list[list[Entry]]) -> list[list[Entry]]:
    """In a crowd, a record joins only the one paper that has its very abstract. Returns the papers that are new."""
    owners: dict[str, list[list[Entry]]] = defaultdict(list)
    for paper in candidates:
        for abstract in {letters(entry.abstract) for entry in paper}:
            owners[abstract].append(paper)
    new: dict[str | bytes, list[Entry]] = defaultdict(list)
    for entry in namesakes:
        if (abstract := letters(entry.abstract)) and len(owners[abstract]) == 1:
            owners[abstract][0].append(entry)
        else:
            new[abstract or entry.digest].append(entry)
    return list(new.values())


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
