"""Large files are read by a child process, which must change nothing but the time."""

import itertools

import psutil
import pytest

from relstore.papers import batches
from relstore.processes import ahead


@pytest.fixture
def everything_is_large(monkeypatch):
    monkeypatch.setattr(batches, "LARGE", 0)


def test_a_child_reads_the_same_records_and_problems(jsonl, monkeypatch):
    papers = [{"id": str(number), "title": f"Moss number {number}"} for number in range(2 * batches.BATCH_RECORDS)]
    paths = [jsonl([*papers, {"id": "no text"}])]
    here = list(batches.batches(paths, False))
    monkeypatch.setattr(batches, "LARGE", 0)
    assert list(batches.batches(paths, False)) == here
    assert [(len(entries), len(problems)) for entries, problems in here][1:] == [(batches.BATCH_RECORDS, 0), (0, 1)]


def test_a_file_behind_a_descriptor_is_read_here(jsonl, everything_is_large):
    with jsonl([{"title": "Moss on roofs"}]).open() as file:
        [(entries, problems)] = batches.batches([f"/dev/fd/{file.fileno()}"], False)
    assert ([entry.title for entry in entries], problems) == (["Moss on roofs"], [])


def test_the_child_ends_when_the_caller_stops_early():
    before = set(psutil.Process().children())
    items = ahead(itertools.count, 1)
    assert [next(items), next(items)] == [1, 2]
    items.close()
    assert set(psutil.Process().children()) <= before


def test_an_error_in_the_child_reaches_the_caller_after_the_items_before_it():
    items = ahead(map, int, ["7", "moss"])
    assert next(items) == 7
    with pytest.raises(ValueError, match="moss"):
        next(items)
