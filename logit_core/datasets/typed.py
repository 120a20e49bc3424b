"""A small table that was typed or pasted: a column for each feature, then the class."""

import csv
import math
import re
from dataclasses import dataclass

import numpy as np

from logit_core.class_names import event_of, label_key, spelt_out
from logit_core.datasets.dataset import Dataset
from logit_core.errors import InputError
from logit_core.notation import read_number

MOST_ROWS = 200
MOST_FEATURES = 3
LONGEST_NAME = 40
LARGEST = 1e12
LEAST_SPREAD = 1e-9  # Of a column, and as a share of its largest value.
DIGITS = 12
SEPARATORS = "\t;,"  # By precedence, since a comma may be a decimal mark. Failing all, spaces.
UNNAMED = ("x₁", "x₂", "x₃")

type NumberedLine = tuple[int, list[str]]  # Its number, and its cells.


@dataclass(frozen=True)
class TypedTable:
    """Rows of both classes, in which every feature varies. Raises InputError if they are not.

    Attributes:
        headings: The name of each feature, then that of the class's column.
        classes: The names of class 0 and class 1.
        values: Each row's features.
        labels: Each row's class, 0 or 1.
    """

    headings: tuple[str, ...]
    classes: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]
    labels: tuple[int, ...]

    def __post_init__(self) -> None:
        _check_shape(len(self.values), len(self.headings))
        if len(self.classes) != 2 or set(self.labels) != {0, 1}:
            raise _not_two_classes(len(set(self.labels)))
        if any(len(name) > LONGEST_NAME for name in (*self.headings, *self.classes)):
            message = "A name can have at most {most} characters."
            raise InputError("typed_name", message, most=LONGEST_NAME)
        columns = zip(*self.values, strict=True)
        for name, column in zip(self.headings[:-1], columns, strict=True):
            if not all(abs(value) <= LARGEST for value in column):
                raise InputError("typed_huge", "{name} has too large a number.", name=name)
            if max(column) - min(column) < LEAST_SPREAD * max(1, *map(abs, column)):
                raise InputError("typed_constant", "{name} does not vary.", name=name)

    def dataset(self) -> Dataset:
        """Return the rows as the lessons take them."""
        y = np.array(self.labels, float)
        return Dataset(np.array(self.values), y, self.headings[:-1], self.classes)

    def text(self) -> str:
        """Return the text from which `read_typed` gives this table."""
        rows = [
            [*(f"{value:z.{DIGITS}g}" for value in row), self.classes[label]]
            for row, label in zip(self.values, self.labels, strict=True)
        ]
        return "\n".join("\t".join(row) for row in [self.headings, *rows])


def read_typed(text: str) -> TypedTable:
    r"""Read a table whose first line may hold names. Raises InputError, naming the cause.

    Class 1 is the larger of two numbers, or the one that says yes to the other's no,
    or else the second to appear.

    >>> table = read_typed("dose, result\n1, died\n4, lived\n2.5, died")
    >>> table.headings, table.classes, table.labels
    (('dose', 'result'), ('died', 'lived'), (0, 1, 0))
    """
    lines = _lines(text)
    first = lines[0][1] if lines else []
    _check_shape(len(lines) - 1, len(first))
    # A first line that ends in one of the classes is a row, even if it has a typo.
    is_row = bool(lines) and _class_key(first[-1]) in {
        _class_key(cells[-1]) for _, cells in lines[1:]
    }
    if is_row or all(_number(cell) is not None for cell in first[:-1]):
        headings = [*(UNNAMED[: len(first) - 1] if len(first) > 2 else ["x"]), "y"]
    else:
        headings, lines = first, lines[1:]
    values = tuple(_features(line, len(headings)) for line in lines)
    names = _class_names([cells[-1] for _, cells in lines])
    classes = _classes(list(dict.fromkeys(names)))
    labels = tuple(map(classes.index, names))
    return TypedTable(tuple(headings), classes, values, labels)


def _lines(text: str) -> list[NumberedLine]:
    """The lines that are not blank."""
    plain = text.replace("，", ",").replace("；", ";").replace("\0", "")
    numbered = [(n, line) for n, line in enumerate(plain.splitlines(), 1) if line.strip()]
    separator = next((mark for mark in SEPARATORS if numbered and mark in numbered[0][1]), None)
    if separator == "," and all(_has_decimal_commas(line) for _, line in numbered[:MOST_ROWS]):
        separator = None
    # One line beyond the limit is enough to refuse the table.
    return [(number, _cells(line, separator)) for number, line in numbered[: MOST_ROWS + 2]]


def _has_decimal_commas(line: str) -> bool:
    """Return whether spaces part a line's cells, and its commas all stand between digits."""
    return len(line.split()) > 1 and not re.search(r"(?<!\d),|,(?!\d)", line)


def _cells(line: str, separator: str | None) -> list[str]:
    if separator in (None, "\t") or len(line) > csv.field_size_limit():
        cells = line.split(separator)
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [re.sub(r"\s+", " ", cell).strip() for cell in cells]


def _features(line: NumberedLine, width: int) -> tuple[float, ...]:
    number, cells = line
    if len(cells) != width or not all(cells):
        message = "Line {line} needs {width} values."
        raise InputError("typed_ragged", message, line=number, width=width)
    values = []
    for cell in cells[:-1]:
        if (value := _number(cell)) is None:
            message = "On line {line}, {text} is not a clear number."
            raise InputError("typed_number", message, line=number, text=cell[:LONGEST_NAME])
        values.append(float(f"{value:.{DIGITS}g}"))
    return tuple(values)


def _number(cell: str) -> float | None:
    try:
        value = read_number(cell).value
    except InputError:
        return None
    return value if math.isfinite(value) else None


def _class_key(cell: str) -> str:
    number = _number(cell)
    return label_key(cell if number is None else number)


def _class_names(cells: list[str]) -> list[str]:
    """Return each cell's class, as it was first spelt."""
    keys = spelt_out(map(_class_key, cells))
    spellings: dict[str, str] = {}
    return [spellings.setdefault(key, cell) for key, cell in zip(keys, cells, strict=True)]


def _classes(names: list[str]) -> tuple[str, ...]:
    if len(names) != 2:
        raise _not_two_classes(len(names))
    first, second = map(_number, names)
    if first is not None and second is not None:
        first_is_class_1 = first > second
    else:
        first_is_class_1 = event_of(names) == names[0]
    return tuple(reversed(names) if first_is_class_1 else names)


def _check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError("typed_long", "At most {most} rows.", most=MOST_ROWS)
    if not 1 < columns <= MOST_FEATURES + 1:
        message = "Give 1 to {most} columns of numbers, then the class."
        raise InputError("typed_columns", message, most=MOST_FEATURES)


def _not_two_classes(count: int) -> InputError:
    return InputError("typed_classes", "Two classes are needed, not {count}.", count=count)
