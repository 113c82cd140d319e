import json

import pytest

from relstore.errors import RelstoreError

PREDICTED = "SELECT paper, head_mention, tail_mention, label FROM predictions WHERE corpus = 'new' ORDER BY 1, 2"


@pytest.fixture
def corpora(store, jsonl, papers):
    store.add(jsonl(papers(20)), corpus="old")
    store.add(jsonl(papers(3, seed=1)), corpus="new")
    return store


def listed(command, *arguments):
    return json.loads(command(*arguments, "--format", "json").stdout)


@pytest.mark.parametrize("couples", ["given", "all"])
def test_train_predict_and_score(corpora, command, couples):
    (model,) = listed(command, "train", "mine", "--corpus", "old", "--symmetric", "COMPARE")
    assert (model["labels"], model["examples"]) == (["COMPARE", "PART", "USAGE"], 100)
    assert [(row["couples"], row["macro_f1"]) for row in model["scores"]["validation"]] == [("given", 1), ("all", 1)]
    assert command("predict", "mine", "--corpus", "new", "--couples", couples).stdout.startswith("15 predictions")
    assert corpora.sql(PREDICTED) == corpora.sql(PREDICTED.replace("predictions", "gold_labels"))
    assert listed(command, "score", "mine", "--corpus", "new")[0]["f1"] == 1
    assert corpora.sql("SELECT corpus, couples, macro_f1 FROM model_scores") == [
        {"corpus": "new", "couples": couples, "macro_f1": 1}
    ]


def test_options_take_several_values(corpora, command):
    command("train", "mine", "--corpus", "old", "new", "--symmetric", "COMPARE", "PART", "--folds", 0)
    (model,) = corpora.sql("SELECT * FROM models WHERE model = 'mine'")
    assert (model["corpora"], model["symmetric_labels"], model["examples"]) == (
        ["old", "new"],
        ["COMPARE", "PART"],
        115,
    )


def test_the_order_of_adding_does_not_change_the_model(corpora, command, jsonl, papers):
    corpora.add(jsonl(papers(20)[::-1]), corpus="turned")
    for name in "old", "turned":
        command("train", name, "--corpus", name, "--folds", 0)
    assert len(corpora.sql("SELECT DISTINCT version FROM model WHERE kind = 'fast'")) == 1


def test_predictions_follow_the_corpus_and_the_model(corpora, command, jsonl, papers):
    command("train", "mine", "--corpus", "old", "--folds", 0)
    command("predict", "mine", "--corpus", "new")
    corpora.add(jsonl(papers(1, seed=2)), corpus="new")
    command("remove", "p1-0", "p1-1", "--corpus", "new")
    assert command("predict", "mine", "--corpus", "new").stdout.startswith("10 predictions")
    with pytest.raises(RelstoreError, match="add --replace"):
        command("train", "mine", "--corpus", "old")
    command("train", "mine", "--corpus", "old", "--replace", "--folds", 0)
    assert corpora.sql(PREDICTED) == []
    assert command("predict", "mine", "--corpus", "new").stdout.startswith("10 predictions")
    command("models", "drop", "mine")
    assert [row["model"] for row in listed(command, "models")] == ["standard"]
    assert corpora.sql("SELECT stage FROM progress WHERE starts_with(stage, 'predict')") == []


def test_standard_needs_no_training(corpora, command):
    command("predict", "standard", "--corpus", "new")
    compared = corpora.sql("SELECT label FROM predictions WHERE model = 'standard' AND sentence ~ 'outperforms'")
    assert compared == [{"label": "COMPARE"}] * 3


def test_a_couple_with_no_label_is_not_scored(corpora, command, jsonl, papers):
    (paper,) = papers(1, seed=3)
    paper["relations"][0]["label"] = None
    corpora.add(jsonl([paper]), corpus="half")
    command("train", "mine", "--corpus", "old", "--folds", 0)
    macro = listed(command, "score", "mine", "--corpus", "half")[0]
    assert (macro["gold"], macro["predicted"], macro["f1"]) == (4, 4, 1)


def test_a_model_of_partial_corpora_only_labels(corpora, command):
    command("train", "mine", "--partial", "old", "--folds", 0)
    with pytest.raises(RelstoreError, match="cannot decide which are related"):
        command("predict", "mine", "--corpus", "new", "--couples", "all")


@pytest.mark.parametrize(
    ("labels", "arguments", "message"),
    [
        ((), ["train", "m"], "no labelled couples to learn from"),
        (["PART"], ["train", "m", "--partial", "default"], "nothing to tell apart"),
        (["PART"], ["train", "m", "--symmetric", "part"], "The labels are: PART"),
        (["PART"], ["train", "m", "--corpus", "default", "--partial", "default"], "named twice"),
        (["PART"], ["train", "standard"], "is the shipped model"),
        (["PART"], ["train", "m", "--from-types"], "no relation types yet"),
        (["PART"], ["predict", "m"], "no model called 'm'. The store has: standard"),
        ((), ["predict", "standard", "--couples", "given"], "no given couples"),
        ((), ["score", "standard"], "no labelled couples to score"),
    ],
)
def test_mistakes_are_explained(store, command, jsonl, papers, labels, arguments, message):
    store.add(jsonl(papers(2, labels=labels)))
    with pytest.raises(RelstoreError, match=message):
        command(*arguments)


def test_a_label_with_two_examples_gets_a_warning(store, command, jsonl, papers):
    store.add(jsonl(papers(2, labels={"COMPARE"}) + papers(10, seed=1, labels={"PART"})))
    assert "few examples, and will seldom be predicted well: COMPARE (2)." in command("train", "m").stderr


def test_curated_types_carry_over_to_another_corpus(examples, command, jsonl, example_papers):
    from relstore.classifiers.corpora import read_examples

    largest = examples.sql("SELECT type_id FROM relation_types ORDER BY size DESC, name LIMIT 1")[0]["type_id"]
    command("types", "rename", largest, "my type")
    mine = "SELECT paper, head_mention, tail_mention FROM relations WHERE type = 'my type' ORDER BY 1, 2, 3"
    before = read_examples([examples.corpus()], 0, (), 1000)
    command("reject", *examples.sql(mine)[0].values())
    after = read_examples([examples.corpus()], 0, (), 1000)
    assert [(e.related.sum() - before.related.sum(), (~e.related).sum()) for e in (before, after)] == [(0, 0), (-1, 1)]

    command("train", "curated", "--from-types", "--folds", 0)
    examples.add(jsonl(example_papers), corpus="other")
    command("predict", "curated", "--corpus", "other")
    wanted, found = (
        {tuple(row.values()) for row in examples.sql(text)}
        for text in (mine, mine.replace("relations WHERE type", "predictions WHERE label"))
    )
    assert len(wanted & found) > 0.85 * max(len(wanted), len(found))
