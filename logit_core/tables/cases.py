"""What a fitted table predicts for a case: a typical row with some features changed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logit_core.errors import InputError
from logit_core.functions import Array, sigmoid
from logit_core.tables.report import Report
from logit_core.tables.terms import Feature

CURVE_POINTS = 61
# A band's profile intervals are found at every so many of its points, and joined between them.
PROFILE_STRIDE = 10


@dataclass(frozen=True)
class Prediction:
    """What the model says of one case.

    Attributes:
        score: w·x + b.
        probability: The probability of the positive class.
        low: The lower end of the probability's 95% interval.
        high: Its upper end.
        extrapolated: Whether some value lies outside the range of the fitted rows.
    """

    score: float
    probability: float
    low: float
    high: float
    extrapolated: bool


class Curve(NamedTuple):
    """The probability as one feature changes, with the ends of its 95% band."""

    x: Array
    probability: Array
    low: Array
    high: Array


class Cases:
    """Predicts from a report's fit. Intervals are found as the report's own are.

    A case is given by its `changes` from the typical row. They map a feature's place in
    `features` to its value, or for a category to its level's place in `Feature.levels`.

    Example:
        >>> from logit_core.tables import example_report
        >>> cases = Cases(example_report())
        >>> round(cases.predict({}).probability, 2), round(cases.predict({0: 1}).probability, 2)
        (0.25, 0.75)
    """

    def __init__(self, report: Report) -> None:
        self._report = report
        self.features: tuple[Feature, ...] = report.encoding.features

    def accepts(self, changes: Mapping[int, float]) -> bool:
        """Return whether each change names a feature, and a value that the feature can take."""
        for place, value in changes.items():
            if place not in range(len(self.features)) or not math.isfinite(value):
                return False
            feature = self.features[place]
            if feature.levels and value not in range(len(feature.levels)):
                return False
            if feature.shape == "log" and value <= 0:
                return False
        return True

    def predict(self, changes: Mapping[int, float]) -> Prediction:
        """Predict one case.

        Args:
            changes: How it differs from the typical row.

        Returns:
            Its score and probability, with a 95% interval.

        Raises:
            InputError: Unless `accepts(changes)`.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(Cases(example_report()).predict({0: 1}).probability, 2)
            0.75
        """
        if not self.accepts(changes):
            raise InputError("no_case", "The model has no such feature, level or value.")
        rows = self._rows(changes, 1)
        score = float(rows[0] @ self._report.fit.parameters)
        low, high = sigmoid(self._report.profile.intervals(rows))[0].tolist()
        spans = [(self.features[place].span, value) for place, value in changes.items()]
        outside = any(not low <= value <= high for (low, high), value in spans)
        return Prediction(score, float(sigmoid(score)), low, high, outside)

    def curve(self, changes: Mapping[int, float], place: int) -> Curve:
        """Return the curve over one feature's range, or its levels, for an otherwise equal case."""
        feature, fit = self.features[place], self._report.fit
        x = (
            np.array(feature.order, float)
            if feature.levels
            else np.linspace(*feature.span, CURVE_POINTS)
        )
        rows = self._rows({**changes, place: x}, len(x))
        scores: Array = rows @ fit.parameters
        errors = np.hypot.reduce(rows @ fit.covariance_root, axis=1)
        # In standard errors, an interval's reach changes only slowly along a curve.
        every = np.arange(len(x))
        found = every if feature.levels else every[::PROFILE_STRIDE]
        reaches = (self._report.profile.intervals(rows[found]).T - scores[found]) / errors[found]
        low, high = (sigmoid(scores + errors * np.interp(every, found, reach)) for reach in reaches)
        return Curve(x, sigmoid(scores), low, high)

    @np.errstate(over="ignore", invalid="ignore")
    def _rows(self, changes: Mapping[int, float | Array], count: int) -> Array:
        """Return rows that start with the intercept's 1."""
        values = [
            np.full(count, changes.get(place, feature.typical), float)
            for place, feature in enumerate(self.features)
        ]
        return np.column_stack([np.ones(count), self._report.encoding.matrix(values)])
