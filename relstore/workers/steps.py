"""Take one step of a job, in a worker's child process.

A job runs its action as a command does. When the action reaches a stage with stale papers, their batches are queued and
the action is abandoned. After the last batch it is run again, finds that stage done, and goes on.
"""

import re
import traceback
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any

from psycopg import Rollback
from psycopg.errors import DeadlockDetected
from psycopg.types.json import Jsonb

from relstore import actions
from relstore.errors import RelstoreError
from relstore.stages import MAX_DEATHS, PaperStage, run_batch, set_aside
from relstore.store.connection import Connection, dial
from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query, scalar, select
from relstore.workers import queue

MAX_ERROR = 2000  # characters
_OUR_CLASS = re.compile(r"relstore(\.[a-z]\w*)+:\w+")


@dataclass(eq=False)
class _Waiting(BaseException):
    """Unwinds an action that has reached a stage with stale papers."""

    corpus: Corpus
    stage: PaperStage
    batches: list[list[int]]


def take_step(url: str, step_id: int, delivery: int) -> list[str]:
    """Do a step unless it is done, and return lines for the log. If this raises, the step will be delivered again."""
    with dial(url) as db:
        db.execute(query("jobs.claim"), {"step": step_id, "delivery": delivery})
        if not (found := select(db, query("jobs.open_step"), [step_id])):
            return []
        step = found[0]
        corpus = Corpus(db, url, step["corpus_id"], step["corpus"], partial(_spread, step["job_id"]))
        try:
            messages = _run_batch(corpus, step) if step["stage"] else _run_action(corpus, step)
        except Exception as error:
            if db.closed or isinstance(error, DeadlockDetected):
                raise
            messages = _fail(db, step, error)
        return [f"Job {step['job_id']}: {message}" for message in messages]


def _run_batch(corpus: Corpus, step: Row) -> list[str]:
    stage = _stage_from(step["stage"])
    if step["deaths"] >= MAX_DEATHS:
        messages = set_aside(corpus, stage, step["papers"][0], step["death"])
    else:
        messages = run_batch(corpus, stage, step["papers"])
    with queue.changing(corpus.db):
        _finish(corpus.db, step)
    return messages


def _run_action(corpus: Corpus, step: Row) -> list[str]:
    db, job, action = corpus.db, step["job_id"], step["action"]
    # Only two actions would leave a second result if a worker died just after the first. A discovery's run commits
    # together with the end of its job. Training is too long for one transaction, but its model is known by its name.
    discovery = action == "discover"
    trained = action == "train" and scalar(db, query("jobs.has_trained"), [step["id"]])
    with db.transaction() if discovery else nullcontext():
        try:
            result = None if trained else actions.perform(corpus, action, **step["arguments"])
        except _Waiting as waiting:
            return _queue_batches(db, step, waiting)
        with queue.changing(db):
            wanted = _finish(db, step)
            if wanted:
                queue.end(db, job, "done", run=result if discovery else None)
        if wanted:
            return [f"{action} is done"]
        if discovery:
            raise Rollback
    return []


def _spread(job: int, corpus: Corpus, stage: PaperStage, batches: list[list[int]]) -> None:
    """As in a command, a stage gets one turn. Papers that come later wait for the next job, and cannot hold this up."""
    if not scalar(corpus.db, query("jobs.has_spread"), [job, corpus.id, _stored(stage)]):
        raise _Waiting(corpus, stage, batches)


def _queue_batches(db: Connection, step: Row, waiting: _Waiting) -> list[str]:
    job, stage, papers = step["job_id"], waiting.stage, sum(map(len, waiting.batches))
    with queue.changing(db):
        if not _finish(db, step):
            return []
        # Each job's first batches go before any job's later ones, so a small job does not wait for a large one.
        rows = [(job, waiting.corpus.id, _stored(stage), batch, -n) for n, batch in enumerate(waiting.batches)]
        db.cursor().executemany(query("jobs.add_batch"), rows)
        db.execute("UPDATE job SET (stage, papers, papers_done) = (%s, %s, 0) WHERE id = %s", [stage.name, papers, job])
    return [f"queued {papers:,} papers for the stage {stage.name!r}"]


def _finish(db: Connection, step: Row) -> bool:
    return bool(db.execute(query("jobs.finish_step"), [step["id"]]).rowcount)


def _fail(db: Connection, step: Row, error: Exception) -> list[str]:
    from relstore.cli import explain

    explanation = explain(error)
    cause = (explanation or repr(error))[:MAX_ERROR].replace("\0", "").encode(errors="replace").decode()
    with queue.changing(db):
        # Deleted first, so that ending the job does not stop this process too.
        if db.execute("DELETE FROM job_step WHERE id = %s AND NOT done", [step["id"]]).rowcount:
            queue.end(db, step["job_id"], "failed", error=cause)
    return [f"failed: {explanation or ''.join(traceback.format_exception(error))}"]


def _stored(stage: PaperStage) -> Jsonb:
    return Jsonb({"class": f"{type(stage).__module__}:{type(stage).__name__}", "fields": asdict(stage)})


def _stage_from(stored: dict[str, Any]) -> PaperStage:
    """Whoever can write to the store can write this, so it may name nothing but a stage of ours."""
    found = resolve_name(stored["class"]) if _OUR_CLASS.fullmatch(stored["class"]) else None
    if not (isinstance(found, type) and issubclass(found, PaperStage)):
        raise RelstoreError(f"{stored['class']!r} is not a stage of relstore.")
    return found(**stored["fields"])
