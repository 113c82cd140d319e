from sqlalchemy import REAL, BigInteger, Boolean, CheckConstraint, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from relstore.store.tables import column, corpus_id, created_at, metadata, part_of, same_length, serial

run = Table(
    "run",
    metadata,
    serial(),
    corpus_id(),
    column("representation", Text),
    column("weight", Text, null=True),
    column("algorithm", Text),
    column("couples", Text, CheckConstraint("couples IN ('related', 'all', 'given')")),
    column("k", Integer, CheckConstraint("k > 0")),
    column("seed", Integer),
    column("details", JSONB, comment="Further settings, such as those of the pattern miner."),
    column("papers", Integer, comment="How many the corpus had."),
    column("published", Boolean, default="false"),
    created_at(),
    Index("run_published_idx", "corpus_id", unique=True, postgresql_where=text("published")),
    comment="One clustering. A corpus publishes one at most.",
)

membership_block = Table(
    "membership_block",
    metadata,
    part_of("run_id", "run.id", primary_key=True),
    part_of("paper_id", "instance_block.paper_id", BigInteger, primary_key=True, index=True),
    column("left_mentions", ARRAY(Integer)),
    column("right_mentions", ARRAY(Integer)),
    column("clusters", ARRAY(Integer), comment="-1 where the instance is unassigned."),
    column("reversed", ARRAY(Boolean)),
    same_length("left_mentions", "right_mentions", "clusters", "reversed"),
    comment="The clusters of one paper's instances in one run, as parallel arrays.",
)

cluster_pattern = Table(
    "cluster_pattern",
    metadata,
    part_of("run_id", "run.id", primary_key=True),
    column("cluster", Integer, primary_key=True),
    column("kind", Text, primary_key=True),
    column("rank", Integer, primary_key=True),
    column("pattern", Text),
    column("coverage", REAL, null=True),
    column("precision", REAL, null=True),
    comment="The patterns that describe a cluster, set it apart, or were clustered with it.",
)
