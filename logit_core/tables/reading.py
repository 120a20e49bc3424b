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
from logit_core.tables import limits, workbook
from logit_core.tables.cells import Decimal
from logit_core.tables.clutter import ROW, without_clutter
from logit_core.tables.columns import interpret
from logit_core.tables.layout import Layout, find_layout, reader

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets save in. Among all encodings, a table has too few words to choose well.
LEGACY = ("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")


def read_table(
    data: bytes,
    filename: str,
    *,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    encodings: Sequence[str] = LEGACY,
) -> pd.DataFrame:
    """CSV, TSV, text or xlsx as numbers and categories, indexed by each row's number in the file.

    A number column with a typo, or with an unclear decimal mark, stays text: fit_table says
    what is wrong if it is used. `encodings` are those to consider beside Unicode.
    `attrs` tells how the file was read.
    """
    limits.check_size(len(data))
    if workbook.is_workbook(data, filename):
        text, encoding = workbook.sheet_text(data, sheet), "xlsx"
    else:
        guess = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=[*UNICODE, *encodings],
            no_match_encoding="utf-8",
        )
        encoding = guess["encoding"] or ""
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError):
            message = "The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx."
            raise InputError("not_text", message) from None
    layout = find_layout(text)
    table, notes = without_clutter(_split(text, layout), layout)
    del text
    names = [name for name in table.column_names if name != ROW]
    # A workbook's own numbers were written with points, as a comma-separated file's are.
    separator = "," if encoding == "xlsx" else layout.separator
    columns = interpret([table[name] for name in names], separator, decimal)
    titles = _titles(layout.header, [int(name) for name in names])
    frame = pd.DataFrame(dict(zip(titles, columns, strict=True)), table[ROW].to_numpy(), copy=False)
    frame.attrs = {
        "encoding": encoding,
        "separator": layout.separator,
        "notes": notes,
    }
    return frame


def _split(text: str, layout: Layout) -> pa.Table:
    """Every cell as text, with its row's number."""
    width = max(layout.width, len(layout.header))
    names = [str(place) for place in range(width)]
    body, separator = text[layout.offset :], layout.separator
    if not separator.isascii():
        body, separator = body.replace(separator, "\t"), "\t"
    # Arrow is fast and leaves other threads running, but takes only even rows and tight quotes.
    if separator != " " and f'{separator} "' not in body:
        try:
            return _numbered(_split_even(body, separator, names[: layout.width]), layout, body)
        except pa.ArrowInvalid:
            pass
    return _numbered(_split_ragged(body, separator, names, layout.first_row), layout, body)


def _split_even(body: str, separator: str, names: list[str]) -> pa.Table:
    batches, rows = [], 0
    with arrow_csv.open_csv(
        pa.py_buffer(body.encode()),
        arrow_csv.ReadOptions(column_names=names, block_size=1 << 22),
        arrow_csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    ) as stream:
        for batch in stream:
            batches.append(batch)
            rows += batch.num_rows
            _check_length(rows, len(names))
    return pa.Table.from_batches(batches, stream.schema)


def _split_ragged(body: str, separator: str, names: list[str], first_row: int) -> pa.Table:
    """Short rows are filled with gaps. A long row has lost its columns' meaning."""
    width, even = len(names), io.StringIO()
    writer = csv.writer(even, lineterminator="\n")
    _check_length(body.count("\n") // 2, width)
    number = first_row
    try:
        for number, row in enumerate(reader(io.StringIO(body, newline=""), separator), first_row):
            if "".join(row[width:]).strip():
                message = "Row {row} has {found} cells, but the table has {width} columns."
                raise InputError("long_row", message, row=number, found=len(row), width=width)
            writer.writerow(row[:width] + [""] * (width - len(row)))
            if not number % 4096:
                _check_length(number - first_row, width)
        return _split_even(even.getvalue() or "\n", ",", names)
    except (csv.Error, pa.ArrowInvalid):
        raise _open_quote(number) from None


def _check_length(rows: int, width: int) -> None:
    """Early, and with room for blank rows; the exact count comes when they are gone."""
    limits.check_shape(rows - limits.MOST_ROWS // 10, width)


def _open_quote(row: int) -> InputError:
    return InputError("open_quote", "A quotation mark near row {row} is never closed.", row=row)


def _numbered(table: pa.Table, layout: Layout, body: str) -> pa.Table:
    numbers = np.arange(layout.first_row, layout.first_row + len(table))
    # A quotation that is never closed swallows all later rows into the last row's cell.
    swollen = len(table) and any("\n" in column[-1].as_py().strip() for column in table.columns)
    if swollen and body.count('"') % 2:
        raise _open_quote(int(numbers[-1]))
    return table.append_column(ROW, pa.array(numbers))


def _titles(header: list[str], places: list[int]) -> list[str]:
    titles: dict[str, None] = {}
    for place in places:
        wanted = " ".join(header[place].split()) if place < len(header) else ""
        title = wanted = wanted or f"column {place + 1}"
        copy = 1
        while title in titles:
            copy += 1
            title = f"{wanted} ({copy})"
        titles[title] = None
    return list(titles)
