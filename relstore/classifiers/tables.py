from sqlalchemy import REAL, Boolean, CheckConstraint, Index, Integer, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSON, JSONB

from relstore.store.tables import column, corpus_id, created_at, metadata, part_of, serial, two_mentions

model = Table(
    "model",
    metadata,
    serial(),
    column("name", Text, CheckConstraint("name <> ''"), unique=True),
    column("kind", Text),
    column("labels", ARRAY(Text)),
    column("symmetric_labels", ARRAY(Text)),
    column("detects", Boolean, comment="Whether it has seen unrelated couples, and so can tell them from related."),
    column("exclusive", Boolean, comment="Whether it puts a mention in one relation at most."),
    column("corpora", ARRAY(Text), comment="The names that its training corpora had."),
    column("partial_corpora", ARRAY(Text)),
    column("examples", Integer, null=True, comment="How many labelled couples it learnt from."),
    column("settings", JSONB),
    column("scores", JSON, comment="What training measured. Not jsonb, which would reorder its tables' columns."),
    column("version", Text, comment="A digest of the weights."),
    column("weights", LargeBinary, null=True, comment="Named arrays in numpy's .npz format. Null if shipped."),
    created_at(),
    comment="A classifier.",
)

prediction = Table(
    "prediction",
    metadata,
    *two_mentions("head_mention", "tail_mention"),
    part_of("model_id", "model.id", primary_key=True),
    column("label", Text),
    column("confidence", REAL, CheckConstraint("confidence BETWEEN 0 AND 1")),
    Index(None, "model_id"),
    comment="The label and direction that a model gives a couple.",
)

model_score = Table(
    "model_score",
    metadata,
    part_of("model_id", "model.id", primary_key=True),
    corpus_id(primary_key=True),
    column("couples", Text, CheckConstraint("couples IN ('given', 'all')"), primary_key=True),
    column("macro_f1", REAL),
    column("micro_f1", REAL),
    column("extraction_f1", REAL),
    created_at(),
    comment="A model's latest score against a corpus's gold labels.",
)
