"""Read a number as a person types it: 0.75, .75, 0,75, 75%, 3/4, 3:1, ln 3, e^2, ∞."""

import math
import re
import unicodedata
from typing import Literal, NamedTuple

from logit_core.errors import InputError
from logit_core.functions import logit

MAX_LENGTH = 60
# Up to here e^logit is still a float.
MAX_LOGIT = 700.0

Scale = Literal["probability", "odds", "logit"]

_LOOKALIKES = str.maketrans("−–—。∶比÷⁄", "---.:://")
_DECIMAL = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_UNBRACKETED = re.compile(r"(ln|exp|e\^|e\*\*)[^()]+/")
_FUNCTION = re.compile(r"(ln|exp|e\^|e\*\*)(.+)")


class TypedNumber(NamedTuple):
    value: float
    scale: Scale | None  # Set where the notation says so: 75% is a probability, 3:1 is odds.


def read_number(text: str) -> TypedNumber:
    """Raise InputError if the text is not one number."""
    plain = unicodedata.normalize(
        "NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])|[²³]", "?", text[:MAX_LENGTH])
    )
    plain = plain.lower().translate(_LOOKALIKES).replace(" to ", ":").strip()
    # A space between digits could be a mixed fraction or a thousands mark; neither is guessed.
    plain = "".join(re.sub(r"(?<=\d)\s+(?=\d)", "?", plain).split())
    try:
        if len(text) > MAX_LENGTH:
            raise ValueError
        if ":" in plain:
            wins, losses = map(_value, plain.split(":"))
            return TypedNumber(
                math.inf if wins > 0 and losses == 0 else _finite(wins / losses), "odds"
            )
        if plain.endswith("%"):
            return TypedNumber(_value(plain[:-1]) / 100, "probability")
        return TypedNumber(_value(plain), None)
    except InputError:
        raise
    except (ValueError, ArithmeticError):
        raise InputError(
            "unreadable_number", "Cannot read {text!r} as a number.", text=text[:MAX_LENGTH]
        ) from None


def read_logit(text: str, scale: Scale) -> float:
    """The logit of a chance typed on `scale`, unless its notation names another scale."""
    value, named = read_number(text)
    scale = named or scale
    if scale == "probability":
        value = float(logit(value))
    elif scale == "odds":
        if value < 0:
            raise InputError("negative_odds", "Odds cannot be negative.")
        value = math.log(value) if value else -math.inf
    if MAX_LOGIT < abs(value) < math.inf:
        raise InputError("logit_range", "A logit must be within ±{limit:g}.", limit=MAX_LOGIT)
    return value


def _value(text: str) -> float:
    if text.startswith(("-", "+")) and not text.startswith(("-", "+"), 1):
        return _value(text[1:]) * (-1 if text[0] == "-" else 1)
    if text in ("∞", "inf", "infinity", "无穷", "无穷大"):
        return math.inf
    if text == "e":
        return math.e
    if _THOUSANDS.fullmatch(text):
        raise InputError(
            "ambiguous_comma",
            "{text} could be {decimal} or {whole}; type one of those.",
            text=text,
            decimal=text.replace(",", "."),
            whole=text.replace(",", ""),
        )
    if _DECIMAL.fullmatch(text):
        return _finite(float(text.replace(",", ".")))
    if _UNBRACKETED.search(text):
        message = "ln 1/3 could be ln(1/3) or ln(1)/3; add brackets."
        raise InputError("ambiguous_function", message)
    for slash in reversed([at for at, letter in enumerate(text) if letter == "/"]):
        if text.count("(", 0, slash) == text.count(")", 0, slash):
            return _finite(_value(text[:slash]) / _value(text[slash + 1 :]))
    if text.startswith("(") and text.endswith(")"):
        return _value(text[1:-1])
    if call := _FUNCTION.fullmatch(text):
        return (math.log if call[1] == "ln" else math.exp)(_value(call[2]))
    raise ValueError(text)


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value
