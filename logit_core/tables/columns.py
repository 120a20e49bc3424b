"""Turn columns of text into numbers or labels, settling the decimal mark between them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.functions import Array
from logit_core.tables.cells import Cells, Decimal


def interpret(
    columns: list[pa.ChunkedArray], separator: str, decimal: Decimal | None
) -> list[Array | pd.Categorical]:
    plain = [None if decimal == "," else plain_numbers(column) for column in columns]
    others = {
        place: Cells.of(columns[place]) for place, values in enumerate(plain) if values is None
    }
    mark = decimal or _mark_of_file(plain, list(others.values()), separator)
    return [
        _closer_look(others.pop(place), separator, mark, chosen=bool(decimal))
        if values is None
        else values
        for place, values in enumerate(plain)
    ]


def _mark_of_file(plain: list[Array | None], others: list[Cells], separator: str) -> Decimal | None:
    """The mark that the clear columns agree on; failing those, what the separator implies."""
    shown = {column.marks[0] for column in others if len(column.marks) == 1}
    if any(values is not None and (values % 1 > 0).any() for values in plain):
        shown.add(".")
    if not shown and separator in ",，":
        return "."
    return shown.pop() if len(shown) == 1 else None


def _closer_look(
    column: Cells, separator: str, mark: Decimal | None, *, chosen: bool
) -> Array | pd.Categorical:
    marks = [fitting for fitting in column.marks if fitting == mark or not chosen]
    if len(marks) == 2 and column.has_mark.any():
        has_comma = pc.any(pc.match_substring(column.texts, ",")).as_py()
        # Tabs and spaces say nothing of the country, but 1.250 is rarely a thousand there.
        usual: list[Decimal] = [] if separator in ";；" or has_comma else ["."]
        marks = [mark] if mark else usual
    return column.numbers(marks[0]) if marks else column.labels()


def plain_numbers(column: pa.ChunkedArray) -> Array | None:
    """The common case at full speed. None where a closer look is needed."""
    try:
        gaps = pc.is_in(column, pa.array(["", "NA"]))
        values: Array = pc.cast(pc.if_else(gaps, None, column), pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if np.isinf(values).any() or np.isnan(values).all():
        return None
    # 1.250 could be a thousand and a quarter, unless some cell could not.
    head = column[:1000]
    dotted = pc.filter(head, pc.match_substring(head, "."))
    doubtful = (
        len(dotted) and pc.all(pc.match_substring_regex(dotted, r"^-?[1-9]\d{0,2}\.\d{3}$")).as_py()
    )
    return None if doubtful else values
