"""A hall's guesses, as marks on a picture."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from logit_explorer.picture import Axis, Colour, Dots, Label, Line, Mark, Plot, Stroke, Symbol
from logit_explorer.picture.axes import NO_TICKS, Range, along
from logit_explorer.picture.handles import Coordinates
from logit_explorer.picture.marks import join, vertical
from logit_explorer.words import Words

GUESS: Colour = "slope"
TRUTH = Stroke("ink", "dashed")
COLUMNS = 50  # Guesses that fall in the same one pile up.
WIDEST_STEP = 0.16  # Between the dots of a pile, as a share of its round's band.
MOST_GHOSTS = 60  # Of a round. Each takes a whole picture to work out.


def in_rounds[T](rounds: Sequence[T], say: Words) -> Iterator[tuple[T, Symbol, str]]:
    """Each round, with its symbol and its name. The last stands out."""
    for number, guesses in enumerate(rounds, 1):
        symbol = Symbol(GUESS, 0.8) if number == len(rounds) else Symbol("muted", 0.8, "ring")
        yield guesses, symbol, say("round", number=number)


def scattered(
    rounds: Sequence[Sequence[Coordinates]], truth: Coordinates, say: Words
) -> list[Mark]:
    """A dot where each guess put a handle, and a ring where the answer puts it."""
    marks: list[Mark] = [
        Dots([x for x, _ in places], [y for _, y in places], symbol, name=name)
        for places, symbol, name in in_rounds(rounds, say)
    ]
    ring = Dots([truth[0]], [truth[1]], Symbol("ink", 2.2, "ring"))
    return [*marks, ring, Label(*truth, say("an_answer"), lift=1.3)]


def piled(rounds: Sequence[Sequence[float]], x: Axis, height: Range, say: Words) -> list[Mark]:
    """A dot for each guess at its x, piled up, with each round in a band of its own."""
    marks: list[Mark] = []
    for place, (guesses, symbol, name) in enumerate(in_rounds(rounds, say)):
        floor = along(height, 1 - (place + 1) / len(rounds))
        band = (height[1] - height[0]) / len(rounds)
        levels = _levels(guesses, x)
        step = band * min(WIDEST_STEP, 0.8 / (levels.max() + 1))
        marks.append(Dots(guesses, floor + step * (levels + 0.5), symbol, name=name))
        marks.append(Label(x.span[0], floor + band / 2, name, symbol.colour, "start"))
    return marks


def strip(rounds: Sequence[Sequence[float]], x: Axis, truth: float, say: Words) -> Plot:
    """The guesses along a slider's scale."""
    answer: list[Mark] = [vertical(truth, (0, 1), TRUTH), Label(truth, 0.9, say("an_answer"))]
    return Plot("guesses", x, Axis("", (0, 1), NO_TICKS), [*piled(rounds, x, (0, 1), say), *answer])


def ghosts(rounds: Sequence[Sequence[Line]], say: Words) -> list[Mark]:
    """The lines that the guesses give, drawn faintly."""
    marks: list[Mark] = []
    for lines, symbol, _ in in_rounds(rounds, say):
        x, y = join([np.column_stack([line.x, line.y]) for line in lines])
        marks.append(Line(x, y, Stroke(symbol.colour, thin=True, faint=True)))
    return marks


def evenly_chosen(guesses: Sequence[float]) -> list[float]:
    """The different guesses; if there are too many to draw, some from all through their range."""
    different = sorted(set(guesses))
    places = np.linspace(0, len(different) - 1, min(len(different), MOST_GHOSTS))
    return [different[round(place)] for place in places]


def _levels(guesses: Sequence[float], x: Axis) -> np.ndarray:
    """How many earlier guesses share each one's column."""
    low, high = x.ends
    heights: Counter[int] = Counter()
    levels = []
    for guess in guesses:
        column = round(COLUMNS * (x.position(guess) - low) / (high - low))
        levels.append(heights[column])
        heights[column] += 1
    return np.array(levels)
