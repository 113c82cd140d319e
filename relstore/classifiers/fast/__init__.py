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
BLOCK = 2048  # instances whose vectors are held at a time
PRIOR_SHARE = 0.3
LABEL_PENALTY, DETECT_PENALTY = 7.0, 15.0
VARIANCES = (1, 6, 3, 3)  # how large the weights may grow: of the words, then of each block of vectors


class Fast(Trainable):
    folds = 5
    threshold = 0.25

    @classmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        tokens, related = examples.instances.tokens, examples[examples.related]
        features = Features(tokens, for_labels=True, stated=settings.from_types)
        offsets = PRIOR_SHARE * related.log_priors()
        labeller = _fit(features, related.instances, related.target, offsets, _label_mixers(examples.classes))
        weights = {"fingerprint": np.array(fingerprint(*SHIPPED)), **prefixed("label", labeller)}
        weights["stated"] = np.array(settings.from_types)
        if examples.complete.any():
            share = min(1, MAX_UNRELATED / max(len(examples) - len(related), 1))
            drawn = np.random.default_rng(settings.seed).random(len(examples)) < share
            sample = examples[examples.complete & (examples.related | drawn)]
            offsets = np.log([[share, 1]], dtype=np.float32)
            mixers = [np.array([[0, (variance / DETECT_PENALTY) ** 0.5]], dtype=np.float32) for variance in VARIANCES]
            features = Features(tokens, for_labels=False, stated=settings.from_types)
            detector = _fit(features, sample.instances, sample.related.astype(int), offsets, mixers)
            weights |= prefixed("detect", detector)
        return cls(weights)

    def label(self, instances: Instances) -> Floats:
        return self._probabilities("label", instances)

    def detect(self, instances: Instances) -> Floats:
        return self._probabilities("detect", instances)[:, 1]

    def _probabilities(self, task: str, instances: Instances) -> Floats:
        if self.weights["fingerprint"] != fingerprint(*SHIPPED):
            raise RelstoreError(
                "This model was trained on the shipped vectors of another release of relstore. "
                "Train it again, with --replace."
            )
        weights = within(task, self.weights)
        features = Features(instances.tokens, for_labels=task == "label", stated=bool(self.weights["stated"]))
        scores = _sparse(*features.words(instances), weights["known"], len(instances)) @ weights["words"]
        for first in range(0, len(instances), BLOCK):
            blocks = features.vectors(instances[first : first + BLOCK])
            parts = np.split(weights["vectors"], np.cumsum([block.shape[1] for block in blocks[:-1]]))
            scores[first : first + BLOCK] += sum(map(np.matmul, blocks, parts, strict=True))
        return softmax(scores + weights["bias"])


def _fit(features: Features, instances: Instances, target: Ints, offsets: Floats, mixers: list[Floats]) -> Weights:
    owner, hashed, value = features.words(instances)
    seen, counts = np.unique(hashed, return_counts=True)
    known = np.sort(seen[np.argsort(-counts, kind="stable")[: min(MAX_FEATURES, (counts > 1).sum())]])
    blocks = features.vectors(instances)
    centres = [block.mean(axis=0) for block in blocks]
    for block, centre in zip(blocks, centres, strict=True):
        block -= centre
    words, *others = fit([_sparse(owner, hashed, value, known, len(instances)), *blocks], mixers, target, offsets)
    vectors = np.vstack(others)
    return {"known": known, "words": words, "vectors": vectors, "bias": -np.concatenate(centres) @ vectors}


def _sparse(owner: Ints, hashed: Ints, value: Floats, known: Ints, rows: int) -> csr_array:
    column = np.zeros(1 << HASH_BITS, dtype=np.int32)
    column[known] = np.arange(1, len(known) + 1)
    found = column[hashed]
    kept = found > 0
    return csr_array((value[kept], (owner[kept], found[kept] - 1)), shape=(rows, len(known)))


def _label_mixers(classes: Classes) -> list[Floats]:
    """For the words and each block of vectors, the root of how alike the classes' weights are expected to be.

    A label's two directions have like weights, but opposite ones for the difference of the mentions. Reversed classes
    share what marks them in the wording, such as a passive.
    """
    own, same_label = np.eye(len(classes)), classes.label == classes.label[:, None]
    wording = own + same_label + np.outer(classes.reversed, classes.reversed)
    sign = np.where(classes.reversed, -1, 1)
    kinships = [wording, wording, 0.3 * own + same_label, 0.3 * own + same_label * np.outer(sign, sign)]
    return [
        np.linalg.cholesky(alike * variance / (LABEL_PENALTY * alike.diagonal().mean())).T.astype(np.float32)
        for alike, variance in zip(kinships, VARIANCES, strict=True)
    ]
