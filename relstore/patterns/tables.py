from sqlalchemy import Boolean, CheckConstraint, Integer, Table, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import JSONB

from relstore.store.tables import column, corpus_id, metadata, part_of, serial

mining = Table(
    "mining",
    metadata,
    serial(),
    corpus_id(),
    column("experiment", Boolean, comment="Made by `experiment`, which leaves the corpus's own patterns alone."),
    column("state", Text, comment="A digest of the papers that were mined."),
    column("asked", JSONB, comment="The limits that the user set. The others follow the size of the corpus."),
    column("min_support", Integer, CheckConstraint("min_support > 0")),
    column("min_length", Integer, CheckConstraint("min_length > 0")),
    column("max_length", Integer),
    CheckConstraint("min_length <= max_length"),
    UniqueConstraint("corpus_id", "experiment"),
    comment="The latest search for patterns in a corpus.",
)

pattern = Table(
    "pattern",
    metadata,
    part_of("mining_id", "mining.id", primary_key=True),
    column("number", Integer, primary_key=True, comment="From 0, in alphabetical order."),
    column("text", Text),
    column("support", Integer),
    comment="A closed frequent run of words.",
)
