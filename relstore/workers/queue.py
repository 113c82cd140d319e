"""Submit, list, cancel and retry jobs. Their state is in our tables, since procrastinate knows of no dependencies."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from psycopg.types.json import Jsonb

from relstore.errors import RelstoreError
from relstore.store.connection import Connection
from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query, scalar, select

POLL_SECONDS = 0.25


def submit(corpus: Corpus, action: str, arguments: Mapping[str, Any]) -> int:
    """Queue one of `actions.ACTIONS`, and return the job's id."""
    return int(scalar(corpus.db, "SELECT queue_job(%s, %s, %s)", [corpus.name, action, Jsonb(dict(arguments))]))


def listing(db: Connection, corpus: str | None = None, limit: int | None = None) -> list[Row]:
    return select(db, query("jobs.list"), {"corpus": corpus, "limit": limit})


def find(db: Connection, job: int) -> Row:
    if not (found := select(db, "SELECT * FROM jobs WHERE job_id = %s", [job])):
        raise RelstoreError(f"There is no job {job}. `relstore jobs` lists them.")
    return found[0]


def unfinished(db: Connection) -> list[int]:
    return [job for (job,) in db.execute("SELECT id FROM job WHERE finished_at IS NULL ORDER BY id")]


def wait(db: Connection, job: int) -> Row:
    """The job's row, once it has ended."""
    while not (found := find(db, job))["finished_at"]:
        time.sleep(POLL_SECONDS)
    return found


def cancel(db: Connection, job: int) -> None:
    """Stop a job. The batches that it has finished are kept."""
    with changing(db):
        if not end(db, job, "cancelled"):
            raise RelstoreError(f"Job {job} has already ended: its state is {find(db, job)['state']}.")


def retry(db: Connection, job: int) -> None:
    """Queue a failed or cancelled job again, along with the papers of its corpus that were set aside."""
    with changing(db):
        if not db.execute(query("jobs.retry"), [job]).rowcount:
            raise RelstoreError(f"Job {job} is {find(db, job)['state']}. Only a failed or cancelled job is retried.")
        db.execute(query("jobs.forget_set_aside"), [job])


@contextmanager
def changing(db: Connection) -> Iterator[None]:
    """A transaction that changes jobs or steps, and then hands to the workers whatever has become ready."""
    with db.transaction():
        db.execute(query("jobs.lock"))
        yield
        db.execute(query("jobs.dispatch"))


def dispatch(db: Connection) -> None:
    with changing(db):
        pass


def end(db: Connection, job: int, state: str, *, error: str | None = None, run: int | None = None) -> bool:
    """End a job, within `changing`, and say whether it was still unfinished."""
    db.execute(query("jobs.end_steps"), [job])
    return bool(db.execute(query("jobs.end_job"), {"job": job, "state": state, "error": error, "run": run}).rowcount)
