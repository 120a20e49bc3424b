"""Questions about what a column's cells mean."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from logit_core.class_names import label_key
from logit_core.errors import InputError
from logit_core.functions import Array
from logit_core.tables.cells import DASHES, MISSING, Cells
from logit_core.tables.columns import BOUND, MOST_GRADES
from logit_core.tables.contents import MOST_LEVELS, Columns
from logit_core.tables.labels import has_plus
from logit_core.tables.questions import Excerpt, Meaning, OfferedAnswer, Question, cell_text

MAY_BE_ZERO = ("none", "nil", "no", "无", *DASHES)
# Numbers that are typed in place of a missing one, such as 999, 98 and -99.
CODES = (
    *(10.0**digits - less for digits in range(2, 8) for less in (1, 2, 3)),
    *(1 - 10.0**digits for digits in range(1, 8)),
    *(777, 888, 8888, -888, 9, -1, -2, -3),
)
# These are often real, so they must be in several rows, and beside several other values.
WEAK_CODES = (9, -1, -2, -3)
LEAST_WEAK_ROWS = 3
LISTED_TEXTS = 5
MOST_UNITS = 3
_WITH_UNIT = re.compile(r"[\d.,]+ ?([^\W\d]+)")


def doubt_about(columns: Columns, name: str, is_category: bool) -> InputError | None:
    """Return the first question that must be answered before a column is used, if any."""
    if columns.is_number(name):
        return None if is_category else _infinity(columns, name) or _code(columns, name)
    if columns.strays(name):
        return None if is_category else _stray(columns, name)
    unclear = None if is_category else _unclear_mark(columns, name)
    units = None if is_category else _mixed_units(columns, name)
    return unclear or units or _label_or_gap(columns, name) or _spellings(columns, name)


def number_in(label: str) -> float | None:
    """Return the one number in a label such as 3+ or 20 mg; None unless there is just one."""
    numbers = re.findall(r"-?\d+(?:\.\d+)?", label)
    return float(numbers[0]) if len(numbers) == 1 else None


def _recoding(code: str, name: str, meanings: dict[object, Meaning]) -> OfferedAnswer:
    return OfferedAnswer(code, {"recode": {name: meanings}})


def _question(
    code: str,
    message: str,
    answers: list[OfferedAnswer],
    columns: Columns,
    name: str,
    cells: Sequence[object],
) -> Question:
    """Return a question that shows the first rows in which these cells stand."""
    values = columns.values(name)
    places = np.flatnonzero(values.isin(cells))
    first_of_each = places[~values.iloc[places].duplicated().to_numpy()]
    others = np.flatnonzero(values.notna() & ~values.isin(cells))
    shown = [*first_of_each[:3], *others[:2]]
    return Question(
        code,
        message,
        answers,
        Excerpt.of(columns.dataframe, sorted(shown), about=name),
        name=name,
        row=values.index[int(places[0])],
        text=cell_text(values.iloc[places[0]]),
        texts=", ".join(map(cell_text, cells[:LISTED_TEXTS])),
        rows=len(places),
    )


def _infinity(columns: Columns, name: str) -> Question | None:
    if not np.isinf(columns.numbers(name)).any():
        return None
    answers = [_recoding("gap", name, {np.inf: None, -np.inf: None})]
    return _question("typo", _STRAY_MESSAGE, answers, columns, name, [np.inf, -np.inf])


def _code(columns: Columns, name: str) -> Question | None:
    """A code lies further from the other numbers than they do from each other."""
    numbers = columns.numbers(name)
    settled = {label_key(cell) for cell in columns.recode.get(name, {})}
    if (
        np.isnan(numbers).all()
        or not np.isin([np.nanmin(numbers), np.nanmax(numbers)], CODES).any()
    ):
        return None
    suspects = [code for code in CODES if label_key(code) not in settled]
    for candidates in ([code for code in suspects if code not in WEAK_CODES], suspects):
        is_suspect = np.isin(numbers, candidates)
        rest = numbers[~is_suspect & ~np.isnan(numbers)]
        present, counts = np.unique(numbers[is_suspect], return_counts=True)
        codes = [
            code
            for code, rows in zip(present.tolist(), counts.tolist(), strict=True)
            if len(rest) and _stands_apart(code, rows, rest)
        ]
        if codes:
            answers = [
                _recoding("gap", name, dict.fromkeys(codes)),
                _recoding("real", name, {code: code for code in codes}),
            ]
            message = (
                "In column {name!r}, {texts} may stand for a missing value, as in row {row}."
                " Pass recode={{{name!r}: {{{text}: None}}}}, or {{{text}: {text}}} to keep it."
            )
            return _question("code", message, answers, columns, name, codes)
    return None


def _stands_apart(code: float, rows: int, rest: Array) -> bool:
    low, high = float(rest.min()), float(rest.max())
    if low == high or (code in WEAK_CODES and rows < LEAST_WEAK_ROWS):
        return False
    if code == -1:
        return low >= 0 and high > 10
    if code in WEAK_CODES and code < 0:  # A survey's "skipped", unless the scale is about 0.
        return low >= 1 and high > -code + 1
    if code < 0 and low >= 0:
        return True
    return max(code - high, low - code) >= high - low


_STRAY_MESSAGE = (
    "Column {name!r} holds numbers, but row {row} has {text!r}. Pass recode={{{name!r}: "
    "{{{text!r}: None}}}} to take it for a gap, or a number in place of None."
)


def _stray(columns: Columns, name: str) -> Question:
    """Words that may be 0 come first, then bounds, then any others."""
    strays = columns.strays(name)
    zeros = [text for text in strays if text.lower() in MAY_BE_ZERO]
    bounds = [text for text in strays if re.match(BOUND, text)]
    if slips := [text for text in strays if re.fullmatch(r"\d+(\.\d+)? ?%?", text)]:
        return _per_cent(columns, name, slips)
    texts = zeros or bounds or strays
    answers = [_recoding("gap", name, dict.fromkeys(texts))]
    if zeros:
        answers.insert(0, _recoding("zero", name, dict.fromkeys(zeros, 0.0)))
    elif bounds:
        answers.insert(0, _recoding("bound", name, {text: number_in(text) for text in bounds}))
    if columns.values(name).nunique() <= MOST_LEVELS:
        answers.append(OfferedAnswer("categories", {"reference": {name: None}}))
    return _question("typo", _STRAY_MESSAGE, answers, columns, name, texts)


def _per_cent(columns: Columns, name: str, texts: list[str]) -> Question:
    """Either these numbers have a per cent sign and the others have none, or the reverse."""
    alike: dict[object, Meaning] = {
        text: float(text.rstrip("% ")) / (1 if "%" in text else 100) for text in texts
    }
    answers = [_recoding("alike", name, alike), _recoding("gap", name, dict.fromkeys(texts))]
    message = (
        "In column {name!r} only some numbers have a per cent sign: row {row} has {text!r}."
        " Pass recode={{{name!r}: {{{text!r}: …}}}} with the number that it stands for."
    )
    return _question("per_cent", message, answers, columns, name, texts)


def _unclear_mark(columns: Columns, name: str) -> Question | None:
    values = columns.values(name)
    if values.dtype.kind != "O":
        return None
    cells = Cells.of_values(values)
    readable = cells.is_number["."] & cells.is_number[","]
    if not cells.has_mark.any() or 2 * cells.count_rows(readable) <= cells.count_rows(
        ~cells.is_gap
    ):
        return None
    if len(cells.possible_marks) < 2:
        return None
    message = (
        "In column {name!r}, row {row}, {text!r} could have a decimal mark or a thousands mark."
        " Say which the file uses (decimal= in read_table)."
    )
    answers = [OfferedAnswer("point", {"decimal": "."}), OfferedAnswer("comma", {"decimal": ","})]
    marked = cells.texts.filter(pa.array(cells.has_mark)).to_pylist()
    return _question("unclear_mark", message, answers, columns, name, marked)


def _mixed_units(columns: Columns, name: str) -> Question | None:
    levels = columns.levels(name)
    units = {found[1]: level for level in levels if (found := _WITH_UNIT.fullmatch(level))}
    is_measured = len(levels) > MOST_GRADES and all(map(_WITH_UNIT.fullmatch, levels))
    if not is_measured or not 1 < len(units) <= MOST_UNITS:
        return None
    message = (
        "Column {name!r} has more than one unit, as in {texts}. Put it in one unit,"
        " or pass reference={{{name!r}: None}} if it holds categories."
    )
    answers = [OfferedAnswer("categories", {"reference": {name: None}})]
    return _question("mixed_units", message, answers, columns, name, list(units.values()))


def _unsettled_levels(columns: Columns, name: str) -> list[str]:
    settled = set(columns.recode.get(name, {}).values())
    return [level for level in columns.levels(name) if level not in settled]


def _label_or_gap(columns: Columns, name: str) -> Question | None:
    levels = _unsettled_levels(columns, name)
    marks = MISSING if has_plus(pa.array(levels, pa.string())) else MISSING + DASHES
    text = next((level for level in levels if level.lower() in marks), None)
    if text is None:
        return None
    answers = [_recoding("value", name, {text: text}), _recoding("gap", name, {text: None})]
    message = (
        "In column {name!r}, {text!r} may be a value or a gap."
        " Pass recode={{{name!r}: {{{text!r}: {text!r}}}}}, or None for a gap."
    )
    return _question("label_or_gap", message, answers, columns, name, [text])


def _spellings(columns: Columns, name: str) -> Question | None:
    alike = defaultdict(list)
    for level in _unsettled_levels(columns, name):
        alike[label_key(level)].append(level)
    groups = [group for group in alike.values() if len(group) > 1]
    if not groups:
        return None
    texts = [text for group in groups for text in group]
    answers = [
        _recoding("different", name, {text: text for text in texts}),
        _recoding("same", name, {text: group[0] for group in groups for text in group}),
    ]
    message = (
        "In column {name!r}, {texts} differ only in case."
        " Pass recode={{{name!r}: {{{text!r}: {text!r}, …}}}} with the label that each stands for."
    )
    return _question("spellings", message, answers, columns, name, texts)
