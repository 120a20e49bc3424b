"""From named columns to the matrix that is fitted."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables import limits
from logit_core.tables.cells import GAP_CODE, Cells, Mask, label_key

Column: TypeAlias = "pd.Series[Any]"
Flaw = Literal["constant", "identifier"]

# A shorter run of whole numbers that count up may be a real feature, such as hours of study.
LEAST_SERIAL_ROWS = 30
# So many levels can be a real category, however few rows there are.
FEW_LEVELS = 20
# How much a message quotes.
LISTED_COLUMNS = 20
LISTED_LEVELS = 10
QUOTED_CHARACTERS = 60

_IDENTIFIER_NAME = re.compile(
    r"(^|[\W_])(id|no|index|row)\W*$|^column 1$|编号|序号|学号|工号", re.IGNORECASE
)
_TRUTH_WORDS = {"1": "true", "0": "false"}


@dataclass(frozen=True)
class Term:
    """One column of the fitted matrix: a number, or one level of a category.

    Attributes:
        column: The name of the table's column that it comes from.
        level: For a category, the level at which the term is 1; it is 0 at the others.
            None for a number.
        reference: For a category, the level that has no term. None for a number.

    Example:
        >>> term = Term("class", level="2nd", reference="1st")
        >>> term.column, term.level, term.reference
        ('class', '2nd', '1st')
    """

    column: str
    level: str | None = None
    reference: str | None = None

    @property
    def name(self) -> str:
        """The term's name in a report.

        Example:
            >>> Term("age").name, Term("class", "2nd", "1st").name
            ('age', 'class = 2nd')
        """
        return self.column if self.level is None else f"{self.column} = {self.level}"


def column(frame: pd.DataFrame, name: str) -> Column:
    """Return the named column. Raises InputError if there is none."""
    if name not in frame.columns:
        names = ", ".join(map(str, frame.columns[:LISTED_COLUMNS]))
        message = "There is no column {name!r}. The columns are: {names}."
        raise InputError("no_column", message, name=name, names=names)
    return frame[name]


def is_number(values: Column) -> bool:
    """Return whether a column is stored as numbers. True and False count as labels."""
    return pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)


def as_labels(values: Column) -> pd.Categorical:
    """Return a column as a category whose levels are text, in sorted order."""
    found = pd.Categorical(values).remove_unused_categories()
    if is_number(values):
        names = [label_key(float(level)) for level in found.categories]
        in_order = names
    else:
        names = [str(level) for level in found.categories]
        in_order = sorted(names, key=str.lower)
    # Two levels may have one name, as 0.3 and 0.1 + 0.2 do.
    levels = pd.Index(list(dict.fromkeys(in_order)))
    # A gap's code, -1, picks the last entry, so it stays a gap.
    new_codes = np.append(levels.get_indexer(pd.Index(names)), GAP_CODE)
    labels: pd.Categorical[Any] = pd.Categorical.from_codes(new_codes[found.codes], levels)
    return labels


def level_named(labels: pd.Categorical, wanted: object, name: str) -> str:
    """Return the level that `wanted` means, or raise InputError about the column `name`."""
    if wanted in labels.categories:
        return str(wanted)
    levels = {label_key(level): str(level) for level in labels.categories}
    for key in _keys_for(wanted):
        if key in levels:
            return levels[key]
    message = "Column {name!r} has no value {wanted!r} in the rows used. It has: {levels}."
    listing = ", ".join(list(levels.values())[:LISTED_LEVELS])
    raise InputError("no_level", message, name=name, wanted=wanted, levels=listing)


def broken_number(values: Column) -> InputError | None:
    """Return what is wrong with a column that is mostly numbers; None if nothing, or if labels."""
    if is_number(values):
        infinite = np.isinf(values.to_numpy(float, na_value=np.nan))
        return _typo(values, int(infinite.argmax())) if infinite.any() else None
    cells = Cells.of(pa.array(values.astype("string"), pa.string(), from_pandas=True))
    # Under whichever decimal mark reads more rows.
    readable = max(cells.is_number.values(), key=cells.count_rows)
    unreadable = ~(readable | cells.is_gap)
    if cells.count_rows(readable) <= cells.count_rows(unreadable):
        return None
    if unreadable.any():
        return _typo(values, cells.first_row(unreadable))
    if len(cells.possible_marks) == 2 and cells.has_mark.any():
        return _unclear_mark(values, cells.first_row(cells.has_mark))
    return None


def flaw(values: Column) -> Flaw | None:
    """Return why a column is of no use as a feature, if that shows without fitting."""
    present = values.dropna()
    return _flaw_of_numbers(present) if is_number(values) else _flaw_of_labels(present)


def build(
    frame: pd.DataFrame, features: Sequence[str], reference: Mapping[str, object], used: Mask
) -> tuple[Array, list[Term]]:
    """Return the matrix of the rows that are `used`, and the term of each of its columns."""
    terms: list[Term] = []
    categories: dict[str, pd.Categorical] = {}
    for name in features:
        values = frame[name][used]
        _refuse_flawed(values, name)
        if is_number(values) and name not in reference:
            terms.append(Term(name))
        else:
            # Before the levels are named, which is slow if they are very many.
            limits.check_terms(len(terms) + values.nunique() - 1)
            categories[name] = as_labels(values)
            terms += _category_terms(name, categories[name], reference.get(name))
    limits.check_terms(len(terms))

    X = np.empty((int(used.sum()), len(terms)), order="F")
    for place, term in enumerate(terms):
        if term.level is None:
            X[:, place] = frame[term.column].to_numpy(float, na_value=np.nan)[used]
        else:
            X[:, place] = categories[term.column] == term.level
    return X, terms


def _keys_for(wanted: object) -> list[str]:
    """Return the label keys that a value may mean, likeliest first. True and 1 mean each other."""
    key = label_key(wanted)
    if isinstance(wanted, bool):
        return [key, str(int(wanted))]
    if key in _TRUTH_WORDS:
        return [key, _TRUTH_WORDS[key]]
    return [key]


def _flaw_of_numbers(present: Column) -> Flaw | None:
    numbers = present.to_numpy(float)
    if len(numbers) == 0 or numbers.min() == numbers.max():
        return "constant"
    counts_up = len(numbers) >= LEAST_SERIAL_ROWS and (np.diff(numbers) == 1).all()
    if counts_up:
        return "identifier"
    if _IDENTIFIER_NAME.search(str(present.name)):
        all_whole = not (numbers % 1).any()
        if all_whole and present.is_unique:
            return "identifier"
    return None


def _flaw_of_labels(present: Column) -> Flaw | None:
    levels = present.nunique()
    rows = len(present)
    if levels < 2:
        return "constant"
    all_differ = levels == rows and rows > 2
    most_differ = levels > FEW_LEVELS and levels > rows / 2
    return "identifier" if all_differ or most_differ else None


def _refuse_flawed(values: Column, name: str) -> None:
    """Raise InputError for a useless feature. Numbers that look like an ID may still be chosen."""
    found = flaw(values)
    if found == "constant":
        raise InputError("constant", "Column {name!r} is constant in the rows used.", name=name)
    if found == "identifier" and not is_number(values):
        message = "Column {name!r} looks like an ID: most of its values occur only once."
        raise InputError("identifier", message, name=name)


def _category_terms(name: str, labels: pd.Categorical, wanted: object) -> list[Term]:
    """Return a term for each level but the reference, which is `wanted` or else the first."""
    levels = labels.categories
    reference = str(levels[0]) if wanted is None else level_named(labels, wanted, name)
    return [Term(name, level, reference) for level in levels if level != reference]


def _typo(values: Column, place: int) -> InputError:
    message = "Column {name!r} holds numbers, but row {row} has {text!r}."
    return InputError("typo", message, **_cell_details(values, place))


def _unclear_mark(values: Column, place: int) -> InputError:
    message = (
        "In column {name!r}, row {row}, {text!r} could have a decimal mark or a thousands mark."
        " Say which the file uses (decimal=)."
    )
    return InputError("unclear_mark", message, **_cell_details(values, place))


def _cell_details(values: Column, place: int) -> dict[str, object]:
    """Return what a message says of one cell."""
    text = str(values.iloc[place])[:QUOTED_CHARACTERS]
    return {"name": values.name, "row": values.index[place], "text": text}
