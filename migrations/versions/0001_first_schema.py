"""The first schema. Written by migrations/draft.py from the declared tables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "corpus",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
        comment="A named collection of papers.",
    )
    op.create_table(
        "model",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("labels", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("symmetric_labels", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column(
            "detects",
            sa.Boolean(),
            nullable=False,
            comment="Whether it has seen unrelated couples, and so can tell them from related.",
        ),
        sa.Column(
            "exclusive", sa.Boolean(), nullable=False, comment="Whether it puts a mention in one relation at most."
        ),
        sa.Column(
            "corpora", postgresql.ARRAY(sa.Text()), nullable=False, comment="The names that its training corpora had."
        ),
        sa.Column("partial_corpora", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("examples", sa.Integer(), nullable=True, comment="How many labelled couples it learnt from."),
        sa.Column("settings", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column(
            "scores",
            postgresql.JSON(astext_type=sa.Text()),
            nullable=False,
            comment="What training measured. Not jsonb, which would reorder its tables' columns.",
        ),
        sa.Column("version", sa.Text(), nullable=False, comment="A digest of the weights."),
        sa.Column(
            "weights", sa.LargeBinary(), nullable=True, comment="Named arrays in numpy's .npz format. Null if shipped."
        ),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
        comment="A classifier.",
    )
    op.create_table(
        "artifact",
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False, comment="Named arrays in numpy's .npz format."),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("corpus_id", "name"),
        comment="Something fitted to or given for a whole corpus, such as word vectors or a list of terms.",
    )
    op.create_table(
        "attempt",
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("corpus_id", "stage"),
        comment="A stage that a command has begun without the queue. The row stays if that command's process dies.",
    )
    op.create_table(
        "entity",
        sa.Column(
            "id", sa.BigInteger(), autoincrement=False, nullable=False, comment="A hash of the corpus and the key."
        ),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False, comment="What its variants share."),
        sa.Column(
            "name",
            sa.Text(),
            nullable=False,
            comment="Its commonest spelling, or that of the entity it is merged into.",
        ),
        sa.Column("general", sa.Boolean(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False, comment="Whether the user's list of terms has it."),
        sa.Column(
            "specificity", sa.REAL(), nullable=False, comment="From 0 to 1: how particular a thing its key names."
        ),
        sa.Column("papers", sa.Integer(), server_default=sa.text("1"), nullable=False),
        sa.Column("mentions", sa.Integer(), server_default=sa.text("1"), nullable=False),
        sa.Column(
            "plurals",
            sa.Integer(),
            server_default=sa.text("0"),
            nullable=False,
            comment="How many of its mentions are as long as a plural of their spelling.",
        ),
        sa.Column("hidden", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("merged_into", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["merged_into"], ["entity.id"], initially="DEFERRED", deferrable=True),
        sa.PrimaryKeyConstraint("id"),
        comment="A concept.",
    )
    op.create_index(op.f("entity_corpus_id_papers_idx"), "entity", ["corpus_id", "papers"], unique=False)
    op.create_index(
        "entity_ending_idx", "entity", ["corpus_id", sa.literal_column('(reverse(key) COLLATE "C")')], unique=False
    )
    op.create_index("entity_hidden_idx", "entity", ["id"], unique=False, postgresql_where=sa.text("hidden"))
    op.create_index(
        op.f("entity_merged_into_idx"),
        "entity",
        ["merged_into"],
        unique=False,
        postgresql_where=sa.text("merged_into IS NOT NULL"),
    )
    op.create_index(op.f("entity_name_idx"), "entity", ["name"], unique=False)
    op.create_table(
        "mining",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "experiment",
            sa.Boolean(),
            nullable=False,
            comment="Made by `experiment`, which leaves the corpus's own patterns alone.",
        ),
        sa.Column("state", sa.Text(), nullable=False, comment="A digest of the papers that were mined."),
        sa.Column(
            "asked",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="The limits that the user set. The others follow the size of the corpus.",
        ),
        sa.Column("min_support", sa.Integer(), nullable=False),
        sa.Column("min_length", sa.Integer(), nullable=False),
        sa.Column("max_length", sa.Integer(), nullable=False),
        sa.CheckConstraint("min_length <= max_length"),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("corpus_id", "experiment"),
        comment="The latest search for patterns in a corpus.",
    )
    op.create_table(
        "model_score",
        sa.Column("model_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("couples", sa.Text(), nullable=False),
        sa.Column("macro_f1", sa.REAL(), nullable=False),
        sa.Column("micro_f1", sa.REAL(), nullable=False),
        sa.Column("extraction_f1", sa.REAL(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["model_id"], ["model.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("model_id", "corpus_id", "couples"),
        comment="A model's latest score against a corpus's gold labels.",
    )
    op.create_table(
        "paper",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "name",
            sa.Text(collation="C"),
            nullable=False,
            comment="What users call it: its label, with a suffix where papers share one.",
        ),
        sa.Column("label", sa.Text(), nullable=False, comment="The id of its fullest record."),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False, comment="The digest of its fullest record."),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("abstract", sa.Text(), nullable=False),
        sa.Column("year", sa.SmallInteger(), nullable=True),
        sa.Column("venue", sa.Text(), nullable=True),
        sa.Column("doi", sa.Text(), nullable=True),
        sa.Column("authors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("keywords", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("english", sa.Boolean(), nullable=False),
        sa.Column(
            "annotation",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=True,
            comment="The entities and relations that the input gave.",
        ),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("corpus_id", "name", deferrable=True, initially="DEFERRED"),
        comment="One document, merged from its records.",
    )
    op.create_index(op.f("paper_corpus_id_label_idx"), "paper", ["corpus_id", "label"], unique=False)
    op.create_index(op.f("paper_corpus_id_year_name_idx"), "paper", ["corpus_id", "year", "name"], unique=False)
    op.create_index(op.f("paper_name_idx"), "paper", ["name"], unique=False)
    op.create_table(
        "recount",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("entity_ids", postgresql.ARRAY(sa.BigInteger()), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        comment="Entities that have gained or lost mentions since they were last counted and named.",
    )
    op.create_table(
        "relation_type",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False, comment="What it is called, after the user's decisions."),
        sa.Column(
            "found_name", sa.Text(), nullable=False, comment="What discovery, or the split that made it, called it."
        ),
        sa.Column("hidden", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("merged_into", sa.Integer(), nullable=True),
        sa.Column(
            "centroid",
            postgresql.ARRAY(sa.REAL()),
            nullable=True,
            comment="Its mean context vector. Null unless the published run found it.",
        ),
        sa.Column(
            "reach", sa.REAL(), nullable=True, comment="The least cosine to the centroid at which an instance joins it."
        ),
        sa.Column(
            "wordings",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
            comment="Its predicates: whether each reads backwards, and its fit.",
        ),
        sa.Column("patterns", postgresql.ARRAY(sa.Text()), server_default=sa.text("'{}'"), nullable=False),
        sa.Column("standard_type", sa.Text(), nullable=True),
        sa.Column("standard_reversed", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["merged_into"], ["relation_type.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("corpus_id", "name", deferrable=True, initially="DEFERRED"),
        comment="A kind of relation. It outlives runs.",
    )
    op.create_table(
        "run",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("representation", sa.Text(), nullable=False),
        sa.Column("weight", sa.Text(), nullable=True),
        sa.Column("algorithm", sa.Text(), nullable=False),
        sa.Column("couples", sa.Text(), nullable=False),
        sa.Column("k", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column(
            "details",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=False,
            comment="Further settings, such as those of the pattern miner.",
        ),
        sa.Column("papers", sa.Integer(), nullable=False, comment="How many the corpus had."),
        sa.Column("published", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        comment="One clustering. A corpus publishes one at most.",
    )
    op.create_index("run_published_idx", "run", ["corpus_id"], unique=True, postgresql_where=sa.text("published"))
    op.create_table(
        "cluster_pattern",
        sa.Column("run_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("cluster", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("coverage", sa.REAL(), nullable=True),
        sa.Column("precision", sa.REAL(), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "cluster", "kind", "rank"),
        comment="The patterns that describe a cluster, set it apart, or were clustered with it.",
    )
    op.create_table(
        "comparison",
        sa.Column("run_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("other_run_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("difference", sa.Double(), nullable=False),
        sa.Column("p_value", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["other_run_id"], ["run.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "other_run_id", "measure"),
        comment="A paired test of two runs on one measure.",
    )
    op.create_index(op.f("comparison_other_run_id_idx"), "comparison", ["other_run_id"], unique=False)
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("type_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("other_type_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("entity_id", sa.BigInteger(), nullable=True),
        sa.Column("other_entity_id", sa.BigInteger(), nullable=True),
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("details", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint(
            "action IN ('rename type', 'merge types', 'split type', 'hide type', 'merge entities', 'hide entity', 'reject')"
        ),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["entity_id"], ["entity.id"], initially="DEFERRED", deferrable=True),
        sa.ForeignKeyConstraint(["other_entity_id"], ["entity.id"], initially="DEFERRED", deferrable=True),
        sa.ForeignKeyConstraint(["other_type_id"], ["relation_type.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["type_id"], ["relation_type.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        comment="One act of curation. Replayed in order they give the present state, so deleting one undoes it.",
    )
    op.create_table(
        "evaluation",
        sa.Column("run_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "measure"),
        comment="One score of a run against the gold labels of its corpus, or of chance with as many clusters.",
    )
    op.create_table(
        "instance_block",
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_mentions", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("right_mentions", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("distances", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "sequences",
            sa.Text(),
            nullable=False,
            comment="One line for each instance, empty where it is too long to be a sequence.",
        ),
        sa.CheckConstraint(
            "cardinality(right_mentions) = cardinality(left_mentions) AND cardinality(distances) = cardinality(left_mentions)"
        ),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id"),
        comment="All instances of one paper, as parallel arrays: about a hundred, which would be slow as rows.",
    )
    op.create_table(
        "job",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("arguments", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("state", sa.Text(), server_default=sa.text("'queued'"), nullable=False),
        sa.Column("stage", sa.Text(), nullable=True, comment="The latest stage that was cut into batches."),
        sa.Column("papers", sa.Integer(), nullable=True, comment="How many that stage has to process."),
        sa.Column("papers_done", sa.Integer(), nullable=True),
        sa.Column("run_id", sa.Integer(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.CheckConstraint("(state IN ('queued', 'running')) = (finished_at IS NULL)"),
        sa.CheckConstraint("state IN ('queued', 'running', 'done', 'failed', 'cancelled')"),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
        comment="A command that was given with --queue.",
    )
    op.create_index("job_unfinished_idx", "job", ["id"], unique=False, postgresql_where=sa.text("finished_at IS NULL"))
    op.create_table(
        "mention",
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("entity_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, comment="From 0, in the order of the text."),
        sa.Column("start_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("sentence_start", sa.Integer(), nullable=False),
        sa.Column("sentence_end", sa.Integer(), nullable=False),
        sa.Column("spelling", sa.Text(), nullable=False, comment="Its vote for the entity's name."),
        sa.Column("given_id", sa.Text(), nullable=True),
        sa.Column("label", sa.Text(), nullable=True),
        sa.CheckConstraint("0 <= sentence_start AND sentence_start <= start_char AND start_char < end_char"),
        sa.CheckConstraint("end_char <= sentence_end"),
        sa.ForeignKeyConstraint(["entity_id"], ["entity.id"], initially="DEFERRED", deferrable=True),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id", "number"),
        comment="One place where a paper names an entity.",
    )
    op.create_index(op.f("mention_entity_id_idx"), "mention", ["entity_id"], unique=False)
    op.create_table(
        "pattern",
        sa.Column("mining_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, comment="From 0, in alphabetical order."),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("support", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["mining_id"], ["mining.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mining_id", "number"),
        comment="A closed frequent run of words.",
    )
    op.create_table(
        "progress",
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True, comment="Why the paper was set aside, if the stage failed on it."),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id", "stage"),
        comment="Which version of each stage has processed each paper.",
    )
    op.create_table(
        "record",
        sa.Column("digest", sa.LargeBinary(), nullable=False, comment="Of the id and all the content."),
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("given_id", sa.Text(), nullable=True),
        sa.Column(
            "title_key",
            sa.Text(),
            nullable=True,
            comment="Equal for records whose titles and years may mean one paper.",
        ),
        sa.Column("text", sa.Text(), nullable=True, comment="Null where it is just the title and the abstract."),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("abstract", sa.Text(), nullable=False),
        sa.Column("year", sa.SmallInteger(), nullable=True),
        sa.Column("venue", sa.Text(), nullable=True),
        sa.Column("doi", sa.Text(), nullable=True),
        sa.Column("authors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("keywords", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("english", sa.Boolean(), nullable=False),
        sa.Column(
            "annotation",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=True,
            comment="The entities and relations that the input gave.",
        ),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", "paper_id"),
        comment="A paper as one file described it.",
    )
    op.create_index(
        op.f("record_doi_idx"), "record", ["doi"], unique=False, postgresql_where=sa.text("doi IS NOT NULL")
    )
    op.create_index(
        op.f("record_given_id_idx"),
        "record",
        ["given_id"],
        unique=False,
        postgresql_where=sa.text("given_id IS NOT NULL"),
    )
    op.create_index(op.f("record_paper_id_idx"), "record", ["paper_id"], unique=False)
    op.create_index(
        op.f("record_title_key_idx"),
        "record",
        ["title_key"],
        unique=False,
        postgresql_where=sa.text("title_key IS NOT NULL"),
    )
    op.create_table(
        "signature",
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bits", postgresql.BIT(length=2048), nullable=False),
        sa.ForeignKeyConstraint(["paper_id"], ["paper.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id"),
        comment="Which words a paper may have, for search. See relstore/text/signatures.py.",
    )
    op.create_table(
        "gold",
        sa.Column("paper_id", sa.BigInteger(), nullable=False),
        sa.Column("head_mention", sa.Integer(), nullable=False),
        sa.Column("tail_mention", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["paper_id", "head_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id", "tail_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.UniqueConstraint("paper_id", "head_mention", "tail_mention", "label"),
        comment="A given couple, once for each label that the input gave it.",
    )
    op.create_table(
        "job_step",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("job_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("corpus_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "stage",
            postgresql.JSONB(astext_type=sa.Text()),
            nullable=True,
            comment="The stage's class and fields. Null to run the job's action itself.",
        ),
        sa.Column("papers", postgresql.ARRAY(sa.BigInteger()), nullable=True),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("done", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("delivery", sa.BigInteger(), nullable=True, comment="The procrastinate job that now carries it."),
        sa.Column("deliveries", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column(
            "deaths",
            sa.Integer(),
            server_default=sa.text("0"),
            nullable=False,
            comment="How many processes have died while they had it.",
        ),
        sa.Column("death", sa.Text(), nullable=True, comment="How the last of them died."),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("(stage IS NULL) = (papers IS NULL)"),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["job_id"], ["job.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        comment="What a worker takes at once: a batch of papers, or an unfinished job's work between its batches.",
    )
    op.create_index(op.f("job_step_job_id_idx"), "job_step", ["job_id"], unique=False)
    op.create_index("job_step_open_idx", "job_step", ["job_id"], unique=False, postgresql_where=sa.text("NOT done"))
    op.create_table(
        "membership_block",
        sa.Column("run_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_mentions", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("right_mentions", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "clusters", postgresql.ARRAY(sa.Integer()), nullable=False, comment="-1 where the instance is unassigned."
        ),
        sa.Column("reversed", postgresql.ARRAY(sa.Boolean()), nullable=False),
        sa.CheckConstraint(
            "cardinality(right_mentions) = cardinality(left_mentions) AND cardinality(clusters) = cardinality(left_mentions) AND cardinality(reversed) = cardinality(left_mentions)"
        ),
        sa.ForeignKeyConstraint(["paper_id"], ["instance_block.paper_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "paper_id"),
        comment="The clusters of one paper's instances in one run, as parallel arrays.",
    )
    op.create_index(op.f("membership_block_paper_id_idx"), "membership_block", ["paper_id"], unique=False)
    op.create_table(
        "prediction",
        sa.Column("paper_id", sa.BigInteger(), nullable=False),
        sa.Column("head_mention", sa.Integer(), nullable=False),
        sa.Column("tail_mention", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("confidence", sa.REAL(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["model.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["paper_id", "head_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id", "tail_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("paper_id", "head_mention", "tail_mention", "model_id"),
        comment="The label and direction that a model gives a couple.",
    )
    op.create_index(op.f("prediction_model_id_idx"), "prediction", ["model_id"], unique=False)
    op.create_table(
        "relation",
        sa.Column("paper_id", sa.BigInteger(), nullable=False),
        sa.Column("left_mention", sa.Integer(), nullable=False),
        sa.Column("right_mention", sa.Integer(), nullable=False),
        sa.Column("type_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "found_type_id",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="Its type before merges and splits.",
        ),
        sa.Column("head_entity_id", sa.BigInteger(), nullable=False, comment="Copied from the mention, for the index."),
        sa.Column("tail_entity_id", sa.BigInteger(), nullable=False, comment="Copied from the mention, for the index."),
        sa.Column("confidence", sa.REAL(), nullable=False),
        sa.Column("reversed", sa.Boolean(), nullable=False, comment="The right mention is the head."),
        sa.Column("found_reversed", sa.Boolean(), nullable=False),
        sa.Column("negated", sa.Boolean(), nullable=False),
        sa.Column("hedged", sa.Boolean(), nullable=False),
        sa.Column("rejected", sa.Boolean(), nullable=False, comment="A user has marked it as wrong."),
        sa.Column("wording", sa.Text(), nullable=False, comment="The sentence's own predicate, or else the sequence."),
        sa.ForeignKeyConstraint(["found_type_id"], ["relation_type.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["paper_id", "left_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id", "right_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["type_id"], ["relation_type.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id", "left_mention", "right_mention"),
        comment="An instance with a type and a direction.",
    )
    op.create_index(op.f("relation_head_entity_id_idx"), "relation", ["head_entity_id"], unique=False)
    op.create_index(op.f("relation_tail_entity_id_idx"), "relation", ["tail_entity_id"], unique=False)
    op.create_index(op.f("relation_type_id_confidence_idx"), "relation", ["type_id", "confidence"], unique=False)
    op.create_table(
        "statement",
        sa.Column("paper_id", sa.BigInteger(), nullable=False),
        sa.Column("left_mention", sa.Integer(), nullable=False),
        sa.Column("right_mention", sa.Integer(), nullable=False),
        sa.Column("related", sa.REAL(), nullable=False),
        sa.Column("reversed", sa.Boolean(), nullable=False, comment="The right mention is the predicate's subject."),
        sa.Column("negated", sa.Boolean(), nullable=False),
        sa.Column("hedged", sa.Boolean(), nullable=False),
        sa.Column("predicate", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Text(), nullable=False),
        sa.Column("standard_type", sa.Text(), nullable=False),
        sa.Column(
            "standard_reversed",
            sa.Boolean(),
            nullable=False,
            comment="The right mention is the head of the standard type.",
        ),
        sa.Column("standard_confidence", sa.REAL(), nullable=False),
        sa.CheckConstraint("left_mention < right_mention"),
        sa.ForeignKeyConstraint(
            ["paper_id", "left_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id", "right_mention"], ["mention.paper_id", "mention.number"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("paper_id", "left_mention", "right_mention"),
        comment="An instance whose sentence states a relation between two entities of interest.",
    )
    op.create_table(
        "vector_block",
        sa.Column("paper_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("representation", sa.Text(), nullable=False),
        sa.Column(
            "couples", sa.Text(), nullable=False, comment="Which of the paper's instances: related, all or given."
        ),
        sa.Column(
            "data",
            sa.LargeBinary(),
            nullable=False,
            comment="Signed bytes: for each instance in order, its vector and its turned vector.",
        ),
        sa.ForeignKeyConstraint(["paper_id"], ["instance_block.paper_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("paper_id", "representation", "couples"),
        comment="The vectors of one paper's instances.",
    )
