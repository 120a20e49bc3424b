"""What a fitted table predicts for a case: a typical row with some features changed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from logit_core.errors import InputError
from logit_core.functions import Array, sigmoid
from logit_core.tables.report import Report
from logit_core.tables.terms import Term

# A median of this many evenly spaced rows is typical enough, and quick to find.
SAMPLE_ROWS = 5000


@dataclass(frozen=True)
class Feature:
    """One of the columns that the model predicts from.

    Attributes:
        name: The column's name.
        levels: A category's levels, with the reference first. Empty for a number.
        typical: A number's median. For a category it is 0, the place of the reference.
    """

    name: str
    levels: tuple[str, ...]
    typical: float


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


class Cases:
    """Predicts from a report's fit.

    A case is given by its `changes` from the typical row. They map a feature's place in
    `features` to its value, or for a category to its level's place in `Feature.levels`.

    Example:
        >>> import pandas as pd
        >>> from logit_core.tables import fit_table
        >>> frame = pd.DataFrame({"group": list("aaaabbbb"), "y": [0, 0, 0, 1, 0, 1, 1, 1]})
        >>> cases = Cases(fit_table(frame, "y", 1, ["group"]))
        >>> cases.features
        (Feature(name='group', levels=('a', 'b'), typical=0.0),)
        >>> round(cases.predict({}).probability, 2), round(cases.predict({0: 1}).probability, 2)
        (0.25, 0.75)
    """

    def __init__(self, report: Report) -> None:
        self._fit = report.fit
        self._lowest = report.X.min(axis=0)
        self._highest = report.X.max(axis=0)
        self.features: tuple[Feature, ...] = _features(report)

    def accepts(self, changes: Mapping[int, float]) -> bool:
        """Return whether each change names a feature, and a value that the feature can take."""
        for place, value in changes.items():
            if place not in range(len(self.features)) or not math.isfinite(value):
                return False
            levels = self.features[place].levels
            if levels and value not in range(len(levels)):
                return False
        return True

    def predict(self, changes: Mapping[int, float]) -> Prediction:
        """Return the prediction for a case. Raises InputError unless `accepts(changes)`."""
        if not self.accepts(changes):
            raise InputError("no_case", "The model has no such feature, level or value.")
        row = self._encode(changes)
        X = row[np.newaxis]
        score = float(self._fit.score(X)[0])
        low, high = self._fit.predict_interval(X)[0].tolist()
        outside = (row < self._lowest) | (row > self._highest)
        return Prediction(score, float(sigmoid(score)), low, high, bool(outside.any()))

    def _encode(self, changes: Mapping[int, float]) -> Array:
        """Return the case as one value for each term."""
        row: list[float] = []
        for place, feature in enumerate(self.features):
            value = changes.get(place, feature.typical)
            if feature.levels:
                # The reference, at place 0, has no term.
                row += [float(value == level) for level in range(1, len(feature.levels))]
            else:
                row.append(value)
        return np.array(row, dtype=float)


def _features(report: Report) -> tuple[Feature, ...]:
    """Gather the report's terms into the features that they came from."""
    stride = len(report.X) // SAMPLE_ROWS + 1
    medians = np.median(report.X[::stride], axis=0).tolist()
    features: dict[str, Feature] = {}
    for term, median in zip(report.design, medians, strict=True):
        if term.level is None:
            features[term.column] = Feature(term.column, (), median)
        elif term.column not in features:
            features[term.column] = Feature(term.column, _levels(term, report.design), 0.0)
    return tuple(features.values())


def _levels(term: Term, design: list[Term]) -> tuple[str, ...]:
    """Return the levels of the category that a term belongs to, with the reference first."""
    others = [str(other.level) for other in design if other.column == term.column]
    return (str(term.reference), *others)
