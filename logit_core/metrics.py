"""How well scores sort two classes. A tie with the threshold goes to class 1."""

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
    """True for class 1."""
    return np.asarray(score, dtype=float) >= cut - TIE


class Confusion(NamedTuple):
    """Counts, and their rates. A rate with nothing to count is None."""

    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def of(cls, negatives: Array, positives: Array, cut: float) -> "Confusion":
        """From each class's scores, in one pass."""
        fp, tp = (int(np.count_nonzero(predict(scores, cut))) for scores in (negatives, positives))
        return cls(tp, fp, len(positives) - tp, len(negatives) - fp)

    @property
    def accuracy(self) -> float | None:
        return _share(self.tp + self.tn, self.fp + self.fn)

    @property
    def precision(self) -> float | None:
        return _share(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        return _share(self.tp, self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        return _share(self.fp, self.tn)


class Ranking:
    """Each class's scores in order, so that a new threshold costs two binary searches."""

    def __init__(self, negatives: Array, positives: Array) -> None:
        self.negatives, self.positives = np.sort(negatives), np.sort(positives)

    @classmethod
    def of(cls, y: ArrayLike, scores: ArrayLike) -> "Ranking":
        scores = checks.column(scores, np.size(scores), "scores")
        positive = checks.labels(y, len(scores)) == 1
        return cls(scores[~positive], scores[positive])

    def confusion(self, cut: float) -> Confusion:
        fn = int(self.positives.searchsorted(cut - TIE))
        tn = int(self.negatives.searchsorted(cut - TIE))
        return Confusion(len(self.positives) - fn, len(self.negatives) - tn, fn, tn)

    @cached_property
    def roc(self) -> tuple[Array, Array]:
        """False and true positive rates from (0, 0): at every score, or at many if they abound."""
        classes = (self.negatives, self.positives)
        spaced = [scores[:: len(scores) // ROC_POINTS + 1] for scores in classes]
        cuts = np.unique(np.concatenate([*spaced, [np.inf]]))
        false, true = (1 - s.searchsorted(cuts)[::-1] / max(len(s), 1) for s in classes)
        return false, true

    @cached_property
    def auc(self) -> float | None:
        """The chance that a positive outscores a negative, ties counting half."""
        pairs = len(self.positives) * len(self.negatives)
        if not pairs:
            return None
        below = self.negatives.searchsorted(self.positives)
        tied = self.negatives.take(below, mode="clip") == self.positives
        ties = self.negatives.searchsorted(self.positives[tied], "right") - below[tied]
        return float(below.sum() + ties.sum() / 2) / pairs


class Calibration(NamedTuple):
    predicted: Array
    observed: Array
    rows: Array


def calibration(y: Array, p: Array, least_rows: int = 1, bins: int = 10) -> Calibration:
    """Mean prediction and share of class 1 in each bin of equal width that has enough rows."""
    index = np.minimum((p * bins).astype(int), bins - 1)
    rows = np.bincount(index).astype(float)
    used = rows >= least_rows
    predicted, observed = (np.bincount(index, values)[used] / rows[used] for values in (p, y))
    return Calibration(predicted, observed, rows[used])


def _share(hits: int, misses: int) -> float | None:
    return hits / (hits + misses) if hits + misses else None
