"""What a column of text means: numbers with either decimal mark, or labels, with gaps in both."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core import spelling
from logit_core.functions import Array
from logit_core.spelling import Decimal as Decimal

Mask = NDArray[np.bool_]

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?")
_WORDS_FOR_NOTHING = ("na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "缺失", "缺考")
MISSING = ("", "?", ".", "..", "\\n", *_WORDS_FOR_NOTHING, *_SPREADSHEET_ERRORS)
DASHES = ("-", "--", "–", "—", "——", "/")
# In a column of labels these may be labels.
MISSING_NUMBER = (*MISSING, *DASHES, "none", "nil", "unknown", "无", "未知")

_FULL_STOPS = ".。"
_SPACES = r"[\s\pZ]+"
# From 0 to 1, as 0.25, .25 and 1 are: such a number may stand beside percentages.
_PROPORTION = "^[-+]?(0|1$|[.,])"
# The code by which a pandas Categorical marks a gap.
GAP_CODE = -1


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, so that each is examined once.

    Every mask here has one entry for each distinct text, not for each row.

    Attributes:
        texts: The distinct texts, trimmed.
        index: For each row, the place of its text in `texts`.
    """

    texts: pa.Array
    index: NDArray[np.int32]

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray) -> "Cells":
        """Find the distinct texts of a column of strings."""
        if isinstance(column, pa.ChunkedArray):
            column = column.combine_chunks()
        encoded = column.fill_null("").dictionary_encode()
        return cls(pc.utf8_trim_whitespace(encoded.dictionary), encoded.indices.to_numpy())

    def count_rows(self, mask: Mask) -> int:
        """Return how many rows hold one of the masked texts."""
        return int(mask[self.index].sum())

    def first_row(self, mask: Mask) -> int:
        """Return the place of the first row that holds one of the masked texts."""
        return int(mask[self.index].argmax())

    @cached_property
    def is_gap(self) -> Mask:
        """Which texts stand for a missing number."""
        return _is_in(self._normalised, MISSING_NUMBER)

    @cached_property
    def is_number(self) -> dict[Decimal, Mask]:
        """For each decimal mark, which texts are numbers."""
        slips = self._per_cent_slips()
        return {
            mark: _matches(self._undecorated, spelling.NUMBER[mark]) & ~slips
            for mark in spelling.DECIMAL_MARKS
        }

    @cached_property
    def possible_marks(self) -> list[Decimal]:
        """The decimal marks under which every cell is a number or a gap."""
        return [
            mark
            for mark, is_number in self.is_number.items()
            if is_number.any() and (is_number | self.is_gap).all()
        ]

    @cached_property
    def has_mark(self) -> Mask:
        """Which texts would change their value with the decimal mark."""
        return _matches(self._undecorated, "[.,]") & ~self.is_gap

    def numbers(self, mark: Decimal) -> Array:
        """Return each row's number under this decimal mark, or NaN where it has none."""
        texts = pc.if_else(pa.array(self.is_number[mark]), self._undecorated, None)
        texts = pc.replace_substring_regex(texts, spelling.THOUSANDS_MARK[mark], "")
        texts = pc.replace_substring(texts, ",", ".")
        written = pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)
        values: Array = written / np.where(self._is_per_cent, 100, 1)
        return values[self.index]

    def labels(self) -> pd.Categorical:
        """Return each row's label.

        Texts that differ only in case, spacing or a final full stop are one label, which takes
        the commonest of them as its name.
        """
        spellings = pc.replace_substring_regex(self.texts, _SPACES, " ")
        keys = pc.replace_substring_regex(self._normalised, _SPACES, " ")
        # Beside a plus, a dash is a minus and no gap.
        has_plus = _to_mask(pc.equal(keys, "+")).any()
        is_gap = _is_in(keys, MISSING if has_plus else MISSING + DASHES)
        label_of_text = pc.utf8_rtrim(keys, _FULL_STOPS).dictionary_encode().indices.to_numpy()

        rows_of_text = np.bincount(self.index, minlength=len(self.texts))
        commonest_first = np.argsort(-rows_of_text, kind="stable")
        commonest_first = commonest_first[~is_gap[commonest_first]]
        labels, first_seen = np.unique(label_of_text[commonest_first], return_index=True)
        names = spellings.take(pa.array(commonest_first[first_seen]))

        codes = np.where(is_gap, GAP_CODE, np.searchsorted(labels, label_of_text))
        return pd.Categorical.from_codes(codes[self.index], categories=pd.Index(names.to_pandas()))

    @cached_property
    def _normalised(self) -> pa.Array:
        """The texts in lower case, with no full-width forms."""
        texts = self.texts
        all_ascii = pc.all(pc.string_is_ascii(texts), min_count=0).as_py()
        if not all_ascii:
            texts = pc.utf8_normalize(texts, "NFKC")
        return pc.utf8_lower(texts)

    @cached_property
    def _undecorated(self) -> pa.Array:
        """The normalised texts with no currency or per cent signs, and with a plain minus."""
        texts = self._normalised
        if _matches(texts, spelling.DECORATION_CHARACTER).any():
            for pattern, replacement in spelling.DECORATIONS:
                texts = pc.replace_substring_regex(texts, pattern, replacement)
        return texts

    @cached_property
    def _is_per_cent(self) -> Mask:
        return _to_mask(pc.ends_with(self._normalised, spelling.PER_CENT))

    def _per_cent_slips(self) -> Mask:
        """Where 40% stands beside 30, return the texts of whichever kind is rarer."""
        if not self._is_per_cent.any():
            return np.zeros(len(self.texts), bool)
        is_proportion = _matches(self._undecorated, _PROPORTION)
        lacks_sign = ~self._is_per_cent & ~self.is_gap & ~is_proportion
        return min(lacks_sign, self._is_per_cent, key=self.count_rows)


def label_key(label: object) -> str:
    """Return a text that is the same for two ways of writing one label.

    >>> label_key(" Yes. "), label_key(1.0)
    ('yes', '1')
    """
    if isinstance(label, float | np.floating):
        return f"{label:.15g}"
    words = unicodedata.normalize("NFKC", str(label)).lower().split()
    return " ".join(words).rstrip(_FULL_STOPS)


def _matches(texts: pa.Array, pattern: str) -> Mask:
    return _to_mask(pc.match_substring_regex(texts, pattern))


def _is_in(texts: pa.Array, choices: tuple[str, ...]) -> Mask:
    return _to_mask(pc.is_in(texts, pa.array(choices)))


def _to_mask(booleans: pa.Array) -> Mask:
    mask: Mask = booleans.to_numpy(zero_copy_only=False)
    return mask
