"""CSV that a spreadsheet opens as it was meant, and a picture's points in that form."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from logit_explorer.picture import Picture
from logit_explorer.render.series import Cell, Series, series_of

# Without this mark, Excel reads UTF-8 in the local code page.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_text(cell: object) -> object:
    """Quote what a spreadsheet would run as a formula."""
    runs = isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if runs else cell


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The text of a CSV file."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in [header, *rows])
    return BYTE_ORDER_MARK + text.getvalue()


def points_csv(picture: Picture, series_heading: str) -> str:
    """A row for each point of each named mark, and a column for each axis and detail."""
    found = _distinct_series(picture)
    labels = list(dict.fromkeys(label for series in found for label in series.columns))
    rows = []
    for series in found:
        for point in series.rows():
            if not any(isinstance(cell, float) and math.isnan(cell) for cell in point):
                cells = dict(zip(series.columns, point, strict=True))
                numbers = [_cell(cells[label]) if label in cells else "" for label in labels]
                rows.append([series.name, *numbers])
    return write([series_heading, *labels], rows)


def _distinct_series(picture: Picture) -> list[Series]:
    """Two plots may show the same points, which are then given once."""
    found = {}
    for panel in picture.drawings:
        for mark in panel.marks:
            if series := series_of(mark, panel):
                found[repr(series)] = series  # As text, in which NaN equals itself.
    return list(found.values())


def _cell(value: Cell) -> Cell:
    """Without the last digits' rounding noise, and without a whole number's .0."""
    if isinstance(value, str):
        return value
    return int(value) if value.is_integer() and abs(value) < 1e15 else float(f"{value:.14g}")
