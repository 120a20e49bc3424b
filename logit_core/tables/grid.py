"""A file's rows, gathered into columns of text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.cells import Mask
from logit_core.tables.columns import TextColumn
from logit_core.tables.layout import TableLayout

BLANKS = " \t\r\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
BATCH_CELLS = 40_000
_CONTROL_CHARACTERS = dict.fromkeys([*range(32), *range(127, 160), 0xFFFE, 0xFFFF], " ")


@dataclass(frozen=True)
class Grid:
    """A table's cells as text, by the names of its columns, and each row's number in the file."""

    columns: dict[str, TextColumn]
    rows: NDArray[np.intp]

    def only(self, kept: Mask) -> Grid:
        """Return the rows that are kept."""
        if kept.all():
            return self
        columns = {
            name: column._replace(texts=column.texts.filter(pa.array(kept)))
            for name, column in self.columns.items()
        }
        return Grid(columns, self.rows[kept])

    def row(self, place: int) -> list[str]:
        """Return the cells of the row at this place."""
        return [column.texts[place].as_py() for column in self.columns.values()]


def text_grid(rows: Iterable[list[str]], layout: TableLayout) -> Grid:
    """Gather a text file's rows of data. Short ones get gaps, and a long one is refused."""
    width = len(layout.names)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    for batch in _batches(rows, layout):
        cells = pa.array(batch, pa.string())
        for place, column in enumerate(chunks):
            column.append(cells.take(np.arange(place, len(cells), width)))
    return _grid(chunks, [None] * width, layout)


def grid_of_values(rows: Iterable[list[Any]], layout: TableLayout) -> Grid:
    """Gather a workbook's rows of data, and note which cells it stored as text."""
    chunks: list[list[pa.Array]] = [[] for _ in layout.names]
    stored_as_text: list[set[str]] = [set() for _ in layout.names]
    for batch in _batches(rows, layout):
        for place, (column, texts) in enumerate(zip(chunks, stored_as_text, strict=True)):
            cells = batch[place :: len(chunks)]
            if set(map(type, cells)) <= {float, type(None)}:
                column.append(pa.array(cells, pa.float64()).cast(pa.string()).fill_null(""))
            else:
                column.append(pa.array(map(text_of_value, cells), pa.string()))
                texts.update(
                    text_of_value(cell) for cell in cells if type(cell) not in (int, float)
                )
    return _grid(chunks, stored_as_text, layout)


def text_of_value(cell: object) -> str:
    """Return a workbook's cell as text. It stores 3 as 3.0, which would be another label."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip(BLANKS)


def column_names(headings: Sequence[str]) -> list[str]:
    """Name each column. Unnamed ones are numbered, and so are repeats."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        wanted = " ".join(heading.translate(_CONTROL_CHARACTERS).split()) or f"column {number}"
        name, repeat = wanted, 1
        while name in names:
            repeat += 1
            name = f"{wanted} ({repeat})"
        names[name] = None
    return list(names)


def _batches(rows: Iterable[list[Any]], layout: TableLayout) -> Iterator[list[Any]]:
    """Yield the data's cells, row after row, a few thousand rows at a time.

    They come as one list, since so many lists of rows would keep the garbage collector busy.
    """
    width = len(layout.names)
    cells: list[Any] = []
    for number, row in enumerate(islice(rows, layout.first_row - 1, None), layout.first_row):
        cells += row if len(row) == width else _evened(row, width, number)
        if len(cells) >= BATCH_CELLS:
            yield cells
            cells = []
            # A table far too long is refused early. Blank rows are not yet left out of the count.
            limits.check_shape(number - limits.MOST_ROWS // 10, width)
    yield cells


def _evened(row: list[Any], width: int, number: int) -> list[Any]:
    if "".join(map(text_of_value, row[width:])):
        message = "Row {row} has {found} cells, but the table has {width} columns."
        raise InputError("long_row", message, row=number, found=len(row), width=width)
    return row[:width] + [""] * (width - len(row))


def _grid(
    chunks: list[list[pa.Array]], stored_as_text: Sequence[set[str] | None], layout: TableLayout
) -> Grid:
    """Trim the cells, and leave out the columns that have neither a heading nor a cell."""
    columns, count = {}, 0
    for place, name in enumerate(column_names(layout.names)):
        texts = pc.utf8_trim(pa.chunked_array(chunks[place], pa.string()), BLANKS)
        chunks[place], count = [], len(texts)
        if layout.names[place] or pc.any(pc.not_equal(texts, "")).as_py():
            columns[name] = TextColumn(texts, stored_as_text[place])
    return Grid(columns, np.arange(layout.first_row, layout.first_row + count))
