"""How a number is written: its sign, digits, marks, currency and per cent.

Typed numbers and the cells of a table share these patterns. Python's `re` runs them on one text
and Arrow's RE2 on a whole column, so they use only what both understand. Unless one says
otherwise, they expect lower case and no full-width forms.
"""

import re
from typing import Literal

type Decimal = Literal[".", ","]
DECIMAL_MARKS: tuple[Decimal, ...] = (".", ",")

MINUS = "−"
EN_DASH = "–"
PER_CENT = "%"
_WESTERN_CURRENCIES = "$€£"
_YEN = "¥"
_FULL_WIDTH_YEN = "￥"
_YUAN = "元"
_CURRENCY_BEFORE = _WESTERN_CURRENCIES + _YEN
_CURRENCY_AFTER = _CURRENCY_BEFORE + _YUAN
_APOSTROPHES = "'’"

CURRENCY = f"[{_CURRENCY_AFTER}]"
# For each decimal mark, what may stand between thousands.
THOUSANDS_MARK: dict[Decimal, str] = {
    ".": f"[ {_APOSTROPHES},]",
    ",": f"[ {_APOSTROPHES}.]",
}

_SIGN = "[-+]?"
_EXPONENT = rf"(?:[eE]{_SIGN}\d+)?"
_FIRST_GROUP = r"[1-9]\d{0,2}"
_THREE_DIGITS = r"\d{3}"
# In India every group but the last has two digits.
_COMMA_GROUPS = rf"(?:,\d{{2,3}})*,{_THREE_DIGITS}"
_SPACED_GROUPS = f"(?:[ {_APOSTROPHES}]{_THREE_DIGITS})+"
_POINT_GROUPS = f"(?:{THOUSANDS_MARK[',']}{_THREE_DIGITS})+"


def _digits(whole_part: str, decimal_mark: str) -> str:
    """Return the pattern of 12, 12., 12.5, .5 and 1.25e1, given those of two of its parts."""
    with_whole_part = rf"(?:{whole_part})(?:{decimal_mark}\d*)?"
    fraction_alone = rf"{decimal_mark}\d+"
    return f"(?:{with_whole_part}|{fraction_alone}){_EXPONENT}"


_WITH_DECIMAL_POINT = _digits(rf"{_FIRST_GROUP}(?:{_COMMA_GROUPS}|{_SPACED_GROUPS})|\d+", r"\.")
_WITH_DECIMAL_COMMA = _digits(rf"{_FIRST_GROUP}{_POINT_GROUPS}|\d+", ",")

# Digits with either decimal mark, and no sign or thousands marks.
UNGROUPED = _digits(r"\d+", "[.,]")
# For each decimal mark, a whole text that is a number, with or without thousands marks.
NUMBER: dict[Decimal, str] = {
    ".": f"^{_SIGN}{_WITH_DECIMAL_POINT}$",
    ",": f"^{_SIGN}{_WITH_DECIMAL_COMMA}$",
}
# 1.250 and 1,250: the mark could be either a decimal mark or a thousands mark.
UNCLEAR_POINT = rf"{_FIRST_GROUP}\.{_THREE_DIGITS}"
UNCLEAR_COMMA = f"{_FIRST_GROUP},{_THREE_DIGITS}"

# Patterns and their replacements. Applied in order, they leave only a sign, digits and marks.
DECORATIONS = (
    (f"[{MINUS}{EN_DASH}]", "-"),
    # Accountants put a negative amount in brackets.
    (r"^\((.*)\)$", r"-\1"),
    (rf"^({_SIGN})\s*[{_CURRENCY_BEFORE}]\s*", r"\1"),
    (rf"\s*[{_CURRENCY_AFTER}{PER_CENT}]$", ""),
    # A spreadsheet marks a number that is stored as text with an apostrophe.
    ("^'", ""),
)
# A text without any such character has no decorations.
DECORATION_CHARACTER = r"[^-+\de., ]"

_ROUGHLY_A_NUMBER = re.compile(
    f"[-+{MINUS}(]?"
    rf"[{_CURRENCY_BEFORE}{_FULL_WIDTH_YEN}]?\s*"
    rf"[.,]?\d[\d.,{_APOSTROPHES}\s]*{_EXPONENT}"
    f"[){PER_CENT}{_WESTERN_CURRENCIES}{_YUAN}]?"
)


def looks_like_number(text: str) -> bool:
    """Return whether a raw cell is a number and not a name, wherever its marks may stand.

    >>> looks_like_number("$1,250.5"), looks_like_number("1.2.3"), looks_like_number("x1")
    (True, True, False)
    """
    return _ROUGHLY_A_NUMBER.fullmatch(text) is not None


def undecorated(text: str) -> str:
    """Return a number's text without its `DECORATIONS`.

    >>> undecorated("($1,250)")
    '-1,250'
    """
    for pattern, replacement in DECORATIONS:
        text = re.sub(pattern, replacement, text)
    return text


def readings(text: str) -> set[float]:
    """Return the values that an undecorated text has under either decimal mark.

    >>> sorted(readings("1,250")), readings("1,250.5"), readings("1.2.3")
    ([1.25, 1250.0], {1250.5}, set())
    """
    values = set()
    for mark in DECIMAL_MARKS:
        if re.fullmatch(NUMBER[mark], text):
            ungrouped = re.sub(THOUSANDS_MARK[mark], "", text)
            values.add(float(ungrouped.replace(",", ".")))
    return values
