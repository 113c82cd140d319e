from sqlalchemy import CheckConstraint, Double, Table, Text

from relstore.store.tables import column, metadata, part_of

evaluation = Table(
    "evaluation",
    metadata,
    part_of("run_id", "run.id", primary_key=True),
    column("measure", Text, primary_key=True),
    column("value", Double),
    comment="One score of a run against the gold labels of its corpus, or of chance with as many clusters.",
)

comparison = Table(
    "comparison",
    metadata,
    part_of("run_id", "run.id", primary_key=True),
    part_of("other_run_id", "run.id", primary_key=True, index=True),
    column("measure", Text, primary_key=True),
    column("difference", Double),
    column("p_value", Double, CheckConstraint("p_value BETWEEN 0 AND 1")),
    comment="A paired test of two runs on one measure.",
)
