"""What every reader yields. Nothing later in the flow knows which format a paper came in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GivenEntity:
    """A mention that the input marked, with offsets into the record's text."""

    id: str
    start: int
    end: int
    label: str | None = None


@dataclass(frozen=True, slots=True)
class GivenRelation:
    """A given couple. `head` and `tail` are ids of the record's entities."""

    head: str
    tail: str
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One paper as one source describes it. PostgreSQL can hold every string in it."""

    source: str  # an absolute path, then the member's name inside an archive; "-" for standard input
    place: str  # such as "line 12"; empty where the file is one paper
    id: str | None
    title: str
    abstract: str
    text: str  # what offsets count in
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    authors: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    english: bool = True
    entities: tuple[GivenEntity, ...] | None = None  # None for a raw paper
    relations: tuple[GivenRelation, ...] = ()
    format: str = ""  # the reader's name, such as "ris"


@dataclass(frozen=True, slots=True)
class Problem:
    """A record, or with no `place` a file, that was skipped."""

    source: str
    place: str
    cause: str

    def __str__(self) -> str:
        name = "standard input" if self.source == "-" else self.source
        return f"{name}, {self.place}: {self.cause}" if self.place else f"{name}: {self.cause}"
