"""Put back the steps that a worker took and never finished."""

from psycopg.types.json import Jsonb

from relstore.progress import log
from relstore.stages import MAX_DEATHS, MAX_KILLERS
from relstore.store.connection import Connection
from relstore.store.queries import Row, query, scalar, select
from relstore.workers import queue

MAX_DELIVERIES = 10
_URGENT = 1_000_000  # less its size, the priority of half a batch: the search for a deadly paper goes depth first


def after_death(db: Connection, delivery: int, cause: str) -> None:
    """Deliver a step again whose process or worker died. A batch is halved, until a deadly paper stands alone."""
    db.execute(query("jobs.hang_up"), [delivery])
    with queue.changing(db):
        for step in select(db, query("jobs.record_death"), {"delivery": delivery, "cause": cause}):
            job = step["job_id"]
            log.warning("Job %d: %s. Its work is queued again.", job, cause)
            if len(step["papers"] or ()) > 1:
                _halve(db, step)
            elif not step["papers"] and step["deaths"] >= MAX_DEATHS:
                queue.end(db, job, "failed", error=f"{MAX_DEATHS} times, {cause}. Is there enough memory?")
            elif scalar(db, query("jobs.count_killers"), [job, MAX_DEATHS]) > MAX_KILLERS:
                queue.end(db, job, "failed", error=f"On paper after paper, {cause}. Is there enough memory?")


def sweep(db: Connection, stalled: list[int]) -> int:
    """Take back the deliveries of silent workers, and repeat those that ended early. Returns the unfinished jobs."""
    for delivery in stalled:
        after_death(db, delivery, "its worker stopped answering")
        db.execute(query("jobs.drop_delivery"), [delivery])
    with queue.changing(db):
        for job, deliveries in db.execute(query("jobs.undelivered")).fetchall():
            if deliveries >= MAX_DELIVERIES:
                queue.end(db, job, "failed", error=f"It was interrupted {deliveries} times. See the workers' logs.")
    return len(queue.unfinished(db))


def _halve(db: Connection, step: Row) -> None:
    middle = len(step["papers"]) // 2
    db.execute("DELETE FROM job_step WHERE id = %s", [step["id"]])
    for half in step["papers"][:middle], step["papers"][middle:]:
        values = step["job_id"], step["corpus_id"], Jsonb(step["stage"]), half, _URGENT - len(half)
        db.execute(query("jobs.add_batch"), values)
