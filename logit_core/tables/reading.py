"""Read a table as people save it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from logit_core.errors import InputError
from logit_core.spelling import DECIMAL_MARKS, Decimal
from logit_core.tables import limits
from logit_core.tables.clutter import blank_and_repeated, summary_rows
from logit_core.tables.columns import interpret
from logit_core.tables.grid import Grid
from logit_core.tables.layout import TableLayout
from logit_core.tables.questions import Decisions, Recode
from logit_core.tables.statistical import is_statistical, read_statistical
from logit_core.tables.text import LEGACY, read_text
from logit_core.tables.workbook import is_workbook, read_sheet


def read_table(
    data: bytes,
    filename: str,
    *,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    encodings: Sequence[str] = LEGACY,
    header: int | None = None,
    keep_rows: Mapping[int, bool] | None = None,
    recode: Recode | None = None,
) -> pd.DataFrame:
    r"""Read a text file, a workbook, or a file of SPSS or Stata, as numbers and categories.

    A cell whose meaning is in doubt stays as it is written. `fit_table` asks about it if its
    column is used.

    Args:
        data: The file's content.
        filename: The file's name. Only its ending matters, as the sign of an old Stata file.
        sheet: A workbook's sheet. By default, the first visible one that holds a table.
        decimal: The decimal mark, "." or ",". By default, the cells decide.
        encodings: The encodings to consider beside Unicode.
        header: How many rows the header has, from 0 to 3. By default, the cells decide.
        keep_rows: By a row's number, True to keep it as data, or False to leave it out.
        recode: By column, what a text means: a number, a label, or None for a gap.

    Returns:
        A frame indexed by each row's number in the file. Its `attrs` give the "encoding", the
        "separator" or "sheet", the number of "header" rows, the "decisions" made about cells,
        and as "notes" the numbers of the rows left out as totals, footnotes or repeated headers.

    Raises:
        Question: If it is unclear whether a row is a header, or a total.
        InputError: If the file is too large, holds no table, or has rows that cannot be split.

    Example:
        >>> frame = read_table(b"hours;passed\n1,5;no\n3;yes\n4;Yes\n", "marks.csv")
        >>> frame
           hours passed
        2    1.5     no
        3    3.0    yes
        4    4.0    yes
        >>> frame.attrs["separator"]
        ';'
    """
    limits.check_size(len(data))
    if decimal not in (None, *DECIMAL_MARKS):
        raise InputError("not_a_mark", 'decimal must be "." or ",".')
    keep_rows, recode = keep_rows or {}, recode or {}
    unwanted = [row for row, kept in keep_rows.items() if not kept]
    about: Mapping[Any, object]
    if is_statistical(data, filename):
        frame = read_statistical(data)
        about = {"notes": frame.index.intersection(unwanted).tolist(), **frame.attrs}
        frame = frame.drop(index=unwanted, errors="ignore")
    else:
        if is_workbook(data):
            grid, layout, about = read_sheet(data, sheet, header)
        else:
            grid, layout, about = read_text(data, encodings, header)
        # A workbook's texts are taken to be written as a comma-separated file's are.
        frame = _frame(grid, layout, str(about.get("separator", ",")), decimal, keep_rows, recode)
        about = {"encoding": "workbook", **about, **frame.attrs}
    frame.attrs = {"decisions": Decisions(), **about, "recode": recode}
    return frame


def _frame(
    grid: Grid,
    layout: TableLayout,
    separator: str,
    decimal: Decimal | None,
    keep_rows: Mapping[int, bool],
    recode: Recode,
) -> pd.DataFrame:
    """Return the rows that are data, with each column as numbers or labels."""
    wanted = {row for row, kept in keep_rows.items() if kept}
    blank, repeated = blank_and_repeated(grid, layout)
    left_out = (repeated | np.isin(grid.rows, list(keep_rows))) & ~np.isin(grid.rows, list(wanted))
    notes = grid.rows[left_out].tolist()
    grid = grid.only(~blank & ~left_out)
    if len(grid.rows) == 0:
        raise InputError("no_rows", "The file has a header but no rows.")
    limits.check_shape(len(grid.rows), len(grid.columns))

    columns = interpret(grid.columns, separator, decimal, recode)
    is_summary = summary_rows(grid, columns, wanted)
    if is_summary.any():
        notes += grid.rows[is_summary].tolist()
        grid = grid.only(~is_summary)
        columns = interpret(grid.columns, separator, decimal, recode)

    values = {name: column.values for name, column in columns.items()}
    frame = pd.DataFrame(values, index=grid.rows, copy=False)
    decisions = Decisions(one for column in columns.values() for one in column.decisions)
    frame.attrs = {"header": len(layout.header), "notes": sorted(notes), "decisions": decisions}
    return frame
