"""Seeded small tables, many of them separated or nearly so, and what fitting each one gives."""

import numpy as np

from logit_core import InputError, SeparationError, fit_firth, fit_logistic


def table(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(4, 80), random.integers(1, 7)
    X = random.normal(size=(rows, columns))
    weights = random.normal(size=columns)
    if seed % 2:  # Whole numbers, which put rows on the boundary.
        X, weights = X.round(), (2 * weights).round()
    elif seed % 10 == 0:
        X = X[:, :1] ** np.arange(1, columns + 1)
    y = X @ weights + random.choice([1e-9, 0.3, 1]) * random.logistic(size=rows) > 0
    return X * 10.0 ** random.integers(-3, 4, columns), y


def outcome(X, y):
    try:
        fit = fit_logistic(X, y)
    except SeparationError as error:
        return error.kind, [fit_firth(X, y).log_likelihood]
    except InputError as error:
        return error.code, []
    return "fitted", [fit.log_likelihood, *fit.p_values, *fit.predict_proba(X)]


def outcomes(count=1000):
    return [outcome(*table(seed)) for seed in range(count)]
