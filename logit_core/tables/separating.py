"""Which features are responsible where the classes are separated."""

import numpy as np

from logit_core.errors import InputError, Separation, SeparationError
from logit_core.functions import Array
from logit_core.logistic import fit_logistic
from logit_core.tables.terms import Term

# If so many of the strongest terms do not separate, all are named, the strongest first.
MOST_NAMED = 8


def separating_features(
    X: Array, y: Array, design: list[Term], error: SeparationError
) -> list[str]:
    """Name each feature with a term that separates alone, or else a few that do so together."""
    places = _terms_separating_alone(X, y, error.kind) or _terms_separating_together(X, y, error)
    names = [name for place in places for name in design[place].features]
    # A category may come up once for each of its levels.
    return list(dict.fromkeys(names))


def _terms_separating_alone(X: Array, y: Array, kind: Separation) -> list[int]:
    is_positive = y == 1
    places = []
    for place, x in enumerate(X.T):
        positives, negatives = x[is_positive], x[~is_positive]
        distance = max(positives.min() - negatives.max(), negatives.min() - positives.max())
        if distance > 0 or (distance == 0 and kind == "quasi"):
            places.append(place)
    return places


def _terms_separating_together(X: Array, y: Array, error: SeparationError) -> list[int]:
    """Find by bisection how few of the strongest terms still separate, and return their places."""
    # How far each term moves the score, from its least value to its greatest.
    strength = np.abs(error.direction) * np.ptp(X, axis=0)
    strongest_first = np.argsort(-strength)
    too_few = 1
    enough = X.shape[1]
    if enough > MOST_NAMED:
        if not _is_separated(X[:, strongest_first[:MOST_NAMED]], y, error.kind):
            return list(strongest_first.tolist())
        enough = MOST_NAMED
    while enough - too_few > 1:
        count = (too_few + enough) // 2
        if _is_separated(X[:, strongest_first[:count]], y, error.kind):
            enough = count
        else:
            too_few = count
    return sorted(strongest_first[:enough].tolist())


def _is_separated(X: Array, y: Array, kind: Separation) -> bool:
    try:
        fit_logistic(X, y)
    except SeparationError as error:
        return error.kind == kind
    except InputError:
        return False
    return False
