"""Logistic regression over blocks of sparse or dense features, with a fixed offset for each example and class."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from relstore.arrays import Floats, Ints, bounds_of

MAX_ITERATIONS = 60


def fit(blocks: Sequence[csr_array | Floats], mixers: Sequence[Floats], target: Ints, offsets: Floats) -> list[Floats]:
    """The weights of each block of features, with one column for each class.

    A block's weights are free ones times its mixer, and the free ones are penalised by half their sum of squares. So
    the mixer says how large the block's weights may grow, and which classes share evidence.
    """
    cuts = bounds_of([block.shape[1] * len(mixer) for block, mixer in zip(blocks, mixers, strict=True)])
    rows = np.arange(len(target))

    def weights_of(free: Floats) -> list[Floats]:
        parts = np.split(free.astype(np.float32), cuts[1:-1])
        return [part.reshape(-1, len(mixer)) @ mixer for part, mixer in zip(parts, mixers, strict=True)]

    def loss_and_gradient(free: Floats) -> tuple[float, Floats]:
        scores = sum(block @ weights for block, weights in zip(blocks, weights_of(free), strict=True))
        log_probabilities = log_softmax(scores + offsets, axis=1)
        errors = np.exp(log_probabilities)
        errors[rows, target] -= 1
        gradients = [(block.T @ (errors @ mixer.T)).ravel() for block, mixer in zip(blocks, mixers, strict=True)]
        return free @ free / 2 - log_probabilities[rows, target].sum(dtype=float), free + np.concatenate(gradients)

    options = {"maxiter": MAX_ITERATIONS, "maxcor": 5, "ftol": 1e-4}
    return weights_of(minimize(loss_and_gradient, np.zeros(cuts[-1]), jac=True, method="L-BFGS-B", options=options).x)
