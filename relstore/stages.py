"""Run a stage that treats each paper by itself: find the stale papers, cut them into batches, and do each once."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

import psycopg
from psycopg.errors import DeadlockDetected, ProgramLimitExceeded

from relstore.errors import RelstoreError
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar

MAX_FAILURES = 20  # in one batch: past this the fault is the stage's, not the papers'
MAX_KILLERS = 10  # the same, for papers that end the process
MAX_DEATHS = 3  # a paper is set aside once this many processes have died on it alone
MAX_CAUSE = 500  # characters
DEADLOCK_RETRIES = 5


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
        from relstore.spreading import spread_here

        (corpus.spread or spread_here)(corpus, stage, batches)
    return sum(map(len, batches))


def passed(corpus: Corpus, stages: list[PaperStage]) -> list[int]:
    """The papers that have been extracted and have passed these stages: not those set aside, or added just now."""
    names = list({"extract", *(stage.name for stage in stages)})
    return [row[0] for row in corpus.db.execute(query("stages.passed"), {"corpus": corpus.id, "stages": names})]


def run_batch(corpus: Corpus, stage: PaperStage, papers: list[int]) -> list[str]:
    """Process those of the papers that still need it, in one transaction. Running it twice changes nothing.

    A paper on which the stage fails is set aside, and the result has a message for each.
    """
    # Batches that meet the same entities in another order can deadlock. The server then ends one of them.
    for _ in range(DEADLOCK_RETRIES):
        with suppress(DeadlockDetected):
            return _run_batch_once(corpus, stage, papers)
    return _run_batch_once(corpus, stage, papers)


def set_aside(corpus: Corpus, stage: PaperStage, paper: int, cause: str) -> list[str]:
    """Record that this version of the stage fails on a paper. The result says so, unless the paper is gone or done."""
    cause = cause[:MAX_CAUSE]
    with corpus.writing(shared=True):
        if not _claim(corpus, stage, [paper]):
            return []
        record_progress(corpus, stage, [paper], cause)
        name = scalar(corpus.db, "SELECT name FROM paper WHERE id = %s", [paper])
    return [f"The paper {name} was set aside, because the stage {stage.name!r} failed on it: {cause}"]


def record_progress(corpus: Corpus, stage: PaperStage, papers: list[int], error: str | None = None) -> None:
    values = {"papers": papers, "stage": stage.name, "version": stage.version(corpus), "error": error}
    corpus.db.execute(query("stages.record_progress"), values)


def _run_batch_once(corpus: Corpus, stage: PaperStage, papers: list[int]) -> list[str]:
    with corpus.writing(shared=True):
        failures: dict[int, Exception] = {}
        if papers := _claim(corpus, stage, papers):
            _process_or_halve(corpus, stage, papers, failures)
        record_progress(corpus, stage, [paper for paper in papers if paper not in failures])
        return [line for paper, error in failures.items() for line in set_aside(corpus, stage, paper, repr(error))]


def _claim(corpus: Corpus, stage: PaperStage, papers: list[int]) -> list[int]:
    """Wait for any other batch that has one of these papers, and return those that are still stale."""
    corpus.db.execute("SELECT FROM paper WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE", [papers])
    return [paper for paper, _ in _stale(corpus, stage, papers)]


def _may_be_the_papers_fault(error: Exception) -> bool:
    others = RelstoreError, ImportError, OSError, psycopg.OperationalError, psycopg.ProgrammingError
    return isinstance(error, ProgramLimitExceeded) or not isinstance(error, others)


def _process_or_halve(corpus: Corpus, stage: PaperStage, papers: list[int], failures: dict[int, Exception]) -> None:
    try:
        with corpus.db.transaction():
            stage.process(corpus, papers)
    except Exception as error:
        if len(failures) >= MAX_FAILURES or not _may_be_the_papers_fault(error):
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
