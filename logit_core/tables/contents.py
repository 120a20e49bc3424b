"""What can be told of a table's columns without fitting."""

import re
from collections.abc import Hashable, Mapping
from typing import Any, Literal

import numpy as np
import pandas as pd

from logit_core.class_names import label_key
from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables import limits
from logit_core.tables.cells import Cells
from logit_core.tables.columns import mixed_category, read_column, recoded_numbers
from logit_core.tables.labels import as_labels
from logit_core.tables.questions import Decision, Meaning, Recode

type Column = pd.Series[Any]
type Flaw = Literal["constant", "identifier", "sparse", "many_levels", "dates", "derived"]

# The reference level needs no term.
MOST_LEVELS = limits.MOST_TERMS + 1
# A category with more levels than this is used only if it is asked for.
MOST_SUGGESTED_LEVELS = 100
# So is one of more dates than this. A few may be the sittings of an exam.
MOST_SUGGESTED_DATES = 6
_DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")
# A column with more than this share of gaps would cost the fit most of its rows.
SPARSE_SHARE = 0.5
# Enough rows for a guess, and few enough to count quickly in every column.
GUESS_ROWS = 5000
# A shorter run of whole numbers that count up may be a real feature, such as hours of study.
LEAST_SERIAL_ROWS = 30
# Row numbers still count up by one at this share of the rows, once some have been filtered out.
SERIAL_SHARE = 0.8
# So many levels can be a real category, however few rows there are.
FEW_LEVELS = 20
LISTED_COLUMNS = 20

_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|no|index|row|row.?names?)\W*$|^column 1$)|[a-z]I[dD]$|编号|序号|学号|工号"
)


class Columns:
    """A frame's columns, each with its cells as `recode` and the usual rules read them.

    Attributes:
        dataframe: The table as it was given.
        names: Its columns, in order.
        recode: What cells are known to mean, by the caller or from when the table was read.

    Example:
        >>> columns = Columns(pd.DataFrame({"id": [7, 8, 9], "y": ["no", "yes", "No"]}))
        >>> columns.flaw("id"), columns.levels("y")
        ('identifier', ['no', 'yes'])
    """

    def __init__(self, frame: pd.DataFrame, recode: Recode | None = None) -> None:
        limits.check_shape(len(frame), 0)
        self.dataframe = frame
        self.names: list[str] = list(frame.columns)
        if not frame.columns.is_unique:
            name = frame.columns[frame.columns.duplicated()][0]
            raise InputError("same_name", "Two columns are named {name!r}.", name=name)
        self._new = recode or {}
        for name in self._new:
            self.require(name)
        known = frame.attrs.get("recode", {})
        self.recode: Recode = {
            name: {**known.get(name, {}), **self._new.get(name, {})}
            for name in (*known, *self._new)
        }
        self._values: dict[str, Column] = {}
        self._decisions: dict[str, list[Decision]] = {}
        self._levels: dict[str, list[str]] = {}
        self._flaws: dict[str, Flaw | None] = {}

    def require(self, name: str) -> None:
        """Raise InputError unless there is such a column."""
        if not isinstance(name, Hashable) or isinstance(name, bool):
            raise InputError("not_a_name", "Name a column of the frame; do not pass its values.")
        if name not in self.dataframe.columns:
            names = ", ".join(map(str, self.names[:LISTED_COLUMNS]))
            message = "There is no column {name!r}. The columns are: {names}."
            raise InputError("no_column", message, name=name, names=names)

    def values(self, name: str) -> Column:
        """Return a column. Raises InputError if there is none."""
        if name not in self._values:
            self.require(name)
            self._values[name] = self._cleaned(name)
        return self._values[name]

    def numbers(self, name: str) -> Array:
        """Return a column that holds numbers, with NaN for a gap. Raises InputError for labels."""
        if not self.is_number(name):
            raise InputError("not_a_number", "Column {name!r} does not hold numbers.", name=name)
        numbers: Array = self.values(name).to_numpy(float, na_value=np.nan)
        return numbers

    def decisions(self, name: str) -> list[Decision]:
        """Return what was done to a column's cells without asking."""
        self.values(name)
        when_read = [one for one in self.dataframe.attrs.get("decisions", ()) if one.column == name]
        return when_read + self._decisions.get(name, [])

    def is_number(self, name: str) -> bool:
        """Return whether a column holds numbers and gaps alone. True and False are labels."""
        return is_number(self.values(name))

    def strays(self, name: str) -> list[str]:
        """Return the words in a column that is mostly numbers. Empty for any other."""
        return _strays(self.values(name))

    def levels(self, name: str) -> list[str]:
        """Return a column's values in order, or none if they are too many for a category."""
        if name not in self._levels:
            values = self.values(name)
            # The sample rules out most columns of numbers without a count of every row.
            too_many = any(
                rows.nunique() > MOST_LEVELS for rows in (values.head(GUESS_ROWS), values)
            )
            self._levels[name] = [] if too_many else list(as_labels(values).categories)
        return self._levels[name]

    def flaw(self, name: str) -> Flaw | None:
        """Return why a column is not suggested as a feature, if it is not."""
        if name not in self._flaws:
            self._flaws[name] = self._find_flaw(name)
        return self._flaws[name]

    def _find_flaw(self, name: str) -> Flaw | None:
        values = self.values(name)
        is_sparse = values.isna().mean() > SPARSE_SHARE
        if self.strays(name):
            return "sparse" if is_sparse else None
        if flaw := basic_flaw(values):
            return flaw
        if not is_number(values) and values.nunique() > MOST_SUGGESTED_LEVELS:
            return "many_levels"
        if not is_number(values) and _are_many_dates(values):
            return "dates"
        return "sparse" if is_sparse else None

    def _cleaned(self, name: str) -> Column:
        values, meanings = self.dataframe[name], self._new.get(name, {})
        values.attrs = {}
        is_ordered = isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered
        if is_ordered and not meanings:
            return values
        if is_number(values):
            if not meanings:
                return values
            recoded = recoded_numbers(values.to_numpy(float, na_value=np.nan), meanings)
            if recoded is not None:
                return pd.Series(recoded, values.index, name=name)
        elif _strays(values) and not any(isinstance(to, str) for to in meanings.values()):
            return _without_strays(values, meanings)
        elif not meanings and (values.dtype.kind != "O" or _are_names(values)):
            return values
        # What was recoded when the table was read must not be recoded again, but stays a label.
        labels = {to: to for to in self.recode.get(name, {}).values() if isinstance(to, str)}
        cells = Cells.of_values(values).recoded({**labels, **meanings})
        marks = cells.possible_marks
        is_clear = len(marks) == 1 or not cells.has_mark.any()
        read = read_column(cells, name, marks[0] if marks and is_clear else None, na_is_gap=False)
        was_text = not cells.stored_as_number.any() and not meanings
        if was_text and not isinstance(read.values, pd.Categorical):
            read = read_column(cells, name, None, na_is_gap=False)  # A text column is a category.
        self._decisions[name] = read.decisions
        return pd.Series(read.values, values.index, name=name)


def is_number(values: Column) -> bool:
    """Return whether a column is stored as numbers. True and False count as labels."""
    return pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)


def basic_flaw(values: Column) -> Flaw | None:
    """Return whether a column is constant, or like an ID."""
    present = values.dropna()
    return _flaw_of_numbers(present) if is_number(values) else _flaw_of_labels(present)


def _strays(values: Column) -> list[str]:
    if not isinstance(values.dtype, pd.CategoricalDtype) or values.cat.categories.dtype != object:
        return []
    words = [level for level in values.cat.categories if isinstance(level, str)]
    return words if len(words) < len(values.cat.categories) else []


def _without_strays(values: Column, meanings: Mapping[Any, Meaning]) -> Column:
    """Return numbers with stray words recoded; as numbers alone, once no word is left."""
    by_key = {label_key(cell): meaning for cell, meaning in meanings.items()}
    cells = [by_key.get(label_key(cell), cell) for cell in values.cat.categories]
    # A gap's code, -1, picks the last entry.
    meant = np.array([*cells, None], object)
    if any(isinstance(cell, str) for cell in cells):
        recoded: Any = mixed_category(meant, values.cat.codes.to_numpy())
    else:
        recoded = meant.astype(float)[values.cat.codes]
    column: Column = pd.Series(recoded, values.index, name=values.name)
    return column


def _are_names(values: Column) -> bool:
    """Return whether a long column is plainly of names or codes, which are slow to examine."""
    sample = values.head(GUESS_ROWS)
    if sample.nunique() < GUESS_ROWS / 2:
        return False
    return not Cells.of_values(sample).possible_marks


def _are_many_dates(values: Column) -> bool:
    dates = [level for level in values.dropna().unique() if _DATE.match(str(level))]
    return len(dates) > max(MOST_SUGGESTED_DATES, values.nunique() / 2)


def _flaw_of_numbers(present: Column) -> Flaw | None:
    numbers = present.to_numpy(float)
    if len(numbers) == 0 or numbers.min() == numbers.max():
        return "constant"
    if len(numbers) >= LEAST_SERIAL_ROWS:
        steps = np.diff(numbers)
        if steps.min() >= 1 and (steps == 1).mean() >= SERIAL_SHARE:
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
