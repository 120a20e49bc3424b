"""What a scene is: a state, what each gesture does to it, and its picture."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from logit_core.datasets import Dataset
from logit_core.datasets.typed import TypedTable
from logit_explorer.engine.memory import remember
from logit_explorer.engine.own_table import OWN
from logit_explorer.engine.state import Count, Kind, Number, State, kinds_of
from logit_explorer.picture import Picture, Plot, Range
from logit_explorer.words import Words


class Unreadable(ValueError):
    """A request that names something which the scene does not have."""


class Step:
    """A guided step: settings in link form, then what each further click changes.

    In the catalogue, `step_N` is its question or statement, `step_N_text` its paragraph, and
    `step_N_a` to `step_N_c` its choices, of which `right` names one. The last click brings
    `step_N_answer`; a narrated step says `step_N_during` before that. The plots that it `hides`
    stay empty until the first click. A step that `replaces` a released one, of those settings and
    clicks, is `Nb` in a link, and `N` goes on showing what it showed.
    """

    def __init__(
        self,
        settings: str,
        *reveals: str,
        right: str = "",
        narrated: bool = False,
        hides: tuple[str, ...] = (),
        replaces: tuple[str, ...] = (),
    ) -> None:
        self.settings, self.reveals = settings, reveals
        self.right, self.narrated, self.hides = right, narrated, hides
        self.replaces = replaces


@dataclass(frozen=True)
class Motion:
    """Whether a picture is part of a drag, and what was shown before that drag began."""

    dragged: str | None = None  # The key of a handle, or the name of a slider.
    before: Picture | None = field(default=None, repr=False)

    @property
    def moving(self) -> bool:
        return self.dragged is not None

    def steady_y(self, plot: str, wanted: Range) -> Range:
        """The span for a plot's y axis, which fits what it shows but holds still in a drag."""
        if self.moving and self.before:
            for panel in self.before.drawings:
                if isinstance(panel, Plot) and panel.name == plot:
                    return panel.y.span
        return wanted


AT_REST = Motion()


class Stored(NamedTuple):
    """What the browser keeps for a scene."""

    text: str | None
    blocked: bool = False  # The browser refuses to store, so it lasts only as long as the page.


class File(NamedTuple):
    """Something to download."""

    name: str  # With its ending.
    content: str | bytes


class Asked(NamedTuple):
    """A question that is on show.

    `page` and `settings` name a guided step or a question of the quiz. For a slide's own question
    they name its picture, and the rest is filled in.
    """

    page: str
    settings: dict[str, str]
    revealed: bool
    text: str = ""
    choices: tuple[str, ...] = ()  # For a, b and c. A blank one is not offered.
    right: str = ""


class Browser(NamedTuple):
    """What is known of the visitor's browser, beside the link."""

    projecting: bool = False
    stored: Stored | None = None  # None until the browser has said.


class Scene[S: State](ABC):
    """One picture. Each visitor has an instance, so what it remembers is theirs alone."""

    name: ClassVar[str]  # Of its page, and of its section in the catalogue.
    defaults: S
    presets: Mapping[str, str] = {"": ""}  # Settings in link form. The first opens the page.
    steps: tuple[Step, ...] = ()
    storage_key: ClassVar[str | None] = None  # Under which the browser keeps text for it.
    slow = False  # A frame may take long enough to hold up other visitors.

    def __init__(self, own: Dataset | None = None) -> None:
        self.own = own  # The visitor's data, if they have sent some to this scene.
        self.set_aside: TypedTable | None = None  # What they had typed here before that.
        self.kinds: Mapping[str, Kind] = kinds_of(self.defaults)

    @remember(2)
    def own_data(self, table: TypedTable | None) -> Dataset | None:
        """The visitor's typed table, or else what they have sent."""
        return table.dataset() if table else self.own

    def own_settings(self, data: Dataset) -> str:
        """The settings that show the visitor's data, in a lesson that takes them."""
        raise Unreadable(OWN)

    @remember(2)
    def presets_with(self, table: TypedTable | None) -> Mapping[str, str]:
        """The presets, and one for the visitor's data if there are any."""
        data = self.own_data(table)
        return {**self.presets, OWN: self.own_settings(data)} if data else self.presets

    def shows_own(self, state: S) -> bool:
        return state.preset == OWN

    @abstractmethod
    def draw(self, state: S, say: Words, motion: Motion) -> Picture:
        """The picture. It changes nothing, and a lesson's depends on the arguments alone.

        A poll's also shows its room, and a report's the cross-validation once that is done.
        """

    def drag(self, state: S, handle: str, x: float, y: float) -> S:
        """The state once a handle is at (x, y), in its plot's units."""
        raise Unreadable(handle)

    def add(self, state: S, x: float, y: float) -> S:
        """The state after a click on the empty part of a plot that adds points."""
        raise Unreadable("add")

    def act(self, state: S, action: str, text: str) -> S:
        """The state after a button, a removal, or a control that is no field of the state."""
        raise Unreadable(action)

    def open_file(self, state: S, opener: str, text: str) -> S:
        """The state once a file has been chosen. Raises InputError to refuse it."""
        raise Unreadable(opener)

    def download(self, state: S, button: str, value: str, say: Words) -> File:
        """The file for a button whose command is "download". Raises InputError to refuse."""
        raise Unreadable(button)

    def slider_kind(self, state: S, name: str) -> Number | Count:
        """The values that a slider may be set to."""
        kind = self.kinds.get(name)
        if not isinstance(kind, Number | Count):
            raise Unreadable(name)
        return kind

    def change(self, state: S, name: str, value: Any) -> S:
        """The state once a control is set to another value."""
        return replace(state, **{name: value})

    def click(self, state: S, forward: bool) -> S:
        """The state after the clicker's click, in a scene that has no guided steps."""
        return state

    def settle(self, state: S) -> S:
        """Make fields agree with each other, or raise InputError where they cannot."""
        return state

    def meet(self, state: S, browser: Browser) -> S:
        """The state, with what it needs to know of the browser."""
        return state

    def to_store(self, state: S) -> str | None:
        """The text that the browser should now keep; None to leave it as it is."""
        return None

    def public(self, state: S, settings: dict[str, str]) -> dict[str, str]:
        """Those of a state's settings that may go in a link."""
        return settings

    def is_linked(self) -> bool:
        """Whether a link can bring back its picture, so that a lecture can keep it."""
        return bool(self.steps)

    def formula(self, state: S) -> str:
        """The catalogue's key for the formula in the page's heading."""
        return "formula"

    def caption(self, state: S) -> str:
        """The catalogue's key for the line above the picture in free play."""
        return "caption"

    def asks(self, state: S) -> bool:
        """Whether a step's question is still open."""
        return bool(state.step) and state.reveal < len(self.steps[state.step - 1].reveals)

    def question(self, state: S) -> Asked | None:
        """The question that is being asked, or has just been answered."""
        if not (state.step and self.steps[state.step - 1].reveals):
            return None
        return Asked(self.name, {"step": self.step_names[state.step]}, bool(state.reveal))

    @property
    def step_names(self) -> list[str]:
        """What a link calls each step, from free play on."""
        numbered = enumerate(self.steps, 1)
        return ["0", *(f"{n}b" if step.replaces else str(n) for n, step in numbered)]

    def clicker_stops(self) -> list[tuple[int, int]]:
        """Every (step, reveal) that a clicker passes through, from free exploring on."""
        stops = [(0, 0)]
        for number, step in enumerate(self.steps, 1):
            stops += [(number, reveal) for reveal in range(len(step.reveals) + 1)]
        return stops
