"""Tables whose rows count cases: cells with their frequencies, or groups with their successes."""

import math
import re

import numpy as np

from logit_core.class_names import label_key
from logit_core.functions import Array
from logit_core.tables.contents import Columns
from logit_core.tables.model import Model
from logit_core.tables.questions import Excerpt, OfferedAnswer, Question

# A table of counts has a row for at least this share of its categories' combinations.
LEAST_COMBINED_SHARE = 0.6
# A column that names cells has no more values than this share of the rows.
MOST_KEY_SHARE = 0.6
# Or this share, where empty cells are left out and the count is named as one.
MOST_SPARSE_KEY_SHARE = 0.9
# A table of groups is short. In a longer one, only its name marks a column as the groups' sizes.
MOST_GROUPS = 30
MOST_WAYS = 4
# How far a printed share may be from the true one.
SHARE_ROUNDING = 0.0051

_FREQUENCY_NAME = re.compile(r"n|counts?|freq|frequency|频数|人数|例数")
_SIZE_NAME = re.compile(f"{_FREQUENCY_NAME.pattern}|total|trials|总数|合计")


def count_columns(columns: Columns) -> list[str]:
    """Return the columns that hold whole numbers, none of them negative."""
    return [name for name in columns.names if _is_count(columns, name)]


def ask_about_frequencies(columns: Columns, model: Model) -> None:
    """Raise a Question if the rows seem to be the cells of a table of counts."""
    many_valued = [name for name in columns.names if not columns.levels(name)]
    if len(many_valued) > 3:  # The count, its share, and the rows' numbers.
        return
    used = (model.target, *(model.features or ()))
    for name in reversed(columns.names):
        if name not in used and _is_count(columns, name) and _counts_cells(columns, name):
            answers = [
                OfferedAnswer("weights", {"weights": name}, name),
                OfferedAnswer("rows", {"weights": False}),
            ]
            message = (
                "Column {name!r} may say how many cases each row stands for."
                " Pass weights={name!r}, or weights=False if each row is one case."
            )
            raise Question(
                "counts", message, answers, Excerpt.of(columns.dataframe, about=name), name=name
            )


def ways_to_count(columns: Columns, target: str) -> list[OfferedAnswer]:
    """Return the answers by which a numeric outcome counts the successes in a group."""
    successes, is_short = columns.numbers(target), len(columns.dataframe) <= MOST_GROUPS
    are_shares = np.nanmin(successes) >= 0 and np.nanmax(successes) <= 1
    if not (_is_count(columns, target) or are_shares):
        return []
    trials, failures = [], []
    for name in count_columns(columns):
        is_named = _SIZE_NAME.fullmatch(label_key(name)) is not None
        if name == target or not (is_short or is_named) or _numbers_rows(columns, name):
            continue
        if not (successes > columns.numbers(name)).any():
            trials.append(OfferedAnswer("trials", {"trials": name}, name))
        # The first column says which group it is.
        place = columns.names.index(name)
        is_beside = place > 0 and abs(place - columns.names.index(target)) == 1
        if is_beside and not is_named and not are_shares:
            failures.append(OfferedAnswer("failures", {"failures": name}, name))
    trials.sort(key=lambda answer: not _SIZE_NAME.fullmatch(label_key(answer.subject)))
    return [*trials, *failures][:MOST_WAYS]


@np.errstate(divide="ignore", invalid="ignore")
def derived_columns(columns: Columns, model: Model) -> list[str]:
    """Return the columns that only repeat a model's counts, as their total, rest or share does."""
    exact, shares = [], []
    if model.weights_column is not None:
        shares.append(_shares_of_total(columns.numbers(model.weights_column)))
    if model.is_grouped:
        assert model.target is not None
        successes, other = columns.numbers(model.target), columns.numbers(model.counts[-1])
        trials = other if model.trials is not None else successes + other
        exact = [trials, trials - successes, successes * trials, trials - successes * trials]
        shares += [successes / trials, 1 - successes / trials]
    return [
        name
        for name in columns.names
        if name not in (model.target, *model.counts) and _repeats(columns, name, exact, shares)
    ]


def _repeats(columns: Columns, name: str, exact: list[Array], shares: list[Array]) -> bool:
    if not (exact or shares) or not columns.is_number(name):
        return False
    values = columns.numbers(name)
    if any(np.allclose(values, counts, equal_nan=True) for counts in exact):
        return True
    return any(_is_rounded(values, one) or _is_rounded(values / 100, one) for one in shares)


def _is_rounded(values: Array, shares: Array) -> bool:
    """Return whether the values are these shares, to the few digits that a table gives."""
    if not np.allclose(values, shares, atol=SHARE_ROUNDING, equal_nan=True):
        return False
    # Any small numbers would be close to small shares.
    return bool(np.corrcoef(np.nan_to_num(values), np.nan_to_num(shares))[0, 1] > 0.95)


def _shares_of_total(counts: Array) -> Array:
    shares: Array = counts / np.nansum(counts)
    return shares


@np.errstate(invalid="ignore")
def _is_count(columns: Columns, name: str) -> bool:
    if not columns.is_number(name):
        return False
    numbers = columns.numbers(name)
    return not ((numbers < 0).any() or (numbers % 1 > 0).any()) and bool(np.nansum(numbers) > 0)


def _counts_cells(columns: Columns, count: str) -> bool:
    """Return whether the other columns name each row's cell, and no cell comes twice."""
    rows = len(columns.dataframe)
    is_named = _FREQUENCY_NAME.fullmatch(label_key(count)) is not None
    if not is_named and (
        len(columns.levels(count)) in (1, 2) or columns.flaw(count) == "identifier"
    ):
        return False
    derived = derived_columns(columns, Model(weights=count))
    others = [name for name in columns.names if name != count and name not in derived]
    others = [name for name in others if not _is_an_id(columns, name)]
    sizes = [len(columns.levels(name)) or rows for name in others]
    names_cells = [size <= MOST_KEY_SHARE * rows for size in sizes]
    is_full = all(names_cells) and rows >= LEAST_COMBINED_SHARE * math.prod(sizes)
    is_sparse = is_named and any(names_cells) and max(sizes) <= MOST_SPARSE_KEY_SHARE * rows
    if len(others) < 2 or not (is_full or is_sparse):
        return False
    return not columns.dataframe.duplicated(others).any()


def _is_an_id(columns: Columns, name: str) -> bool:
    return columns.flaw(name) == "identifier" or _numbers_rows(columns, name)


def _numbers_rows(columns: Columns, name: str) -> bool:
    is_long = len(columns.dataframe) > 2
    return is_long and columns.is_number(name) and bool((np.diff(columns.numbers(name)) == 1).all())
