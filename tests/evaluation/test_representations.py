"""The paper's representations, and the mining behind them, on a store."""

import json
from math import log2

import numpy as np
import pytest

from relstore.arrays import unit_rows
from relstore.errors import RelstoreError
from relstore.instances.selection import select
from relstore.memberships.settings import Settings
from relstore.patterns import miner
from relstore.text.spans import Spans
from relstore.text.tokens import tokenize
from relstore.vectors import skipgram
from relstore.vectors.pattern import Pattern
from relstore.vectors.string import String
from relstore.vectors.word2vec import Word2Vec


def represent(store, representation, weight=None):
    store.extract()
    return representation.represent(store.corpus(), select(store.corpus(), "given"), Settings(weight=weight))


def patterns(store):
    return {row["pattern"]: row["support"] for row in store.sql("SELECT * FROM patterns")}


def test_support_counts_distinct_sequences(gold, command):
    printed = command("mine", "--min-support", 3, "--min-length", 2, "--format", "json").stdout
    assert patterns(gold) == {"used for the": 4, "better than a": 4, "does better than a": 3}
    assert json.loads(printed)[0] == {"pattern": "better than a", "support": 4}
    assert command("patterns", "Does", "--format", "csv").stdout.split()[1:] == ["does", "better", "than", "a,3"]


def test_a_small_corpus_needs_less_support_and_one_word_will_do(gold, command):
    command("mine")
    assert patterns(gold)["is"] == 2


def test_patterns_are_reused_and_their_limits_outlast_new_papers(gold, jsonl, paper, command, monkeypatch):
    command("mine", "--min-support", 4)
    with monkeypatch.context() as patched:
        patched.setattr(miner, "mine", None)
        assert sorted(represent(gold, Pattern(), "freq").features) == ["better than a", "used for the"]
    gold.add(jsonl([paper(60, "mu", "never does better than a", "nu", None)], "more.jsonl"))
    assert represent(gold, Pattern(), "freq").details["min_support"] == 4
    assert patterns(gold) == {"used for the": 4, "better than a": 5, "does better than a": 4}


def test_the_view_shows_no_stale_support(gold, jsonl, paper, command):
    gold.add(jsonl([paper(60, "mu", "never does better than a", "nu", None)], "more.jsonl"))
    command("mine", "--min-support", 5)
    assert patterns(gold) == {"better than a": 5}
    gold.remove("p60")
    assert patterns(gold) == {}
    command("mine", "--min-support", 4)
    gold.add(jsonl([paper(61, "mu", "seldom does better than a", "nu", None)], "more.jsonl"))
    gold.extract()
    assert patterns(gold) == {}
    assert command("patterns", "--limit", 1, "--format", "csv").stdout.splitlines()[1] == "better than a,5"


def test_limits_that_cannot_be_met_are_refused(gold, command):
    with pytest.raises(RelstoreError, match="--min-length must be 2 or less"):
        command("mine", "--min-length", 3, "--max-length", 2)


def test_a_row_is_a_couple_counted_over_the_whole_corpus(store, jsonl, paper):
    said = [("mu", "helps", "nu"), ("mu", "helps", "nu"), ("mu", "aids", "nu"), ("nu", "helps", "mu"), ("mu", "", "xi")]
    papers = [paper(n, *words, None) for n, words in enumerate(said)]
    papers[2]["relations"] = []
    store.add(jsonl(papers))
    found = represent(store, String(), "freq")
    assert found.features == ["helps", "aids"]
    assert found.row[0] == found.row[1] != found.row[2]
    assert found.row[3] == -1
    assert found.points.rows.toarray()[found.row[1:3]] == pytest.approx(unit_rows(np.array([[2, 1], [1, 0]])))
    smoothed = 3**0.75 + 1
    assert log2(2 / 3 * smoothed / 3**0.75) < 0 < log2(1 / 3 * smoothed)
    found = represent(store, String(), "ppmi")
    assert found.points.rows[[found.row[0]]].toarray().tolist() == [[name == "aids" for name in found.features]]


def test_a_bicluster_lists_its_patterns(gold, command):
    command("mine", "--min-support", 4)
    run = gold.discover(2, representation="pattern", algorithm="bicluster", couples="given")
    (usage,) = gold.sql("SELECT cluster FROM memberships WHERE paper = 'p0'")
    rows = json.loads(command("patterns", "--run", run, "--limit", 1, "--format", "json").stdout)
    found = {row["kind"]: row["pattern"] for row in rows if row["cluster"] == usage["cluster"]}
    assert found == dict.fromkeys(["descriptive", "discriminating", "member"], "used for the")


def test_a_mention_is_one_word_for_word2vec():
    tokens = tokenize(["We use Hidden Markov models, too. They work!"])
    mentions = Spans(tokens, np.array([0, 0]), np.array([7, 14]), np.array([27, 27]))
    assert skipgram.sentences(mentions, np.array([5, -6])) == [["we", "use", "#5", "#-6", "too"], ["they", "work"]]


def test_entities_in_like_contexts_get_like_vectors():
    contexts = np.random.default_rng(0).integers(30, size=(600, 4))
    text = [[f"#{n % 6}", *(f"{'ab'[n % 2]}{word}" for word in words)] for n, words in enumerate(contexts)]
    entities, vectors = skipgram.train(text)
    centred = unit_rows(vectors - vectors.mean(axis=0))
    assert (entities.tolist(), vectors.shape) == ([0, 1, 2, 3, 4, 5], (6, 200))
    assert (centred @ centred[0] > 0).tolist() == [True, False] * 3


def test_word2vec_concatenates_and_keeps_its_vectors_until_entities_merge(store, jsonl, paper, monkeypatch):
    store.add(jsonl([paper(0, "mu", "helps", "nu", None), paper(1, "nu", "helps", "mu", None)]))
    store.add(jsonl([paper(2, "xi", "helps", "nu", None)]))
    found = represent(store, Word2Vec())
    forward, backward, other = found.points.rows[found.row]
    assert forward == pytest.approx(np.roll(backward, 200), abs=1e-6)
    assert forward != pytest.approx(other)
    with monkeypatch.context() as patched:
        patched.setattr(skipgram, "train", None)
        assert (represent(store, Word2Vec()).points.rows == found.points.rows).all()
    store.merge_entities("mu", "xi")
    merged = represent(store, Word2Vec())
    assert merged.row[0] == merged.row[2] >= 0
