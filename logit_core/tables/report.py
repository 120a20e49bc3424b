"""Fit a table's outcome on its named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logit_core.errors import (
    CollinearityError,
    ConvergenceError,
    InputError,
    Separation,
    SeparationError,
)
from logit_core.firth import fit_firth
from logit_core.functions import Array
from logit_core.logistic import fit_logistic
from logit_core.models import LogisticFit
from logit_core.tables import limits, terms
from logit_core.tables.cells import Mask
from logit_core.tables.terms import Column, Term

MOST_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Report:
    """A table's fit, with the names of its terms and the rows that it used.

    Attributes:
        fit: The fitted model. It is Firth's unless `separation` is "none".
        separation: Whether a boundary splits the classes: "none", "quasi" or "complete".
        separated_by: The features that between them do the separating.
        target: The column that holds the outcome.
        positive: The class that counts as 1, as the table spells it.
        others: The classes that count as 0, with the number of rows of each.
        design: The term of each column of X.
        X: The rows used, shape (rows, terms).
        y: Their outcomes, as 0 and 1.
        rows: Their labels in the frame's index.
        left_out: How many rows were left out, by the first chosen column where they have a gap.

    Example:
        >>> frame = pd.DataFrame({"dose": [1, 2, 3, 4, None], "cured": list("nynyy")})
        >>> report = fit_table(frame, "cured", "Y", ["dose"])
        >>> report.positive, report.others, report.left_out
        ('y', {'n': 2}, {'dose': 1})
    """

    fit: LogisticFit
    separation: Literal["none"] | Separation
    separated_by: list[str]
    target: str
    positive: str
    others: dict[str, int]
    design: list[Term]
    X: Array
    y: Array
    rows: NDArray[np.int64]
    left_out: dict[str, int]

    @property
    def terms(self) -> list[str]:
        """The name of each of `fit.coef`.

        Example:
            >>> frame = pd.DataFrame({"site": list("aabbcc"), "cured": list("nynyny")})
            >>> fit_table(frame, "cured", "y", ["site"]).terms
            ['site = b', 'site = c']
        """
        return [term.name for term in self.design]

    @property
    def rows_used(self) -> int:
        """The number of rows that were fitted.

        Example:
            >>> frame = pd.DataFrame({"dose": [1, 2, 3, 4, None], "cured": list("nynyy")})
            >>> fit_table(frame, "cured", "y", ["dose"]).rows_used
            4
        """
        return len(self.y)

    @property
    def method(self) -> Literal["maximum likelihood", "Firth"]:
        """How the fit was found: "maximum likelihood", or "Firth" under separation.

        Example:
            >>> frame = pd.DataFrame({"dose": [1, 2, 3, 4], "cured": list("nnyy")})
            >>> fit_table(frame, "cured", "y", ["dose"]).method
            'Firth'
        """
        return "maximum likelihood" if self.separation == "none" else "Firth"


def fit_table(
    frame: pd.DataFrame,
    target: str,
    positive: object,
    features: Sequence[str],
    reference: Mapping[str, object] | None = None,
) -> Report:
    """Fit P(target = positive) on a table's columns. Rows with a gap in any are left out.

    Args:
        frame: The table, from `read_table` or elsewhere.
        target: The column that holds the outcome.
        positive: The class that counts as 1; all others count as 0. Case and spacing are ignored.
        features: The columns to predict from. A text column is a category.
        reference: Columns to treat as categories, each with its reference level, or None for
            the first in sorted order.

    Returns:
        The fit and how it was made. Under separation, the fit is Firth's.

    Raises:
        CollinearityError: If a term is redundant.
        InputError: If a column or level is missing, a number has a typo or an unclear mark,
            a feature is constant or like an ID, the outcome has one class or too many, a limit
            is passed, or the fit does not converge.

    Example:
        >>> frame = pd.DataFrame({"drug": list("aaaabbbb"), "cured": list("nnnynyyy")})
        >>> report = fit_table(frame, target="cured", positive="y", features=["drug"])
        >>> report.terms, np.exp(report.fit.coef).round(3)
        (['drug = b'], array([9.]))
    """
    reference = reference or {}
    if not features or target in features:
        raise InputError("features", "Choose at least one feature, and not the outcome itself.")
    limits.check_shape(len(frame), 0)
    limits.check_terms(len(features))
    used, left_out = _complete_rows(frame, [target, *features], reference)
    outcome = _outcome_labels(frame[target][used])
    positive_class = terms.level_named(outcome, positive, target)
    y = np.asarray(outcome == positive_class, float)
    X, design = terms.build(frame, features, reference, used)

    separation: Literal["none"] | Separation = "none"
    separated_by: list[str] = []
    try:
        fit = fit_logistic(X, y)
    except CollinearityError as error:
        raise CollinearityError(error.column, design[error.column].name) from None
    except SeparationError as error:
        separation = error.kind
        separated_by = _separating_features(X, y, design, error)
        fit = _fit_separated(X, y, separated_by)

    class_sizes = zip(outcome.categories, np.bincount(outcome.codes).tolist(), strict=True)
    return Report(
        fit=fit,
        separation=separation,
        separated_by=separated_by,
        target=target,
        positive=positive_class,
        others={level: size for level, size in class_sizes if level != positive_class},
        design=design,
        X=X,
        y=y,
        rows=frame.index.to_numpy()[used],
        left_out=left_out,
    )


def _complete_rows(
    frame: pd.DataFrame, names: list[str], reference: Mapping[str, object]
) -> tuple[Mask, dict[str, int]]:
    """Check the chosen columns. Return which rows have no gap, and how many each column cost."""
    used = np.ones(len(frame), bool)
    left_out = {}
    for name in names:
        values = terms.column(frame, name)
        # In a category, a typo is only another level.
        if name not in reference and (error := terms.broken_number(values)):
            raise error
        new_gaps = values.isna().to_numpy() & used
        if new_gaps.any():
            left_out[name] = int(new_gaps.sum())
            used &= ~new_gaps
    if not used.any():
        raise InputError("all_left_out", "Every row has a gap in one of the chosen columns.")
    return used, left_out


def _outcome_labels(outcome: Column) -> pd.Categorical:
    """Return the outcome as labels. Raises InputError if it has one class, or too many."""
    count = outcome.nunique()
    if count < 2:
        message = "The outcome {name!r} has only one class in the rows used."
        raise InputError("one_outcome", message, name=outcome.name)
    if count > MOST_CLASSES:
        message = "The outcome {name!r} has {count:,} different values, so it is no set of classes."
        raise InputError("many_outcomes", message, name=outcome.name, count=count)
    return terms.as_labels(outcome)


def _fit_separated(X: Array, y: Array, separated_by: list[str]) -> LogisticFit:
    try:
        return fit_firth(X, y)
    except ConvergenceError:
        message = "The classes are separated by {names}, and Firth's fit did not converge."
        raise InputError("firth_failed", message, names=", ".join(separated_by)) from None


def _separating_features(
    X: Array, y: Array, design: list[Term], error: SeparationError
) -> list[str]:
    """Name each feature with a term that separates alone, or else a few that do so together."""
    places = _terms_separating_alone(X, y, error.kind) or _terms_separating_together(X, y, error)
    names = [design[place].column for place in places]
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
