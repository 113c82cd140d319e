from sqlalchemy import BigInteger, Boolean, CheckConstraint, DateTime, ForeignKey, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from relstore.store.tables import column, corpus_id, created_at, metadata, part_of, serial

job = Table(
    "job",
    metadata,
    serial(),
    corpus_id(),
    column("action", Text),
    column("arguments", JSONB, CheckConstraint("jsonb_typeof(arguments) = 'object'")),
    column("state", Text, default="'queued'"),
    column("stage", Text, null=True, comment="The latest stage that was cut into batches."),
    column("papers", Integer, null=True, comment="How many that stage has to process."),
    column("papers_done", Integer, null=True),
    column("run_id", Integer, ForeignKey("run.id", ondelete="SET NULL"), null=True),
    column("error", Text, null=True),
    created_at(),
    column("finished_at", DateTime(timezone=True), null=True),
    CheckConstraint("state IN ('queued', 'running', 'done', 'failed', 'cancelled')"),
    CheckConstraint("(state IN ('queued', 'running')) = (finished_at IS NULL)"),
    Index("job_unfinished_idx", "id", postgresql_where=text("finished_at IS NULL")),
    comment="A command that was given with --queue.",
)

job_step = Table(
    "job_step",
    metadata,
    serial(),
    part_of("job_id", "job.id", index=True),
    corpus_id(),
    column("stage", JSONB, null=True, comment="The stage's class and fields. Null to run the job's action itself."),
    column("papers", ARRAY(BigInteger), null=True),
    column("priority", Integer),
    column("done", Boolean, default="false"),
    column("delivery", BigInteger, null=True, comment="The procrastinate job that now carries it."),
    column("deliveries", Integer, default="0"),
    column("deaths", Integer, default="0", comment="How many processes have died while they had it."),
    column("death", Text, null=True, comment="How the last of them died."),
    created_at(),
    CheckConstraint("(stage IS NULL) = (papers IS NULL)"),
    Index("job_step_open_idx", "job_id", postgresql_where=text("NOT done")),
    comment="What a worker takes at once: a batch of papers, or an unfinished job's work between its batches.",
)

attempt = Table(
    "attempt",
    metadata,
    corpus_id(primary_key=True),
    column("stage", Text, primary_key=True),
    comment="A stage that a command has begun without the queue. The row stays if that command's process dies.",
)
