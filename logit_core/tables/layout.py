"""Where the table is among a file's rows: its separator, its top, and its width."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.header import Row, find_header, is_names

# In order of preference, for when two split the lines equally well.
SEPARATORS = ("\t", ";", "|", "，", "；", ",", " ")
SAMPLE_CHARACTERS = 500_000
SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
# The sample's last rows lie below any title, so they show what a separator has to split.
TAIL_ROWS = 20
# A row is full if it has this share of the usual number of filled cells.
FULL_SHARE = 0.7


@dataclass(frozen=True)
class TableLayout:
    """How a table is laid out.

    Attributes:
        names: A heading for each column; empty where it has none.
        header: The header's rows, as they are written.
        first_row: The number of the first row of data, counting from 1 as a spreadsheet does.
    """

    names: Row
    header: list[Row]
    first_row: int


def find_layout(rows: list[Row], header_rows: int | None) -> TableLayout:
    """Find the table among a file's first rows. `header_rows` is the caller's, if they know it."""
    if not any(any(row) for row in rows):
        raise InputError("empty_file", "The file is empty.")
    if _regularity(rows) == 0:
        message = "Only one column was found; a fit needs an outcome and a feature."
        raise InputError("one_column", message)
    top = _top_of_table(rows)
    width = _commonest(len(row) for row in rows[top:] if any(row))
    limits.check_shape(0, width)
    places, names = find_header(rows, top, width, header_rows)
    unnamed = [""] * (width - len(names))
    return TableLayout(names + unnamed, rows[places.start : places.stop], places.stop + 1)


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Split lines into cells, allowing for spaces after a separator."""
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(beginning: str) -> tuple[str, list[Row]]:
    """Return a text's separator, and its first rows."""
    samples = {separator: _sample(beginning, separator) for separator in SEPARATORS}
    separator = _best_separator(samples)
    return separator, samples[separator]


def _sample(text: str, separator: str) -> list[Row]:
    rows = []
    try:
        for row in islice(split_rows(io.StringIO(text, newline=""), separator), SAMPLE_ROWS):
            rows.append([cell.strip() for cell in row])
    except csv.Error:
        pass  # A quotation that never ends: the rows before it will do for a sample.
    return rows


def _best_separator(samples: dict[str, list[Row]]) -> str:
    """Return the separator that splits the most rows evenly."""
    regularity = {separator: _regularity(rows) for separator, rows in samples.items()}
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
    starts_with_names = is_names(rows[top])
    for previous, place, following in zip(full, full[1:MOST_TITLE_ROWS], full[2:], strict=False):
        has_names = is_names(rows[place])
        if starts_with_names and place == top + 1 and not has_names:
            return top  # Names, and numbers straight below: the header.
        is_header = has_names and not is_names(rows[following])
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


def _commonest(counts: Iterable[int]) -> int:
    commonest, _ = Counter(counts).most_common(1)[0]
    return commonest
