"""Fit a table's outcome on its named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logit_core.errors import CollinearityError, ConvergenceError, InputError, SeparationError
from logit_core.firth import fit_firth
from logit_core.functions import Array
from logit_core.logistic import fit_logistic
from logit_core.models import LogisticFit
from logit_core.tables import limits, terms
from logit_core.tables.terms import Term

MOST_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Report:
    fit: LogisticFit  # Firth's, unless `separation` is "none".
    separation: Literal["none", "quasi", "complete"]
    separated_by: list[str]  # Features that between them do the separating.
    target: str
    positive: str
    others: dict[str, int]  # The classes that count as 0, with their rows.
    design: list[Term]
    X: Array
    y: Array
    rows: NDArray[np.int64]  # Their labels in the frame's index.
    left_out: dict[str, int]  # Rows, by the first chosen column in which they have a gap.

    @property
    def terms(self) -> list[str]:
        """One name for each of fit.coef."""
        return [term.name for term in self.design]

    @property
    def rows_used(self) -> int:
        return len(self.y)

    @property
    def method(self) -> Literal["maximum likelihood", "Firth"]:
        return "maximum likelihood" if self.separation == "none" else "Firth"


def fit_table(
    frame: pd.DataFrame,
    target: str,
    positive: object,
    features: Sequence[str],
    reference: Mapping[str, object] | None = None,
) -> Report:
    """Model P(target = positive). Text columns, and those in `reference`, are categories."""
    reference = reference or {}
    if not features or target in features:
        raise InputError("features", "Choose at least one feature, and not the outcome itself.")
    limits.check_shape(len(frame), 0)
    limits.check_terms(len(features))
    used, left_out = np.ones(len(frame), bool), {}
    for name in [target, *features]:
        values = terms.column(frame, name)
        if name not in reference and (error := terms.broken_number(values)):
            raise error
        gaps = values.isna().to_numpy() & used
        if gaps.any():
            left_out[name], used = int(gaps.sum()), used & ~gaps
    if not used.any():
        raise InputError("all_left_out", "Every row has a gap in one of the chosen columns.")
    outcome = classes(frame[target][used])
    event = terms.level_named(outcome, positive, target)
    y = np.asarray(outcome == event, float)
    X, design = terms.build(frame, features, reference, used)

    separation: Literal["none", "quasi", "complete"] = "none"
    culprits: list[str] = []
    try:
        fit = fit_logistic(X, y)
    except CollinearityError as error:
        raise CollinearityError(error.column, design[error.column].name) from None
    except SeparationError as error:
        separation, culprits = error.kind, _culprits(X, y, design, error)
        fit = _firth(X, y, culprits)
    sizes = zip(outcome.categories, np.bincount(outcome.codes).tolist(), strict=True)
    others = {level: size for level, size in sizes if level != event}
    rows = frame.index.to_numpy()[used]
    return Report(fit, separation, culprits, target, event, others, design, X, y, rows, left_out)


def classes(outcome: "pd.Series[Any]") -> pd.Categorical:
    count = outcome.nunique()
    if count < 2:
        message = "The outcome {name!r} has only one class in the rows used."
        raise InputError("one_outcome", message, name=outcome.name)
    if count > MOST_CLASSES:
        message = "The outcome {name!r} has {count:,} different values, so it is no set of classes."
        raise InputError("many_outcomes", message, name=outcome.name, count=count)
    return terms.as_labels(outcome)


def _firth(X: Array, y: Array, culprits: list[str]) -> LogisticFit:
    try:
        return fit_firth(X, y)
    except ConvergenceError:
        message = "The classes are separated by {names}, and Firth's fit did not converge."
        raise InputError("firth_failed", message, names=", ".join(culprits)) from None


def _culprits(X: Array, y: Array, design: list[Term], error: SeparationError) -> list[str]:
    """Each term that separates alone; failing that, the fewest of the strongest that do."""
    ones = y == 1
    alone = []
    for term, x in zip(design, X.T, strict=True):
        gap = max(x[ones].min() - x[~ones].max(), x[~ones].min() - x[ones].max())
        if gap > 0 or (gap == 0 and error.kind == "quasi"):
            alone.append(term.column)
    if alone:
        return list(dict.fromkeys(alone))
    strongest = np.argsort(-np.abs(error.direction) * np.ptp(X, axis=0))
    too_few, enough = 1, len(design)
    while enough - too_few > 1:
        count = (too_few + enough) // 2
        too_few, enough = (
            (too_few, count) if _separates(X[:, strongest[:count]], y, error) else (count, enough)
        )
    return list(dict.fromkeys(design[place].column for place in sorted(strongest[:enough])))


def _separates(X: Array, y: Array, like: SeparationError) -> bool:
    try:
        fit_logistic(X, y)
    except InputError as error:
        return isinstance(error, SeparationError) and error.kind == like.kind
    return False
