"""How numbers are written, the same on every page."""

import math

NO_VALUE = "–"
LARGE = 1e7  # From here on, a number is written with an exponent.


def fixed(value: float | None, places: int = 3) -> str:
    """A set number of decimals, so that a changing number keeps its width."""
    if value is None:
        return NO_VALUE
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return typeset(f"{value:z.{places}f}" if abs(value) < LARGE else f"{value:.2e}")


def visible(value: float | None, places: int = 3) -> str:
    """As `fixed`, except that a small number keeps two digits or more, and never reads as 0."""
    if value and abs(value) < 10.0 ** (1 - places):
        return typeset(f"{value:#.2g}")
    return fixed(value, places)


def short(value: float, digits: int = 4) -> str:
    """No more digits than the number needs."""
    if math.isinf(value) or 10**digits - 0.5 <= abs(value) < LARGE:
        return fixed(value, 0)
    return typeset(f"{value:z.{digits}g}")


def odds_ratio(weight: float) -> str:
    """e^weight, with enough digits to tell it from 1."""
    if abs(weight) > 700:
        return f"e^{short(weight, 3)}"
    near_one = 1e-12 < abs(weight) < 0.1
    leading_zeros = math.ceil(-math.log10(abs(weight))) if near_one else 1
    return typeset(f"{math.exp(weight):#.{2 + leading_zeros}g}".rstrip("."))


def round_step(rough: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * size for size in (1, 2, 5, 10) if power * size >= rough * 0.999)


def snap(value: float, step: float, within: tuple[float, float] = (-math.inf, math.inf)) -> float:
    """The nearest multiple of `step`, kept within limits."""
    return min(max(round(value / step) * step, within[0]), within[1])


def typeset(text: str) -> str:
    """Python's text for a number, with a true minus sign and no padding in its exponent."""
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def places_for_three_digits(value: float) -> int:
    """The decimal places that give 1.23, 12.3 and 123."""
    if abs(value) < 10:
        return 2
    return 1 if abs(value) < 100 else 0


def clipped(name: str, longest: int) -> str:
    """The name within so many characters, with its middle left out."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"
