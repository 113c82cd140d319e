"""Work through a stage's batches on this machine: in this process if they are few, or else in children."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from queue import SimpleQueue

import psycopg
from psycopg.pq import TransactionStatus

from relstore.errors import RelstoreError
from relstore.processes import Child, ProcessDiedError, processors
from relstore.progress import log, task
from relstore.stages import MAX_DEATHS, MAX_KILLERS, PaperStage, run_batch, set_aside
from relstore.store.connection import dial
from relstore.store.corpus import Corpus
from relstore.store.queries import query

FEW_BATCHES = 3  # up to this many, starting children takes longer than it saves

Report = Callable[[list[int], list[str]], None]


def spread_here(corpus: Corpus, stage: PaperStage, batches: list[list[int]]) -> None:
    with task(stage.description, sum(map(len, batches))) as advance, _noted(corpus, stage) as died_before:

        def report(batch: list[int], messages: list[str]) -> None:
            advance(len(batch))
            for message in messages:
                log.warning("%s", message)

        # Children would wait for the locks of a transaction that the caller has open.
        alone = corpus.db.info.transaction_status != TransactionStatus.IDLE
        many = stage.parallel and len(batches) > FEW_BATCHES
        if alone or not (many or died_before):
            for batch in batches:
                report(batch, run_batch(corpus, stage, batch))
        else:
            _in_children(corpus, stage, batches, [Child(1) for _ in range(processors())] if many else [Child()], report)


@contextmanager
def _noted(corpus: Corpus, stage: PaperStage) -> Iterator[bool]:
    """Keep a note in the store while the block runs. One that is there already means that a paper may be deadly."""
    key = [corpus.id, stage.name]
    found = not corpus.db.execute(query("stages.note_attempt"), key).rowcount
    try:
        yield found
    finally:
        with suppress(psycopg.Error):
            corpus.db.execute(query("stages.forget_attempt"), key)


def _in_children(
    corpus: Corpus, stage: PaperStage, batches: list[list[int]], children: list[Child], report: Report
) -> None:
    idle: SimpleQueue[Child] = SimpleQueue()
    for child in children:
        idle.put(child)

    def work(batch: list[int]) -> tuple[list[str], dict[int, str]]:
        child, killers = idle.get(), dict[int, str]()
        try:
            return _survive(child, corpus, stage, batch, killers), killers
        finally:
            idle.put(child)

    threads = ThreadPoolExecutor(len(children))
    try:
        started = {threads.submit(work, batch): batch for batch in batches}
        for future in as_completed(started):
            messages, killers = future.result()
            for paper, cause in killers.items():
                messages += set_aside(corpus, stage, paper, cause)
            report(started[future], messages)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for child in children:
            child.close()


def _survive(child: Child, corpus: Corpus, stage: PaperStage, papers: list[int], killers: dict[int, str]) -> list[str]:
    """Run a batch in a child. If that dies, halve the batch until the papers that kill it stand alone."""
    for _ in range(MAX_DEATHS if len(papers) == 1 else 1):
        try:
            return child.call(_run_batch_apart, corpus.url, corpus.id, corpus.name, stage, papers)
        except ProcessDiedError as error:
            cause = str(error)
    if middle := len(papers) // 2:
        halves = papers[:middle], papers[middle:]
        return [message for half in halves for message in _survive(child, corpus, stage, half, killers)]
    killers[papers[0]] = cause
    if len(killers) > MAX_KILLERS:
        raise RelstoreError(f"In the stage {stage.name!r}, {cause} on paper after paper. Is there enough memory?")
    return []


def _run_batch_apart(url: str, corpus_id: int, name: str, stage: PaperStage, papers: list[int]) -> list[str]:
    with dial(url) as db:
        return run_batch(Corpus(db, url, corpus_id, name), stage, papers)
