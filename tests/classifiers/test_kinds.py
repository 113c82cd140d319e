"""The same checks for every kind of model."""

from dataclasses import replace

import numpy as np
import pytest

from relstore.classifiers import standard
from relstore.classifiers.decisions import label_given, label_related
from relstore.classifiers.kinds import KINDS, Settings
from relstore.errors import RelstoreError
from relstore.models import dumps, loads
from relstore.resources import look_up
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


@pytest.fixture(scope="module", params=list(KINDS))
def fit(request):
    """Train a model of each kind, and take it through the stored format."""
    kind, settings = look_up(KINDS, request.param, "kind"), Settings()
    if request.param == "accurate":
        settings = Settings(encoder=request.getfixturevalue("tiny_encoder"), members=2, epochs=10)
    return lambda examples, **changes: kind(loads(dumps(kind.train(examples, replace(settings, **changes)).weights)))


@pytest.fixture(scope="module")
def trained(fit, papers, as_examples):
    return fit(as_examples(papers(20)))


def awkward_instances():
    """Nested mentions, two on one span, parts of a word, a bare article, and couples far apart in one text."""
    text = "The neural parser\tuses 😀 a lexicon. " + "Very long, " * 300 + "x" * 900 + " decoder\n\nTagger"
    spans = [(0, 3), (4, 10), (4, 17), (4, 17), (12, 15), (17, 18), (27, 34), (36, 3000), (len(text) - 6, len(text))]
    mentions = Spans(tokenize(["", text]), np.ones(len(spans), dtype=int), *np.array(spans).T)
    return Instances(mentions, *np.triu_indices(len(spans), 1))


def test_it_learns_labels_directions_and_which_couples_are_related(trained, papers, as_examples):
    new = as_examples(papers(5, seed=1))
    assert (trained.label(new.instances[new.related]).argmax(axis=1) == new.target[new.related]).all()
    related = trained.detect(new.instances)
    assert related[new.related].min() >= trained.threshold
    assert related[~new.related].max() < 0.5


def test_a_paper_gets_the_same_answers_in_any_batch(trained, papers, as_examples):
    some = papers(6, seed=2)
    together, alone = (trained.label(as_examples(batch).instances) for batch in (some, some[-1:]))
    np.testing.assert_allclose(together[-len(alone) :], alone, atol=0.02)


def test_awkward_mentions_get_probabilities(trained):
    for model in trained, standard.shipped():
        np.testing.assert_allclose(model.label(awkward_instances()).sum(axis=1), np.ones(36), atol=1e-5)
        related = model.detect(awkward_instances())
        assert ((related >= 0) & (related <= 1)).all()


def test_no_instances_give_no_predictions(trained, papers, as_examples):
    examples = as_examples(papers(1))
    none = examples.instances[:0]
    assert len(label_given(trained, examples.classes, none).label) == 0
    assert len(label_related(trained, examples.classes, none, exclusive=True).label) == 0


def test_one_symmetric_label_with_two_examples_gives_a_model(fit, papers, as_examples):
    examples = as_examples(papers(2, labels={"COMPARE"}))
    model = fit(examples, members=1)
    assert model.label(examples.instances).tolist() == [[1.0]] * len(examples)
    related = model.detect(examples.instances)
    assert related[examples.related].mean() > related[~examples.related].mean()


def test_accurate_notices_that_its_encoder_has_changed(tiny_encoder, papers, as_examples):
    from relstore.classifiers.accurate import Accurate

    examples = as_examples(papers(1))
    model = Accurate.train(examples, Settings(encoder=tiny_encoder, members=1, epochs=1))
    with pytest.raises(RelstoreError, match="has changed since"):
        Accurate(model.weights | {"fingerprint": np.array(1)}).label(examples.instances)


def test_accurate_explains_a_folder_that_holds_no_encoder(tiny_encoder, tmp_path, papers, as_examples):
    from relstore.classifiers.accurate import Accurate

    with pytest.raises(RelstoreError, match="Cannot load the encoder"):
        Accurate.train(as_examples(papers(1)), Settings(encoder=str(tmp_path)))


def test_a_prompt_does_not_depend_on_the_others_in_its_row(tiny_encoder):
    from relstore.classifiers.accurate.network import Network
    from relstore.classifiers.accurate.rows import Layout

    mentions = Spans(
        tokenize(["The parser contains the tagger and the lexicon."]), *np.array([[0] * 3, [4, 24, 39], [10, 30, 46]])
    )
    instances = Instances(mentions, *np.triu_indices(3, 1))
    network = Network(tiny_encoder, np.array([1, 0])).requires_grad_(False)
    layout, nothing = Layout(instances, network.tokenizer), np.zeros(3, dtype=bool)
    packed, alone = (layout.rows(np.arange(3), prompted, nothing) for prompted in (~nothing, np.arange(3) == 2))
    assert network.tokenizer.decode(alone[0].pieces).endswith("[SEP] the tagger is [MASK] [MASK] the lexicon.")
    scores = [network(rows, np.zeros(3, dtype=int)).by_prompt[-1].numpy() for rows in (packed, alone)]
    np.testing.assert_allclose(*scores, atol=0.005)


def test_fast_notices_that_the_shipped_weights_have_changed(papers, as_examples):
    from relstore.classifiers.fast import Fast

    examples = as_examples(papers(2))
    weights = Fast.train(examples, Settings()).weights
    with pytest.raises(RelstoreError, match="Train it again"):
        Fast(weights | {"fingerprint": np.array("older")}).label(examples.instances)
