"""Samples from a source whose truth is known, and how far their fits scatter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logit_core.firth import fit_despite_separation
from logit_core.functions import Array, sigmoid
from logit_core.models import LinearModel, LogisticFit
from logit_core.routines import routines

SEED = 2
HOURS = (0.5, 8.0)
SIZES = (22, 88, 352)
MOST_SAMPLES = 100
# The true scores of two exams. In both, 4.5 hours give an even chance of passing.
SOURCES = {
    "strong": LinearModel(-9.0, np.array([2.0])),
    "weak": LinearModel(-1.8, np.array([0.4])),
}
# The shares of a bell curve that lie below one standard deviation to each side of its centre.
BAND_SHARES = routines.normal_share_below(np.array([-1.0, 1.0]))


@dataclass(frozen=True, eq=False)
class Sample:
    """Some students, and the fit to them.

    Attributes:
        hours: How long each studied.
        passed: 1 for each who passed, and 0 for the others.
        fit: The maximum-likelihood fit, or Firth's if the sample is separated.
        separated: Whether the hours sort the students perfectly.
    """

    hours: Array
    passed: Array
    fit: LogisticFit
    separated: bool

    @property
    def weight(self) -> float:
        """The fitted weight of the hours."""
        return float(self.fit.coef[0])

    @property
    def standard_error(self) -> float:
        """The weight's standard error, as estimated from this sample alone."""
        return float(self.fit.std_errors[1])

    @property
    def interval(self) -> tuple[float, float]:
        """The weight's 95% Wald interval."""
        low, high = self.fit.intervals[1].tolist()
        return low, high

    @property
    def p_value(self) -> float:
        """Of the Wald test of the weight against 0."""
        return float(self.fit.p_values[1])


def draw_sample(truth: LinearModel, size: int, number: int) -> Sample:
    """Return the sample of this size that has this number, the same each time.

    Hours are spread evenly over `HOURS`, and each student passes with the true probability.

    >>> sample = draw_sample(SOURCES["strong"], size=50_000, number=1)
    >>> round(sample.weight, 1), sample.separated
    (2.0, False)
    """
    # RandomState's stream never changes, so a link always shows the same students.
    random = np.random.RandomState([SEED, size, number])
    hours = random.uniform(*HOURS, size)
    passed = (random.uniform(size=size) < sigmoid(truth.score(hours))).astype(float)
    return Sample(hours, passed, *fit_despite_separation(hours, passed))


class Band(NamedTuple):
    """The range that holds the middle 68% of some estimates."""

    low: float
    high: float

    @property
    def standard_error(self) -> float:
        """Half its width, which for a bell curve is the standard deviation."""
        return (self.high - self.low) / 2


def middle_band(estimates: Array | Sequence[float]) -> Band:
    """Return the range of the middle 68% of the estimates.

    A small sample that is nearly separated has a huge weight. A few such weights would decide a
    standard deviation, but they leave this range where it is.

    >>> round(middle_band([1, 1, 1, 2, 2, 2, 3, 3, 3, 500]).standard_error, 3)
    1.0
    """
    low, high = np.quantile(estimates, BAND_SHARES).tolist()
    return Band(low, high)


@dataclass(frozen=True, eq=False)
class Scatter:
    """The fits to several samples of one size, with a row for each sample.

    Attributes:
        intercepts: Shape (k,).
        weights: Shape (k,).
        intervals: Each weight's 95% interval, shape (k, 2).
        separated: Whether the fit is Firth's, shape (k,).
    """

    intercepts: Array
    weights: Array
    intervals: Array
    separated: NDArray[np.bool_]

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> Scatter:
        """Gather the samples' fits."""
        return cls(
            np.array([sample.fit.intercept for sample in samples]),
            np.array([sample.weight for sample in samples]),
            np.array([sample.interval for sample in samples]),
            np.array([sample.separated for sample in samples]),
        )

    def holds(self, weight: float) -> NDArray[np.bool_]:
        """Return whether each interval holds this weight."""
        low, high = self.intervals.T
        return np.asarray((low <= weight) & (weight <= high))

    def probabilities(self, hours: Array) -> Array:
        """Return each fit's probability of passing at each of the hours, shape (k, n)."""
        scores: Array = np.outer(self.weights, hours) + self.intercepts[:, None]
        return sigmoid(scores)
