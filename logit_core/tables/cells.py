"""What a column of text means: numbers in either convention, or labels, with gaps in both."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logit_core.functions import Array

Decimal = Literal[".", ","]

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?")
_WORDS_FOR_NOTHING = ("na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "缺失", "缺考")
MISSING = ("", "?", ".", "..", "\\n", *_WORDS_FOR_NOTHING, *_SPREADSHEET_ERRORS)
DASHES = ("-", "--", "–", "—", "——", "/")
# In a column of labels these may be labels.
MISSING_NUMBER = (*MISSING, *DASHES, "none", "nil", "unknown", "无", "未知")
_SPELLINGS = {
    # Groups of three, or of two as in India, then the fraction.
    ".": r"^[-+]?(([1-9]\d{0,2}((,\d{2,3})*,\d{3}|([ '’]\d{3})+)|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$",
    ",": r"^[-+]?(([1-9]\d{0,2}([. '’]\d{3})+|\d+)(,\d*)?|,\d+)(e[-+]?\d+)?$",
}
_STOPS = ".。"
_DRESS = (
    (r"[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    (r"^([-+]?)\s*[$€£¥]\s*", r"\1"),
    (r"\s*[$€£¥元%]$", ""),
    (r"^'", ""),
)


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, so that each is examined once, and each row's index."""

    texts: pa.Array
    index: NDArray[np.int32]

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray) -> "Cells":
        if isinstance(column, pa.ChunkedArray):
            column = column.combine_chunks()
        encoded = column.fill_null("").dictionary_encode()
        return cls(pc.utf8_trim_whitespace(encoded.dictionary), encoded.indices.to_numpy())

    @cached_property
    def _plain(self) -> pa.Array:
        """Lower case, and no full-width forms."""
        texts = self.texts
        if not pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
            texts = pc.utf8_normalize(texts, "NFKC")
        return pc.utf8_lower(texts)

    @cached_property
    def _bare(self) -> pa.Array:
        """Without currency and per cent signs, and with a plain minus."""
        texts = self._plain
        if _flags(pc.match_substring_regex(texts, r"[^-+\de., ]")).any():
            for pattern, replacement in _DRESS:
                texts = pc.replace_substring_regex(texts, pattern, replacement)
        return texts

    @cached_property
    def gaps(self) -> NDArray[np.bool_]:
        return _flags(pc.is_in(self._plain, pa.array(MISSING_NUMBER)))

    @cached_property
    def fits(self) -> dict[Decimal, NDArray[np.bool_]]:
        """For each decimal mark, which texts are numbers."""
        marks: tuple[Decimal, ...] = (".", ",")
        odd = self._odd_ones_out()
        return {
            mark: _flags(pc.match_substring_regex(self._bare, _SPELLINGS[mark])) & ~odd
            for mark in marks
        }

    def _odd_ones_out(self) -> NDArray[np.bool_]:
        """Where 40% stands beside 30, the rarer spelling is a slip."""
        if not self._per_cent.any():
            return self._per_cent
        bare = ~self._per_cent & ~self.gaps
        shares = _flags(pc.match_substring_regex(self._bare, "^[-+]?(0|1$|[.,])"))
        return min(bare & ~shares, self._per_cent, key=self.rows)

    @cached_property
    def _per_cent(self) -> NDArray[np.bool_]:
        return _flags(pc.ends_with(self._plain, "%"))

    def rows(self, flags: NDArray[np.bool_]) -> int:
        return int(flags[self.index].sum())

    @cached_property
    def marks(self) -> list[Decimal]:
        """The decimal marks under which every cell is a number or a gap."""
        return [mark for mark, fit in self.fits.items() if fit.any() and (fit | self.gaps).all()]

    @cached_property
    def has_mark(self) -> NDArray[np.bool_]:
        """Which texts would change their value with the decimal mark."""
        return _flags(pc.match_substring_regex(self._bare, "[.,]")) & ~self.gaps

    def numbers(self, mark: Decimal) -> Array:
        texts = pc.if_else(pa.array(self.fits[mark]), self._bare, None)
        texts = pc.replace_substring_regex(texts, "[ '’,]" if mark == "." else "[ '’.]", "")
        values = pc.cast(pc.replace_substring(texts, ",", "."), pa.float64())
        numbers: Array = values.to_numpy(zero_copy_only=False) / np.where(self._per_cent, 100, 1)
        return numbers[self.index]

    def labels(self) -> pd.Categorical:
        """Labels that differ only in case, spacing or a full stop take their commonest spelling."""
        texts = pc.replace_substring_regex(self.texts, r"[\s\pZ]+", " ")
        keys = pc.replace_substring_regex(self._plain, r"[\s\pZ]+", " ")
        signs = _flags(pc.equal(keys, "+")).any()
        gaps = _flags(pc.is_in(keys, pa.array(MISSING + (() if signs else DASHES))))
        group = pc.utf8_rtrim(keys, _STOPS).dictionary_encode().indices.to_numpy()
        commonest_first = np.argsort(-np.bincount(self.index, minlength=len(group)), kind="stable")
        kept = commonest_first[~gaps[commonest_first]]
        groups, spelling = np.unique(group[kept], return_index=True)
        codes = np.where(gaps, -1, np.searchsorted(groups, group))
        names = pd.Index(texts.take(pa.array(kept[spelling])).to_pandas())
        return pd.Categorical.from_codes(codes[self.index], categories=names)


def label_key(label: object) -> str:
    """Equal for two ways of writing one label: Yes and yes, 1 and 1.0."""
    if isinstance(label, float | np.floating):
        return f"{label:.15g}"
    return " ".join(unicodedata.normalize("NFKC", str(label)).lower().split()).rstrip(_STOPS)


def _flags(mask: pa.Array) -> NDArray[np.bool_]:
    flags: NDArray[np.bool_] = mask.to_numpy(zero_copy_only=False)
    return flags
