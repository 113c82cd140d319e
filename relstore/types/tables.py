from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    CheckConstraint,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from relstore.store.tables import column, corpus_id, created_at, metadata, paper_id, part_of, serial, two_mentions

relation_type = Table(
    "relation_type",
    metadata,
    serial(),
    corpus_id(),
    column("name", Text, comment="What it is called, after the user's decisions."),
    column("found_name", Text, comment="What discovery, or the split that made it, called it."),
    column("hidden", Boolean, default="false"),
    column("merged_into", Integer, ForeignKey("relation_type.id", ondelete="SET NULL"), null=True),
    column(
        "centroid", ARRAY(REAL), null=True, comment="Its mean context vector. Null unless the published run found it."
    ),
    column("reach", REAL, null=True, comment="The least cosine to the centroid at which an instance joins it."),
    column("wordings", JSONB, default="'{}'", comment="Its predicates: whether each reads backwards, and its fit."),
    column("patterns", ARRAY(Text), default="'{}'"),
    column("standard_type", Text, null=True),
    column("standard_reversed", Boolean, null=True),
    UniqueConstraint("corpus_id", "name", deferrable=True, initially="DEFERRED"),
    comment="A kind of relation. It outlives runs.",
)

relation = Table(
    "relation",
    metadata,
    *two_mentions("left_mention", "right_mention"),
    part_of("type_id", "relation_type.id"),
    part_of("found_type_id", "relation_type.id", comment="Its type before merges and splits."),
    column("head_entity_id", BigInteger, index=True, comment="Copied from the mention, for the index."),
    column("tail_entity_id", BigInteger, index=True, comment="Copied from the mention, for the index."),
    column("confidence", REAL, CheckConstraint("confidence BETWEEN 0 AND 1")),
    column("reversed", Boolean, comment="The right mention is the head."),
    column("found_reversed", Boolean),
    column("negated", Boolean),
    column("hedged", Boolean),
    column("rejected", Boolean, comment="A user has marked it as wrong."),
    column("wording", Text, comment="The sentence's own predicate, or else the sequence."),
    Index(None, "type_id", "confidence"),
    comment="An instance with a type and a direction.",
)

decision = Table(
    "decision",
    metadata,
    serial(),
    corpus_id(),
    column("action", Text),
    column("summary", Text),
    part_of("type_id", "relation_type.id", null=True),
    part_of("other_type_id", "relation_type.id", null=True),
    column("entity_id", BigInteger, ForeignKey("entity.id", deferrable=True, initially="DEFERRED"), null=True),
    column("other_entity_id", BigInteger, ForeignKey("entity.id", deferrable=True, initially="DEFERRED"), null=True),
    paper_id(null=True),
    column("details", JSONB, default="'{}'"),
    created_at(),
    CheckConstraint(
        "action IN ('rename type', 'merge types', 'split type', 'hide type', 'merge entities', 'hide entity', 'reject')"
    ),
    comment="One act of curation. Replayed in order they give the present state, so deleting one undoes it.",
)
