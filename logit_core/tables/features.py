"""Describe a table's columns as a model's features."""

import math

import numpy as np
from numpy.typing import NDArray

from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables import limits
from logit_core.tables.contents import Column, Columns, basic_flaw, is_number
from logit_core.tables.labels import as_labels
from logit_core.tables.model import SHAPES, Model
from logit_core.tables.outcome import Outcome, level_named
from logit_core.tables.terms import Encoding, Feature

# A median or a knot from this many evenly spaced rows is typical enough, and quick to find.
MEDIAN_ROWS = 5000
KNOT_QUANTILES = (0.05, 0.35, 0.65, 0.95)
LEAST_KNOTS = 3
# A number this many of its own ranges from 0 is all but collinear with its square.
FAR_FROM_ZERO = 10


def encode(
    columns: Columns, model: Model, outcome: Outcome, refuse_constant: bool
) -> tuple[Encoding, list[Array]]:
    """Return the model's encoding, and each feature's value for each of the outcome's cases."""
    names = list(model.features or ())
    features, values = [], []
    for name in names:
        column = _rows_at(columns.values(name), outcome.places)
        _refuse_flawed(column, refuse_constant, is_grouped=outcome.weight is not None)
        if is_number(column) and not model.is_category(name):
            feature, numbers = _number(column, name, model, outcome.weight)
        else:
            feature, numbers = _category(columns, column, name, model)
        features.append(feature)
        values.append(numbers)
    for name in (
        *model.shapes,
        *model.units,
        *(one for pair in model.interactions for one in pair),
    ):
        if name not in names:
            raise InputError("no_feature", "{name!r} is not one of the features.", name=name)
    pairs = {
        frozenset(pair): (names.index(pair[0]), names.index(pair[1])) for pair in model.interactions
    }
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("interaction", "An interaction is a pair of different features.")
    encoding = Encoding(tuple(features), tuple(pairs.values()))
    limits.check_terms(encoding.term_count)
    return encoding, values


def quantiles(values: Array, weight: Array | None, shares: tuple[float, ...] | Array) -> Array:
    """Return the values below which these shares of the cases lie. Each is one that occurs."""
    found: Array = np.quantile(values, shares, weights=weight, method="inverted_cdf")
    return found


def _rows_at(column: Column, places: NDArray[np.intp]) -> Column:
    """Without a copy, where they are all the rows."""
    is_whole = len(places) == len(column) and (np.diff(places) == 1).all()
    return column if is_whole else column.iloc[places]


def _refuse_flawed(column: Column, refuse_constant: bool, is_grouped: bool) -> None:
    """Raise InputError for a useless feature. Numbers that look like an ID may still be chosen."""
    flaw, name = basic_flaw(column), column.name
    if flaw == "constant" and refuse_constant:
        raise InputError("constant", "Column {name!r} is constant in the rows used.", name=name)
    if flaw == "identifier" and not is_number(column) and not is_grouped:
        message = "Column {name!r} looks like an ID: most of its values occur only once."
        raise InputError("identifier", message, name=name)


def _number(column: Column, name: str, model: Model, weight: Array | None) -> tuple[Feature, Array]:
    values = column.to_numpy(float)
    shape, low, high = model.shapes.get(name), float(values.min()), float(values.max())
    if shape not in (None, *SHAPES):
        message = "A shape is one of {shapes}, not {shape!r}."
        raise InputError("no_shape", message, shapes=", ".join(SHAPES), shape=shape)
    if not 0 < model.units.get(name, 1) < math.inf:
        raise InputError("unit", "The unit of {name!r} must be above 0.", name=name)
    if weight is None:
        typical = float(np.median(values[:: len(values) // MEDIAN_ROWS + 1]))
    else:
        typical = float(quantiles(values, weight, (0.5,))[0])
    knots: tuple[float, ...] = ()
    if shape == "log" and low <= 0:
        message = "Column {name!r} has no logarithm: row {row} is not above 0."
        raise InputError("no_log", message, name=name, row=column.index[values <= 0][0])
    if shape == "square":
        knots = (typical if abs(typical) > FAR_FROM_ZERO * (high - low) else 0.0,)
    if shape == "spline":
        knots = tuple(np.unique(quantiles(values, weight, KNOT_QUANTILES)).tolist())
        if len(knots) < LEAST_KNOTS:
            raise InputError(
                "no_spline", "Column {name!r} has too few values for a spline.", name=name
            )
    return Feature(name, typical=typical, span=(low, high), shape=shape, knots=knots), values


def _category(columns: Columns, column: Column, name: str, model: Model) -> tuple[Feature, Array]:
    if name in model.shapes or name in model.units:
        raise InputError("not_a_number", "Column {name!r} does not hold numbers.", name=name)
    # Before the levels are named, which is slow if they are very many.
    limits.check_terms(column.nunique() - 1)
    labels = as_labels(column)
    present = labels.categories
    # An order may name levels that the rows used do not have.
    wanted = [
        one
        for one in model.order.get(name, ())
        if one in present or one not in columns.levels(name)
    ]
    first = [level_named(columns, name, present, one) for one in wanted]
    shown = list(dict.fromkeys([*first, *present]))
    chosen = model.reference.get(name)
    reference = shown[0] if chosen is None else level_named(columns, name, present, chosen)
    levels = tuple(dict.fromkeys([reference, *shown]))
    places = np.array([levels.index(level) for level in present], float)
    order = tuple(map(levels.index, shown))
    return Feature(name, levels, order, span=(0, len(levels) - 1)), places[labels.codes]
