"""Turn columns of text into numbers or labels, settling the decimal mark between them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core import spelling
from logit_core.functions import Array
from logit_core.spelling import Decimal
from logit_core.tables.cells import Cells

_COMMAS = (",", "，")
_SEMICOLONS = (";", "；")
_COMMONEST_GAPS = ("", "NA")
# How many rows are searched for a point that must be a decimal point.
SAMPLE_ROWS = 1000


def interpret(
    columns: list[pa.ChunkedArray], separator: str, decimal: Decimal | None
) -> list[Array | pd.Categorical]:
    """Return each column as numbers or labels. `decimal` is the mark, if the caller chose one."""
    plain: dict[int, Array] = {}
    others: dict[int, Cells] = {}
    for place, column in enumerate(columns):
        values = None if decimal == "," else plain_numbers(column)
        if values is None:
            others[place] = Cells.of(column)
        else:
            plain[place] = values
    file_mark = decimal or _mark_of_file(list(plain.values()), list(others.values()), separator)

    interpreted: list[Array | pd.Categorical] = []
    for place in range(len(columns)):
        if place in plain:
            interpreted.append(plain[place])
            continue
        # Popped, so that each column's working copies are freed before the next makes its own.
        cells = others.pop(place)
        mark = _mark_of_column(cells, separator, file_mark, chosen=decimal is not None)
        interpreted.append(cells.labels() if mark is None else cells.numbers(mark))
    return interpreted


def plain_numbers(column: pa.ChunkedArray) -> Array | None:
    """Read the common case at full speed: digits and a decimal point. None for any other."""
    try:
        is_gap = pc.is_in(column, pa.array(_COMMONEST_GAPS))
        values: Array = pc.cast(pc.if_else(is_gap, None, column), pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if np.isinf(values).any() or np.isnan(values).all() or _points_are_unclear(column):
        return None
    return values


def _points_are_unclear(column: pa.ChunkedArray) -> bool:
    """Return whether the column has points, each of which could be a thousands mark."""
    sample = column[:SAMPLE_ROWS]
    with_point = pc.filter(sample, pc.match_substring(sample, "."))
    if len(with_point) == 0:
        return False
    is_unclear = pc.match_substring_regex(with_point, f"^-?{spelling.UNCLEAR_POINT}$")
    return bool(pc.all(is_unclear).as_py())


def _mark_of_file(plain: list[Array], others: list[Cells], separator: str) -> Decimal | None:
    """Return the mark that the clear columns agree on, or else the one the separator implies."""
    shown = {cells.possible_marks[0] for cells in others if len(cells.possible_marks) == 1}
    has_fractions = any((values % 1 > 0).any() for values in plain)
    if has_fractions:
        shown.add(".")
    if not shown and separator in _COMMAS:
        return "."
    return shown.pop() if len(shown) == 1 else None


def _mark_of_column(
    cells: Cells, separator: str, file_mark: Decimal | None, *, chosen: bool
) -> Decimal | None:
    """Return the mark with which to read a column's numbers, or None if it stays text."""
    possible = cells.possible_marks
    if chosen:
        return file_mark if file_mark in possible else None
    if not possible:
        return None
    if len(possible) == 1 or not cells.has_mark.any():
        return possible[0]
    if file_mark:
        return file_mark
    # Tabs and spaces say nothing of the country, but 1.250 is rarely a thousand there.
    has_comma = pc.any(pc.match_substring(cells.texts, ",")).as_py()
    return None if separator in _SEMICOLONS or has_comma else "."
