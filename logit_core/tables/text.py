"""A CSV, TSV or text file as rows of cells."""

import csv
import io
from collections.abc import Iterator, Sequence

import chardet

from logit_core.errors import InputError
from logit_core.progress import checkpoint
from logit_core.tables import limits
from logit_core.tables.grid import Grid, text_grid
from logit_core.tables.layout import (
    SAMPLE_CHARACTERS,
    TableLayout,
    find_layout,
    find_separator,
    split_rows,
)

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets save in. Among all encodings, a table has too few words to choose well.
LEGACY = ("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252")
LINES_BETWEEN_CHECKPOINTS = 10_000


def read_text(
    data: bytes, encodings: Sequence[str], header: int | None
) -> tuple[Grid, TableLayout, dict[str, str]]:
    """Return a file's cells, its layout, and its "encoding" and "separator"."""
    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*UNICODE, *encodings],
        no_match_encoding="utf-8",
    )
    encoding = guess["encoding"] or "unknown"
    try:
        separator, sample = find_separator(_beginning(data, encoding))
        layout = find_layout(sample, header)
        grid = text_grid(_rows(data, encoding, separator), layout)
    except LookupError, UnicodeError:
        message = "The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx."
        raise InputError("not_text", message) from None
    return grid, layout, {"encoding": encoding, "separator": separator}


def _lines(data: bytes, encoding: str) -> Iterator[str]:
    file = io.BytesIO(data)
    text = io.TextIOWrapper(file, encoding, newline="")
    number = 0
    while line := text.readline(limits.MOST_LINE_CHARACTERS + 1):
        number += 1
        if len(line) > limits.MOST_LINE_CHARACTERS:
            message = "Line {line} is over the limit of {limit:,} characters."
            raise InputError("long_line", message, line=number, limit=limits.MOST_LINE_CHARACTERS)
        if number % LINES_BETWEEN_CHECKPOINTS == 0:
            checkpoint(file.tell() / len(data))
        yield line


def _beginning(data: bytes, encoding: str) -> str:
    lines, length = [], 0
    for line in _lines(data, encoding):
        lines.append(line)
        length += len(line)
        if length > SAMPLE_CHARACTERS:
            break
    return "".join(lines)


def _rows(data: bytes, encoding: str, separator: str) -> Iterator[list[str]]:
    """Yield each row's cells. Raises InputError for a quotation that runs to the file's end."""
    lines_ran_out = False

    def lines() -> Iterator[str]:
        nonlocal lines_ran_out
        yield from _lines(data, encoding)
        lines_ran_out = True

    count = 0
    try:
        for row in split_rows(lines(), separator):
            # The parser asks for a further line before the row's end only within quotes.
            if lines_ran_out:
                raise csv.Error
            count += 1
            yield row
    except csv.Error:
        message = "A quotation mark in row {row} is never closed."
        raise InputError("open_quote", message, row=count + 1) from None
