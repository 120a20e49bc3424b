"""Choose a first model, so that a new table shows a result at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from logit_core import datasets
from logit_core.errors import InputError
from logit_core.tables import terms
from logit_core.tables.cells import label_key
from logit_core.tables.limits import MOST_TERMS

EXAMPLE_FEATURES = {
    "titanic": ("class", "sex", "age"),
    "penguins": ("bill_depth_mm", "body_mass_g"),
    "challenger": ("temperature_f",),
    "iris": ("petal_length", "petal_width"),
    "wdbc": ("mean_radius", "mean_texture"),
}
MOST_SUGGESTED = 30
# The reference level needs no term.
MOST_LEVELS = MOST_TERMS + 1
# A column with more than this share of gaps would cost the fit most of its rows.
SPARSE_SHARE = 0.5
# Enough rows for a guess, and few enough to count quickly in every column.
SAMPLE_ROWS = 5000

_USUAL_TARGETS = ("y", "outcome", "target", "label", "result", "结果")
_USUAL_POSITIVES = (
    "1",
    "yes",
    "true",
    "y",
    "pass",
    "passed",
    "positive",
    "是",
    "通过",
    "及格",
    "阳性",
)


@dataclass(frozen=True)
class Model:
    """What to fit: the arguments that `fit_table` takes after the frame.

    Attributes:
        target: The column that holds the outcome.
        positive: The class of the outcome that counts as 1.
        features: The columns that predict it.
        reference: Columns to treat as categories, each with its reference level, or None for
            its first. A text column is a category whether it is named here or not.
    """

    target: str
    positive: str
    features: tuple[str, ...]
    reference: Mapping[str, str | None] = field(default_factory=dict)


def example_model(name: str) -> Model:
    """Return the model with which a bundled example opens.

    >>> example_model("challenger")
    Model(target='failure', positive='1', features=('temperature_f',), reference={})
    """
    target, positive = datasets.BUNDLED[name]
    return Model(target, positive, EXAMPLE_FEATURES[name])


class Columns:
    """What can be told of a table's columns without fitting.

    Attributes:
        names: The columns, in order.
        flaws: Why a column is not suggested: "constant", "identifier" or "sparse".
        broken: For a column of numbers that cannot all be read, the error that says why.

    Example:
        >>> frame = pd.DataFrame({"id": [7, 8, 9], "hours": [2, 5, 2], "y": ["no", "yes", "no"]})
        >>> columns = Columns(frame)
        >>> columns.flaws
        {'id': 'identifier'}
        >>> columns.suggest()
        Model(target='y', positive='yes', features=('hours',), reference={})
    """

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame
        self._levels: dict[str, list[str]] = {}
        self.names: list[str] = list(frame.columns)
        self.flaws: dict[str, str] = {}
        self.broken: dict[str, InputError] = {}
        for name in self.names:
            values = frame[name]
            if flaw := terms.flaw(values):
                self.flaws[name] = flaw
            elif values.isna().mean() > SPARSE_SHARE:
                self.flaws[name] = "sparse"
            if error := terms.broken_number(values):
                self.broken[name] = error

    def is_number(self, name: str) -> bool:
        """Return whether a column holds numbers, even if some cannot be read."""
        return terms.is_number(self._frame[name]) or name in self.broken

    def levels(self, name: str) -> list[str]:
        """Return a column's values in order, or none if they are too many for a category."""
        if name not in self._levels:
            self._levels[name] = self._find_levels(name)
        return self._levels[name]

    def suggest(self, target: str | None = None) -> Model:
        """Return a first model of `target`, or of the column most like an outcome."""
        if target is None:
            target = self._likeliest_target()
        usable = [name for name in self.names if name != target and name not in self.flaws]
        return Model(target, self._likeliest_positive(target), tuple(usable[:MOST_SUGGESTED]))

    def _find_levels(self, name: str) -> list[str]:
        values = self._frame[name]
        # The sample rules out most columns of numbers without a count of every row.
        if values.head(SAMPLE_ROWS).nunique() > MOST_LEVELS or values.nunique() > MOST_LEVELS:
            return []
        return list(terms.as_labels(values).categories)

    def _likeliest_target(self) -> str:
        """Return the first column named like an outcome, or the last of two values, or the last."""
        for name in self.names:
            if label_key(name) in _USUAL_TARGETS:
                return name
        for name in reversed(self.names):
            if name not in self.flaws and self._frame[name].head(SAMPLE_ROWS).nunique() == 2:
                return name
        return self.names[-1]

    def _likeliest_positive(self, target: str) -> str:
        """Choose between the two commonest classes, so that a stray label is never chosen."""
        levels = self.levels(target)
        if not levels:
            return ""
        counts = self._frame[target].head(SAMPLE_ROWS).value_counts()
        commonest = {label_key(label) for label in counts.index[:2]}
        candidates = [level for level in levels if label_key(level) in commonest] or levels
        for level in candidates:
            if label_key(level) in _USUAL_POSITIVES:
                return level
        return candidates[-1]
