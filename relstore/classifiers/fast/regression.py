"""Logistic regression over sparse and dense features together, with a fixed offset for each example and class."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from relstore.arrays import Floats, Ints

MAX_ITERATIONS = 60


def fit(
    sparse: csr_array, dense: Floats, target: Ints, offsets: Floats, sharing: Floats, penalty: float
) -> tuple[Floats, Floats]:
    """The weights of the sparse and of the dense features, with one column for each class.

    Each column of `sharing` mixes the weights that are learnt into one class's, so that kindred classes share evidence.
    """
    shape, cut = (sparse.shape[1] + dense.shape[1], len(sharing)), sparse.shape[1]
    rows, transposed = np.arange(len(target)), sparse.T.tocsr()

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        weights = flat.astype(np.float32).reshape(shape) @ sharing
        log_probabilities = log_softmax(sparse @ weights[:cut] + dense @ weights[cut:] + offsets, axis=1)
        errors = np.exp(log_probabilities)
        errors[rows, target] -= 1
        gradient = np.vstack([transposed @ errors, dense.T @ errors]) @ sharing.T
        loss = penalty / 2 * flat @ flat - log_probabilities[rows, target].sum(dtype=np.float64)
        return loss, gradient.ravel() + penalty * flat

    options = {"maxiter": MAX_ITERATIONS, "maxcor": 5, "ftol": 1e-4}
    best = minimize(loss_and_gradient, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    weights = best.x.astype(np.float32).reshape(shape) @ sharing
    return weights[:cut], weights[cut:]
