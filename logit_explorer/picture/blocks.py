"""The parts of a picture that are not drawn on axes: controls, readouts and text."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, NamedTuple

from logit_explorer.picture.frozen import Frozen
from logit_explorer.picture.style import Colour

type Tone = Literal[
    "plain", "hint", "small", "heading", "question", "choice", "remark", "right", "warning"
]
# "act" and "download" go to the scene's methods of those names, and "next" and "previous" through
# its steps. The browser does the rest.
type Command = Literal["act", "download", "next", "previous", "print", "save-stored"]

MOST_FILE_BYTES = 200_000  # Of a file that an Opener takes.


class PlayButtons(NamedTuple):
    """The words on a slider's buttons. With no `play`, it only steps."""

    back: str
    forward: str
    play: str = ""
    pause: str = ""


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    _: KW_ONLY
    value: float
    text: str
    low: float
    high: float
    step: float  # In powers of ten, where `log` is set.
    log: bool = False
    colour: Colour = "ink"
    player: PlayButtons | None = None


class Option(NamedTuple):
    value: str
    text: str
    refusal: str = ""  # Why it cannot be chosen now.


@dataclass(frozen=True)
class Choice(Frozen):
    """Buttons side by side, or a menu."""

    name: str
    label: str
    chosen: Sequence[str]
    options: Sequence[Option]
    menu: bool = False


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    on: bool
    refusal: str = ""  # Why it cannot be switched now.


@dataclass(frozen=True)
class Button:
    """The scene's `act` is told its name and its value."""

    name: str
    text: str
    value: str = ""
    _: KW_ONLY
    command: Command = "act"
    primary: bool = False
    disabled: bool = False
    once: bool = False  # A double-click counts as one click.


@dataclass(frozen=True)
class Opener:
    """A button that asks for a text file. The scene's `open_file` is told its name and the text."""

    name: str
    text: str
    accept: str = ".json"  # The endings that the browser's dialog offers.


@dataclass(frozen=True)
class Field:
    """A box to type in. The scene's `act` is told its name and the text."""

    name: str
    label: str
    text: str = ""
    colour: Colour = "ink"
    _: KW_ONLY
    placeholder: str = ""
    submit: str = ""  # The words on a button that sends the text; without one, leaving sends it.


@dataclass(frozen=True)
class TextBox:
    """A box for longer text, of which leaving it tells the scene's `act`.

    With `submit`, the words on a button, that button sends the text to `open_file` instead.
    """

    name: str
    label: str
    text: str
    _: KW_ONLY
    lines: int = 1
    placeholder: str = ""
    submit: str = ""


@dataclass(frozen=True)
class Link:
    """Leads to another page, at the settings in `query`."""

    name: str
    text: str
    page: str
    query: str = ""


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    text: str
    colour: Colour = "ink"
    _: KW_ONLY
    aside: str = ""
    follows: bool = False  # From the readout before it.
    working: bool = False  # It holds the sum that leads to a number, and not the number.


@dataclass(frozen=True)
class Meter:
    name: str
    label: str
    share: float


@dataclass(frozen=True)
class Paragraph:
    name: str
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Table(Frozen):
    """Each row starts with its heading."""

    name: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | Readout]]


class DerivationLine(NamedTuple):
    reason: str
    algebra: str  # A fraction is {a|b}, and a power ^{n}.
    check: str = ""


@dataclass(frozen=True)
class Derivation(Frozen):
    name: str
    lines: Sequence[DerivationLine]
    last_shown: int


type Block = (
    Slider
    | Choice
    | Switch
    | Button
    | Opener
    | Field
    | TextBox
    | Link
    | Readout
    | Meter
    | Paragraph
    | Table
    | Derivation
)


def chain(first: Readout, *rest: Readout) -> list[Readout]:
    """Readouts of which each follows from the one before."""
    return [first, *(replace(readout, follows=True) for readout in rest)]
