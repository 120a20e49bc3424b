"""A table's outcome as cases of 0 and 1, each with the weight of the cases that it stands for."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logit_core.class_names import WORD_OF_INITIAL, label_key
from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables.cells import Mask
from logit_core.tables.contents import Column, Columns
from logit_core.tables.labels import as_labels
from logit_core.tables.model import Model
from logit_core.tables.questions import cell_text

MOST_CLASSES = 50
LISTED_LEVELS = 10
_ALIKE = (("1", "true"), ("0", "false"), *WORD_OF_INITIAL.items())


class Outcome(NamedTuple):
    """What is predicted.

    Attributes:
        places: For each case, the place of its row. A group gives one case of each class.
        y: Each case's class, 0 or 1.
        weight: How many cases each stands for, or None if just one.
        positive: What counts as 1, in the table's words.
        event: The same, with the column's name.
        others: What counts as 0, with the number of cases of each.
    """

    places: NDArray[np.intp]
    y: Array
    weight: Array | None
    positive: str
    event: str
    others: dict[str, int]


def read_outcome(columns: Columns, model: Model, used: Mask) -> Outcome:
    """Return the outcome in the rows that are `used`. Those that count no case are left out."""
    weight = None if model.weights_column is None else _counts(columns, model.weights_column, used)
    if weight is not None:
        used = used & (weight > 0)
    places = np.flatnonzero(used)
    weight = None if weight is None else weight[places]
    if model.is_grouped:
        outcome = _grouped(columns, model, used, weight)
    elif model.above is not None:
        outcome = _above(columns, model, places, weight)
    else:
        outcome = _classes(columns, model, places, weight)
    if len(np.unique(outcome.y)) < 2:
        raise _one_class(model.target)
    return outcome


def refuse_unless_classes(outcome: Column) -> None:
    """Raise InputError if a column has one class, or too many."""
    count = outcome.nunique()
    if count < 2:
        raise _one_class(outcome.name)
    if count > MOST_CLASSES:
        message = "The outcome {name!r} has {count:,} different values, so it is no set of classes."
        raise InputError("many_outcomes", message, name=outcome.name, count=count)


def level_named(columns: Columns, name: str, levels: pd.Index[str], wanted: object) -> str:
    """Return the level that `wanted` means, or raise InputError about the column `name`."""
    if wanted in levels:
        return str(wanted)
    by_key = {label_key(level): level for level in levels}
    # A labelled value of SPSS or Stata can also be named by its code.
    codes = columns.dataframe.attrs.get("codes", {}).get(name, {})
    by_key |= {code: level for code, level in codes.items() if level in levels}
    for key in _keys_for(wanted):
        if key in by_key:
            return by_key[key]
    message = "Column {name!r} has no value {wanted!r} in the rows used. It has: {levels}."
    listing = ", ".join(levels[:LISTED_LEVELS])
    raise InputError("no_level", message, name=name, wanted=wanted, levels=listing)


def _classes(
    columns: Columns, model: Model, places: NDArray[np.intp], weight: Array | None
) -> Outcome:
    assert model.target is not None
    values = columns.values(model.target).iloc[places]
    refuse_unless_classes(values)
    labels = as_labels(values)
    levels = labels.categories
    chosen = {level_named(columns, model.target, levels, wanted) for wanted in model.positive or ()}
    y = levels.isin(chosen)[labels.codes].astype(float)
    sizes = np.bincount(labels.codes, weight).tolist()
    others = {
        level: round(size) for level, size in zip(levels, sizes, strict=True) if level not in chosen
    }
    positive = ", ".join(level for level in levels if level in chosen)
    return Outcome(places, y, weight, positive, f"{model.target} = {positive}", others)


def _above(
    columns: Columns, model: Model, places: NDArray[np.intp], weight: Array | None
) -> Outcome:
    assert model.target is not None
    assert model.above is not None
    is_above = columns.numbers(model.target)[places] > model.above
    limit = cell_text(float(model.above))
    rest = round(np.sum(~is_above if weight is None else weight[~is_above]).item())
    event = f"{model.target} > {limit}"
    return Outcome(places, is_above * 1.0, weight, f"> {limit}", event, {f"≤ {limit}": rest})


def _grouped(columns: Columns, model: Model, used: Mask, weight: Array | None) -> Outcome:
    assert model.target is not None
    successes = _counts(columns, model.target, used)
    if model.trials is None:
        assert model.failures is not None
        failures = _counts(columns, model.failures, used)
    else:
        trials = _counts(columns, model.trials, used)
        are_shares = successes[used].max() <= 1 and (successes[used] % 1).any()
        successes = successes * trials if are_shares else successes
        failures = trials - successes
        if (too_many := used & (failures < 0)).any():
            message = "In row {row}, {name!r} is more than {trials!r}."
            row = columns.dataframe.index[too_many][0]
            raise InputError(
                "over_trials", message, row=row, name=model.target, trials=model.trials
            )
    counts = np.column_stack([successes, failures])[used]
    if weight is not None:
        counts *= weight[:, None]
    groups, is_failure = np.nonzero(counts)
    others = {model.failures or f"{model.trials} − {model.target}": round(counts[:, 1].sum())}
    places, name = np.flatnonzero(used)[groups], str(model.target)
    return Outcome(places, 1.0 - is_failure, counts[groups, is_failure], name, name, others)


def _counts(columns: Columns, name: str, used: Mask) -> Array:
    counts = columns.numbers(name)
    if (negative := used & (counts < 0)).any():
        message = "Column {name!r} counts cases, but row {row} has a negative number."
        raise InputError(
            "negative_count", message, name=name, row=columns.dataframe.index[negative][0]
        )
    return counts


def _one_class(name: object) -> InputError:
    message = "The outcome {name!r} has only one class in the rows used."
    return InputError("one_outcome", message, name=name)


def _keys_for(wanted: object) -> list[str]:
    """Return the label keys that a value may mean, likeliest first.

    True and 1 mean each other, and so do Yes and Y.
    """
    key = label_key(wanted)
    return [key, *(other for pair in _ALIKE if key in pair for other in pair if other != key)]
