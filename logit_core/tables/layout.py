"""Where the table is in a text: its separator, its header, and its width."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.cells import MISSING

# In order of preference, for when two split the lines equally well.
SEPARATORS = ("\t", ";", "|", "，", "；", ",", " ")
SAMPLE_CHARACTERS = 500_000
SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
_YEAR = re.compile(r"(19|20)\d\d")
_NUMBER = re.compile(r"[-+−(]?[$€£¥￥]?\s*[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?[%)$€£元]?")


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str]  # Empty if the file has none.
    first_row: int  # Of the data, counting from 1 as a spreadsheet does.
    offset: int  # Of that row, in characters.
    width: int


def find_layout(text: str) -> Layout:
    sample = text[:SAMPLE_CHARACTERS]
    splits = {separator: _split(sample, separator) for separator in SEPARATORS}
    scores = {separator: _regularity(rows) for separator, (rows, _) in splits.items()}
    # Words and padding split at spaces too, so spaces are the last resort.
    if max(scores[separator] for separator in SEPARATORS[:-1]) > scores[" "] / 2:
        del scores[" "]
    separator = max(scores, key=scores.__getitem__)
    rows, ends = splits[separator]
    if not any(map(any, rows)):
        raise InputError("empty_file", "The file is empty.")
    if not scores[separator]:
        message = "Only one column was found; a fit needs an outcome and a feature."
        raise InputError("one_column", message)
    top = _first_row(rows)
    width = Counter(len(row) for row in rows[top:] if any(row)).most_common(1)[0][0]
    limits.check_shape(0, width)
    header, first = rows[top], top + 1
    body = [row for row in rows[first:] if len(row) == width]
    if _is_data(header, rows[first:]):
        # A header may leave its first columns unnamed, which makes it look like a title.
        above = rows[top - 1] if top else []
        fits = len(above) == width or (len(above) > 1 and _lacks_row_names(above, body, width))
        header, first = (above if fits and above[-1] and _is_words(above) else []), top
    if header and _lacks_row_names(header, body, width):
        header = ["", *header]
    return Layout(separator, header, first + 1, ends[first], width)


def reader(lines: io.StringIO | list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split(sample: str, separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the offset at which each begins."""
    lines = io.StringIO(sample, newline="")
    rows, starts = [], [0]
    try:
        for row in islice(reader(lines, separator), SAMPLE_ROWS):
            rows.append([cell.strip() for cell in row])
            starts.append(lines.tell())
    except csv.Error:
        pass  # A quotation that never ends: the rows before it will do for a sample.
    return rows, starts


def _regularity(rows: list[list[str]]) -> int:
    """How many rows share the commonest width above one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) if 2 * widths.total() >= sum(map(any, rows[-20:])) else 0


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_words(row: list[str]) -> bool:
    return not any(_NUMBER.fullmatch(cell) or cell.lower() in MISSING for cell in row if cell)


def _first_row(rows: list[list[str]]) -> int:
    """Below any title: the first row about as full as the data."""
    usual = Counter(_filled(row) for row in rows if _filled(row) > 1).most_common(1)
    least = max(2, 0.7 * usual[0][0]) if usual else 1
    full = [index for index, row in enumerate(rows) if _filled(row) >= least]
    if not full:
        return 0
    top = full[0]
    starts_with_words = _is_words(rows[top])
    for before, index, after in zip(full, full[1:MOST_TITLE_ROWS], full[2:], strict=False):
        if starts_with_words and index == top + 1 and not _is_words(rows[index]):
            break  # Names, and numbers straight below: the header.
        names_above_numbers = _is_words(rows[index]) and not _is_words(rows[after])
        if names_above_numbers and rows[index] != rows[top]:
            # What came before was a title, if it was set apart or held values.
            return index if index > before + 1 or not starts_with_words else top
    return top


def _lacks_row_names(header: list[str], body: list[list[str]], width: int) -> bool:
    """R writes each row's name first, and no heading for it."""
    names = [row[0] for row in body]
    numbered_or_named = all(name.isdecimal() or not _NUMBER.fullmatch(name) for name in names)
    distinct = len(set(names)) == len(names)
    return (
        len(header) == width - 1 and any(row[-1] for row in body) and distinct and numbered_or_named
    )


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether the first row has numbers wherever the next has, so that it is no header."""
    following = next((other for other in below if any(other)), [])
    pairs = zip(row, following, strict=False)
    stacked = [(cell, under) for cell, under in pairs if cell and _NUMBER.fullmatch(under)]
    years = all(_YEAR.fullmatch(cell) and not _YEAR.fullmatch(under) for cell, under in stacked)
    return not years and all(_NUMBER.fullmatch(cell) for cell, _ in stacked)
