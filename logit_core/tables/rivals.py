"""Compare two models of one outcome, on the same rows."""

from typing import NamedTuple

import numpy as np

from logit_core.errors import InputError
from logit_core.profile import RatioTest
from logit_core.tables.contents import Columns
from logit_core.tables.fitting import complete_rows, fit_model
from logit_core.tables.model import Model
from logit_core.tables.report import Report

# A term lies within a model if less than this share of its length is left unexplained.
UNEXPLAINED_SHARE = 1e-7


class GoodnessOfFit(NamedTuple):
    """How well one model fits."""

    terms: int
    deviance: float
    aic: float
    bic: float
    pseudo_r_squared: float

    @classmethod
    def of(cls, report: Report) -> GoodnessOfFit:
        """Take the figures from a report."""
        return cls(
            len(report.design), report.deviance, report.aic, report.bic, report.pseudo_r_squared
        )


class Rivals(NamedTuple):
    """Two models, fitted to the rows that both can use.

    Attributes:
        kept: The figures of the model that was kept.
        current: Those of the other.
        rows: How many rows that is.
        test: The likelihood-ratio test of the larger against the smaller. None unless one lies
            within the other, and both have an ordinary fit.
        kept_parts: The kept model's features, curves and interactions.
    """

    kept: GoodnessOfFit
    current: GoodnessOfFit
    rows: int
    test: RatioTest | None
    kept_parts: tuple[str, ...]


def compare(columns: Columns, kept: Model, current: Report) -> Rivals:
    """Compare a kept model with a report's, on the rows that both can use.

    Args:
        columns: The table that both were fitted to.
        kept: An earlier report's `model`.
        current: The report to compare it with.

    Returns:
        Both models' figures, and their test if one lies within the other.

    Raises:
        InputError: If they predict different things, or one cannot be fitted to those rows.

    Example:
        >>> import pandas as pd
        >>> from logit_core.tables import fit_table
        >>> frame = pd.DataFrame({"x": range(8), "z": [3, 1, 4, 1] * 2, "y": list("nnynynyy")})
        >>> small, large = fit_table(frame, "y", "y", ["x"]), fit_table(frame, "y", "y", ["x", "z"])
        >>> rivals = compare(Columns(frame), small.model, large)
        >>> rivals.kept.terms, rivals.current.terms, rivals.rows
        (1, 2, 8)
    """
    if kept.outcome != current.model.outcome:
        raise InputError("other_outcome", "The kept model predicts something else.")
    current_rows, _ = complete_rows(columns, current.model)
    shared = current_rows & complete_rows(columns, kept)[0]
    rival = fit_model(columns, kept, within=shared)
    if not np.array_equal(shared, current_rows):
        current = fit_model(columns, current.model, within=shared)
    smaller, larger = sorted([rival, current], key=lambda report: len(report.design))
    added = len(larger.design) - len(smaller.design)
    test = None
    if (
        added
        and smaller.separation == larger.separation == "none"
        and _lies_within(smaller, larger)
    ):
        test = RatioTest(smaller.deviance - larger.deviance, added)
    return Rivals(
        GoodnessOfFit.of(rival), GoodnessOfFit.of(current), current.rows_used, test, _parts(rival)
    )


def _parts(report: Report) -> tuple[str, ...]:
    """Return the terms' names, with a category named once and not level by level."""
    names = [
        " × ".join(factor.form.format(factor.column) for factor in term.factors)
        for term in report.design
    ]
    return tuple(dict.fromkeys(names))


def _lies_within(smaller: Report, larger: Report) -> bool:
    """Return whether the larger model can give any prediction that the smaller can."""
    new = [
        place
        for place, term in enumerate(smaller.design)
        if term not in larger.design or term.form != "{}"
    ]
    if not new:
        return True
    basis, _ = np.linalg.qr(larger.X - larger.X.mean(axis=0))
    terms = smaller.X[:, new] - smaller.X[:, new].mean(axis=0)
    unexplained = np.linalg.norm(terms - basis @ (basis.T @ terms), axis=0)
    return bool((unexplained <= UNEXPLAINED_SHARE * np.linalg.norm(terms, axis=0)).all())
