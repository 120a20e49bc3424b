"""Numbers that follow from the numbers shown.

A reader who works a formula from its printed inputs must get its printed result. Every number is
the true one, rounded; where rounding would spoil the sum, an input is given more digits.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from logit_explorer.picture.formats import LARGE, fixed, typeset

MOST_ADDED_DIGITS = 40  # Over all of a formula's inputs.
MOST_DIGITS = 14  # Of any one number; a float has few more.
MOST_CHANCE_PLACES = 8
SMALL = 1e-4  # Below this, a number is written with an exponent.


class Printed(NamedTuple):
    """A number, and how many decimals of it are shown."""

    exact: float
    places: int
    trimmed: bool = False  # Of its trailing zeros.

    @property
    def value(self) -> float:
        """What a reader takes it to be."""
        return round(self.exact, self.places)

    @property
    def digits(self) -> int:
        """How many significant digits are shown."""
        return self.places + _magnitude(self.value) + 1

    def settled(self, moving: bool) -> Printed:
        """Without the zeros that pad an exact number. In a drag they stay, to keep its width."""
        is_exact = math.isclose(self.value, self.exact, rel_tol=1e-11, abs_tol=1e-14)
        return self._replace(trimmed=True) if is_exact and not moving else self

    def __str__(self) -> str:
        value = self.value
        if math.isinf(value):
            return fixed(value)
        # Zeros that only stand for digits left out would read as exact.
        padded = self.places < 0 and (abs(value) >= LARGE or not math.isclose(value, self.exact))
        if 0 < abs(value) < SMALL or padded:
            return typeset(f"{value:.{max(self.digits - 1, 0)}e}")
        text = f"{value:z.{max(self.places, 0)}f}"
        if self.trimmed and "." in text:
            text = text.rstrip("0").rstrip(".")
        return typeset(text)


def decimals(value: float, places: int) -> Printed:
    """A set number of decimals; three digits, for a very large number."""
    if LARGE <= abs(value) < math.inf:
        places = 2 - _magnitude(value)
    return Printed(float(value), places)


def legible(value: float, places: int) -> Printed:
    """As `decimals`, except that a small number keeps two digits, and never reads as 0."""
    return decimals(value, max(places, 1 - _magnitude(value)))


def chance(p: float, places: int) -> Printed:
    """As `legible`, except that a probability below 1 does not read as 1 either."""
    while round(p, places) == 1 > p and places < MOST_CHANCE_PLACES:
        places += 1
    return legible(p, places)


def as_set(value: float, most: int = 4) -> Printed:
    """Two decimals, or up to `most` for a value that was typed or linked with more."""
    for places in range(2, most):
        if math.isclose(round(value, places), value, rel_tol=1e-11):
            return decimals(value, places)
    return legible(value, most)


def tidy(value: float, most: int = 4) -> Printed:
    """As `as_set`, with no trailing zeros."""
    return as_set(value, most)._replace(trimmed=True)


def inputs_for(
    result: Printed, formula: Callable[..., float], inputs: Sequence[Printed], rough: bool = False
) -> list[Printed]:
    """The inputs, with enough digits that the formula gives the result as it is printed.

    `rough` lets the last digit be one off, so that widths do not flicker during a drag.
    Where no number of digits would do, the inputs come back as they were.
    """
    allowed = 10.0**-result.places * (1.5 if rough else 0.5 + 1e-6)

    def worked(values: list[float]) -> float:
        try:
            return float(formula(*values))
        except ValueError, ArithmeticError:
            return math.inf

    shown = list(inputs)
    exact = [number.exact for number in inputs]
    for _ in range(MOST_ADDED_DIGITS):
        as_shown = worked([number.value for number in shown])
        if as_shown == result.value or abs(as_shown - result.value) <= allowed:
            return shown
        # How far the result is thrown by the rounding of each input alone.
        harm = {
            place: abs(worked([*exact[:place], number.value, *exact[place + 1 :]]) - result.exact)
            for place, number in enumerate(shown)
            if number.value != number.exact and number.digits < MOST_DIGITS
        }
        if not harm:
            break
        worst = max(harm, key=harm.__getitem__)
        shown[worst] = shown[worst]._replace(places=shown[worst].places + 1)
    return list(inputs)


def settled(numbers: Iterable[Printed], moving: bool) -> list[Printed]:
    return [number.settled(moving) for number in numbers]


def linear(weights: Sequence[Printed], names: Sequence[str], intercept: Printed) -> str:
    """A sum of terms, such as 2.00x − 1.00."""
    terms = [f"{weight}{name}" for weight, name in zip(weights, names, strict=True)]
    text, *rest = [*terms, str(intercept)]
    for term in rest:
        text += f" − {term[1:]}" if term.startswith("−") else f" + {term}"
    return text


def _magnitude(value: float) -> int:
    """The power of ten of a number's first digit."""
    return math.floor(math.log10(abs(value))) if 0 < abs(value) < math.inf else 0
