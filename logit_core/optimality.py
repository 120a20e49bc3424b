"""How far a penalised fit is from its optimum, whatever its solver says."""

import numpy as np

from logit_core.functions import Array, sigmoid


def newton_correction(
    terms: Array, targets: Array, row_weights: Array, parameters: Array, l1: Array, l2: Array
) -> Array:
    """The change that one step of Newton's method would make to the parameters.

    The objective is Σ weight · log loss + Σ l1 · |θ| + Σ l2 · θ² / 2.
    `terms` is (n, d), and `l1` and `l2` are (d,). For two classes, `targets` is (n, 1) and
    `parameters` is (1, d); for k classes they are (n, k), one-hot, and (k, d).
    """
    outputs, size = parameters.shape
    scores: Array = terms @ parameters.T
    p = sigmoid(scores) if outputs == 1 else _softmax(scores)
    gradient = ((p - targets) * row_weights[:, None]).T @ terms + l2 * parameters
    # The L1 penalty holds a weight at 0 against any pull up to its strength.
    held_back = np.where(parameters, np.sign(parameters) * l1, -np.clip(gradient, -l1, l1))
    gradient = (gradient + held_back).ravel()
    free = (parameters.ravel() != 0) | (gradient != 0)

    covariances = p[:, :, None] * (np.eye(outputs) - p[:, None, :]) * row_weights[:, None, None]
    squares = terms[:, :, None] * terms[:, None, :]
    blocks = np.tensordot(covariances, squares, axes=(0, 0)).transpose(0, 2, 1, 3)
    hessian = blocks.reshape(outputs * size, -1) + np.diag(np.tile(l2, outputs))

    correction = np.zeros(outputs * size)
    # Least squares, since adding a constant to every class's intercept changes nothing.
    correction[free] = -np.linalg.lstsq(hessian[np.ix_(free, free)], gradient[free], rcond=1e-12)[0]
    return correction.reshape(outputs, size)


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Array = powers / powers.sum(axis=1, keepdims=True)
    return shares
