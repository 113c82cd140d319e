"""Run a stage that treats each paper by itself: find the stale papers, cut them into batches, and do each once."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import psycopg

from relstore.errors import RelstoreError
from relstore.progress import log, task
from relstore.store.connection import dial
from relstore.store.corpus import Corpus
from relstore.store.queries import query

MAX_PROCESSES = 8
MAX_FAILURES = 20  # in one batch: past this the fault is the stage's, not the papers'


@dataclass(frozen=True)
class PaperStage(ABC):
    """A stage and its arguments. Its fields are plain values, so that it can be sent to another process or host."""

    description: ClassVar[str]
    batch_characters: ClassVar[int] = 500_000
    parallel: ClassVar[bool] = True  # false for a stage that uses every processor by itself

    @property
    @abstractmethod
    def name(self) -> str:
        """What the `progress` table calls it."""

    @property
    def after(self) -> str | None:
        """The name of the stage that a paper must have passed."""
        return "extract"

    @abstractmethod
    def version(self, corpus: Corpus) -> str:
        """Changes whenever the stage would give another result for the same paper."""

    @abstractmethod
    def process(self, corpus: Corpus, papers: list[int]) -> None:
        """Write the rows of these papers, in place of any earlier ones. It runs in a transaction; ids are in order."""


def bring_up_to_date(corpus: Corpus, stage: PaperStage) -> int:
    """Process the papers that are new or stale for this stage, and return how many there were."""
    batches: list[list[int]] = []
    room = 0
    for paper, size in _stale(corpus, stage):
        if room <= 0:
            batches.append([])
            room = stage.batch_characters
        batches[-1].append(paper)
        room -= size + 100
    if batches:
        (corpus.spread or spread_here)(corpus, stage, batches)
    return sum(map(len, batches))


def passed(corpus: Corpus, stages: list[PaperStage]) -> list[int]:
    """The papers that have been extracted and have passed these stages: not those set aside, or added just now."""
    names = list({"extract", *(stage.name for stage in stages)})
    return [row[0] for row in corpus.db.execute(query("stages.passed"), {"corpus": corpus.id, "stages": names})]


def spread_here(corpus: Corpus, stage: PaperStage, batches: list[list[int]]) -> None:
    """Work through batches on this machine."""
    with task(stage.description, sum(map(len, batches))) as advance:
        if len(batches) < 4 or not stage.parallel:
            results = (run_batch(corpus, stage, batch) for batch in batches)
        else:
            from joblib import Parallel, cpu_count, delayed, parallel_config

            with parallel_config("loky", inner_max_num_threads=1):
                pool = Parallel(min(cpu_count(), MAX_PROCESSES), return_as="generator", batch_size=1)
                job = delayed(_run_batch_apart)
                results = pool(job(corpus.url, corpus.id, corpus.name, stage, batch) for batch in batches)
        for batch, set_aside in zip(batches, results, strict=True):
            advance(len(batch))
            for message in set_aside:
                log.warning("%s", message)


def _run_batch_apart(url: str, corpus_id: int, name: str, stage: PaperStage, papers: list[int]) -> list[str]:
    with dial(url) as db:
        return run_batch(Corpus(db, url, corpus_id, name), stage, papers)


def run_batch(corpus: Corpus, stage: PaperStage, papers: list[int]) -> list[str]:
    """Process those of the papers that still need it, in one transaction. Running it twice changes nothing.

    A paper on which the stage fails is set aside, and the result has a message for each.
    """
    with corpus.writing(shared=True):
        corpus.db.execute("SELECT FROM paper WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE", [papers])
        papers = [paper for paper, _ in _stale(corpus, stage, papers)]
        failures: dict[int, Exception] = {}
        if papers:
            _process_or_halve(corpus, stage, papers, failures)
        record_progress(corpus, stage, [paper for paper in papers if paper not in failures])
        return [set_aside(corpus, stage, paper, repr(error)) for paper, error in failures.items()]


def set_aside(corpus: Corpus, stage: PaperStage, paper: int, cause: str) -> str:
    """Record that this version of the stage fails on a paper, and return a message that says so."""
    record_progress(corpus, stage, [paper], cause[:500])
    name = corpus.db.execute("SELECT name FROM paper WHERE id = %s", [paper]).fetchall()[0][0]
    return f"The paper {name} was set aside, because the stage {stage.name!r} failed on it: {cause[:500]}"


def record_progress(corpus: Corpus, stage: PaperStage, papers: list[int], error: str | None = None) -> None:
    values = {"papers": papers, "stage": stage.name, "version": stage.version(corpus), "error": error}
    corpus.db.execute(query("stages.record_progress"), values)


def _process_or_halve(corpus: Corpus, stage: PaperStage, papers: list[int], failures: dict[int, Exception]) -> None:
    try:
        with corpus.db.transaction():
            stage.process(corpus, papers)
    except (RelstoreError, ImportError, OSError, psycopg.OperationalError, psycopg.ProgrammingError):
        raise  # not a paper's fault
    except Exception as error:
        if len(failures) >= MAX_FAILURES:
            raise
        if len(papers) == 1:
            failures[papers[0]] = error
            return
    else:
        return
    middle = len(papers) // 2
    for half in papers[:middle], papers[middle:]:
        _process_or_halve(corpus, stage, half, failures)


def _stale(corpus: Corpus, stage: PaperStage, among: list[int] | None = None) -> list[tuple[int, int]]:
    """The id and size of each paper that the stage has yet to process."""
    values = {"corpus": corpus.id, "stage": stage.name, "version": stage.version(corpus), "after": stage.after}
    return corpus.db.execute(query("stages.stale"), values | {"among": among}).fetchall()
