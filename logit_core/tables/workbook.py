"""A sheet of an xlsx, xls or ods workbook as rows of cells, which keep their types."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.grid import Grid, grid_of_values, text_of_value
from logit_core.tables.layout import SAMPLE_ROWS, TableLayout, find_layout

# xlsx and ods files are zip archives, and an xls file is a compound document.
_ZIP_SIGNATURE = b"PK\x03\x04"
_COMPOUND_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CELL_WITH_VALUE = re.compile(rb'r="([A-Z]+)(\d+)"[^<>]*(?<!/)>\s*<(?:\w+:)?(?:v|is|f)[ >]')
_DIMENSION = re.compile(rb'dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')
PIECE_BYTES = 4 * limits.MEGABYTE
# A sheet is loaded as a full rectangle, which may have this many cells, or one for each few bytes.
SMALL_RECTANGLE = 2_000_000
BYTES_A_CELL = 8


def is_workbook(data: bytes) -> bool:
    """Return whether a file's content is a workbook's. Names mislead: many a .xls is text."""
    return data.startswith((_ZIP_SIGNATURE, _COMPOUND_SIGNATURE))


def read_sheet(
    data: bytes, sheet: str | None, header: int | None
) -> tuple[Grid, TableLayout, dict[str, object]]:
    """Return a sheet's cells, its layout, and the names of the "sheet" and of all "sheets".

    By default it is the first visible sheet that holds a table.
    """
    with _opened(data) as (book, has_merges):
        try:
            found = _sheet_with_table(book, sheet, has_merges)
            first_rows = islice(_rows(found, has_merges), SAMPLE_ROWS)
            layout = find_layout([list(map(text_of_value, row)) for row in first_rows], header)
            grid = grid_of_values(_rows(found, has_merges), layout)
        except InputError as error:
            error.details["sheets"] = book.sheet_names  # Another of them may do.
            raise
        return grid, layout, {"sheet": found.name, "sheets": book.sheet_names}


def _sheet_with_table(book: CalamineWorkbook, sheet: str | None, has_merges: bool) -> CalamineSheet:
    visible = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    for name in [sheet] if sheet else visible:
        found = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if found.height > 1 and found.width > 1:
            return found
    raise InputError("empty_file", "The file is empty.")


def _rows(sheet: CalamineSheet, has_merges: bool) -> Iterator[list[Any]]:
    """Yield each row. A cell that is merged over several rows gives its value to each."""
    left_edge = (sheet.start or (0, 0))[1]
    from_above = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else []:
        if 0 <= left - left_edge < sheet.width:
            for place in range(top + 1, min(bottom, sheet.total_height) + 1):
                from_above[place].append(left - left_edge)
    above: list[Any] = []
    for place, row in enumerate(sheet.iter_rows(empty_as_none=True)):
        for column in from_above.get(place, ()):
            row[column] = above[column]
        above = row
        yield row


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[CalamineWorkbook, bool]]:
    """Open a workbook that is within the limits, and say whether it may have merged cells.

    Damage, whenever it shows, is an InputError.
    """
    try:
        has_merges = _check_archive(data) if data.startswith(_ZIP_SIGNATURE) else True
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book, has_merges
    except (zipfile.BadZipFile, zlib.error, CalamineError) as error:
        message = "The workbook cannot be read ({cause}). Save it again as xlsx or CSV."
        raise InputError("bad_workbook", message, cause=str(error)) from None


def _check_archive(data: bytes) -> bool:
    """Refuse a workbook that would fill the memory, and return whether it has merged cells."""
    has_merges = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if "worksheets/" in member.filename:
                with archive.open(member) as sheet:
                    has_merges |= _check_sheet(sheet, member.file_size)
    return has_merges


def _check_sheet(sheet: IO[bytes], size: int) -> bool:
    """Refuse a sheet with a value far from the rest, and return whether it has merged cells."""
    most_cells = min(max(SMALL_RECTANGLE, size // BYTES_A_CELL), limits.MOST_CELLS)
    piece = sheet.read(PIECE_BYTES)
    # A sheet's own extent also covers cells that are only formatted. A large one is slow to search.
    extent = _DIMENSION.search(piece)
    is_compact = extent and _column_number(extent[1]) * int(extent[2]) <= most_cells
    is_searched = size <= PIECE_BYTES or not is_compact
    rows, columns, has_merges = 0, 0, False
    while piece:
        has_merges |= b"mergeCell " in piece
        if is_searched and (cells := _CELL_WITH_VALUE.findall(piece)):
            rows = max(rows, int(cells[-1][1]))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
            if rows * columns > most_cells:
                message = "The cell {cell} lies far from the table. Delete it, or save as CSV."
                raise InputError("far_cell", message, cell=_farthest(cells))
        piece = sheet.read(PIECE_BYTES)
    return has_merges


def _farthest(cells: list[tuple[bytes, bytes]]) -> str:
    return b"".join(max(cells, key=lambda cell: _column_number(cell[0]) * int(cell[1]))).decode()


def _column_number(letters: bytes) -> int:
    """Return 1 for A, 26 for Z, 27 for AA, and so on."""
    number = 0
    for letter in letters:
        number = 26 * number + (letter - ord("A") + 1)
    return number
