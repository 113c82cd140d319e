"""The tables that all stages share, and the short forms in which each stage's `tables.py` declares its own."""

from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData(naming_convention={"ix": "%(table_name)s_%(column_0_N_name)s_idx"})


def declared() -> MetaData:
    """Every table of every stage."""
    for path in sorted(Path(__file__).parents[1].glob("*/tables.py")):
        import_module(f"relstore.{path.parent.name}.tables")
    return metadata


def column(
    name: str, kind: Any, *more: Any, null: bool = False, default: str | None = None, **options: Any
) -> Column[Any]:
    """A column that is NOT NULL unless it says otherwise. `default` is SQL."""
    return Column(name, kind, *more, nullable=null, server_default=text(default) if default else None, **options)


def serial(kind: Any = Integer) -> Column[Any]:
    return Column("id", kind, Identity(), primary_key=True)


def created_at() -> Column[Any]:
    return column("created_at", DateTime(timezone=True), default="now()")


def part_of(name: str, target: str, kind: Any = Integer, **options: Any) -> Column[Any]:
    """A reference whose row is deleted with its target."""
    return column(name, kind, ForeignKey(target, ondelete="CASCADE"), autoincrement=False, **options)


def corpus_id(**options: Any) -> Column[Any]:
    return part_of("corpus_id", "corpus.id", **options)


def paper_id(**options: Any) -> Column[Any]:
    return part_of("paper_id", "paper.id", BigInteger, **options)


def two_mentions(first: str, second: str, *, primary_key: bool = True) -> list[Any]:
    """`paper_id` and the numbers of two of that paper's mentions. The row is deleted with either mention."""
    return [
        column("paper_id", BigInteger, primary_key=primary_key),
        *(column(name, Integer, primary_key=primary_key) for name in (first, second)),
        *(
            ForeignKeyConstraint(["paper_id", name], ["mention.paper_id", "mention.number"], ondelete="CASCADE")
            for name in (first, second)
        ),
    ]


def same_length(first: str, *others: str) -> CheckConstraint:
    """Parallel arrays have one value for each item."""
    return CheckConstraint(" AND ".join(f"cardinality({other}) = cardinality({first})" for other in others))


corpus = Table(
    "corpus",
    metadata,
    serial(),
    column("name", Text, CheckConstraint("name <> ''"), unique=True),
    created_at(),
    comment="A named collection of papers.",
)

progress = Table(
    "progress",
    metadata,
    paper_id(primary_key=True),
    column("stage", Text, primary_key=True),
    column("version", Text),
    column("error", Text, null=True, comment="Why the paper was set aside, if the stage failed on it."),
    comment="Which version of each stage has processed each paper.",
)

artifact = Table(
    "artifact",
    metadata,
    corpus_id(primary_key=True),
    column("name", Text, primary_key=True),
    column("version", Text),
    column("data", LargeBinary, comment="Named arrays in numpy's .npz format."),
    comment="Something fitted to or given for a whole corpus, such as word vectors or a list of terms.",
)
