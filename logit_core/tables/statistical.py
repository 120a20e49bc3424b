"""SPSS and Stata files, with their value labels and declared gaps."""

import io
from typing import Any

import pandas as pd

from logit_core.class_names import label_key
from logit_core.errors import InputError
from logit_core.tables import limits
from logit_core.tables.grid import column_names

_SPSS_SIGNATURES = (b"$FL2", b"$FL3")
_STATA_SIGNATURE = b"<stata_dta>"


def is_statistical(data: bytes, filename: str) -> bool:
    """Return whether a file is SPSS's or Stata's. Only its name marks an old one of Stata's."""
    return data.startswith((*_SPSS_SIGNATURES, _STATA_SIGNATURE)) or filename.lower().endswith(
        ".dta"
    )


def read_statistical(data: bytes) -> pd.DataFrame:
    """Return the file's table. Its `attrs` give the "codes" of the columns that have labels."""
    import pyreadstat  # Slow to import, and seldom needed.

    is_spss = data.startswith(_SPSS_SIGNATURES)
    read: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(data), metadataonly=True)
        limits.check_shape(about.number_rows or 0, about.number_columns)
        frame, about = read(io.BytesIO(data), row_limit=limits.MOST_ROWS + 1)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        message = "The file cannot be read ({cause}). Save it again, or as CSV."
        raise InputError("bad_file", message, cause=str(error)) from None
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise InputError("no_rows", "The file has a header but no rows.")

    columns, codes = {}, {}
    for stored, name in zip(frame.columns, column_names(frame.columns), strict=True):
        values = frame[stored].infer_objects()
        labels = about.variable_value_labels.get(stored, {})
        # A scale that labels only its ends is still a number.
        if labels and values.dropna().isin(list(labels)).all():
            named = {code: labels[code] for code in sorted(values.dropna().unique())}
            levels = list(dict.fromkeys(named.values()))
            values = values.map(named).astype(pd.CategoricalDtype(levels, ordered=True))
            codes[name] = {label_key(code): label for code, label in named.items()}
        columns[name] = values
    table = pd.DataFrame(columns).set_axis(range(1, len(frame) + 1))
    table.attrs = {"encoding": "SPSS" if is_spss else "Stata", "codes": codes}
    return table
