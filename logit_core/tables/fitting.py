"""Fit a table's outcome on its named features."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Literal

import numpy as np
import pandas as pd

from logit_core import progress
from logit_core.errors import CollinearityError, ConvergenceError, InputError, SeparationError
from logit_core.firth import fit_firth
from logit_core.functions import Array
from logit_core.logistic import fit_logistic
from logit_core.models import LogisticFit
from logit_core.tables import limits
from logit_core.tables.cells import Mask
from logit_core.tables.contents import Columns, Flaw
from logit_core.tables.counts import derived_columns
from logit_core.tables.features import encode
from logit_core.tables.model import Model, Transform
from logit_core.tables.outcome import Outcome, read_outcome
from logit_core.tables.questions import Recode
from logit_core.tables.report import Report
from logit_core.tables.separating import separating_features
from logit_core.tables.suggestion import complete
from logit_core.tables.terms import Encoding

# Of X: itself, and what deciding separation takes.
WORKING_COPIES = 3


def fit_table(
    frame: pd.DataFrame,
    target: str | None = None,
    positive: object = None,
    features: Sequence[str] | None = None,
    reference: Mapping[str, object] | None = None,
    *,
    weights: str | Literal[False] | None = None,
    trials: str | None = None,
    interactions: Sequence[Sequence[str]] = (),
    failures: str | None = None,
    above: float | None = None,
    shapes: Mapping[str, Transform] | None = None,
    units: Mapping[str, float] | None = None,
    order: Mapping[str, Sequence[object]] | None = None,
    recode: Recode | None = None,
) -> Report:
    """Fit the probability of an event on a table's columns. Rows with a gap in any are left out.

    What is not given is chosen where the table makes it clear, and asked about where not.

    Args:
        frame: The table, from `read_table` or elsewhere.
        target: The column that holds the outcome.
        positive: The class that counts as 1, or a list of them. Case and spacing are ignored.
        features: The columns to predict from. A text column is a category. By default, all but
            those that are constant, like an ID, mostly empty, or of over 100 levels.
        reference: Columns to treat as categories, each with its reference level, or None for
            its first.
        weights: The column that says how many cases each row stands for; False if none does.
        trials: The column of group sizes, where `target` counts successes or gives their share.
        interactions: Pairs of features, each of whose effects may depend on the other.
        failures: The column that counts failures, where `target` counts successes.
        above: In place of `positive`: the event is that `target` is above this.
        shapes: For features that bend: "square", "log" or "spline".
        units: For a feature, the rise for which `summary` gives its odds ratio. By default, 1.
        order: For a category, its levels in order. Those left out follow.
        recode: By column, what a cell means: a number, a label, or None for a gap.

    Returns:
        The fit and how it was made. Under separation, the fit is Firth's.

    Raises:
        Question: If the outcome, the event, a count or the meaning of a cell is unclear.
        CollinearityError: If one of the `features` that were given is redundant. Other redundant
            terms are dropped, and named in the report.
        InputError: If a column or level is missing, a feature is constant or like an ID, the
            outcome has one class or too many, a limit is passed, or the fit does not converge.

    Example:
        >>> frame = pd.DataFrame({"drug": list("aaaabbbb"), "cured": list("nnnynyyy")})
        >>> report = fit_table(frame)
        >>> report.event, report.terms, np.exp(report.fit.coef).round(3)
        ('cured = y', ['drug = b'], array([9.]))
    """
    if any(isinstance(pair, str) or len(pair) != 2 for pair in interactions):
        raise InputError("interaction", "An interaction is a pair of different features.")
    if sum(way is not None for way in (positive, above, trials, failures)) > 1:
        raise InputError("two_events", "Give only one of positive, above, trials and failures.")
    given_numbers = list(units.values()) if units else []
    if above is not None:
        given_numbers.append(above)
    if not all(isinstance(number, Real) for number in given_numbers):
        raise InputError("not_a_limit", "above, and each of the units, must be a number.")
    pairs = tuple((first, second) for first, second in interactions)
    named = None
    if features is not None:
        given = [features] if isinstance(features, str) else features
        named = tuple(dict.fromkeys([*given, *(name for pair in pairs for name in pair)]))
    model = Model(
        target,
        None if positive is None else classes_in(positive),
        named,
        reference or {},
        weights=weights,
        trials=trials,
        failures=failures,
        above=above,
        interactions=pairs,
        shapes=shapes or {},
        units=units or {},
        order=order or {},
    )
    return fit_model(Columns(frame, recode), model, strict=features is not None)


def classes_in(positive: object) -> tuple[object, ...]:
    """Return one class, or a collection of them, as a tuple."""
    return tuple(positive) if isinstance(positive, list | tuple | set | range) else (positive,)


def fit_model(
    columns: Columns, model: Model, *, strict: bool = False, within: Mask | None = None
) -> Report:
    """Complete a model and fit it, on the rows `within` a mask if one is given.

    With `strict`, a feature that is constant or redundant is refused, and not dropped.
    """
    model = complete(columns, model)
    assert model.target is not None
    features = model.features or ()
    if not features or {model.target, *model.counts} & set(features):
        raise InputError("features", "Choose at least one feature, and not the outcome itself.")
    limits.check_terms(len(features))
    used, left_out = complete_rows(columns, model)
    outcome = read_outcome(columns, model, used if within is None else used & within)
    encoding, values = encode(columns, model, outcome, refuse_constant=strict)
    progress.claim(WORKING_COPIES * outcome.y.nbytes * encoding.term_count)
    encoding, X, result = _fit_what_is_needed(encoding, values, outcome, strict)
    separated_by = []
    if isinstance(result, SeparationError):
        separated_by = separating_features(X, outcome.y, encoding.terms, result)
    in_use = (model.target, *model.counts, *features)
    return Report(
        fit=result if isinstance(result, LogisticFit) else _fit_separated(X, outcome, separated_by),
        separation=result.kind if isinstance(result, SeparationError) else "none",
        separated_by=separated_by,
        target=model.target,
        positive=outcome.positive,
        event=outcome.event,
        others=outcome.others,
        model=model,
        encoding=encoding,
        values=values,
        X=X,
        y=outcome.y,
        weight=outcome.weight,
        rows=columns.dataframe.index.to_numpy()[outcome.places],
        rows_used=int(np.count_nonzero(np.diff(outcome.places))) + 1,
        left_out=left_out,
        unused={} if strict else _unused(columns, model, in_use),
        decisions=[decision for name in in_use for decision in columns.decisions(name)],
    )


def complete_rows(columns: Columns, model: Model) -> tuple[Mask, dict[str, int]]:
    """Return which rows have no gap in a model's columns, and how many rows each column cost."""
    assert model.target is not None
    used = np.ones(len(columns.dataframe), bool)
    left_out = {}
    for name in (model.target, *model.counts, *(model.features or ())):
        new_gaps = columns.values(name).isna().to_numpy() & used
        if new_gaps.any():
            left_out[name] = int(new_gaps.sum())
            used &= ~new_gaps
    if not used.any():
        raise InputError("all_left_out", "Every row has a gap in one of the chosen columns.")
    if left_out and not model.is_grouped and columns.values(model.target)[used].nunique() == 1:
        message = "Once the rows with a gap in {names} are left out, {name!r} has only one class."
        raise InputError(
            "gaps_leave_one", message, name=model.target, names=", ".join(map(str, left_out))
        )
    return used, left_out


def _unused(columns: Columns, model: Model, in_use: tuple[str, ...]) -> dict[str, Flaw]:
    derived = derived_columns(columns, model)
    flaws: dict[str, Flaw | None] = {
        name: "derived" if name in derived else columns.flaw(name)
        for name in columns.names
        if name not in in_use
    }
    return {name: flaw for name, flaw in flaws.items() if flaw}


def _fit_what_is_needed(
    encoding: Encoding, values: list[Array], outcome: Outcome, strict: bool
) -> tuple[Encoding, Array, LogisticFit | SeparationError]:
    """Drop each term that follows from those before it, and fit the rest."""
    while True:
        if not encoding.terms:
            name = encoding.features[0].name
            raise InputError("constant", "Column {name!r} is constant in the rows used.", name=name)
        X = encoding.matrix(values)
        try:
            return encoding, X, fit_logistic(X, outcome.y, sample_weight=outcome.weight)
        except SeparationError as error:
            return encoding, X, error.with_traceback(None)
        except CollinearityError as error:
            term = encoding.terms[error.column]
            # Two categories may lack a combination, which is nobody's mistake.
            if strict and not term.times:
                raise CollinearityError(error.column, term.name) from None
            encoding = encoding.without(term)


def _fit_separated(X: Array, outcome: Outcome, separated_by: list[str]) -> LogisticFit:
    try:
        return fit_firth(X, outcome.y, sample_weight=outcome.weight)
    except ConvergenceError:
        message = "The classes are separated by {names}, and Firth's fit did not converge."
        raise InputError("firth_failed", message, names=", ".join(separated_by)) from None


def example_report() -> Report:
    """Fit eight made-up rows, to try a report's figures on.

    Returns:
        The report, in which drug a cured one case of four, and drug b three.

    Example:
        >>> example_report()
        <Report of cured = y on drug = b>
    """
    return fit_table(pd.DataFrame({"drug": list("aaaabbbb"), "cured": list("nnnynyyy")}))
