"""The rows of a table that are no data: blanks, repeated headers, totals and footnotes.

A total is known by its arithmetic. Its name alone is no guide: Max may be a pupil.
"""

import math
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

import numpy as np
import pyarrow.compute as pc

from logit_core.functions import Array
from logit_core.spelling import looks_like_number
from logit_core.tables.cells import MISSING_NUMBER, Mask
from logit_core.tables.columns import Interpreted
from logit_core.tables.grid import Grid
from logit_core.tables.layout import TableLayout
from logit_core.tables.questions import SHOWN_COLUMNS, Excerpt, OfferedAnswer, Question

MOST_FOOT_ROWS = 10
# Among fewer rows, only a sum in several columns is more than chance.
LEAST_SUMMED_ROWS = 4
# The parts of a total are often rounded.
TOTAL_TOLERANCE = 1e-3
# A row with every number this many times the greatest above it may be a total that is out of date.
FAR_BEYOND = 3
STATISTICS: dict[str, Callable[[Array], Any]] = {
    "sum": np.sum,
    "mean": np.mean,
    "count": len,
    "sd": lambda values: values.std(ddof=1),
    "population sd": np.std,
    "median": np.median,
    "least": np.min,
    "greatest": np.max,
}
# One row of totals may mix these, column by column.
TOTALS = {"sum", "mean", "count"}
RARE = 0.002
_HINT = re.compile(r"max|min|med|最|中位", re.IGNORECASE)
# Several words, a colon, or the mark of a comment.
_REMARK = re.compile(r"\w\W+[^\W\d]|[:：]|^[#*`]")


class _Verdict(Enum):
    DATA = auto()
    NOTE = auto()
    SUMMARY = auto()
    UNSURE = auto()


def blank_and_repeated(grid: Grid, layout: TableLayout) -> tuple[Mask, Mask]:
    """Return which rows are empty, and which repeat the header."""
    blank = np.ones(len(grid.rows), bool)
    repeated = np.full(len(grid.rows), bool(layout.header))
    headings = {"", *(cell for row in layout.header for cell in row)}
    for texts, _ in grid.columns.values():
        if blank.any():
            blank &= pc.equal(texts, "").to_numpy()
        if repeated.any():
            repeated &= pc.is_in(texts, pc.cast(list(headings), "string")).to_numpy()
    # Numbered columns have headings that any row of data could hold.
    numbered = all(looks_like_number(heading) for heading in headings if heading)
    return blank, repeated & ~blank & (not numbered)


def summary_rows(grid: Grid, columns: Mapping[str, Interpreted], kept: set[int]) -> Mask:
    """Return which rows are totals or notes. Raises a Question for one that may be data."""
    judge, count = _Judge(grid, columns, kept), len(grid.rows)
    dropped = np.zeros(count, bool)
    end = count
    for start in range(max(count - MOST_FOOT_ROWS, 1), count):
        if judge.verdict(start, slice(start)) is _Verdict.DATA:
            continue
        verdicts = [judge.verdict(place, slice(start)) for place in range(start, count)]
        if _Verdict.DATA in verdicts:
            continue
        if _Verdict.UNSURE in verdicts and _Verdict.SUMMARY not in verdicts:
            raise _question(grid, start + verdicts.index(_Verdict.UNSURE))
        dropped[start:], end = True, start
        break
    # Yearbooks put the total first.
    dropped[0] = judge.is_sum(0, slice(1, end))
    return dropped


class _Judge:
    """Compares a row with the `body` of rows that it might sum up."""

    def __init__(self, grid: Grid, columns: Mapping[str, Interpreted], kept: set[int]) -> None:
        self.grid, self.kept = grid, kept
        self.numbers = [column.numbers for column in columns.values()]
        self.texts = [column.texts for column in grid.columns.values()]

    def verdict(self, place: int, body: slice) -> _Verdict:
        if self.grid.rows[place] in self.kept:
            return _Verdict.DATA
        row = self.grid.row(place)
        filled = [at for at, cell in enumerate(row) if cell.lower() not in MISSING_NUMBER]
        figures = self._figures(place, body)
        set_apart = self.grid.rows[place] > self.grid.rows[place - 1] + 1
        if not figures:
            return _Verdict.NOTE if self._is_note(row, filled, set_apart) else _Verdict.DATA
        if len(self.grid.rows[body]) < LEAST_SUMMED_ROWS:
            return _Verdict.SUMMARY if self.is_sum(place, body) else _Verdict.DATA

        matched = []
        for value, above in figures:
            matched.append(_statistics_equal_to(value, above))
            is_ordinary = above.min() <= value <= above.max()
            if not matched[-1] and is_ordinary:
                return _Verdict.DATA
        words = [at for at in filled if not looks_like_number(row[at])]
        has_known_label = any(self._recurs(at, row[at], body) for at in words)
        is_titled = any(self.numbers[at] is not None for at in words)
        is_strange = any(value not in above for value, above in figures)
        is_total = all(names & TOTALS for names in matched)
        is_one_statistic = bool(set.intersection(*matched))
        if (is_total or is_one_statistic) and not has_known_label:
            if is_titled or set_apart or is_strange:
                return _Verdict.SUMMARY
            # A pupil may tie with the best in every column. Only a rare tie is worth a question.
            chance = math.prod((above == value).mean() for value, above in figures)
            is_hinted = any(_HINT.match(row[at]) for at in words)
            return _Verdict.UNSURE if is_hinted or (words and chance < RARE) else _Verdict.DATA
        sums = [
            "sum" in names and value > above.max()
            for names, (value, above) in zip(matched, figures, strict=True)
        ]
        far = [value > FAR_BEYOND * np.abs(above).max() for value, above in figures]
        is_suspect = len(figures) > 1 and (2 * sum(sums) >= len(sums) or all(far))
        return _Verdict.UNSURE if is_suspect else _Verdict.DATA

    def is_sum(self, place: int, body: slice) -> bool:
        figures = self._figures(place, body)
        is_enough = len(figures) > 1
        return (
            is_enough
            and self.grid.rows[place] not in self.kept
            and all(value > above.max() and _is_sum(value, above) for value, above in figures)
        )

    def _figures(self, place: int, body: slice) -> list[tuple[float, Array]]:
        """Return each number of the row, with the body's numbers in its column."""
        figures = []
        for numbers in self.numbers:
            if numbers is not None and not np.isnan(numbers[place]):
                above = numbers[body]
                if np.isnan(above.sum()):
                    above = above[~np.isnan(above)]
                if len(above) > 1:
                    figures.append((float(numbers[place]), above))
        return figures

    def _is_note(self, row: list[str], filled: list[int], set_apart: bool) -> bool:
        if len(filled) == 1:
            cell, at = row[filled[0]], filled[0]
            is_lone_word = cell.isalpha() and (set_apart or self.numbers[at] is not None)
            return is_lone_word or bool(_REMARK.search(cell))
        # As in "Total, 6" below doses and answers: each cell is of the wrong kind for its column.
        return (
            bool(filled)
            and all(looks_like_number(row[at]) == (self.numbers[at] is None) for at in filled)
            and any(self.numbers[at] is not None for at in filled)
        )

    def _recurs(self, column: int, cell: str, body: slice) -> bool:
        return bool(pc.any(pc.equal(self.texts[column][body], cell)).as_py())


def _statistics_equal_to(value: float, above: Array) -> set[str]:
    """Return the statistics that round to the value, at the digits that it shows."""
    decimals = len(np.format_float_positional(value, precision=12).partition(".")[2])
    # A mean of 0.6 is not written as 1, but one of 41.6 may be written as 42.
    is_exact = decimals == 0 and abs(value) < 10
    tolerance = 1e-9 if is_exact else 0.5001 * 10.0**-decimals
    names = {name for name, of in STATISTICS.items() if abs(of(above) - value) <= tolerance}
    return names | {"sum"} if _is_sum(value, above) else names


def _is_sum(value: float, above: Array) -> bool:
    return value != 0 and bool(np.isclose(above.sum(), value, rtol=TOTAL_TOLERANCE))


def _question(grid: Grid, place: int) -> Question:
    shown = range(max(place - 3, 0), place + 1)
    rows = [[str(grid.rows[at]), *grid.row(at)[:SHOWN_COLUMNS]] for at in shown]
    row = int(grid.rows[place])
    answers = [
        OfferedAnswer("summary", {"keep_rows": {row: False}}),
        OfferedAnswer("data", {"keep_rows": {row: True}}),
    ]
    message = (
        "Row {row} ({first!r}) may sum up the rows above it."
        " Pass keep_rows={{{row}: False}} or keep_rows={{{row}: True}} to read_table."
    )
    first = next(cell for cell in grid.row(place) if cell)
    excerpt = Excerpt(list(grid.columns)[:SHOWN_COLUMNS], rows)
    return Question("summary_row", message, answers, excerpt, row=row, first=first)
