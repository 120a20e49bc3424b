"""A sheet of an xlsx workbook, as tab-separated text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from logit_core.errors import InputError
from logit_core.tables import limits

# An xlsx file is a zip archive.
_ZIP_SIGNATURE = b"PK\x03\x04"
_EXTENSIONS = (".xlsx", ".xlsm", ".xls")
# A sheet gives its last cell within its first bytes, as in <dimension ref="A1:C20"/>.
_SHEET_HEAD_BYTES = 2000
_LAST_CELL = re.compile(rb'<dimension ref="(?:[A-Z]+\d+:)?(?P<column>[A-Z]+)(?P<row>\d+)"')


def is_workbook(data: bytes, filename: str) -> bool:
    """Return whether a file's content or name marks it as a workbook."""
    return data.startswith(_ZIP_SIGNATURE) or filename.lower().endswith(_EXTENSIONS)


def sheet_names(data: bytes) -> list[str]:
    """Return the names of a workbook's sheets. Raises InputError if it cannot be read."""
    with _opened(data) as book:
        return book.sheet_names


def sheet_text(data: bytes, sheet: str | None) -> str:
    """Return the named sheet, or the first that holds a table. Empty if there is no table."""
    with _opened(data) as book:
        table = _first_table(book, [sheet] if sheet else book.sheet_names)
        if table is None:
            return ""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        # Row by row, so that other visitors' threads get their turns.
        for row in table.iter_rows():
            # A workbook stores 3 as 3.0, which would be another label.
            writer.writerow(
                [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in row]
            )
        return text.getvalue()


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet | None:
    """Return the first of these sheets that has several rows and several columns."""
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
    return None


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    """Open a workbook that is within the limits. Damage, whenever it shows, is an InputError."""
    try:
        _check_limits(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except (zipfile.BadZipFile, zlib.error, CalamineError) as error:
        message = "The workbook cannot be read ({cause}). Save it again as xlsx or CSV."
        raise InputError("bad_workbook", message, cause=error) from None


def _check_limits(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked_size = sum(member.file_size for member in archive.infolist())
        limits.check_size(unpacked_size)
        for name in archive.namelist():
            if "worksheets/" in name:
                with archive.open(name) as member:
                    _check_extent(member.read(_SHEET_HEAD_BYTES))


def _check_extent(sheet_head: bytes) -> None:
    """Refuse a sheet of too many cells.

    A sheet is loaded as a full rectangle, so one stray cell far away could fill the memory.
    """
    last_cell = _LAST_CELL.search(sheet_head)
    if last_cell is None:
        return
    rows = int(last_cell["row"])
    columns = _column_number(last_cell["column"])
    if rows * columns > limits.MOST_CELLS:
        limits.check_shape(rows, columns)


def _column_number(letters: bytes) -> int:
    """Return 1 for A, 26 for Z, 27 for AA, and so on."""
    number = 0
    for letter in letters:
        number = 26 * number + (letter - ord("A") + 1)
    return number
