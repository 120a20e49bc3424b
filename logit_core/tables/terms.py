"""From named columns to the matrix that is fitted."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables import limits
from logit_core.tables.cells import Cells, label_key

Flaw = Literal["constant", "identifier"]
_ID_NAME = re.compile(
    r"(^|[\W_])(id|no|index|row)\W*$|^column 1$|编号|序号|学号|工号", re.IGNORECASE
)


@dataclass(frozen=True)
class Term:
    column: str
    level: str | None = None  # For a category: 1 at this level, 0 at the others.
    reference: str | None = None

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"


def column(frame: pd.DataFrame, name: str) -> "pd.Series[Any]":
    if name not in frame.columns:
        names = ", ".join(map(str, frame.columns[:20]))
        message = "There is no column {name!r}. The columns are: {names}."
        raise InputError("no_column", message, name=name, names=names)
    return frame[name]


def is_number(values: "pd.Series[Any]") -> bool:
    return pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)


def as_labels(values: "pd.Series[Any]") -> pd.Categorical:
    """The column's levels as text, in sorted order."""
    found = pd.Categorical(values).remove_unused_categories()
    numeric = is_number(values)
    names = [label_key(float(level)) if numeric else str(level) for level in found.categories]
    # Two levels may have one name, as 0.3 and 0.1 + 0.2 do.
    levels = list(dict.fromkeys(names if numeric else sorted(names, key=str.lower)))
    codes = np.r_[pd.Index(levels).get_indexer(pd.Index(names)), -1]
    labels: pd.Categorical[Any] = pd.Categorical.from_codes(codes[found.codes], pd.Index(levels))
    return labels


def level_named(labels: pd.Categorical, wanted: object, name: str) -> str:
    keys = [label_key(wanted), *(["1" if wanted else "0"] if isinstance(wanted, bool) else [])]
    keys += {"1": ["true"], "0": ["false"]}.get(keys[0], [])
    levels = {label_key(level): str(level) for level in labels.categories}
    if wanted in labels.categories:
        return str(wanted)
    for key in keys:
        if key in levels:
            return levels[key]
    message = "Column {name!r} has no value {wanted!r} in the rows used. It has: {levels}."
    listing = ", ".join(list(levels.values())[:10])
    raise InputError("no_level", message, name=name, wanted=wanted, levels=listing)


def broken_number(values: "pd.Series[Any]") -> InputError | None:
    """What is wrong with a text column that is mostly numbers; None for real labels."""
    if is_number(values):
        infinite = np.isinf(values.to_numpy(float, na_value=np.nan))
        return _typo(values, int(infinite.argmax())) if infinite.any() else None
    cells = Cells.of(pa.array(values.astype("string"), pa.string(), from_pandas=True))
    best = max(cells.fits.values(), key=cells.rows)
    wrong = ~(best | cells.gaps)
    if cells.rows(best) <= cells.rows(wrong):
        return None
    if wrong.any():
        return _typo(values, int(wrong[cells.index].argmax()))
    if len(cells.marks) == 2 and cells.has_mark.any():
        place = int(cells.has_mark[cells.index].argmax())
        message = (
            "In column {name!r}, row {row}, {text!r} could have a decimal mark or a thousands mark."
            " Say which the file uses (decimal=)."
        )
        return InputError("unclear_mark", message, **_cell(values, place))
    return None


def flaw(values: "pd.Series[Any]") -> Flaw | None:
    """Why a column is of no use as a feature, if that shows without fitting."""
    present = values.dropna()
    if is_number(values):
        numbers = present.to_numpy(float)
        if not len(numbers) or numbers.min() == numbers.max():
            return "constant"
        counts_up = len(numbers) >= 30 and bool((np.diff(numbers) == 1).all())
        named = _ID_NAME.search(str(values.name)) and not (numbers % 1).any() and present.is_unique
        return "identifier" if counts_up or named else None
    levels = present.nunique()
    if levels < 2:
        return "constant"
    return (
        "identifier" if levels == len(present) > 2 or levels > max(20, len(present) / 2) else None
    )


def build(
    frame: pd.DataFrame,
    features: Sequence[str],
    reference: Mapping[str, object],
    used: NDArray[np.bool_],
) -> tuple[Array, list[Term]]:
    terms: list[Term] = []
    labelled: dict[str, pd.Categorical] = {}
    for name in features:
        values = frame[name][used]
        problem = flaw(values)
        if problem == "constant":
            raise InputError("constant", "Column {name!r} is constant in the rows used.", name=name)
        if is_number(values) and name not in reference:
            terms.append(Term(name))
            continue
        if problem == "identifier" and not is_number(values):
            message = "Column {name!r} looks like an ID: most of its values occur only once."
            raise InputError("identifier", message, name=name)
        limits.check_terms(len(terms) + values.nunique() - 1)
        labels = labelled[name] = as_labels(values)
        base = reference.get(name)
        base = labels.categories[0] if base is None else level_named(labels, base, name)
        terms += [Term(name, level, str(base)) for level in labels.categories if level != base]
    limits.check_terms(len(terms))
    X = np.empty((int(used.sum()), len(terms)), order="F")
    for place, term in enumerate(terms):
        if term.level is None:
            X[:, place] = frame[term.column].to_numpy(float, na_value=np.nan)[used]
        else:
            X[:, place] = labelled[term.column] == term.level
    return X, terms


def _cell(values: "pd.Series[Any]", place: int) -> dict[str, object]:
    return {"name": values.name, "row": values.index[place], "text": str(values.iloc[place])[:60]}


def _typo(values: "pd.Series[Any]", place: int) -> InputError:
    message = "Column {name!r} holds numbers, but row {row} has {text!r}."
    return InputError("typo", message, **_cell(values, place))
