import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from relstore.classifiers.ensemble import members, wordnet
from relstore.classifiers.ensemble.features import features
from relstore.classifiers.ensemble.search import ranking, tally
from relstore.errors import RelstoreError
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize

PEERS = {
    "SVM": (0.1, LinearSVC(C=0.1, tol=0.01, random_state=0)),
    "DT": (1, DecisionTreeClassifier(random_state=0)),
    "RF": (2, RandomForestClassifier(members.TREES, min_samples_leaf=2, random_state=0)),
    "MNB": (0.3, MultinomialNB(alpha=0.3)),
    "kNN": (5, KNeighborsClassifier(5, metric="cosine", weights=lambda distance: 1 - distance)),
}


@pytest.mark.parametrize("classes", [(0, 1), (1, 4, 7)])
@pytest.mark.parametrize("name", list(members.MEMBERS))
def test_a_member_votes_from_its_arrays_as_scikit_learn_does(name, classes):
    random = np.random.default_rng(0)
    target = random.integers(len(classes), size=300)
    rows = csr_array(
        (random.random((300, 200)) < random.beta(1, 3, (len(classes), 200))[target] / 2 + 0.1).astype(float)
    )
    target, (value, peer) = np.array(classes)[target], PEERS[name]
    fitted = members.fit(name, rows[:200], target[:200], np.arange(200), 0.0, value, 0)
    weights = () if name == "kNN" else (np.ones(200),)
    assert (
        members.vote(name, fitted, rows[200:]).tolist()
        == peer.fit(rows[:200], target[:200], *weights).predict(rows[200:]).tolist()
    )


def test_chi_squared_ranks_the_telling_feature_first():
    rows = csr_array(np.array([[1, 0, 1], [1, 0, 1], [1, 0, 0], [1, 0, 0]]))
    assert ranking(rows, np.array([0, 0, 1, 1]))[0] == 2


def test_the_majority_wins_and_the_first_voter_settles_a_tie():
    assert tally([np.array([2, 2]), np.array([1, 1]), np.array([1, 0])], 3).argmax(axis=1).tolist() == [1, 2]


def test_the_features_are_the_papers():
    text = "The new parser uses a large dictionary."
    mentions = Spans(tokenize([text]), np.array([0, 0]), np.array([4, 28]), np.array([14, 38]))
    (found,) = features(Instances(mentions, np.array([0]), np.array([1])))
    assert found >= {"context word uses", "context word+pos uses/VBZ", "context lemma+pos use/VERB", "left head parser"}
    assert found >= {
        "path nsubj< >dobj",
        "path length 2",
        "right synonym lexicon",
        "right hyponym gazetteer",
        "adjacent",
    }
    assert not found & {"context word a", "context word large", "left word new", "overlapping", "touching"}


def test_a_missing_wordnet_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(RelstoreError, match="apt install wordnet-base"):
        wordnet.relatives("parser", "NOUN")
