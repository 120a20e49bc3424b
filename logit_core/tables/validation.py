"""Cross-validation: each row scored by a model that never saw it."""

import numpy as np

from logit_core.errors import CollinearityError, InputError
from logit_core.firth import fit_despite_separation
from logit_core.functions import Array

FOLDS = 5


def folds(y: Array) -> Array:
    """Each row's fold, the same every time, with each class dealt evenly."""
    shuffled = np.random.RandomState(0).permutation(len(y))
    fold = np.empty(len(y))
    fold[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % FOLDS
    return fold


def held_out_scores(X: Array, y: Array) -> Array | None:
    """None if some fold cannot be fitted, as when a class has a single row."""
    fold, scores = folds(y), np.empty(len(y))
    try:
        for held in (fold == number for number in range(FOLDS)):
            scores[held] = _score(X[~held], y[~held], X[held])
    except InputError:
        return None
    return scores


def _score(X: Array, y: Array, unseen: Array) -> Array:
    try:
        return fit_despite_separation(X, y)[0].score(unseen)
    except CollinearityError as error:
        # A rare level may be absent from this fold, which can then say nothing of it.
        X, unseen = (np.delete(rows, error.column, axis=1) for rows in (X, unseen))
        return _score(X, y, unseen)
