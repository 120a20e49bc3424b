"""Read a table as people save it."""

import csv
import io
import re
from collections.abc import Sequence

import chardet
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables import limits, workbook
from logit_core.tables.cells import Cells, Decimal, label_key
from logit_core.tables.layout import Layout, find_layout, reader

TOTALS = {"total", "totals", "grand total", "sum", "合计", "总计", "小计", "average", "平均"}
ROW = "row"
BLANKS = " \t\r\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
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
        text, encoding, usual = workbook.sheet_text(data, sheet), "xlsx", "."
    else:
        guess = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=[*UNICODE, *encodings],
            no_match_encoding="utf-8",
        )
        encoding = guess["encoding"] or ""
        try:
            text, usual = data.decode(encoding), ""
        except (LookupError, UnicodeError):
            message = "The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx."
            raise InputError("not_text", message) from None
    layout = find_layout(text)
    table, notes = _without_clutter(_split(text, layout), layout)
    del text
    names = [name for name in table.column_names if name != ROW]
    columns, mark = _interpret(
        [table[name] for name in names], layout.separator, decimal, bool(usual)
    )
    titles = _titles(layout.header, [int(name) for name in names])
    frame = pd.DataFrame(dict(zip(titles, columns, strict=True)), table[ROW].to_numpy(), copy=False)
    frame.attrs = {
        "encoding": encoding,
        "separator": layout.separator,
        "decimal": mark,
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
            return _numbered(_split_even(body, separator, names[: layout.width]), layout)
        except pa.ArrowInvalid:
            pass
    return _numbered(_split_ragged(body, separator, names, layout.first_row), layout)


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


def _numbered(table: pa.Table, layout: Layout) -> pa.Table:
    numbers = np.arange(layout.first_row, layout.first_row + len(table))
    for column in table.columns:
        # Such a mark swallows all the rows after it into the last row's cell.
        if (
            len(column)
            and (last := column[-1].as_py()).count("\n") > 1
            and layout.separator in last
        ):
            raise _open_quote(int(numbers[-1]))
    return table.append_column(ROW, pa.array(numbers))


def _without_clutter(table: pa.Table, layout: Layout) -> tuple[pa.Table, list[int]]:
    """Drop empty rows and columns, repeats of the header, and totals and notes at the foot.

    Also returns the numbers of the rows that were dropped though they held something.
    """
    filled = np.zeros(len(table), np.int16)
    repeats = np.full(len(table), bool(layout.header))
    kept = {}
    for name, title in zip(
        table.column_names[:-1], layout.header + [""] * table.num_columns, strict=False
    ):
        column = pc.utf8_trim(table[name], BLANKS)
        has_text = pc.not_equal(column, "").to_numpy()
        filled += has_text
        if repeats.any():
            repeats &= pc.equal(column, title).to_numpy()
        if title or has_text.any():
            kept[name] = column
    table = pa.table({**kept, ROW: table[ROW]})
    rows = np.flatnonzero((filled > 0) & ~repeats)
    end = len(rows)
    for place in range(len(rows) - 1, max(len(rows) - 10, 0), -1):
        first = next(text for name in kept if (text := kept[name][rows[place]].as_py()))
        set_apart = rows[place] > rows[place - 1] + 1
        remark = filled[rows[place]] == 1 and re.search(r"\w\W+[^\W\d]|[:：]|^[#*`]", first)
        if (
            label_key(first).rstrip(":") in TOTALS
            or remark
            or (set_apart and filled[rows[place]] == 1 and first.isalpha())
        ):
            end = place
        else:
            break
    if not end:
        raise InputError("no_rows", "The file has a header but no rows.")
    limits.check_shape(end, len(kept))
    notes = (np.r_[np.flatnonzero(repeats), rows[end:]] + layout.first_row).tolist()
    return (table if end == len(table) else table.take(rows[:end])), notes


def _interpret(
    columns: list[pa.ChunkedArray], separator: str, decimal: Decimal | None, typed: bool
) -> tuple[list[Array | pd.Categorical], Decimal | None]:
    """Each column as numbers or labels. One clear column settles the decimal mark for all."""
    read = [_plain_numbers(column) if decimal != "," else None for column in columns]
    cells = {place: Cells.of(columns[place]) for place, values in enumerate(read) if values is None}
    shown = {column.marks[0] for column in cells.values() if len(column.marks) == 1}
    if any(values is not None and (values % 1 > 0).any() for values in read):
        shown.add(".")
    mark = decimal or (shown.pop() if len(shown) == 1 else None)
    if not mark and not shown and (typed or separator in (",", "，")):
        mark = "."
    result: list[Array | pd.Categorical] = []
    for place, values in enumerate(read):
        if values is None:
            column = cells.pop(place)
            marks = [m for m in column.marks if m == decimal or not decimal]
            if len(marks) == 2 and column.has_mark.any():
                # Tabs and spaces say nothing of the country, but 1.250 is rarely a thousand there.
                dotted = (
                    separator not in ";；"
                    and not pc.any(pc.match_substring(column.texts, ",")).as_py()
                )
                marks = [mark] if mark else ["."] if dotted else []
            values = column.numbers(marks[0]) if marks else None
        result.append(column.labels() if values is None else values)
    return result, mark


def _plain_numbers(column: pa.ChunkedArray) -> Array | None:
    """The common case at full speed. None where a closer look is needed."""
    try:
        gaps = pc.is_in(column, pa.array(["", "NA"]))
        values: Array = pc.cast(pc.if_else(gaps, None, column), pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if np.isinf(values).any() or np.isnan(values).all():
        return None
    # 1.250 could be a thousand and a quarter, unless some cell could not.
    head = column[:1000]
    dotted = pc.filter(head, pc.match_substring(head, "."))
    doubtful = (
        len(dotted) and pc.all(pc.match_substring_regex(dotted, r"^-?[1-9]\d{0,2}\.\d{3}$")).as_py()
    )
    return None if doubtful else values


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
