"""How marks look. A colour is named for its meaning, which is the same on every page."""

from typing import Literal, NamedTuple

type Colour = Literal[
    "ink",  # Thresholds, boundaries, odds.
    "paper",  # The background.
    "muted",  # Scales, guides, what is set aside.
    "zero",  # Class 0.
    "one",  # Class 1.
    "two",  # A third class.
    "model",  # Probability, and the logistic model.
    "linear",  # The score or logit, and straight-line fits.
    "slope",  # Derivatives and gradients.
    "wrong",  # Loss and failure.
]
type Dash = Literal["solid", "dashed", "dotted"]
# A hollow symbol hides what is behind; a ring does not.
type Fill = Literal["solid", "hollow", "ring"]
type Shape = Literal["circle", "diamond", "triangle"]
type Anchor = Literal["start", "middle", "end"]

CLASS_COLOURS: tuple[Colour, ...] = ("zero", "one", "two")
_SHAPES: dict[Colour, Shape] = {"one": "diamond", "two": "triangle"}


class Stroke(NamedTuple):
    colour: Colour
    dash: Dash = "solid"
    thin: bool = False
    faint: bool = False


class Symbol(NamedTuple):
    colour: Colour
    size: float = 1
    fill: Fill = "solid"
    dash: Dash = "solid"


GUIDE = Stroke("muted", "dotted", thin=True)


def shape_of(colour: Colour) -> Shape:
    """The shape that doubles a class's colour, for those who cannot tell the colours apart."""
    return _SHAPES.get(colour, "circle")
