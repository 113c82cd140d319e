"""The functions that users call in SQL."""

import pytest

from relstore import RelstoreError
from relstore.resources import SQL
from relstore.text.signatures import signatures


def values(store, text):
    return [tuple(row.values()) for row in store.sql(text)]


def test_the_state_of_the_art_is_the_summarys_claims(garden):
    summary = [(c["rank"], c["head"], c["evidence"][0]["sentence"]) for c in garden.summarize("CR")["claims"]]
    assert values(garden, "SELECT rank, head, sentence FROM state_of_the_art('crop rotations')") == summary


def test_comparisons_count_both_sides(garden):
    assert values(garden, "SELECT * FROM comparisons('CR')") == [("crop rotation", "field burning", 2, 1, 0, 3)]
    assert values(garden, "SELECT * FROM comparisons('field burning')") == [
        ("field burning", "crop rotation", 1, 2, 0, 3)
    ]


def test_paths_keep_each_steps_direction(garden):
    assert values(garden, "SELECT length, path FROM paths('crop rotation', 'neem oil')") == [
        (3, "crop rotation -[reduces]-> root rot -[attracts]-> fungus gnat <-[reduces]- neem oil")
    ]
    assert values(garden, "SELECT length, papers FROM paths('straw mulch', 'crop rotation')") == [(1, 3)]
    assert values(garden, "SELECT length, papers FROM paths('straw mulch', 'field burning')") == [(2, 2)]
    assert values(garden, "SELECT * FROM paths('soil', 'neem oil')") == []


def test_links_between_papers(garden):
    links = "SELECT link, about, other_paper FROM paper_links('{}')".format
    assert values(garden, links("beats")) == [("outperforms what it proposes", "HoeBot", "proposes")]
    assert values(garden, links("proposes")) == [("proposes what it outperforms", "HoeBot", "beats")]
    assert values(garden, links("wins0")) == [
        ("states the same fact", "crop rotation outperforms field burning", "wins1")
    ]
    assert values(garden, links("pests")) == []


@pytest.mark.parametrize(
    ("words", "papers"),
    [("ATTRACTING gnat", ["far"]), ("burned fields", ["loses", "wins1", "wins0"]), ("brown", []), ("the % _", [])],
)
def test_search_finds_inflections_in_evidence_only(garden, words, papers):
    assert [row["paper"] for row in garden.sql("SELECT paper FROM search_evidence(%s)", [words])] == papers


def test_sifting_papers_loses_no_sentence(examples):
    for words in (
        "probability",
        "studies",
        "easily improved",
        "low-resource",
        "trying",
        "analyses",
        "F1",
        "0.5",
        "e.g.",
        "naïve",
    ):
        found = examples.sql("SELECT FROM search_evidence(%s, most => 10000)", [words])
        plain = "SELECT FROM findings WHERE to_tsvector('english', sentence) @@ plainto_tsquery('english', %s)"
        assert len(found) == len(examples.sql(plain, [words])), words


def test_sifting_keeps_words_that_start_in_odd_places(store):
    text = "Naïve BERTs (T5-xl) took 1.5mg of_it, 𝛼-helices & 3D co-training; x"
    bits = "".join(map(str, signatures(["", text])[1].astype(int)))
    passes = "SELECT %s::bit(2048) & needed = needed AS passes FROM signature_of(%s::text[]) needed"
    words = ["bert", "t5", "xl", "took", "mg", "helic", "3d", "train", "trainin", "x"]
    assert store.sql(passes, [bits, words]) == [{"passes": True}]
    assert not any(store.sql(passes, [bits, [word]])[0]["passes"] for word in ("trainer", "q9", "zulu"))


def test_denials(store):
    denials = {"is used for": "is not used for", "has an effect on": "has no effect on", "uses": "does not use"}
    denials |= {"relies on": "does not rely on", "addresses": "does not address", "near": "not near"}
    assert {text: store.sql("SELECT denial_of(%s) AS d", [text])[0]["d"] for text in denials} == denials


@pytest.mark.parametrize("call", ["state_of_the_art('zzz')", "trend('soil', 'zzz')", "paths('soil', 'zzz')"])
def test_an_unknown_name_is_an_error_and_not_an_empty_answer(garden, call):
    with pytest.raises(RelstoreError, match="zzz"):
        garden.sql(f"SELECT * FROM {call}")


def test_functions_need_no_search_path(garden):
    garden.db.execute("SET search_path = public")
    assert garden.db.execute("SELECT relstore.summary('CR') ->> 'entity'").fetchone() == ("crop rotation",)


def test_the_examples_answer_their_questions(examples, garden):
    queries = {path.name: path.read_text() for path in (SQL / "examples").glob("*.sql")}
    # Few of the example abstracts repeat a fact, so queries that name no entity may find theirs in the other corpus.
    answered = {name for name, text in queries.items() if examples.sql(text) or garden.sql(text)}
    assert len(queries) == 10 and answered == set(queries)
