"""Drop what is in a table but is no data: blanks, repeated headers, totals and footnotes."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.cells import label_key
from logit_core.tables.columns import plain_numbers
from logit_core.tables.layout import Layout

# The column that holds each row's number in the file.
ROW_NUMBER = "row"
BLANKS = " \t\r\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
SUMMARIES = {
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "count",
    "min",
    "max",
    "sd",
    "合计",
    "总计",
    "小计",
    "平均",
    "平均值",
    "平均分",
    "均值",
    "中位数",
}
MOST_FOOT_ROWS = 10
# Among fewer rows, one may equal the sum of the others by chance.
LEAST_SUMMED_ROWS = 10
# A total is often rounded.
TOTAL_TOLERANCE = 1e-3
# Several words, a colon, or the mark of a comment.
_REMARK = re.compile(r"\w\W+[^\W\d]|[:：]|^[#*`]")


def without_clutter(table: pa.Table, layout: Layout) -> tuple[pa.Table, list[int]]:
    """Return the table's data, and the numbers of the dropped rows that held something."""
    has_text = np.zeros(len(table), bool)
    repeats_header = np.full(len(table), bool(layout.header))
    columns = {}
    names = [name for name in table.column_names if name != ROW_NUMBER]
    for place, name in enumerate(names):
        heading = layout.header[place] if place < len(layout.header) else ""
        column = pc.utf8_trim(table[name], BLANKS)
        is_filled = pc.not_equal(column, "").to_numpy()
        has_text |= is_filled
        if repeats_header.any():
            repeats_header &= pc.equal(column, heading).to_numpy()
        if heading or is_filled.any():
            columns[name] = column

    rows = np.flatnonzero(has_text & ~repeats_header)
    data_rows, foot_rows = _split_off_foot(list(columns.values()), rows)
    if len(data_rows) == 0:
        raise InputError("no_rows", "The file has a header but no rows.")
    limits.check_shape(len(data_rows), len(columns))

    table = pa.table({**columns, ROW_NUMBER: table[ROW_NUMBER]})
    if len(data_rows) < len(table):
        table = table.take(data_rows)
    dropped_rows = np.concatenate([np.flatnonzero(repeats_header), foot_rows])
    return table, (dropped_rows + layout.first_row).tolist()


def _split_off_foot(
    columns: list[pa.ChunkedArray], rows: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Divide the places of rows into those of the data, and of the totals and notes below it."""
    least_kept = max(len(rows) - MOST_FOOT_ROWS, 1)
    kept = len(rows)
    while kept > least_kept:
        previous, last = int(rows[kept - 2]), int(rows[kept - 1])
        if not _is_foot(columns, last, set_apart=last > previous + 1):
            break
        kept -= 1
    return rows[:kept], rows[kept:]


def _is_foot(columns: list[pa.ChunkedArray], row: int, *, set_apart: bool) -> bool:
    """Return whether a row is a total or a note. It is `set_apart` if a blank row precedes it."""
    filled_columns = [column for column in columns if column[row].as_py()]
    first_column = filled_columns[0]
    first_cell = first_column[row].as_py()
    if label_key(first_cell).rstrip(":") in SUMMARIES:
        # Unless the word is one of the column's own labels, as "average" may be.
        is_same_word = pc.equal(pc.utf8_lower(first_column), first_cell.lower())
        return bool(pc.sum(is_same_word).as_py() == 1)
    if len(filled_columns) == 1:
        is_lone_word = set_apart and first_cell.isalpha()
        if is_lone_word or _REMARK.search(first_cell):
            return True
    if not set_apart and row < LEAST_SUMMED_ROWS:
        return False
    return all(_is_total(column, row, or_mean=set_apart) for column in filled_columns)


def _is_total(column: pa.ChunkedArray, row: int, *, or_mean: bool) -> bool:
    """Return whether a cell is the sum of the numbers above it, or if allowed their mean."""
    values = plain_numbers(column[: row + 1])
    if values is None:
        return False
    above, last = values[:-1], values[-1]
    if np.isnan(above).all() or last == 0:
        return False
    summaries = [np.nansum(above)]
    if or_mean:
        summaries.append(np.nanmean(above))
    return bool(np.isclose(last, summaries, rtol=TOTAL_TOLERANCE).any())
