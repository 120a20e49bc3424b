"""Drop what is in a table but is no data: blanks, repeated headers, totals and footnotes."""

import re
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.cells import label_key
from logit_core.tables.columns import plain_numbers
from logit_core.tables.layout import Layout

ROW = "row"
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
# Several words, a colon, or the mark of a comment.
_REMARK = re.compile(r"\w\W+[^\W\d]|[:：]|^[#*`]")


def without_clutter(table: pa.Table, layout: Layout) -> tuple[pa.Table, list[int]]:
    """Also returns the numbers of the rows that were dropped though they held something."""
    used = np.zeros(len(table), bool)
    repeats = np.full(len(table), bool(layout.header))
    kept = {}
    for name, title in zip_longest(
        table.column_names[:-1], layout.header[: table.num_columns - 1], fillvalue=""
    ):
        column = pc.utf8_trim(table[name], BLANKS)
        has_text = pc.not_equal(column, "").to_numpy()
        used |= has_text
        if repeats.any():
            repeats &= pc.equal(column, title).to_numpy()
        if title or has_text.any():
            kept[name] = column
    rows = np.flatnonzero(used & ~repeats)
    end = len(rows)
    while end > max(len(rows) - MOST_FOOT_ROWS, 1):
        row = int(rows[end - 1])
        if not _is_foot(list(kept.values()), row, set_apart=row > rows[end - 2] + 1):
            break
        end -= 1
    if not end:
        raise InputError("no_rows", "The file has a header but no rows.")
    limits.check_shape(end, len(kept))
    table = pa.table({**kept, ROW: table[ROW]})
    dropped = (np.r_[np.flatnonzero(repeats), rows[end:]] + layout.first_row).tolist()
    return (table if end == len(table) else table.take(rows[:end])), dropped


def _is_foot(columns: list[pa.ChunkedArray], row: int, *, set_apart: bool) -> bool:
    filled = [column for column in columns if column[row].as_py()]
    first = filled[0][row].as_py()
    if label_key(first).rstrip(":") in SUMMARIES:
        # Unless the word is one of the column's own labels, as "average" may be.
        return bool(pc.sum(pc.equal(pc.utf8_lower(filled[0]), first.lower())).as_py() == 1)
    if len(filled) == 1 and (_REMARK.search(first) or (set_apart and first.isalpha())):
        return True
    # Among a few rows, one may equal the sum of the others by chance.
    return (set_apart or row >= 10) and all(_sums_up(column, row, set_apart) for column in filled)


def _sums_up(column: pa.ChunkedArray, row: int, set_apart: bool) -> bool:
    values = plain_numbers(column[: row + 1])
    if values is None or np.isnan(values[:-1]).all():
        return False
    summaries = [np.nansum(values[:-1]), *([np.nanmean(values[:-1])] if set_apart else [])]
    return bool(values[-1] and np.isclose(values[-1], summaries, rtol=1e-3).any())
