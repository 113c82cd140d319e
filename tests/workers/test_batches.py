"""Batches and child processes, without the queue."""

import os
from dataclasses import dataclass

import psycopg
import pytest

from relstore import RelstoreError
from relstore.processes import Child, ProcessDiedError
from relstore.resources import look_up
from relstore.stages import PaperStage, bring_up_to_date


@dataclass(frozen=True)
class Failing(PaperStage):
    """Has the server raise a condition for the first paper, the first few times."""

    conditions: list
    name = description = "failing"
    after = None

    def version(self, corpus):
        return "1"

    def process(self, corpus, papers):
        if 1 in papers and self.conditions:
            corpus.db.execute(f"DO 'BEGIN RAISE {self.conditions.pop()}; END'")


@pytest.mark.parametrize(
    ("conditions", "aside"), [(["deadlock_detected"] * 2, 0), (["program_limit_exceeded"] * 99, 1)]
)
def test_a_deadlock_is_retried_and_a_row_too_large_is_the_papers_fault(store, papers, conditions, aside):
    store.add(papers)
    assert bring_up_to_date(store.corpus(), Failing(conditions)) == 150
    assert len(store.sql("SELECT FROM set_aside")) == aside
    assert bring_up_to_date(store.corpus(), Failing([])) == 0


def test_the_servers_trouble_is_no_papers_fault(store, papers):
    store.add(papers)
    with pytest.raises(psycopg.errors.OutOfMemory):
        bring_up_to_date(store.corpus(), Failing(["out_of_memory"]))
    assert not store.sql("SELECT FROM progress UNION ALL SELECT FROM attempt")


def test_a_child_is_kept_through_errors_and_replaced_after_death():
    child = Child(threads=1)
    try:
        first = child.call(os.getpid)
        with pytest.raises(RelstoreError, match="no thing called 'x'"):
            child.call(look_up, {}, "x", "thing")
        assert child.call(os.getpid) == first != os.getpid()
        with pytest.raises(ProcessDiedError, match="exit status 3"):
            child.call(os._exit, 3)
        assert child.call(os.getenv, "OPENBLAS_NUM_THREADS") == "1"
    finally:
        child.close()
