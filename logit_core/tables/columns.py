"""Turn columns of text into numbers or labels, settling the decimal mark between them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core import spelling
from logit_core.functions import Array
from logit_core.progress import counted
from logit_core.spelling import Decimal
from logit_core.tables.cells import DASHES, Cells, Mask, matches
from logit_core.tables.labels import gap_decisions, read_labels
from logit_core.tables.questions import Decision, Meaning, Recode

_COMMAS = (",", "，")
_SEMICOLONS = (";", "；")
# How many rows are searched for a point that must be a decimal point.
POINT_SAMPLE_ROWS = 1000
# Such as 3+ and <5.
BOUND = r"^(?:[<>≤≥]=? ?-?\d+(?:\.\d+)?|\d+(?:\.\d+)? ?\+)$"
# Numbers with a bound among them are grades if they have no more values than this.
MOST_GRADES = 12
# With more kinds of word than this, and in many rows, a column holds codes such as tickets.
MOST_STRAY_WORDS = 12
# With so many different numbers and so few words, a column holds numbers, however many the words.
MANY_NUMBERS, FEW_WORDS = 10, 3


class TextColumn(NamedTuple):
    """A column's cells, and of a workbook's those that it stored as text."""

    texts: pa.ChunkedArray
    stored_as_text: set[str] | None = None


class Interpreted(NamedTuple):
    """A column as it goes into the frame.

    Attributes:
        values: Numbers or labels; or numbers with stray words, as a category that holds both.
        decisions: What was done to the cells.
        numbers: For a column that is mostly numbers, those. NaN stands for all else.
    """

    values: Array | pd.Categorical
    decisions: list[Decision]
    numbers: Array | None = None


def interpret(
    columns: Mapping[str, TextColumn], separator: str, decimal: Decimal | None, recode: Recode
) -> dict[str, Interpreted]:
    """Return each column as numbers or labels. `decimal` is the mark, if the caller chose one."""
    plain: dict[str, Interpreted] = {}
    others: dict[str, Cells] = {}
    units: dict[str, str] = {}
    shown_marks: set[Decimal] = set()
    for name in counted(list(columns)):
        column = columns[name]
        numbers = None if name in recode else _plain_numbers(column, name, decimal)
        if numbers:
            plain[name] = numbers
            if column.stored_as_text != set() and (np.asarray(numbers.values) % 1 > 0).any():
                shown_marks.add(".")
        else:
            cells = Cells.of_texts(*column).recoded(recode.get(name, {}))
            others[name], units[name] = cells.without_unit()
            if len(others[name].possible_marks) == 1 and _is_mostly_numbers(others[name]):
                shown_marks.update(others[name].possible_marks)

    file_mark = decimal or _mark_of_file(shown_marks, separator)
    na_is_gap = any(column.decisions for column in plain.values())
    for name in counted(list(others)):
        # Popped, so that each column's working copies are freed before the next makes its own.
        cells = others.pop(name)
        mark = decimal or _mark_of_column(cells, separator, file_mark)
        plain[name] = read_column(cells, name, mark, na_is_gap)
        if units[name]:
            plain[name].decisions.append(Decision("unit", name, units[name], len(cells.index)))
    return {name: plain[name] for name in columns}


def read_column(cells: Cells, name: str, mark: Decimal | None, na_is_gap: bool) -> Interpreted:
    """Read numbers if the column is mostly that and its `mark` is known, and otherwise labels."""
    if mark is None or not _is_mostly_numbers(cells):
        return Interpreted(*read_labels(cells, name, na_is_gap))
    numbers = cells.numbers(mark)
    is_gap, is_dash = cells.is_gap, cells.among(DASHES)
    if cells.is_frequent(is_dash) and not (numbers == 0).any():
        is_gap = is_gap & ~is_dash  # Accounts write 0 so.
    strays = ~np.isfinite(numbers) & ~is_gap
    decisions = gap_decisions(cells, is_gap, name)
    if rows := cells.count_rows(cells.is_per_cent & ~strays):
        decisions.append(Decision("per_cent", name, spelling.PER_CENT, rows))
    if not strays.any():
        return Interpreted(numbers[cells.index], decisions, numbers[cells.index])
    meanings = np.array(numbers, object)
    meanings[strays] = cells.texts.filter(pa.array(strays)).to_pylist()
    mixed = mixed_category(meanings, cells.index)
    return Interpreted(mixed, decisions, np.where(strays, np.nan, numbers)[cells.index])


def mixed_category(meanings: NDArray[Any], index: NDArray[Any]) -> pd.Categorical:
    """Return the rows that `index` picks from some numbers, words and gaps."""
    codes, distinct = pd.factorize(meanings)
    categories: Any = pd.Index(distinct.astype(object), dtype="object")
    return pd.Categorical.from_codes(codes[index], categories=categories)


def recoded_numbers(numbers: Array, meanings: Mapping[Any, Meaning]) -> Array | None:
    """Replace numbers by others, or by gaps. None if some are to become labels."""
    if any(isinstance(meaning, str) for meaning in meanings.values()):
        return None
    recoded = numbers.copy()
    for cell, meaning in meanings.items():
        for value in spelling.readings(cell) if isinstance(cell, str) else [cell]:
            recoded[numbers == value] = np.nan if meaning is None else meaning
    return recoded


def _is_mostly_numbers(cells: Cells) -> bool:
    if not cells.possible_marks or cells.literal.any():
        return False
    readable = cells.is_number[cells.possible_marks[0]]
    words = ~readable & ~cells.is_gap
    if _are_grades(cells, readable, words):
        return False
    if words.sum() > MOST_STRAY_WORDS:
        return not cells.is_frequent(words)
    has_many_numbers = readable.sum() >= MANY_NUMBERS and words.sum() <= FEW_WORDS
    return bool(has_many_numbers or cells.count_rows(readable) > cells.count_rows(words))


def _are_grades(cells: Cells, readable: Mask, words: Mask) -> bool:
    if not words.any() or (readable | words).sum() > MOST_GRADES:
        return False
    return bool(matches(cells.normalised, BOUND)[words].all())


def _plain_numbers(column: TextColumn, name: str, decimal: Decimal | None) -> Interpreted | None:
    """Read the common case at full speed: digits and a decimal point. None for any other."""
    texts = column.texts
    all_stored_as_numbers = column.stored_as_text == set()
    if not all_stored_as_numbers and (decimal == "," or _points_are_unclear(texts)):
        return None
    is_na = pc.equal(texts, "NA")
    try:
        present = pc.if_else(pc.or_(is_na, pc.equal(texts, "")), None, texts)
        values: Array = pc.cast(present, pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if np.isinf(values).any() or np.isnan(values).all():
        return None
    rows = pc.sum(is_na).as_py()
    return Interpreted(values, [Decision("gap", name, "NA", rows)] if rows else [], values)


def _points_are_unclear(column: pa.ChunkedArray) -> bool:
    """Return whether the column has points, each of which could be a thousands mark."""
    sample = column[:POINT_SAMPLE_ROWS]
    with_point = pc.filter(sample, pc.match_substring(sample, "."))
    if len(with_point) == 0:
        return False
    is_unclear = pc.match_substring_regex(with_point, f"^-?{spelling.UNCLEAR_POINT}$")
    return bool(pc.all(is_unclear).as_py())


def _mark_of_file(shown: set[Decimal], separator: str) -> Decimal | None:
    """Return the mark that the clear columns agree on, or else the one the separator implies."""
    if not shown and separator in _COMMAS:
        return "."
    return next(iter(shown)) if len(shown) == 1 else None


def _mark_of_column(cells: Cells, separator: str, file_mark: Decimal | None) -> Decimal | None:
    """Return the mark with which to read a column's numbers, or None if that is unclear."""
    possible = cells.possible_marks
    if not possible:
        return None
    if len(possible) == 1 or not cells.has_mark.any():
        return possible[0]
    if file_mark:
        return file_mark
    # Tabs and spaces say nothing of the country, but 1.250 is rarely a thousand there.
    has_comma = matches(cells.texts, ",")[cells.has_mark].any()
    return None if separator in _SEMICOLONS or has_comma else "."
