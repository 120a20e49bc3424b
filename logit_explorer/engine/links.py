"""The one place where links are read and written. docs/links.md describes the format.

A link is read as far as it can be. Parameters that are not ours, which chat apps and mail add,
are ignored; those of ours that make no sense are left out, and named.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from logit_core import InputError
from logit_core.datasets.typed import TypedTable
from logit_explorer.engine import format_1
from logit_explorer.engine.memory import remember
from logit_explorer.engine.own_table import OWN, WithTable, table_of
from logit_explorer.engine.scene import Scene, Unreadable
from logit_explorer.engine.state import CHOICES, Camera, Count, Kind, OneOf, OnOff, State, kinds_of
from logit_explorer.words import LANGUAGES

type Settings = Mapping[str, str]

VERSION = "2"
CAMERA = ("turn", "tilt", "zoom")


@dataclass(frozen=True)
class Opened[T]:
    """What a link gives, and the names of its parameters that could not be used."""

    value: T
    damaged: list[str]


@dataclass(frozen=True)
class Display:
    """The parameters that every page has. None is one that the link leaves alone."""

    lang: Annotated[str | None, OneOf(*LANGUAGES)] = None
    present: Annotated[bool | None, OnOff()] = None


def page_and_query(link: str) -> tuple[str, str]:
    """A link's two parts. The page is blank if the link is malformed."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return "", ""
    return parts.path.rpartition("/")[2] or "start", parts.query


def parse(query: str) -> dict[str, str]:
    """The settings in a link's query."""
    return dict(parse_qsl(query, keep_blank_values=True))


def unparse(settings: Settings) -> str:
    """The query that holds these settings."""
    return urlencode(settings)


def page_settings(page: str, query: Settings) -> Opened[dict[str, str]]:
    """A link's parameters for the page itself, in today's format. A later one is not guessed at."""
    shared = {"v", *kinds_of(Display())}
    settings = {name: text for name, text in query.items() if name not in shared}
    unmarked = format_1.VERSION if format_1.names_a_setting(page, settings) else VERSION
    version = query.get("v", unmarked)
    if version == format_1.VERSION:
        return Opened(format_1.migrate(page, settings), [])
    return Opened(settings, []) if version == VERSION else Opened({}, ["v"])


def marked(settings: Settings) -> dict[str, str]:
    """The settings with their format's number, as a link to another page needs them."""
    return page_query(settings, Display())


def page_query(settings: Settings, display: Display) -> dict[str, str]:
    """All of a link's parameters: the format, the page's settings, and the display's."""
    parameters = {**settings, **write_fields(display, Display())}
    return {"v": VERSION, **parameters} if parameters else {}


def read_fields[T](start: T, settings: Settings) -> Opened[T]:
    """A dataclass of annotated fields, with those changed that the settings name."""
    kinds = kinds_of(start)
    values, damaged = {}, []
    for name, text in settings.items():
        if name in kinds:
            try:
                values[name] = kinds[name].read(text)
            except ValueError:
                damaged.append(name)
    return Opened(_replace(start, values), damaged)


def write_fields[T](value: T, start: T) -> dict[str, str]:
    """The settings from which `read_fields` makes one dataclass out of another."""
    return {
        name: kind.write(getattr(value, name))
        for name, kind in kinds_of(value).items()
        if getattr(value, name) != getattr(start, name)
    }


class Links[S: State]:
    """A scene's states as settings: its defaults, then a preset or a step, then any changes."""

    def __init__(self, scene: Scene[S]) -> None:
        self.scene = scene
        self.first_preset = next(iter(scene.presets))
        self.step_names = scene.step_names

    def names_a_setting(self, settings: Settings) -> bool:
        return any(name in (*self.scene.kinds, "preset", "step", "reveal") for name in settings)

    def open(self, settings: Settings) -> Opened[S]:
        """The state that a link names, as far as it can be read."""
        settings = self._without_replaced_step(settings)
        start = self._origin(settings)
        changed = read_fields(start.value, settings)
        try:
            state = self.scene.settle(_aimed(changed.value, settings, changed.damaged))
        except InputError:
            culprit = self._culprit(start.value, settings)
            rest = self.open({name: text for name, text in settings.items() if name != culprit})
            return Opened(rest.value, [*rest.damaged, culprit])
        return Opened(state, list(dict.fromkeys(start.damaged + changed.damaged)))

    def read(self, query: str) -> S:
        """The state that we wrote ourselves. Raises Unreadable unless all of it can be read."""
        opened = self.open(parse(query))
        if opened.damaged:
            raise Unreadable(", ".join(opened.damaged))
        return opened.value

    def write(self, state: S) -> dict[str, str]:
        """The fewest settings from which `open` gives this state."""
        settings = {}
        if state.step:
            settings["step"] = self.step_names[state.step]
        elif state.preset != self.first_preset:
            settings["preset"] = state.preset
        if state.reveal:
            settings["reveal"] = str(state.reveal)
        if state.guess:
            settings["guess"] = state.guess
        start = self.start(state.preset, state.step, state.reveal, table_of(state))
        settings |= write_fields(state, _with_table(start, None))
        if isinstance(state, Camera) and state.aimed:
            settings["turn"] = self.scene.kinds["turn"].write(state.turn)
        return settings

    def public(self, state: S) -> dict[str, str]:
        """What the page's address may say of a state."""
        settings = self.scene.public(state, self.write(state))
        if self.is_private(state):
            return {"preset": OWN}
        return settings if "share" in settings else without_table(settings)

    def is_private(self, state: S) -> bool:
        """Whether the picture is of data that its owner has not let into links."""
        shared = isinstance(state, WithTable) and state.table and state.share
        return self.scene.shows_own(state) and not shared

    def rounded(self, state: S) -> S:
        """The state as its link gives it, to the last digit."""
        return self.scene.settle(read_fields(state, self.write(state)).value)

    @remember(4)
    def start(
        self,
        preset: str | None = None,
        step: int = 0,
        reveal: int = 0,
        table: TypedTable | None = None,
    ) -> S:
        """The state at which a preset, or a click of a step, begins."""
        settings: dict[str, str] = {}
        if step:
            guided = self.scene.steps[step - 1]
            settings = parse("&".join([guided.settings, *guided.reveals[:reveal]]))
            preset = settings.pop("preset", None)
        preset = preset or self.first_preset
        origin = replace(self.scene.defaults, preset=preset, step=step, reveal=reveal)
        opened = read_fields(
            _with_table(origin, table), parse(self.scene.presets_with(table)[preset]) | settings
        )
        assert not opened.damaged, opened.damaged
        return self.scene.settle(opened.value)

    def restart(self, state: S, preset: str | None, step: int = 0, reveal: int = 0) -> S:
        """The start of a preset or a step, with the visitor's camera and table as they are."""
        start = with_camera_of(state, self.start(preset, step, reveal, table_of(state)))
        return _replace(start, {"share": state.share}) if isinstance(state, WithTable) else start

    def take_table(self, state: S, table: TypedTable) -> S:
        """The state that shows a new table, which stays out of links until its owner says."""
        return with_camera_of(state, self.start(OWN, 0, 0, table))

    def reset(self, state: S) -> S:
        """The state as its preset, or this click of its step, began. A choice made stays made."""
        start = self.restart(state, state.preset, state.step, state.reveal)
        return replace(start, guess=state.guess)

    def untouched(self, state: S) -> bool:
        """Whether nothing but the camera has moved since the preset or the step began."""
        return state == self.reset(state)

    def _without_replaced_step(self, settings: Settings) -> Settings:
        """A link to a step that has been replaced opens in free play, at the same numbers."""
        for number, step in enumerate(self.scene.steps, 1):
            if step.replaces and settings.get("step") == str(number):
                return format_1.in_free_play(step.replaces, settings)
        return settings

    def _origin(self, settings: Settings) -> Opened[S]:
        """The start of the preset or step that the settings name."""
        damaged = []

        def read(name: str, kind: Kind, otherwise: Any) -> Any:
            try:
                return kind.read(settings[name]) if name in settings else otherwise
            except ValueError:
                damaged.append(name)
                return otherwise

        steps = self.scene.steps
        table = (
            read("table", self.scene.kinds["table"], None) if "table" in self.scene.kinds else None
        )
        preset = read("preset", OneOf(*self.scene.presets_with(table)), None)
        if settings.get("step") == "last":
            step, reveal = self.scene.clicker_stops()[-1]
        else:
            step = self.step_names.index(read("step", OneOf(*self.step_names), "0"))
            reveal = read("reveal", Count(0, len(steps[step - 1].reveals) if step else 0), 0)
        guess = read("guess", OneOf(*CHOICES), "") if reveal else ""
        return Opened(replace(self.start(preset, step, reveal, table), guess=guess), damaged)

    def _culprit(self, start: S, settings: Settings) -> str:
        """Of settings that cannot go together, the last without which the others can."""
        names = [name for name in reversed(list(settings)) if name in self.scene.kinds]
        for name in names:
            others = {other: text for other, text in settings.items() if other != name}
            try:
                self.scene.settle(read_fields(start, others).value)
            except InputError:
                continue
            return name
        return names[0]


def with_camera_of[S: State](seen: State, state: S) -> S:
    """The state, with the camera where it is in another."""
    if not isinstance(seen, Camera):
        return state
    return _replace(state, {name: getattr(seen, name) for name in (*CAMERA, "aimed")})


def without_table(settings: Settings) -> dict[str, str]:
    return {name: text for name, text in settings.items() if name not in kinds_of(WithTable())}


def _with_table[S: State](state: S, table: TypedTable | None) -> S:
    return _replace(state, {"table": table}) if isinstance(state, WithTable) else state


def _aimed[S: State](state: S, settings: Settings, damaged: list[str]) -> S:
    named = "turn" in settings and "turn" not in damaged
    return _replace(state, {"aimed": True}) if named and isinstance(state, Camera) else state


def _replace[T](value: T, changes: Mapping[str, object]) -> T:
    instance: Any = value
    return replace(instance, **changes) if changes else value
