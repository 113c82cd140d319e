"""A collection that changes: adding, removing, and what the views say after it."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relstore import RelstoreError, actions

VIEWS = {
    "papers": "paper, text",
    "mentions": "paper, mention, start_char, end_char, entity",
    "entities": "entity, papers, mentions, score",
    "instances": "paper, left_mention, right_mention, distance, predicate, negated",
    "sequences": "sequence, instances",
    "patterns": "pattern, support",
}
_numbers = itertools.count()


def contents(store, corpus):
    actions.perform(store.corpus(corpus), "mine", min_support=2)
    return {
        view: store.sql(f"SELECT {columns} FROM {view} WHERE corpus = %s ORDER BY {columns}", [corpus])
        for view, columns in VIEWS.items()
    }


@settings(max_examples=6)
@given(steps=st.lists(st.tuples(st.booleans(), st.sets(st.integers(0, 9), min_size=1)), min_size=2, max_size=5))
def test_any_adds_and_removes_leave_what_one_import_would(store, jsonl, example_papers, steps):
    changed, fresh, present = f"changed{next(_numbers)}", f"fresh{next(_numbers)}", set()
    for adding, chosen in [(True, {0, 1, 2}), *steps]:
        if adding:
            store.add(jsonl(example_papers[n] for n in chosen), corpus=changed)
            contents(store, changed)
        else:
            store.remove(*(example_papers[n]["id"] for n in chosen & present), corpus=changed)
        present = present | chosen if adding else present - chosen
    store.add(jsonl(example_papers[n] for n in present), corpus=store.corpus(fresh, create=True).name)
    assert contents(store, changed) == contents(store, fresh)


def test_adding_a_file_twice_changes_nothing(examples, command, jsonl, example_papers):
    before = examples.sql("SELECT * FROM findings ORDER BY paper, left_number, right_number")
    assert command("add", jsonl(example_papers)).stdout == "0 added, 150 duplicates, 0 skipped\n"
    assert examples.extract() == 0
    assert examples.sql("SELECT * FROM findings ORDER BY paper, left_number, right_number") == before


def test_a_bad_line_is_named_and_the_rest_are_stored(store, command, jsonl, example_papers):
    path = jsonl(example_papers[:3])
    path.write_text(path.read_text().replace("\n", "\n{broken\n", 1))
    result = command("add", path, status=1)
    assert result.stdout == "3 added, 0 duplicates, 1 skipped\n"
    assert "papers.jsonl" in result.stderr
    assert "line 2" in result.stderr
    assert store.corpus().count_papers() == 3


def test_removing_a_paper_takes_the_facts_that_only_it_supported(examples):
    (fact,) = examples.sql("SELECT * FROM facts JOIN relations USING (head, type, tail) WHERE papers = 1 LIMIT 1")
    with pytest.raises(RelstoreError, match="no paper 'nonesuch'"):
        examples.remove(fact["paper"], "nonesuch")
    assert examples.corpus().count_papers() == 150
    examples.remove(fact["paper"])
    assert not examples.sql("SELECT FROM facts WHERE (head, type, tail) = (%(head)s, %(type)s, %(tail)s)", fact)
    counted = examples.sql("SELECT entity, count(DISTINCT paper) AS papers FROM mentions GROUP BY 1 ORDER BY 1")
    assert examples.sql("SELECT entity, papers FROM entities ORDER BY 1") == counted


def test_papers_in_another_language_are_counted_and_yield_nothing(store, jsonl):
    text = "Wir stellen ein neues Verfahren vor, das die Qualität der Übersetzung mit einem Wörterbuch verbessert, und"
    report = store.run(jsonl([{"text": f"{text} zeigen, dass es auf den Daten besser ist als die bisherigen."}]))
    assert str(report) == "1 added, 0 duplicates, 0 skipped, 1 not in English"
    assert not store.sql("SELECT FROM mentions")


def test_a_corpus_can_be_listed_renamed_and_dropped(examples, command, jsonl, example_papers):
    examples.run(jsonl(example_papers[:20]), corpus="few")
    relations = examples.sql("SELECT count(*) FROM relations WHERE corpus = 'default'")
    with pytest.raises(RelstoreError, match="already a corpus"):
        command("corpora", "rename", "default", "few")
    command("corpora", "rename", "default", "all")
    command("corpora", "drop", "few", input="n\n", status=1)
    command("corpora", "drop", "few", "--yes")
    assert command("corpora", "--format", "csv").stdout.split()[1:] == ["all,150,1995,2023"]
    assert examples.sql("SELECT count(*) FROM relations") == relations


def test_a_file_without_papers_leaves_no_corpus(store, tmp_path):
    (tmp_path / "empty.ris").touch()
    assert len(store.add(tmp_path / "empty.ris", corpus="mistake").problems) == 1
    assert store.corpora() == []
