"""A column of labels: its gaps, the spellings that are one label, and the order of its levels."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.class_names import FULL_STOPS, NO_AND_YES, WORD_OF_INITIAL, label_key, spelt_out
from logit_core.tables.cells import DASHES, MISSING, Cells, Mask, matches
from logit_core.tables.questions import Decision

# The code by which a pandas Categorical marks a gap.
GAP_CODE = -1
# Among more texts than this, spellings are merged without a look at each group.
MOST_EXAMINED_TEXTS = 500

_SPACES = r"[\s\pZ]+"
_SIGNS = ("-", "±", "+-", "+/-", "+", "++", "+++", "++++")
_DIGITS = re.compile(r"((?:^[-−])?\d+(?:,\d{3})*(?:\.\d+)?(?:[千万]|k\b)?)")
_MULTIPLES = {"k": "e3", "千": "e3", "万": "e4", ",": "", "−": "-"}
_BOUND_BEFORE = re.compile(r"^(?:[<>≤≥=$€£¥ ]|under|below|less than|over|above|more than)+")
_BELOW = re.compile(r"<|≤|under|below|less than|.*以[下内]")


def read_labels(cells: Cells, name: str, na_is_gap: bool) -> tuple[pd.Categorical, list[Decision]]:
    """Return each row's label, and what was decided.

    Texts that differ only in case, spacing or a final full stop are one label, which takes the
    commonest of them as its name. So are Y and Yes, where the rest is No or N.
    What is in doubt stays as it is written.
    """
    is_gap = cells.among(MISSING + DASHES) & ~_may_be_a_label(cells, na_is_gap)
    spellings = pc.replace_substring_regex(cells.texts, _SPACES, " ")
    keys = pc.utf8_rtrim(pc.replace_substring_regex(cells.normalised, _SPACES, " "), FULL_STOPS)
    keys = _spelt_out(keys, is_gap | cells.literal)
    apart = cells.literal | _case_may_matter(cells, keys, is_gap)
    # The mark keeps a spelling apart from a key that happens to equal it.
    own_keys = pc.binary_join_element_wise("=", spellings, "")
    label_of_text = pc.if_else(pa.array(apart), own_keys, keys).dictionary_encode().indices
    label_of_text = label_of_text.to_numpy()

    commonest_first = np.argsort(-cells.rows, kind="stable")
    commonest_first = commonest_first[~is_gap[commonest_first]]
    labels, first_seen = np.unique(label_of_text[commonest_first], return_index=True)
    named_by = commonest_first[first_seen]
    # A recoded text may take the name of a label that is there already.
    name_codes, names = pd.factorize(spellings.take(pa.array(named_by)).to_pandas())
    codes = np.full(len(is_gap), GAP_CODE)
    codes[~is_gap] = name_codes[np.searchsorted(labels, label_of_text[~is_gap])]

    decisions = gap_decisions(cells, is_gap, name)
    for place in np.setdiff1d(commonest_first, named_by)[:MOST_EXAMINED_TEXTS]:
        text, into = cells.texts[place].as_py(), names[codes[place]]
        if text != into:
            decisions.append(Decision("merged", name, text, int(cells.rows[place]), into))
    return pd.Categorical.from_codes(codes[cells.index], categories=names), decisions


def gap_decisions(cells: Cells, is_gap: Mask, name: str) -> list[Decision]:
    """Return a decision for each text but the empty one that was taken for a gap."""
    texts = cells.texts.filter(pa.array(is_gap)).to_pylist()
    counts = cells.rows[is_gap].tolist()
    return [
        Decision("gap", name, text, rows) for text, rows in zip(texts, counts, strict=True) if text
    ]


def as_labels(values: pd.Series[Any]) -> pd.Categorical:
    """Return a column as a category whose levels are text, in their natural order."""
    found = pd.Categorical(values).remove_unused_categories()
    is_numeric = pd.api.types.is_numeric_dtype(found.categories) and values.dtype != bool
    names = [_level_name(level) for level in found.categories]
    if found.categories.dtype == np.float32:  # Its 0.2 is 0.200000003 to more digits than it has.
        names = [f"{level:.7g}" for level in found.categories]
    in_order = names if is_numeric or found.ordered else natural_order(names)
    # Two levels may have one name, as 0.3 and 0.1 + 0.2 do.
    levels = pd.Index(list(dict.fromkeys(in_order)))
    # A gap's code, -1, picks the last entry, so it stays a gap.
    new_codes = np.append(levels.get_indexer(pd.Index(names)), GAP_CODE)
    labels: pd.Categorical[Any] = pd.Categorical.from_codes(new_codes[found.codes], levels)
    return labels


def natural_order(levels: Iterable[str]) -> list[str]:
    """Sort signs first, then bands by their numbers, then words.

    >>> natural_order(["15+", "other", "5-9", "<5", "10-14"]), natural_order(["1+", "±", "-"])
    (['<5', '5-9', '10-14', '15+', 'other'], ['-', '±', '1+'])
    """

    def place(level: str) -> tuple[object, ...]:
        text = level.lower()
        if text in _SIGNS:
            return 0, _SIGNS.index(text)
        first, *rest = _DIGITS.split(_BOUND_BEFORE.sub("", text) if _DIGITS.search(text) else text)
        numbers = [float(part.translate(str.maketrans(_MULTIPLES))) for part in rest[::2]]
        return 1, first, numbers, not _BELOW.match(text), text

    return sorted(levels, key=place)


def _spelt_out(keys: pa.Array, is_ignored: Mask) -> pa.Array:
    if len(keys) > MOST_EXAMINED_TEXTS:
        return keys
    words = np.array(keys.to_pylist(), object)
    words[~is_ignored] = spelt_out(words[~is_ignored])
    return pa.array(words, keys.type)


def _level_name(level: object) -> str:
    return label_key(level) if isinstance(level, float) else str(level)


def _may_be_a_label(cells: Cells, na_is_gap: bool) -> Mask:
    """Return the marks for a gap that this column may mean as values: NA and the dash."""
    is_dash, is_na = cells.among(DASHES), cells.among(("na",))
    dash_may_be = has_plus(cells.texts) or cells.is_frequent(is_dash)
    others = ~cells.among(MISSING + DASHES)
    # As EU and APAC are, beside NA.
    peers_are_codes = others.sum() > 1 and matches(cells.texts, "^[A-Z]{2,5}$")[others].all()
    na_may_be = peers_are_codes or (cells.is_frequent(is_na) and not na_is_gap)
    return (is_dash & dash_may_be) | (is_na & na_may_be)


def has_plus(texts: pa.Array) -> bool:
    """Return whether a column has grades such as + or 2+, beside which a dash is a minus."""
    return bool(matches(texts, r"^\d?[+±＋]+$").any())


def _case_may_matter(cells: Cells, keys: pa.Array, is_gap: Mask) -> Mask:
    """Return the spellings that differ by case as genotypes do, and not as slips do."""
    doubtful = np.zeros(len(keys), bool)
    if len(keys) > MOST_EXAMINED_TEXTS:
        return doubtful
    key_of_text = np.array(keys.to_pylist(), object)
    texts = np.array([text.rstrip(FULL_STOPS) for text in cells.texts.to_pylist()], object)
    answers = {word for pair in NO_AND_YES for word in pair} | set(WORD_OF_INITIAL)
    for key in set(key_of_text[~is_gap]) - answers:
        group = (key_of_text == key) & ~is_gap & ~cells.stored_as_number
        spellings = {" ".join(text.split()) for text in texts[group]}
        if len(spellings) < 2 or not key.isascii():
            continue
        rarer = group.copy()
        rarer[np.where(group, cells.rows, -1).argmax()] = False
        usual_forms = {key, key.upper(), key.title(), key.capitalize()}
        is_code = len(key) <= 2 or not spellings <= usual_forms
        is_whole_column = (group | is_gap).all()
        if is_whole_column or (is_code and cells.is_frequent(rarer)):
            doubtful |= group
    return doubtful
