"""Which of a table's first rows are its header, and the names that they give."""

import re
from functools import cached_property
from itertools import zip_longest

from logit_core.errors import InputError
from logit_core.spelling import looks_like_number
from logit_core.tables.cells import MISSING, MISSING_NUMBER
from logit_core.tables.questions import SHOWN_COLUMNS, SHOWN_ROWS, Excerpt, OfferedAnswer, Question

type Row = list[str]

MOST_HEADER_ROWS = 3
# A column whose rows share so few values has all that it will ever have.
FEW_VALUES = 6
_YEAR = re.compile(r"(19|20)\d\d")
_MEASURE = re.compile(r"[-+−<>]?=?[\d.,]*\d ?[^\d\s]{1,6}")


def find_header(rows: list[Row], top: int, width: int, count: int | None) -> tuple[range, Row]:
    """Return the places of the header's rows, and the columns' names.

    `top` is the place of the first full row. Raises a Question if it may be names or data,
    unless `count` gives the number of header rows.
    """
    if count is not None and count not in range(MOST_HEADER_ROWS + 1):
        message = "header must be a number of rows from 0 to {most}."
        raise InputError("header_rows", message, most=MOST_HEADER_ROWS)
    body = _Body([row for row in rows[top + 1 :] if any(row)], rows[top])
    is_header = body.is_header(rows[top])
    if is_header is None and count is None:
        raise _question(rows, top)

    start, stop = top, top + bool(is_header)
    if not is_header and top > 0 and _could_be_header(rows[top - 1], body.rows, width):
        # A header may leave its first columns unnamed, which makes it look like a title.
        start = top - 1
    if start < stop and start > 0 and _groups_columns(rows[start - 1], rows[start]):
        start -= 1
    while 0 < stop - start < MOST_HEADER_ROWS and stop < len(rows) - 1:
        if not body.is_description(rows[stop]):
            break
        stop += 1
    places = range(start, stop if count is None else start + count)
    names = _names(rows[places.start : places.stop])
    if names and _omits_row_names(names, body.rows, width):
        names = ["", *names]
    return places, names


def is_names(row: Row) -> bool:
    """Return whether no cell of a row is a number or a word for a missing value."""
    filled = [cell for cell in row if cell]
    return not any(looks_like_number(cell) or cell.lower() in MISSING for cell in filled)


class _Body:
    """The rows below the first, which show what each column holds."""

    def __init__(self, rows: list[Row], first: Row) -> None:
        # Where files were joined, the header comes again.
        others = [row for row in rows if row != first]
        self.rows = rows
        self.columns = [
            [cell for cell in column if cell.lower() not in MISSING_NUMBER]
            for column in zip_longest(*(others or rows), fillvalue="")
        ]

    @cached_property
    def is_numeric(self) -> list[bool]:
        return [2 * sum(map(_is_value, column)) > len(column) for column in self.columns]

    def is_header(self, row: Row) -> bool | None:
        """Return whether a row holds the columns' names. None if it may as well be data."""
        above_numbers, above_labels = self._filled(row, True), self._filled(row, False)
        if not all(_is_value(cell) or cell in column for cell, column in above_numbers):
            return True
        # Of a column of names, no cell comes twice, whichever row it is in.
        recurs = [cell in column for cell, column in above_labels if _has_repeats(column)]
        if _counts_up(row):
            return True if self._has_foreign_cell(row) else None
        if above_numbers:
            # Columns may be named by their years.
            are_years = all(
                _YEAR.fullmatch(cell) and not _YEAR.fullmatch(column[-1])
                for cell, column in above_numbers
            )
            return are_years or (None if recurs and not any(recurs) and self._is_long else False)
        if not any(recurs):
            return True
        return False if all(recurs) else None

    def is_description(self, row: Row) -> bool:
        """Return whether a row below the names holds more about the columns, such as units."""
        above_numbers = self._filled(row, True)
        if not above_numbers or any(_is_value(cell) for cell, _ in above_numbers):
            return False
        is_whole_row = sum(map(bool, row)) == len(row)
        if is_whole_row and any(cell.lower() in MISSING for cell in row):
            return False
        labels = self._filled(row, False)
        # A pupil's name beside words for marks is data, and so is a label that comes again.
        if any(column.count(cell) != 1 for cell, column in labels):
            return False
        return len(above_numbers) > 1 or all(_has_repeats(column) for _, column in labels)

    @property
    def _is_long(self) -> bool:
        return len(self.rows) > 3 * FEW_VALUES

    def _filled(self, row: Row, numeric: bool) -> list[tuple[str, Row]]:
        """Return the cells that hold something, over number columns or others, with the column."""
        return [
            (cell, column)
            for cell, column, is_numeric in zip(row, self.columns, self.is_numeric, strict=False)
            if is_numeric == numeric and column and cell.lower() not in MISSING_NUMBER
        ]

    def _has_foreign_cell(self, row: Row) -> bool:
        return self._is_long and any(
            len(set(column)) <= FEW_VALUES and cell not in column
            for cell, column in zip(row, self.columns, strict=False)
            if cell and column
        )


def _is_value(cell: str) -> bool:
    return looks_like_number(cell) or _MEASURE.fullmatch(cell) is not None


def _has_repeats(column: Row) -> bool:
    return 2 * len(set(column)) <= len(column) + 1


def _counts_up(row: Row) -> bool:
    """Return whether a row is 0, 1, 2, … or 1, 2, 3, …, as programs number unnamed columns."""
    cells = row[1:] if row[:1] == [""] else row
    runs = ([str(first + place) for place in range(len(cells))] for first in (0, 1))
    return len(cells) > 1 and cells in runs


def _groups_columns(upper: Row, lower: Row) -> bool:
    """Return whether a sparse row is the upper half of a header with merged cells."""
    if len(upper) != len(lower) or not is_names(upper) or not any(upper[1:]):
        return False
    fills_a_blank = any(above and not below for above, below in zip(upper, lower, strict=True))
    named = [cell for cell in lower if cell]
    return fills_a_blank or len(set(named)) < len(named)


def _names(header: list[Row]) -> Row:
    """Return the first row, or where that has merged cells, each with the name below it."""
    if len(header) < 2:
        return header[0] if header else []
    pairs = list(zip_longest(header[0], header[1], fillvalue=""))
    groups = [upper for upper, lower in pairs if upper or lower]
    if all(groups[1:]) and len(set(groups)) == len(groups):
        return [upper or lower for upper, lower in pairs]
    names, group = [], ""
    for upper, lower in pairs:
        group = upper or group
        names.append(f"{group} {lower}".strip() if lower not in ("", upper) else upper)
        if lower in ("", upper):
            group = ""
    return names


def _could_be_header(row: Row, body: list[Row], width: int) -> bool:
    """Return whether a row holds names that reach to the table's last column."""
    right_width = len(row) == width or (len(row) > 1 and _omits_row_names(row, body, width))
    return right_width and row[-1] != "" and is_names(row)


def _omits_row_names(header: Row, body: list[Row], width: int) -> bool:
    """Return whether each row starts with its name, which has no heading, as R writes it."""
    if len(header) != width - 1:
        return False
    body = [row for row in body if len(row) == width]
    # Otherwise the extra cell comes from a separator at the end of each row.
    last_column_is_used = any(row[-1] for row in body)
    names = [row[0] for row in body]
    distinct = len(set(names)) == len(names)
    numbered_or_named = all(name.isdecimal() or not looks_like_number(name) for name in names)
    return last_column_is_used and distinct and numbered_or_named


def _question(rows: list[Row], top: int) -> Question:
    shown = enumerate(rows[top : top + SHOWN_ROWS], top + 1)
    excerpt = Excerpt([], [[str(number), *row[:SHOWN_COLUMNS]] for number, row in shown])
    answers = [OfferedAnswer("names", {"header": 1}), OfferedAnswer("data", {"header": 0})]
    message = "Row {row} may be a header or data. Pass header=1 or header=0 to read_table."
    return Question("header", message, answers, excerpt, row=top + 1)
