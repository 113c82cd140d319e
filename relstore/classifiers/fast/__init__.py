"""`fast`: two logistic regressions, for the class and for related-or-not, on features that need no extra."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from relstore.arrays import Floats, Ints
from relstore.classifiers.base import Classes, Examples, Trainable, prefixed, softmax, within
from relstore.classifiers.fast.features import HASH_BITS, SHIPPED, Features
from relstore.classifiers.fast.regression import fit
from relstore.classifiers.kinds import Settings
from relstore.errors import RelstoreError
from relstore.models import Weights, fingerprint
from relstore.text.spans import Instances

MAX_FEATURES = 30_000
MAX_UNRELATED = 15_000  # examples. Of more, a sample is learnt from.
BLOCK = 4096  # instances whose vectors are held at a time
PRIOR_SHARE = 0.3
LABEL_PENALTY, DETECT_PENALTY = 5.0, 15.0
VECTOR_SCALE = 2.5  # how much less a vector's weights are penalised than a word's


class Fast(Trainable):
    folds = 5
    threshold = 0.2

    @classmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        features, related = Features(examples.instances.tokens), examples[examples.related]
        offsets = PRIOR_SHARE * related.log_priors()
        labeller = _fit(features, related.instances, related.target, offsets, _sharing(examples.classes), LABEL_PENALTY)
        weights = {"fingerprint": np.array(fingerprint(*SHIPPED)), **prefixed("label", labeller)}
        if examples.complete.any():
            share = min(1, MAX_UNRELATED / max(len(examples) - len(related), 1))
            drawn = np.random.default_rng(settings.seed).random(len(examples)) < share
            sample = examples[examples.complete & (examples.related | drawn)]
            offsets, sharing = np.log([[share, 1]], dtype=np.float32), np.array([[0, 1]], dtype=np.float32)
            detector = _fit(features, sample.instances, sample.related.astype(int), offsets, sharing, DETECT_PENALTY)
            weights |= prefixed("detect", detector)
        return cls(weights)

    def label(self, instances: Instances) -> Floats:
        return self._probabilities(within("label", self.weights), instances)

    def detect(self, instances: Instances) -> Floats:
        return self._probabilities(within("detect", self.weights), instances)[:, 1]

    def _probabilities(self, weights: Weights, instances: Instances) -> Floats:
        if self.weights["fingerprint"] != fingerprint(*SHIPPED):
            raise RelstoreError(
                "This model was trained on the word vectors of another release of relstore. "
                "Train it again, with --replace."
            )
        features = Features(instances.tokens)
        scores = _sparse(*features.words(instances), weights["known"], len(instances)) @ weights["words"]
        for first in range(0, len(instances), BLOCK):
            scores[first : first + BLOCK] += features.vectors(instances[first : first + BLOCK]) @ weights["vectors"]
        return softmax(scores + weights["bias"])


def _fit(
    features: Features, instances: Instances, target: Ints, offsets: Floats, sharing: Floats, penalty: float
) -> Weights:
    owner, hashed, value = features.words(instances)
    seen, counts = np.unique(hashed, return_counts=True)
    known = np.sort(seen[np.argsort(-counts, kind="stable")[: min(MAX_FEATURES, (counts > 1).sum())]])
    dense = features.vectors(instances)
    mean = dense.mean(axis=0)
    dense -= mean
    dense *= VECTOR_SCALE
    words, vectors = fit(_sparse(owner, hashed, value, known, len(instances)), dense, target, offsets, sharing, penalty)
    return {"known": known, "words": words, "vectors": VECTOR_SCALE * vectors, "bias": -VECTOR_SCALE * mean @ vectors}


def _sparse(owner: Ints, hashed: Ints, value: Floats, known: Ints, rows: int) -> csr_array:
    column = np.zeros(1 << HASH_BITS, dtype=np.int32)
    column[known] = np.arange(1, len(known) + 1)
    found = column[hashed]
    kept = found > 0
    return csr_array((value[kept], (owner[kept], found[kept] - 1)), shape=(rows, len(known)))


def _sharing(classes: Classes) -> Floats:
    """The root of how alike the classes are: the two directions of a label share, and so do all reversed classes."""
    same_label = classes.label == classes.label[:, None]
    alike = np.eye(len(classes)) + same_label + np.outer(classes.reversed, classes.reversed)
    return np.linalg.cholesky(alike / alike.diagonal().mean()).T.astype(np.float32)
