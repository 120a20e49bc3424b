"""Read a table as people save it."""

import csv
import io
from collections.abc import Sequence

import chardet
import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from logit_core.errors import InputError
from logit_core.spelling import Decimal
from logit_core.tables import limits, workbook
from logit_core.tables.clutter import ROW_NUMBER, without_clutter
from logit_core.tables.columns import interpret
from logit_core.tables.layout import Layout, find_layout, split_rows

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets save in. Among all encodings, a table has too few words to choose well.
LEGACY = ("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")

BATCH_BYTES = 4 * 2**20
ROWS_BETWEEN_CHECKS = 4096


def read_table(
    data: bytes,
    filename: str,
    *,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    encodings: Sequence[str] = LEGACY,
) -> pd.DataFrame:
    r"""Read a CSV, TSV, text or xlsx file as numbers and categories.

    A number column with a typo, or with an unclear decimal mark, stays text: `fit_table` says
    what is wrong if it is used.

    Args:
        data: The file's content.
        filename: The file's name. Only its ending matters, as the sign of a workbook.
        sheet: A workbook's sheet. By default, the first that holds a table.
        decimal: The decimal mark, "." or ",". By default, the cells decide.
        encodings: The encodings to consider beside Unicode.

    Returns:
        A frame indexed by each row's number in the file. Its `attrs` give the "encoding", the
        "separator", and as "notes" the numbers of the rows dropped as totals, footnotes or
        repeated headers.

    Raises:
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
    if workbook.is_workbook(data, filename):
        text, encoding = workbook.sheet_text(data, sheet), "xlsx"
    else:
        text, encoding = _decode(data, encodings)
    layout = find_layout(text)
    table, dropped_rows = without_clutter(_split(text, layout), layout)
    del text  # Frees its memory before the columns need theirs.

    places = [int(name) for name in table.column_names if name != ROW_NUMBER]
    # A workbook's own numbers were written with points, as a comma-separated file's are.
    separator = "," if encoding == "xlsx" else layout.separator
    columns = interpret([table[str(place)] for place in places], separator, decimal)
    named_columns = dict(zip(_column_names(layout.header, places), columns, strict=True))
    frame = pd.DataFrame(named_columns, index=table[ROW_NUMBER].to_numpy(), copy=False)
    frame.attrs = {"encoding": encoding, "separator": layout.separator, "notes": dropped_rows}
    return frame


def _decode(data: bytes, encodings: Sequence[str]) -> tuple[str, str]:
    """Return a file's text, and the name of its encoding."""
    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*UNICODE, *encodings],
        no_match_encoding="utf-8",
    )
    encoding = guess["encoding"] or ""
    try:
        return data.decode(encoding), encoding
    except (LookupError, UnicodeError):
        message = "The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx."
        raise InputError("not_text", message) from None


def _split(text: str, layout: Layout) -> pa.Table:
    """Return every cell of the data as text, in columns named "0", "1", …, and `ROW_NUMBER`."""
    body = text[layout.offset :]
    separator = layout.separator
    if not separator.isascii():
        body = body.replace(separator, "\t")
        separator = "\t"
    table = _split_cells(body, separator, layout)
    row_numbers = np.arange(layout.first_row, layout.first_row + len(table))
    if _ends_in_open_quote(table, body):
        raise _open_quote(int(row_numbers[-1]))
    return table.append_column(ROW_NUMBER, pa.array(row_numbers))


def _split_cells(body: str, separator: str, layout: Layout) -> pa.Table:
    # Arrow is fast and leaves other threads running, but takes only even rows and tight quotes.
    has_space_before_quote = f'{separator} "' in body
    if separator != " " and not has_space_before_quote:
        try:
            return _split_even(body, separator, layout.width)
        except pa.ArrowInvalid:
            pass
    width = max(layout.width, len(layout.header))
    return _split_ragged(body, separator, width, layout.first_row)


def _split_even(body: str, separator: str, width: int) -> pa.Table:
    """Split rows that all have `width` cells. Raises ArrowInvalid if one does not."""
    names = [str(place) for place in range(width)]
    batches = []
    rows = 0
    with arrow_csv.open_csv(
        pa.py_buffer(body.encode()),
        arrow_csv.ReadOptions(column_names=names, block_size=BATCH_BYTES),
        arrow_csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    ) as stream:
        for batch in stream:
            batches.append(batch)
            rows += batch.num_rows
            _check_rough_shape(rows, width)
    return pa.Table.from_batches(batches, stream.schema)


def _split_ragged(body: str, separator: str, width: int, first_row: int) -> pa.Table:
    """Fill short rows with gaps and split them. A long row is refused: its cells have shifted."""
    # Halved, since a quoted cell may hold a line break of its own.
    _check_rough_shape(body.count("\n") // 2, width)
    rows = split_rows(io.StringIO(body, newline=""), separator)
    even_text = io.StringIO()
    writer = csv.writer(even_text, lineterminator="\n")
    row_number = first_row
    try:
        for row_number, row in enumerate(rows, first_row):
            surplus = "".join(row[width:])
            if surplus.strip():
                message = "Row {row} has {found} cells, but the table has {width} columns."
                raise InputError("long_row", message, row=row_number, found=len(row), width=width)
            padding = [""] * (width - len(row))
            writer.writerow(row[:width] + padding)
            if row_number % ROWS_BETWEEN_CHECKS == 0:
                _check_rough_shape(row_number - first_row, width)
        # Arrow refuses an empty text.
        return _split_even(even_text.getvalue() or "\n", ",", width)
    except (csv.Error, pa.ArrowInvalid):
        raise _open_quote(row_number) from None


def _check_rough_shape(rows: int, width: int) -> None:
    """Refuse early a table that is far too long. The exact count comes once blank rows are gone."""
    room_for_blank_rows = limits.MOST_ROWS // 10
    limits.check_shape(rows - room_for_blank_rows, width)


def _ends_in_open_quote(table: pa.Table, body: str) -> bool:
    """Return whether a quotation that is never closed has drawn all later rows into one cell."""
    if len(table) == 0:
        return False
    last_row = [column[-1].as_py().strip() for column in table.columns]
    has_line_break = any("\n" in cell for cell in last_row)
    return has_line_break and body.count('"') % 2 == 1


def _open_quote(row: int) -> InputError:
    return InputError("open_quote", "A quotation mark near row {row} is never closed.", row=row)


def _column_names(header: list[str], places: list[int]) -> list[str]:
    """Name the columns at these places. Unnamed ones are numbered, and so are repeats."""
    names = []
    taken = set()
    for place in places:
        heading = header[place] if place < len(header) else ""
        wanted = " ".join(heading.split()) or f"column {place + 1}"
        name = wanted
        repeat = 1
        while name in taken:
            repeat += 1
            name = f"{wanted} ({repeat})"
        names.append(name)
        taken.add(name)
    return names
