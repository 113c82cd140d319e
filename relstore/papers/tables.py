from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from relstore.store.tables import column, corpus_id, metadata, paper_id, serial


def _description() -> list[Column[Any]]:
    return [
        column("title", Text),
        column("abstract", Text),
        column("year", SmallInteger, null=True),
        column("venue", Text, null=True),
        column("doi", Text, null=True),
        column("authors", ARRAY(Text)),
        column("keywords", ARRAY(Text)),
        column("english", Boolean),
        column("annotation", JSONB, null=True, comment="The entities and relations that the input gave."),
    ]


paper = Table(
    "paper",
    metadata,
    serial(BigInteger),
    corpus_id(),
    column("name", Text(collation="C"), comment="What users call it: its label, with a suffix where papers share one."),
    column("label", Text, comment="The id of its fullest record."),
    column("fingerprint", LargeBinary, comment="The digest of its fullest record."),
    column("text", Text),
    *_description(),
    UniqueConstraint("corpus_id", "name", deferrable=True, initially="DEFERRED"),
    Index(None, "corpus_id", "label"),
    Index(None, "name"),  # the views know a corpus by its name, so a query for one paper cannot use the key above
    comment="One document, merged from its records.",
)

record = Table(
    "record",
    metadata,
    column("digest", LargeBinary, primary_key=True, comment="Of the id and all the content."),
    paper_id(primary_key=True),
    column("source", Text),
    column("format", Text),
    column("given_id", Text, null=True),
    column("title_key", Text, null=True, comment="Equal for records whose titles and years may mean one paper."),
    column("text", Text, null=True, comment="Null where it is just the title and the abstract."),
    *_description(),
    Index(None, "paper_id"),
    *(Index(None, key, postgresql_where=text(f"{key} IS NOT NULL")) for key in ("given_id", "title_key", "doi")),
    comment="A paper as one file described it.",
)
