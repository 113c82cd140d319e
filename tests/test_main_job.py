"""What `run` and `discover` promise, on the example abstracts."""

import json
import os

import pytest

from relstore import Store
from relstore.memberships.settings import ALGORITHMS

RELATIONS = "SELECT * FROM relations ORDER BY paper, head_mention, tail_mention"


def claims(store, jsonl, text, view="relations"):
    store.run(jsonl([{"id": "new", "text": text}]))
    rows = store.sql(f"SELECT head, type, tail FROM {view} WHERE paper = 'new'")
    return sorted(" | ".join(row.values()).lower() for row in rows)


def test_the_types_are_readable_and_every_relation_has_its_evidence(examples):
    names = [row["name"] for row in examples.types()]
    assert len(set(names)) == len(names)
    assert {"improves", "outperforms", "reduces"} <= set(names)
    rows = examples.sql(
        "SELECT r.sentence, h.text AS head, t.text AS tail, p.text FROM relations r JOIN papers p USING (paper)"
        " JOIN mentions h ON (h.paper, h.mention) = (r.paper, r.head_mention)"
        " JOIN mentions t ON (t.paper, t.mention) = (r.paper, r.tail_mention)"
    )
    assert len(rows) == len(examples.sql(RELATIONS)) > 300
    assert all(r["head"] in r["sentence"] and r["tail"] in r["sentence"] and r["sentence"] in r["text"] for r in rows)


def test_file_order_and_hash_seed_change_nothing(examples, database, empty_template, jsonl, example_papers, program):
    files = jsonl(example_papers[:70][::-1], "a.jsonl"), jsonl(example_papers[70:][::-1], "b.jsonl")
    with database(empty_template) as url, Store(url) as other:
        program("run", *reversed(files), "--db", url, env=os.environ | {"PYTHONHASHSEED": "123"})
        assert other.sql(RELATIONS) == examples.sql(RELATIONS)
        assert other.types() == examples.types()


def test_a_list_of_subjects_gives_a_relation_for_each(examples, jsonl):
    found = claims(examples, jsonl, "Dropout and label smoothing improve speech recognition.")
    assert found == ["dropout | improves | speech recognition", "label smoothing | improves | speech recognition"]


def test_a_denial_is_kept_but_is_no_evidence(examples, jsonl):
    found = claims(examples, jsonl, "Label smoothing does not improve spelling correction.", "negated_relations")
    assert found == ["label smoothing | improves | spelling correction"]
    assert not examples.sql("SELECT FROM facts WHERE head ILIKE 'label smoothing' AND tail = 'spelling correction'")


def test_converse_wordings_are_one_type_with_one_head(examples, jsonl):
    text = "Beam search is used for machine translation. Machine translation uses beam search."
    first, second = claims(examples, jsonl, text)
    assert first == second


def test_types_outlast_more_papers_and_a_new_run(store, jsonl, example_papers):
    store.run(jsonl([paper for n, paper in enumerate(example_papers) if n % 11]))
    kept = "SELECT paper, head_mention, tail_mention, type_id, type FROM relations"
    before = {tuple(row.values()) for row in store.sql(kept)}
    store.add(jsonl(example_papers))
    store.discover()
    assert len(before & {tuple(row.values()) for row in store.sql(kept)}) >= 0.9 * len(before)
    assert [row["published"] for row in store.sql("SELECT published FROM runs ORDER BY run_id")] == [False, True]


def test_much_growth_suggests_a_new_discovery(store, command, jsonl, example_papers):
    assert "relation types" in command("run", jsonl(example_papers[:5])).stdout
    assert "relstore discover" in command("run", jsonl(example_papers[:20])).stderr
    assert len(store.sql("SELECT FROM runs")) == 1


def test_bare_titles_give_a_plain_message(store, command, jsonl):
    result = command("run", jsonl([{"title": "On parsing"}, {"title": "Tagging"}, {"title": "?"}]), "--format", "json")
    assert "no sentence that states a relation" in result.stderr
    assert json.loads(result.stdout) == []


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_papers_method_publishes_types_that_new_papers_join(examples, jsonl, algorithm):
    run = examples.discover(8, representation="pattern", algorithm=algorithm, couples="all")
    (assigned,) = examples.sql("SELECT count(cluster) FROM memberships WHERE run_id = %s", [run])
    assert examples.sql("SELECT count(*) FROM findings") == [assigned]
    assert 1 < len({row["name"] for row in examples.types()}) == len(examples.types()) <= 8
    assert claims(examples, jsonl, "Beam search is used for machine translation and speech recognition.")
