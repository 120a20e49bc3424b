"""A sheet of an xlsx workbook, as tab-separated text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook

from logit_core.errors import InputError
from logit_core.tables import limits

_EXTENT = re.compile(rb'<dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')


def is_workbook(data: bytes, filename: str) -> bool:
    return data.startswith(b"PK\x03\x04") or filename.lower().endswith((".xlsx", ".xlsm", ".xls"))


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return book.sheet_names


def sheet_text(data: bytes, sheet: str | None) -> str:
    """The named sheet, or the first that holds a table."""
    with _opened(data) as book:
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in ([sheet] if sheet else book.sheet_names)
        )
        chosen = next((page for page in sheets if page.height > 1 and page.width > 1), None)
        text = io.StringIO()
        if chosen:
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            # Row by row, so that other visitors' threads get their turns.
            for row in chosen.iter_rows():
                writer.writerow([int(c) if type(c) is float and c.is_integer() else c for c in row])
        return text.getvalue()


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_size(sum(member.file_size for member in archive.infolist()))
            for name in archive.namelist():
                if "worksheets/" in name:
                    with archive.open(name) as member:
                        _check_extent(member.read(2000))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except (zipfile.BadZipFile, zlib.error, CalamineError) as error:
        message = "The workbook cannot be read ({cause}). Save it again as xlsx or CSV."
        raise InputError("bad_workbook", message, cause=error) from None


def _check_extent(start_of_sheet: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away could fill the memory."""
    if found := _EXTENT.search(start_of_sheet):
        columns = sum((letter - 64) * 26**power for power, letter in enumerate(found[1][::-1]))
        if columns * int(found[2]) > limits.MOST_CELLS:
            limits.check_shape(int(found[2]), columns)
