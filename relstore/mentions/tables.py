from sqlalchemy import REAL, BigInteger, Boolean, CheckConstraint, ForeignKey, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, BIT

from relstore.store.tables import column, corpus_id, metadata, paper_id, serial

entity = Table(
    "entity",
    metadata,
    column("id", BigInteger, primary_key=True, autoincrement=False, comment="A hash of the corpus and the key."),
    corpus_id(),
    column("key", Text, comment="What its variants share."),
    column("name", Text, comment="Its commonest spelling, or that of the entity it is merged into."),
    column("general", Boolean),
    column("listed", Boolean, comment="Whether the user's list of terms has it."),
    column("specificity", REAL, comment="From 0 to 1: how particular a thing its key names."),
    column("papers", Integer, default="1"),
    column("mentions", Integer, default="1"),
    column(
        "plurals", Integer, default="0", comment="How many of its mentions are as long as a plural of their spelling."
    ),
    column("hidden", Boolean, default="false"),
    column("merged_into", BigInteger, ForeignKey("entity.id", deferrable=True, initially="DEFERRED"), null=True),
    Index(None, "name"),
    Index("entity_hidden_idx", "id", postgresql_where=text("hidden")),
    Index(None, "merged_into", postgresql_where=text("merged_into IS NOT NULL")),
    comment="A concept.",
)

mention = Table(
    "mention",
    metadata,
    paper_id(primary_key=True),
    # Checked at commit, so that a batch can write its entities last: parallel batches wait for each other there.
    column("entity_id", BigInteger, ForeignKey("entity.id", deferrable=True, initially="DEFERRED"), index=True),
    column("number", Integer, primary_key=True, comment="From 0, in the order of the text."),
    column("start_char", Integer),
    column("end_char", Integer),
    column("sentence_start", Integer),
    column("sentence_end", Integer),
    column("spelling", Text, comment="Its vote for the entity's name."),
    column("given_id", Text, null=True),
    column("label", Text, null=True),
    CheckConstraint("0 <= sentence_start AND sentence_start <= start_char AND start_char < end_char"),
    CheckConstraint("end_char <= sentence_end"),
    comment="One place where a paper names an entity.",
)

signature = Table(
    "signature",
    metadata,
    paper_id(primary_key=True),
    column("bits", BIT(2048)),
    comment="Which words a paper may have, for search. See relstore/text/signatures.py.",
)

recount = Table(
    "recount",
    metadata,
    serial(BigInteger),
    corpus_id(),
    column("entity_ids", ARRAY(BigInteger)),
    comment="Entities that have gained or lost mentions since they were last counted and named.",
)
