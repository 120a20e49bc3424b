"""What all scenes share: reading and writing their state, presets, and guided steps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import parse_qsl

from logit_core import InputError
from logit_core.datasets import Dataset
from logit_explorer.kit.memory import remember
from logit_explorer.kit.plot import Plot, Range
from logit_explorer.kit.state import Camera, Count, State, kinds
from logit_explorer.words import Words

S = TypeVar("S", bound=State)
Block = dict[str, Any]


@dataclass
class Picture:
    """All that the stage shows. `grid` is a CSS grid-template over the panels' names."""

    grid: str
    panels: list[Plot | Block]
    summary: str  # For those who cannot see the picture.
    readouts: list[Block] = field(default_factory=list)
    controls: list[Block] = field(default_factory=list)
    note: str = ""
    lead: int = 1  # On a phone, this many panels come before the controls.


class Step:
    """A guided step: settings in link form, then what each further click changes.

    Its caption in the catalogue is `step_N`, then any `step_N_during`, and last `step_N_answer`.
    """

    def __init__(self, settings: str, *reveals: str) -> None:
        self.settings, self.reveals = settings, reveals


class Unreadable(ValueError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(", ".join(names))
        self.names = names


class Scene(ABC, Generic[S]):
    """One picture. Each visitor has an instance, so what it remembers is theirs alone."""

    name: ClassVar[str]  # Of its page, and of its section in the catalogue.
    defaults: S
    presets: Mapping[str, str] = {"": ""}  # Settings in link form. The first opens the page.
    steps: tuple[Step, ...] = ()
    slow = False  # Draw off the server's event loop.

    def __init__(self, own: Dataset | None = None) -> None:
        self.own = own  # The visitor's data, if they have sent some to this scene.
        self.kinds = kinds(self.defaults)
        self.moving = False  # Whether the frame being drawn is part of a drag.
        self.strained = False  # Whether that frame held an axis that should now be refitted.
        self._axes: dict[str, Range] = {}

    @abstractmethod
    def draw(self, state: S, say: Words) -> Picture: ...

    def drag(self, state: S, handle: str, x: float, y: float) -> S:
        """The state once a handle is at (x, y), in its plot's units."""
        raise Unreadable([handle])

    def act(self, state: S, action: str, text: str) -> S:
        """The state after a button, a removal, or a control that is no field of the state."""
        raise Unreadable([action])

    def change(self, state: S, name: str, value: Any) -> S:
        """The state once a control is set."""
        return replace(state, **{name: value})

    def settle(self, state: S) -> S:
        """Make fields agree with each other, or raise InputError where they cannot."""
        return state

    def private(self, state: S) -> bool:
        """Whether the state tells of the visitor's own data, and so stays out of links."""
        return False

    def steady(self, axis: str, wanted: Range) -> Range:
        """An axis that fits what it shows, but holds still until a drag ends."""
        if not self.moving or axis not in self._axes:
            self._axes[axis] = wanted
        self.strained |= self._axes[axis] != wanted
        return self._axes[axis]

    def read(self, settings: Mapping[str, str]) -> S:
        """The state that a link, or the stage, names. Raises Unreadable."""
        changes = dict(settings)
        preset = changes.pop("preset", None)
        if preset is not None and preset not in self.presets:
            raise Unreadable(["preset"])
        step = _count(changes, "step", len(self.steps))
        reveal = _count(changes, "reveal", len(self.steps[step - 1].reveals) if step else 0)
        try:
            return self.settle(self._override(self.start(preset, step, reveal), changes))
        except InputError:
            raise Unreadable(list(settings)) from None

    def write(self, state: S) -> dict[str, str]:
        """The fewest settings from which `read` gives this state."""
        start = self.start(state.preset, state.step, state.reveal)
        settings = {name: str(n) for name in ("step", "reveal") if (n := getattr(state, name))}
        if not state.step and state.preset != next(iter(self.presets)):
            settings["preset"] = state.preset
        for name, kind in self.kinds.items():
            if getattr(state, name) != getattr(start, name):
                settings[name] = kind.write(getattr(state, name))
        return settings

    def restart(self, state: S, preset: str | None, step: int = 0, reveal: int = 0) -> S:
        """The start of a preset or a step, seen from where the camera is now."""
        start = self.start(preset, step, reveal)
        if isinstance(state, Camera):
            camera: dict[str, Any] = {"turn": state.turn, "tilt": state.tilt}
            return replace(start, **camera)
        return start

    def asks(self, state: S) -> bool:
        """Whether a step's question is still open."""
        return bool(state.step) and state.reveal < len(self.steps[state.step - 1].reveals)

    def beats(self) -> list[tuple[int, int]]:
        """Every (step, reveal) that a clicker passes through, from free exploring on."""
        counts = [0, *(len(step.reveals) for step in self.steps)]
        return [(step, reveal) for step, n in enumerate(counts) for reveal in range(n + 1)]

    @remember(4)
    def start(self, preset: str | None, step: int, reveal: int) -> S:
        settings: dict[str, str] = {}
        if step:
            guided = self.steps[step - 1]
            settings = parse("&".join([guided.settings, *guided.reveals[:reveal]]))
            preset = settings.pop("preset", None)
        preset = preset or next(iter(self.presets))
        state = replace(self.defaults, preset=preset, step=step, reveal=reveal)
        return self.settle(self._override(state, parse(self.presets[preset]) | settings))

    def _override(self, state: S, settings: Mapping[str, str]) -> S:
        values, unreadable = {}, []
        for name, text in settings.items():
            try:
                values[name] = self.kinds[name].read(text)
            except (KeyError, ValueError):
                unreadable.append(name)
        if unreadable:
            raise Unreadable(unreadable)
        return replace(state, **values) if values else state


def parse(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def _count(settings: dict[str, str], name: str, most: int) -> int:
    try:
        return Count(0, most).read(settings.pop(name, "0"))
    except ValueError:
        raise Unreadable([name]) from None
