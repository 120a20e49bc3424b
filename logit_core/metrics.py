"""How well scores sort two classes. A cut is a threshold on the score; a tie goes to class 1."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logit_core import checks
from logit_core.functions import Array

# Rounding must not break a tie: with w = ln 2 and x = 2, p is exactly a threshold of 0.8.
TIE = 1e-10
ROC_POINTS = 400  # For each class; a screen cannot show more.


def predict(score: ArrayLike, cut: float) -> NDArray[np.bool_]:
    """Return True where a score is given class 1."""
    return np.asarray(score, dtype=float) >= cut - TIE


class Confusion(NamedTuple):
    """Counts of rows by true and predicted class. A rate with nothing to count is None.

    Attributes:
        tp: True positives: class 1, predicted as 1.
        fp: False positives: class 0, predicted as 1.
        fn: False negatives: class 1, predicted as 0.
        tn: True negatives: class 0, predicted as 0.
    """

    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def of(cls, negatives: Array, positives: Array, cut: float) -> Confusion:
        """Count from each class's scores, which need not be sorted."""
        fp = int(np.count_nonzero(predict(negatives, cut)))
        tp = int(np.count_nonzero(predict(positives, cut)))
        return cls(tp=tp, fp=fp, fn=len(positives) - tp, tn=len(negatives) - fp)

    @property
    def accuracy(self) -> float | None:
        """The share of all rows that are predicted rightly."""
        return _share(self.tp + self.tn, self.fp + self.fn)

    @property
    def precision(self) -> float | None:
        """The share of the rows predicted as 1 that are of class 1."""
        return _share(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        """The share of class 1 that is predicted as 1."""
        return _share(self.tp, self.fn)

    @property
    def specificity(self) -> float | None:
        """The share of class 0 that is predicted as 0."""
        return _share(self.tn, self.fp)

    @property
    def false_positive_rate(self) -> float | None:
        """The share of class 0 that is predicted as 1."""
        return _share(self.fp, self.tn)


class Ranking:
    """Each class's scores in order, so that a new cut costs two binary searches.

    >>> ranking = Ranking.of(y=[0, 0, 1, 1], scores=[-2, 1, 0, 3])
    >>> ranking.confusion(cut=0), ranking.auc
    (Confusion(tp=2, fp=1, fn=0, tn=1), 0.75)
    """

    def __init__(self, negatives: Array, positives: Array) -> None:
        self.negatives = np.sort(negatives)
        self.positives = np.sort(positives)

    @classmethod
    def of(cls, y: ArrayLike, scores: ArrayLike) -> Ranking:
        """Rank rows from their labels, 0 and 1, and their scores."""
        scores = checks.column(scores, np.size(scores), "scores")
        is_positive = checks.labels(y, len(scores)) == 1
        return cls(scores[~is_positive], scores[is_positive])

    def confusion(self, cut: float) -> Confusion:
        """Count the rows on each side of a cut."""
        fn = int(self.positives.searchsorted(cut - TIE))
        tn = int(self.negatives.searchsorted(cut - TIE))
        return Confusion(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn)

    @cached_property
    def roc(self) -> tuple[Array, Array]:
        """The false and true positive rates, from (0, 0) to (1, 1).

        There is a point for every score, or for evenly spaced ones if they are very many.
        """
        # No score reaches an infinite cut, which so gives (0, 0).
        cuts = np.unique(
            np.concatenate([_thinned(self.negatives), _thinned(self.positives), [np.inf]])
        )
        return _shares_reaching(self.negatives, cuts), _shares_reaching(self.positives, cuts)

    @cached_property
    def auc(self) -> float | None:
        """The chance that a positive outscores a negative, ties counting half."""
        pairs = len(self.positives) * len(self.negatives)
        if not pairs:
            return None
        # For each positive, the number of negatives below it.
        below = self.negatives.searchsorted(self.positives)
        # Only a positive that equals the next negative up needs a second search.
        is_tied = self.negatives.take(below, mode="clip") == self.positives
        below_or_tied = self.negatives.searchsorted(self.positives[is_tied], "right")
        ties = below_or_tied - below[is_tied]
        return float(below.sum() + ties.sum() / 2) / pairs


class WeightedRanking(Ranking):
    """A ranking in which a row of weight k counts as k rows. Counts are rounded to whole ones.

    >>> ranking = WeightedRanking(np.array([0, 0, 1]), np.array([-2, 1, 0]), np.array([3, 1, 5]))
    >>> ranking.confusion(cut=0), ranking.auc
    (Confusion(tp=5, fp=1, fn=0, tn=3), 0.75)
    """

    def __init__(self, y: Array, scores: Array, weight: Array) -> None:
        super().__init__(scores[y == 0], scores[y == 1])
        order = np.argsort(scores)
        self._scores = scores[order]
        # For each class, its weight among the lowest 0, 1, 2, … scores.
        self._below = [np.r_[0, (weight * (y == label))[order].cumsum()] for label in (0, 1)]

    def confusion(self, cut: float) -> Confusion:
        """Count the weight on each side of a cut."""
        place = self._scores.searchsorted(cut - TIE)
        (tn, fp), (fn, tp) = ((below[place], below[-1] - below[place]) for below in self._below)
        return Confusion(tp=round(tp), fp=round(fp), fn=round(fn), tn=round(tn))

    @cached_property
    def roc(self) -> tuple[Array, Array]:
        """The false and true positive rates, from (0, 0) to (1, 1)."""
        false_rates, true_rates = self._rates(_thinned(np.unique(self._scores)))
        return false_rates, true_rates

    @cached_property
    def auc(self) -> float | None:
        """The chance that a positive outscores a negative, ties counting half."""
        false_rates, true_rates = self._rates(np.unique(self._scores))
        return float(np.trapezoid(true_rates, false_rates))

    def _rates(self, cuts: Array) -> list[Array]:
        places = self._scores.searchsorted(np.append(cuts, np.inf))[::-1]
        return [1 - below[places] / below[-1] for below in self._below]


class Calibration(NamedTuple):
    """Predictions against outcomes, with one entry for each bin of probability.

    Attributes:
        predicted: The mean probability.
        observed: The share of class 1.
        rows: The number of rows.
    """

    predicted: Array
    observed: Array
    rows: Array


def calibration(
    y: Array, p: Array, least_rows: float = 1, bins: int = 10, weight: Array | None = None
) -> Calibration:
    """Compare probabilities with labels in bins of equal width, leaving out those of few rows."""
    # A probability of exactly 1 belongs to the last bin.
    bin_of_row = np.minimum((p * bins).astype(int), bins - 1)
    if weight is None:
        weight = np.ones(len(y))
    rows = np.bincount(bin_of_row, weights=weight).astype(float)
    kept = rows >= least_rows
    predicted = np.bincount(bin_of_row, weights=p * weight)[kept] / rows[kept]
    observed = np.bincount(bin_of_row, weights=y * weight)[kept] / rows[kept]
    return Calibration(predicted, observed, rows[kept])


def _thinned(scores: Array) -> Array:
    stride = len(scores) // ROC_POINTS + 1
    return scores[::stride]


def _shares_reaching(scores: Array, cuts: Array) -> Array:
    """Return the share of sorted scores that reach each of the sorted cuts, highest cut first."""
    below = scores.searchsorted(cuts)[::-1]
    shares: Array = 1 - below / max(len(scores), 1)
    return shares


def _share(counted: int, others: int) -> float | None:
    total = counted + others
    return counted / total if total else None
