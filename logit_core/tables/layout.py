"""Where the table is in a text: its separator, its header, and its width."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from logit_core.errors import InputError
from logit_core.spelling import looks_like_number
from logit_core.tables import limits
from logit_core.tables.cells import MISSING

Row = list[str]

# In order of preference, for when two split the lines equally well.
SEPARATORS = ("\t", ";", "|", "，", "；", ",", " ")
SAMPLE_CHARACTERS = 500_000
SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
# The sample's last rows lie below any title, so they show what a separator has to split.
TAIL_ROWS = 20
# A row is full if it has this share of the usual number of filled cells.
FULL_SHARE = 0.7
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Layout:
    """How a table is laid out in its text.

    Attributes:
        separator: The character between cells.
        header: The columns' names. Empty if the file has none.
        first_row: The number of the first row of data, counting from 1 as a spreadsheet does.
        offset: Where that row begins, in characters.
        width: The usual number of cells in a row.
    """

    separator: str
    header: Row
    first_row: int
    offset: int
    width: int


class _Sample(NamedTuple):
    """The first rows of a text, as one separator splits them."""

    rows: list[Row]
    offsets: list[int]  # Where each row begins, and then where the last ends.


def find_layout(text: str) -> Layout:
    """Find the table in a text. Raises InputError if it is empty, too narrow or too wide."""
    beginning = text[:SAMPLE_CHARACTERS]
    samples = {separator: _sample(beginning, separator) for separator in SEPARATORS}
    separator = _best_separator(samples)
    rows, offsets = samples[separator]
    if not any(any(row) for row in rows):
        raise InputError("empty_file", "The file is empty.")
    if _regularity(rows) == 0:
        message = "Only one column was found; a fit needs an outcome and a feature."
        raise InputError("one_column", message)
    top = _top_of_table(rows)
    width = _commonest(len(row) for row in rows[top:] if any(row))
    limits.check_shape(0, width)
    header, first_data = _find_header(rows, top, width)
    return Layout(separator, header, first_data + 1, offsets[first_data], width)


def split_rows(lines: io.StringIO, separator: str) -> Iterator[Row]:
    """Split lines into cells, allowing for spaces after a separator."""
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _sample(text: str, separator: str) -> _Sample:
    lines = io.StringIO(text, newline="")
    rows = []
    offsets = [0]
    try:
        for row in islice(split_rows(lines, separator), SAMPLE_ROWS):
            rows.append([cell.strip() for cell in row])
            offsets.append(lines.tell())
    except csv.Error:
        pass  # A quotation that never ends: the rows before it will do for a sample.
    return _Sample(rows, offsets)


def _best_separator(samples: dict[str, _Sample]) -> str:
    """Return the separator that splits the most rows evenly."""
    regularity = {separator: _regularity(sample.rows) for separator, sample in samples.items()}
    # Words and padding split at spaces too, so spaces must do twice as well as the rest.
    with_spaces = regularity.pop(" ")
    best = max(regularity, key=lambda separator: regularity[separator])
    if with_spaces > 0 and with_spaces >= 2 * regularity[best]:
        return " "
    return best


def _regularity(rows: list[Row]) -> int:
    """Count the rows that share the commonest width above one; 0 if few rows were split."""
    rows_of_width = Counter(len(row) for row in rows if len(row) > 1)
    rows_split = rows_of_width.total()
    rows_in_tail = sum(any(row) for row in rows[-TAIL_ROWS:])
    if rows_split < rows_in_tail / 2:
        return 0
    return max(rows_of_width.values(), default=0)


def _top_of_table(rows: list[Row]) -> int:
    """Return the place of the table's first row, header or not, below any title."""
    full = _full_rows(rows)
    if not full:
        return 0
    top = full[0]
    starts_with_names = _is_names(rows[top])
    for previous, place, following in zip(full, full[1:MOST_TITLE_ROWS], full[2:], strict=False):
        is_names = _is_names(rows[place])
        if starts_with_names and place == top + 1 and not is_names:
            return top  # Names, and numbers straight below: the header.
        is_header = is_names and not _is_names(rows[following])
        if is_header and rows[place] != rows[top]:
            # What came before was a title, if it was set apart or held values.
            set_apart = place > previous + 1
            return place if set_apart or not starts_with_names else top
    return top


def _full_rows(rows: list[Row]) -> list[int]:
    """Return the places of the rows that have about as many filled cells as the data."""
    filled = [sum(cell != "" for cell in row) for row in rows]
    several = [count for count in filled if count > 1]
    least = max(2, FULL_SHARE * _commonest(several)) if several else 1
    return [place for place, count in enumerate(filled) if count >= least]


def _find_header(rows: list[Row], top: int, width: int) -> tuple[Row, int]:
    """Return the header, which is empty if there is none, and the place of the first data row."""
    below = rows[top + 1 :]
    body = [row for row in below if len(row) == width]
    if _is_data(rows[top], below):
        # A header may leave its first columns unnamed, which makes it look like a title.
        above = rows[top - 1] if top > 0 else []
        header = above if _could_be_header(above, body, width) else []
        first_data = top
    else:
        header = rows[top]
        first_data = top + 1
    if header and _omits_row_names(header, body, width):
        header = ["", *header]
    return header, first_data


def _is_data(row: Row, below: list[Row]) -> bool:
    """Return whether a row has numbers wherever the next has, so that it is no header."""
    following = next((other for other in below if any(other)), [])
    above_numbers = [
        (cell, under)
        for cell, under in zip(row, following, strict=False)
        if cell and looks_like_number(under)
    ]
    if not above_numbers:
        return False
    # Columns may be named by their years.
    if all(_YEAR.fullmatch(cell) and not _YEAR.fullmatch(under) for cell, under in above_numbers):
        return False
    return all(looks_like_number(cell) for cell, _ in above_numbers)


def _could_be_header(row: Row, body: list[Row], width: int) -> bool:
    """Return whether a row holds names that reach to the table's last column."""
    right_width = len(row) == width or (len(row) > 1 and _omits_row_names(row, body, width))
    return right_width and row[-1] != "" and _is_names(row)


def _omits_row_names(header: Row, body: list[Row], width: int) -> bool:
    """Return whether each row starts with its name, which has no heading, as R writes it."""
    if len(header) != width - 1:
        return False
    # Otherwise the extra cell comes from a separator at the end of each row.
    last_column_is_used = any(row[-1] for row in body)
    names = [row[0] for row in body]
    distinct = len(set(names)) == len(names)
    numbered_or_named = all(name.isdecimal() or not looks_like_number(name) for name in names)
    return last_column_is_used and distinct and numbered_or_named


def _is_names(row: Row) -> bool:
    """Return whether no cell of a row is a number or a word for a missing value."""
    filled = [cell for cell in row if cell]
    return not any(looks_like_number(cell) or cell.lower() in MISSING for cell in filled)


def _commonest(counts: Iterable[int]) -> int:
    commonest, _ = Counter(counts).most_common(1)[0]
    return commonest
