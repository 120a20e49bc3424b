"""Read a number as a person types it: 0.75, 0,75, 75%, 3/4, 3 in 4, 3:1, ln 3, e^2, $5, ∞."""

import math
import re
import unicodedata
from typing import Literal, NamedTuple

from logit_core import spelling
from logit_core.errors import InputError
from logit_core.functions import logit

MAX_LENGTH = 60
# Up to here e^logit is still a float.
MAX_LOGIT = 700.0

type Scale = Literal["probability", "odds", "logit"]

_LOOKALIKES = str.maketrans(
    {
        spelling.MINUS: "-",
        spelling.EN_DASH: "-",
        "—": "-",
        "。": ".",
        "∶": ":",
        "比": ":",
        "÷": "/",
        "⁄": "/",
    }
)
# No notation has this character, so a text that is given it is refused.
_UNREADABLE = "?"
# Normalising would turn 1½ into 11/2, and 3² into 32.
_MIXED_FRACTION_OR_POWER = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])|[²³]")
# This could be a mixed fraction or a thousands mark; neither is guessed.
_SPACE_BETWEEN_DIGITS = re.compile(r"(?<=\d)\s+(?=\d)")

# The patterns below are for tidied text, which has no spaces.
_SIGNS = ("-", "+")
_INFINITIES = ("∞", "inf", "infinity", "无穷", "无穷大")
_PERCENTAGES = (
    re.compile(f"(?P<part>.+)(?:{spelling.PER_CENT}|percent)"),
    re.compile("百分之(?P<part>.+)"),
)
_SHARES = (
    re.compile(r"(?P<part>.+)(?:in|outof)(?P<whole>[\d.,].*)"),
    re.compile("(?P<whole>.+)分之(?P<part>.+)"),
)
_WHOLE_FRACTION = re.compile(r"(\d+)/(\d+)")
_FUNCTION_NAME = r"ln|exp|e\^|e\*\*"
_FUNCTION = re.compile(f"(?P<name>{_FUNCTION_NAME})(?P<argument>.+)")
_SLASH_AFTER_BARE_ARGUMENT = re.compile(f"(?:{_FUNCTION_NAME})[^()]+/")


class TypedNumber(NamedTuple):
    """A number that was typed.

    Attributes:
        value: The number.
        scale: Set where the notation names one: 75% is a probability, and 3:1 is odds.
    """

    value: float
    scale: Scale | None


def read_number(text: str) -> TypedNumber:
    """Read one number.

    Args:
        text: As a person typed it.

    Returns:
        The number, and the scale if its notation names one.

    Raises:
        InputError: If the text is no number, or could be either of two.

    Example:
        >>> read_number("1 in 4")
        TypedNumber(value=0.25, scale='probability')
        >>> read_number("$1,250.50")
        TypedNumber(value=1250.5, scale=None)
    """
    if len(text) > MAX_LENGTH:
        raise _unreadable(text)
    try:
        return _read_notation(_tidy(text))
    except InputError:
        raise
    except ValueError, ArithmeticError:
        raise _unreadable(text) from None


def read_near(text: str, low: float, high: float) -> float:
    """Read a number like those from `low` to `high`, whose size tells what a comma in it means.

    >>> read_near("$1,250", 900, 5000), read_near("1,250", 0.5, 3)
    (1250.0, 1.25)
    """
    text = re.sub(f"{spelling.CURRENCY}|￥", "", text).strip()
    likely = [value for value in spelling.readings(text) if low / 10 <= value <= high * 10]
    if "," in text and len(likely) == 1:
        return likely[0]
    return read_number(text).value


def refuse_split(text: str, scale: Scale | None) -> None:
    """Raise InputError for a text such as 60/40, which may be a split and not a fraction.

    `scale` is the one that was asked for. As odds, the two readings are the same number.
    """
    if scale == "odds" or len(text) > MAX_LENGTH:
        return
    fraction = _WHOLE_FRACTION.fullmatch(_tidy(text))
    if fraction is None:
        return
    first, second = int(fraction[1]), int(fraction[2])
    # 100/0 has no quotient to be confused with, and `read_number` refuses it.
    if first + second == 100 and second > 0:
        raise InputError(
            "ambiguous_split",
            "{text} could be the split {ratio} or the fraction {quotient}; type one of those.",
            text=text.strip(),
            ratio=f"{first}:{second}",
            quotient=f"{first / second:.4g}",
        )


def read_logit(text: str, scale: Scale) -> float:
    """Read a chance.

    Args:
        text: As a person typed it.
        scale: The one that it is on, unless its notation names another.

    Returns:
        Its logit.

    Raises:
        InputError: If the text cannot be read, or its number is not on the scale.

    Example:
        >>> read_logit("1", "odds"), read_logit("50%", "odds")
        (0.0, 0.0)
    """
    refuse_split(text, scale)
    typed = read_number(text)
    value = _to_logit(typed.value, typed.scale or scale)
    if MAX_LOGIT < abs(value) < math.inf:
        raise InputError("logit_range", "A logit must be within ±{limit:g}.", limit=MAX_LOGIT)
    return value


def _to_logit(value: float, scale: Scale) -> float:
    if scale == "logit":
        return value
    if scale == "probability":
        return float(logit(value))
    if value < 0:
        raise InputError("negative_odds", "Odds cannot be negative.")
    return math.log(value) if value else -math.inf


def _tidy(text: str) -> str:
    """Return the text in lower case, with one form of each symbol and no spaces."""
    text = _MIXED_FRACTION_OR_POWER.sub(_UNREADABLE, text)
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(_LOOKALIKES).replace(" to ", ":")
    text = _SPACE_BETWEEN_DIGITS.sub(_UNREADABLE, text)
    return "".join(text.split())


def _read_notation(text: str) -> TypedNumber:
    """Read tidied text as odds, a percentage, a share, money or an expression."""
    if ":" in text:
        return TypedNumber(_read_odds(text), "odds")
    for pattern in _PERCENTAGES:
        if percentage := pattern.fullmatch(text):
            return TypedNumber(_evaluate(percentage["part"]) / 100, "probability")
    for pattern in _SHARES:
        if share := pattern.fullmatch(text):
            part = _read_digits(share["part"])
            whole = _read_digits(share["whole"])
            return TypedNumber(_finite(part / whole), "probability")
    if re.search(spelling.CURRENCY, text):
        return TypedNumber(_read_money(text), None)
    return TypedNumber(_evaluate(text), None)


def _read_odds(text: str) -> float:
    wins, losses = map(_evaluate, text.split(":"))
    if wins > 0 and losses == 0:
        return math.inf
    return _finite(wins / losses)


def _read_money(text: str) -> float:
    amount = spelling.undecorated(text)
    if amount.startswith("-"):
        return -_read_digits(amount.removeprefix("-"))
    return _read_digits(amount.removeprefix("+"))


def _evaluate(text: str) -> float:
    """Return the value of a number, or of an expression with signs, /, brackets, ln and exp."""
    if text.startswith(_SIGNS) and not text[1:].startswith(_SIGNS):
        unsigned = _evaluate(text[1:])
        return -unsigned if text[0] == "-" else unsigned
    if text in _INFINITIES:
        return math.inf
    if text == "e":
        return math.e
    if _SLASH_AFTER_BARE_ARGUMENT.search(text):
        message = "ln 1/3 could be ln(1/3) or ln(1)/3; add brackets."
        raise InputError("ambiguous_function", message)
    slash = _last_slash_outside_brackets(text)
    if slash is not None:
        return _finite(_evaluate(text[:slash]) / _evaluate(text[slash + 1 :]))
    if text.startswith("(") and text.endswith(")"):
        return _evaluate(text[1:-1])
    if call := _FUNCTION.fullmatch(text):
        argument = _evaluate(call["argument"])
        return math.log(argument) if call["name"] == "ln" else math.exp(argument)
    return _read_digits(text)


def _last_slash_outside_brackets(text: str) -> int | None:
    for place in reversed(range(len(text))):
        before = text[:place]
        if text[place] == "/" and before.count("(") == before.count(")"):
            return place
    return None


def _read_digits(text: str) -> float:
    """Return the value of digits and their marks, with no sign."""
    if re.fullmatch(spelling.UNCLEAR_COMMA, text):
        raise InputError(
            "ambiguous_comma",
            "{text} could be {decimal} or {whole}; type one of those.",
            text=text,
            decimal=text.replace(",", "."),
            whole=text.replace(",", ""),
        )
    # Any other lone mark is a decimal mark, so 1.250 is a little over 1.
    if re.fullmatch(spelling.UNGROUPED, text):
        return _finite(float(text.replace(",", ".")))
    values = spelling.readings(text)
    if text.startswith(_SIGNS) or len(values) != 1:
        raise ValueError(text)
    return _finite(values.pop())


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value


def _unreadable(text: str) -> InputError:
    message = "Cannot read {text!r} as a number."
    return InputError("unreadable_number", message, text=text[:MAX_LENGTH])
