"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence

# Without this mark, Excel reads UTF-8 in the local code page.
BYTE_ORDER_MARK = "\ufeff"


def as_text(cell: object) -> object:
    """Quote what a spreadsheet would run as a formula."""
    runs = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if runs else cell


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in [header, *rows])
    return BYTE_ORDER_MARK + text.getvalue()
