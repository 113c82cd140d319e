import pytest

from relstore.mentions import stage

NESTED = {
    "id": "p1",
    "text": "We use linear CRFs for tagging. It helps parsing.",
    "entities": [
        {"id": "far", "start": 41, "end": 48},
        {"id": "outer", "start": 7, "end": 18},
        {"id": "inner", "start": 14, "end": 18},
        {"id": "twin", "start": 14, "end": 18},
        {"id": "task", "start": 23, "end": 30},
    ],
    "relations": [
        {"head": "inner", "tail": "task", "label": "USAGE"},
        {"head": "inner", "tail": "task", "label": "RESULT"},
        {"head": "far", "tail": "outer", "label": None},
        {"head": "inner", "tail": "twin", "label": "SAME"},
    ],
}


@pytest.fixture
def extracted(store, jsonl):
    def extract(*papers):
        store.add(jsonl(papers))
        store.extract()
        assert not store.sql("SELECT * FROM set_aside")
        return store

    return extract


def test_offsets_count_characters_in_python_and_in_sql(extracted):
    text = "𝒳 😀 \0 A title\r\n\r\nConditional random fields improve 😀 speech recognition.\r\n"
    store = extracted({"id": "p", "text": text})
    assert store.sql("SELECT length(text) FROM papers") == [{"length": len(text)}]
    mentions = store.sql("SELECT * FROM mentions")
    assert all(text[m["start_char"] : m["end_char"]] == m["text"] for m in mentions)
    assert {"Conditional random fields", "speech recognition"} <= {m["text"] for m in mentions}


def test_an_annotated_paper_keeps_its_entities_and_couples_beside_a_raw_one(extracted):
    store = extracted({"id": "p0", "text": "Dropout improves neural networks."}, NESTED)
    mentions = store.sql("SELECT mention AS id, start_char AS start, end_char AS end FROM mentions WHERE paper = 'p1'")
    assert sorted(mentions, key=str) == sorted(NESTED["entities"], key=str)
    gold = store.sql("SELECT head_mention AS head, tail_mention AS tail, label FROM gold_labels")
    assert sorted(gold, key=str) == sorted(NESTED["relations"], key=str)
    store.discover(2, couples="given")
    given = store.sql("SELECT left_mention || ' ' || right_mention AS couple FROM memberships ORDER BY 1")
    assert [row["couple"] for row in given] == ["inner task", "inner twin", "outer far"]
    assert store.sql("SELECT published FROM runs") == [{"published": False}]


def test_variants_and_abbreviations_are_one_entity_within_their_paper(extracted):
    store = extracted(
        {"id": "a", "text": "We train a Markov model (MM) on speech. The MM is fast."},
        {"id": "b", "text": "We study multiple myeloma (MM) in adults. The MM is rare."},
        {"id": "c", "text": "We compare Markov models with decision trees."},
    )
    short = store.sql("SELECT DISTINCT paper, entity FROM mentions WHERE text = 'MM' ORDER BY paper")
    assert [row["entity"] for row in short] == ["Markov model", "multiple myeloma"]
    assert store.sql("SELECT papers FROM entities WHERE entity = 'Markov model'") == [{"papers": 2}]


def test_our_model_is_the_papers_own(extracted):
    claim = "Our model outperforms logistic regression."
    store = extracted(
        {"title": "Tagging tweets", "abstract": claim},
        {"title": "Tagging news", "abstract": f"We present FooNet, a neural tagger. {claim}"},
    )
    heads = store.sql("SELECT left_entity FROM instances WHERE predicate = 'outperforms' ORDER BY 1")
    assert [row["left_entity"] for row in heads] == ["FooNet", "the method of “Tagging tweets”"]


def test_terms_are_kept_and_make_the_papers_stale(extracted, tmp_path):
    store = extracted({"text": "Aspirin prevents heart attacks. Smoking causes myocardial infarction."})
    terms = tmp_path / "terms.obo"
    terms.write_text(
        'format-version: 1.2\n\n[Term]\nid: X:1\nname: myocardial infarction\nsynonym: "heart attack" EXACT []\n'
    )
    store.set_terms(terms)
    assert (store.extract(), store.extract()) == (1, 0)
    listed = store.sql("SELECT entity, mentions, score FROM entities WHERE listed")
    assert listed == [{"entity": "myocardial infarction", "mentions": 2, "score": 1}]
    assert not store.sql("SELECT FROM entities WHERE entity = 'heart attack'")


def test_the_score_ranks_terms_above_passing_and_general_words(examples):
    score = {row["entity"]: row["score"] for row in examples.sql("SELECT * FROM entities")}
    once = examples.sql("SELECT max(score) FROM entities WHERE mentions = 1 AND entity NOT LIKE '% %'")[0]["max"]
    assert score["conditional random field"] > once > 0
    assert examples.sql("SELECT max(score) FROM entities WHERE general") == [{"max": 0}]


def test_a_paper_that_breaks_the_stage_is_set_aside(store, jsonl, example_papers, monkeypatch, command):
    def fragile(texts, tokenize=stage.tokenize):
        return tokenize([text if "poison" not in text else 1 / 0 for text in texts])

    monkeypatch.setattr(stage, "tokenize", fragile)
    result = command("run", jsonl([*example_papers[:9], {"id": "bad", "text": "The poison is here."}]))
    assert "bad was set aside" in result.stderr
    assert [row["paper"] for row in store.sql("SELECT paper FROM set_aside")] == ["bad"]
    assert store.sql("SELECT count(DISTINCT paper) FROM mentions") == [{"count": 9}]
