"""How well a fit sorts the rows: those that it saw, and by cross-validation those it did not."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core.errors import CollinearityError, InputError
from logit_core.firth import fit_despite_separation
from logit_core.functions import Array, sigmoid
from logit_core.metrics import Calibration, Ranking, WeightedRanking, calibration
from logit_core.progress import claim, counted
from logit_core.tables.report import Report

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Assessment:
    """How good one score for each row is.

    Attributes:
        ranking: How well the scores sort the classes. Its ROC curve and AUC are already computed.
        calibration: How well the probabilities match the shares observed.
    """

    ranking: Ranking
    calibration: Calibration


@dataclass(frozen=True, eq=False)
class Assessments:
    """A fit, assessed in two ways.

    Attributes:
        in_sample: On the rows that it was fitted to, which flatters it.
        cross_validated: With each row scored by a fit that never saw it. None if some fold
            cannot be fitted.
    """

    in_sample: Assessment
    cross_validated: Assessment | None


def assess(report: Report) -> Assessments:
    """Assess a report's fit on its own rows, and by cross-validation.

    Args:
        report: What `fit_table` returned.

    Returns:
        The two assessments. The second is None if some fold cannot be fitted.

    Example:
        >>> import pandas as pd
        >>> from logit_core.tables import fit_table
        >>> frame = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, 7, 8], "y": [0, 0, 1, 0, 1, 0, 1, 1]})
        >>> assess(fit_table(frame, "y", 1, ["x"])).in_sample.ranking.auc
        0.8125
    """
    return Assessments(in_sample(report), cross_validated(report))


def in_sample(report: Report) -> Assessment:
    """Assess a report's fit on its own rows."""
    return _assess_scores(report.y, report.fit.score(report.X), report.weight)


def cross_validated(report: Report) -> Assessment | None:
    """Assess each case by a fit that never saw it. None if some fold cannot be fitted."""
    claim(2 * report.X.nbytes)
    X, y, weight, fold = report.X, report.y, report.weight, None
    if weight is not None and not (weight % 1).any():
        # A row's cases are dealt among the folds, as they would be if each had its own row.
        dealt = np.random.default_rng(0).multinomial(weight.astype(np.int64), [1 / FOLDS] * FOLDS)
        rows, fold = np.nonzero(dealt)
        X, y, weight = X[rows], y[rows], dealt[rows, fold].astype(float)
    scores = held_out_scores(X, y, weight, fold)
    return None if scores is None else _assess_scores(y, scores, weight)


def folds(y: Array) -> Array:
    """Return each row's fold. Each class is dealt evenly, and in the same way every time."""
    shuffled = np.random.RandomState(0).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    fold = np.empty(len(y))
    fold[by_class] = np.arange(len(y)) % FOLDS
    return fold


def held_out_scores(
    X: Array, y: Array, weight: Array | None = None, fold: ArrayLike | None = None
) -> Array | None:
    """Score each row with a model fitted to the other folds.

    Returns None if some fold cannot be fitted, as when a class has a single row.
    """
    fold = folds(y) if fold is None else np.asarray(fold)
    scores = np.empty(len(y))
    for number in counted(range(FOLDS)):
        seen = fold != number
        try:
            scores[~seen] = _fit_and_score(
                X[seen], y[seen], None if weight is None else weight[seen], X[~seen]
            )
        except InputError:
            return None
    return scores


def _assess_scores(y: Array, scores: Array, weight: Array | None) -> Assessment:
    ranking = Ranking.of(y, scores) if weight is None else WeightedRanking(y, scores, weight)
    # Both are cached. Asking now spares the first reader the wait.
    _ = ranking.roc, ranking.auc
    least = 1 if weight is None else float(weight.min())
    return Assessment(ranking, calibration(y, sigmoid(scores), least, weight=weight))


def _fit_and_score(X: Array, y: Array, weight: Array | None, unseen: Array) -> Array:
    """Fit X and y, and return the scores of the unseen rows."""
    try:
        fit, _ = fit_despite_separation(X, y, weight)
    except CollinearityError as error:
        # A rare level may be absent from these rows, which can then say nothing of it.
        X = np.delete(X, error.column, axis=1)
        unseen = np.delete(unseen, error.column, axis=1)
        return _fit_and_score(X, y, weight, unseen)
    return fit.score(unseen)
