"""A column of text as its distinct texts, and which of them are numbers or gaps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core import spelling
from logit_core.class_names import label_key
from logit_core.functions import Array
from logit_core.spelling import Decimal as Decimal
from logit_core.tables.questions import Meaning

type Mask = NDArray[np.bool_]

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?")
_WORDS_FOR_NOTHING = ("na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "缺失", "缺考")
MISSING = ("", "?", ".", "..", "\\n", *_WORDS_FOR_NOTHING, *_SPREADSHEET_ERRORS)
DASHES = ("-", "--", "–", "—", "——", "/")
_STATA_GAPS = tuple(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
# In a column of labels these may be labels.
MISSING_NUMBER = (*MISSING, *DASHES, *_STATA_GAPS, "unknown", "未知")

# From 0 to 1, as 0.25, .25 and 1 are: such a number may stand beside percentages.
_PROPORTION = "^[-+]?(0|1$|[.,])"
_NUMBER_AND_UNIT = r"^(?P<number>[-+−]?[\d.,]*\d)(?P<space> ?)(?P<unit>[\pL°][\pL/°.^23]*)$"
# 1A, 2A and 3A are names. So many whole numbers before one word are measurements.
LEAST_MEASUREMENTS = 8
SAMPLE_TEXTS = 200
# A text is frequent from this share of the rows on, if it is in a few at least.
FREQUENT_SHARE, LEAST_FREQUENT_ROWS = 0.1, 3


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, so that each is examined once.

    Every mask here has one entry for each distinct text, not for each row.

    Attributes:
        texts: The distinct texts, trimmed.
        index: For each row, the place of its text in `texts`.
        stored_as_number: Which texts were numbers in the file, so that their point is decimal.
        literal: Which texts are known to be labels, just as they are written.
    """

    texts: pa.Array
    index: NDArray[np.integer[Any]]
    stored_as_number: Mask
    literal: Mask

    @classmethod
    def of_texts(cls, column: pa.ChunkedArray, stored_as_text: set[str] | None = None) -> Cells:
        """Examine a column of strings. Of a workbook's, all were numbers but `stored_as_text`."""
        encoded = column.combine_chunks().dictionary_encode()
        texts = encoded.dictionary
        nowhere = np.zeros(len(texts), bool)
        stored_as_number = nowhere
        if stored_as_text is not None:
            stored_as_number = ~is_in(texts, ("", *stored_as_text))
        return cls(texts, encoded.indices.to_numpy(), stored_as_number, nowhere)

    @classmethod
    def of_values(cls, values: pd.Series[Any]) -> Cells:
        """Examine a frame's column, which may hold numbers among its texts."""
        index, distinct = pd.factorize(values)
        found = [*distinct.tolist(), ""]  # A gap's index, -1, picks the last.
        stored_as_number = np.array([type(value) in (int, float) for value in found])
        texts = [label_key(value) if type(value) is float else str(value) for value in found]
        trimmed = pc.utf8_trim_whitespace(pa.array(texts))
        return cls(trimmed, index % len(found), stored_as_number, np.zeros(len(found), bool))

    def recoded(self, meanings: Mapping[Any, Meaning]) -> Cells:
        """Return the cells with each of these texts replaced by what it means."""
        if not meanings:
            return self
        by_text = {_as_text(cell): meaning for cell, meaning in meanings.items()}
        texts = self.texts.to_pylist()
        stored_as_number, literal = self.stored_as_number.copy(), self.literal.copy()
        for place in np.flatnonzero(is_in(self.texts, tuple(by_text))):
            meaning = by_text[texts[place]]
            texts[place] = "" if meaning is None else _as_text(meaning)
            literal[place] = isinstance(meaning, str)
            stored_as_number[place] = not literal[place] and meaning is not None
        return Cells(pa.array(texts), self.index, stored_as_number, literal)

    def without_unit(self) -> tuple[Cells, str]:
        """Return the cells without a unit that most of them end in, and that unit, if any."""
        sample = pc.extract_regex(self.texts[:SAMPLE_TEXTS], _NUMBER_AND_UNIT).drop_null()
        if 2 * len(sample) < min(len(self.texts), SAMPLE_TEXTS):
            return self, ""
        found = pd.DataFrame(sample.to_pylist())
        unit = str(found["unit"].mode()[0])
        found = found[found["unit"] == unit]
        measured = (found["space"] != "").any() or found["number"].str.contains("[.,]").any()
        ends_in_unit = matches(self.texts, rf"^[-+−]?[\d.,]*\d ?(?i:\Q{unit}\E)$") & ~self.literal
        enough = len(found) >= (2 if measured else LEAST_MEASUREMENTS)
        if not enough or 2 * self.count_rows(ends_in_unit) <= self.count_rows(~self.is_gap):
            return self, ""
        bare = pc.utf8_rtrim_whitespace(pc.utf8_slice_codeunits(self.texts, 0, -len(unit)))
        return replace(self, texts=pc.if_else(pa.array(ends_in_unit), bare, self.texts)), unit

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """How many rows hold each text."""
        return np.bincount(self.index, minlength=len(self.texts))

    def count_rows(self, mask: Mask) -> int:
        """Return how many rows hold one of the masked texts."""
        return int(self.rows[mask].sum())

    def is_frequent(self, mask: Mask) -> bool:
        """Return whether the masked texts are too common to be slips or stray gaps."""
        return self.count_rows(mask) >= max(FREQUENT_SHARE * len(self.index), LEAST_FREQUENT_ROWS)

    def among(self, words: tuple[str, ...]) -> Mask:
        """Return which texts are one of these lower-case words, and not known to be labels."""
        return is_in(self.normalised, words) & ~self.literal

    @cached_property
    def is_gap(self) -> Mask:
        """Which texts stand for a missing number."""
        return self.among(MISSING_NUMBER)

    @cached_property
    def is_number(self) -> dict[Decimal, Mask]:
        """For each decimal mark, which texts are numbers."""
        allowed = ~self._per_cent_slips() & ~self.literal
        return {
            mark: (matches(self._undecorated, spelling.NUMBER[mark]) | self.stored_as_number)
            & allowed
            for mark in spelling.DECIMAL_MARKS
        }

    @cached_property
    def possible_marks(self) -> list[Decimal]:
        """The decimal marks under which the most rows are numbers. Empty if none is."""
        readable = {mark: self.count_rows(mask) for mark, mask in self.is_number.items()}
        most = max(readable.values())
        return [mark for mark, rows in readable.items() if rows == most > 0]

    @cached_property
    def has_mark(self) -> Mask:
        """Which texts would change their value with the decimal mark."""
        either = self.is_number["."] | self.is_number[","]
        return matches(self._undecorated, "[.,]") & either & ~self.stored_as_number

    def numbers(self, mark: Decimal) -> Array:
        """Return each text's number under this decimal mark, or NaN where it has none."""
        texts = pc.replace_substring_regex(self._undecorated, spelling.THOUSANDS_MARK[mark], "")
        texts = pc.replace_substring(texts, ",", ".")
        texts = pc.if_else(pa.array(self.stored_as_number), self.texts, texts)
        texts = pc.if_else(pa.array(self.is_number[mark]), texts, None)
        written = pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)
        values: Array = written / np.where(self.is_per_cent, 100, 1)
        return values

    @cached_property
    def normalised(self) -> pa.Array:
        """The texts in lower case, with no full-width forms."""
        texts = self.texts
        all_ascii = pc.all(pc.string_is_ascii(texts), min_count=0).as_py()
        if not all_ascii:
            texts = pc.utf8_normalize(texts, "NFKC")
        return pc.utf8_lower(texts)

    @cached_property
    def _undecorated(self) -> pa.Array:
        """The normalised texts with no currency or per cent signs, and with a plain minus."""
        texts = self.normalised
        if matches(texts, spelling.DECORATION_CHARACTER).any():
            for pattern, replacement in spelling.DECORATIONS:
                texts = pc.replace_substring_regex(texts, pattern, replacement)
        return texts

    @cached_property
    def is_per_cent(self) -> Mask:
        """Which texts end in a per cent sign."""
        return _to_mask(pc.ends_with(self.normalised, spelling.PER_CENT))

    def _per_cent_slips(self) -> Mask:
        """Where 40% stands beside 30, return the texts of whichever kind is rarer."""
        if not self.is_per_cent.any():
            return np.zeros(len(self.texts), bool)
        is_proportion = matches(self._undecorated, _PROPORTION)
        lacks_sign = ~self.is_per_cent & ~self.is_gap & ~is_proportion
        return min(lacks_sign, self.is_per_cent, key=self.count_rows)


def matches(texts: pa.Array, pattern: str) -> Mask:
    """Return which texts hold a match of the pattern."""
    return _to_mask(pc.match_substring_regex(texts, pattern))


def is_in(texts: pa.Array, choices: tuple[str, ...]) -> Mask:
    """Return which texts are among the choices."""
    return _to_mask(pc.is_in(texts, pa.array(choices, pa.string())))


def _as_text(cell: object) -> str:
    return cell if isinstance(cell, str) else label_key(cell)


def _to_mask(booleans: pa.Array) -> Mask:
    mask: Mask = booleans.to_numpy(zero_copy_only=False)
    return mask
