"""One visitor's scene, and its answer to the browser, whichever way the request came."""

import secrets
import threading
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import numpy as np
import orjson

from logit_core import InputError
from logit_explorer import spreadsheet
from logit_explorer.kit.plot import Plot
from logit_explorer.kit.scene import Block, Picture, Scene, Unreadable, parse
from logit_explorer.kit.state import Number, State
from logit_explorer.words import Words, words

MAX_REQUEST = 32_000  # Characters.
MAX_EVENTS = 100

Event = tuple[str, str, Any]

# The visitor's session holds the only strong reference, so a token dies with it.
BY_TOKEN: WeakValueDictionary[str, "Live"] = WeakValueDictionary()


@dataclass(frozen=True)
class Request:
    """The last state that the browser was told, and what the visitor has done since."""

    seq: int
    state: str
    events: list[Event]

    @property
    def moving(self) -> bool:
        return any(verb in ("drag", "slide") for verb, _, _ in self.events)

    @classmethod
    def read(cls, text: str) -> "Request":
        if len(text) <= MAX_REQUEST:
            match orjson.loads(text):
                case {"seq": int(seq), "state": str(state), "events": list(events)} if (
                    len(events) <= MAX_EVENTS
                ):
                    return cls(seq, state, events)
        raise Unreadable(["request"])


class Live:
    def __init__(self, scene: Scene[Any], language: str) -> None:
        self.scene, self.language = scene, language
        self.state = scene.read({})
        self.seq = 0  # Of the newest request that is part of `state`.
        self.version = 0  # Counts changes that the browser did not ask for.
        self.token = secrets.token_urlsafe(24)
        self.rest_until = 0.0
        self._lock = threading.Lock()
        BY_TOKEN[self.token] = self

    @property
    def say(self) -> Words:
        return words(self.language, self.scene.name)

    def replace(self, scene: Scene[Any], state: State) -> None:
        """Show another scene on the same stage."""
        with self._lock:
            self.scene, self.state = scene, state
            self.version += 1

    def reply(self, request: Request | None = None) -> str:
        """The frame after a request, or as things stand. Raises ValueError for a bad request."""
        remarks: dict[str, Any] = {}
        state: Any = self._advance(request, remarks) if request else None
        with self._lock:
            if request and request.seq > self.seq:
                self.seq, self.state = request.seq, state
            seq, state = (request.seq, state) if request else (self.seq, self.state)
            self.scene.moving, self.scene.strained = bool(request and request.moving), False
            picture = self.scene.draw(state, self.say)
            remarks["strained"] = self.scene.strained
        if remarks.pop("export", False):
            remarks["csv"] = self._points(picture)
        frame = {"seq": seq, **self._frame(picture, state), **remarks}
        return orjson.dumps(frame, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY).decode()

    def _advance(self, request: Request, remarks: dict[str, Any]) -> Any:
        """The state after the request's events. What else they call for goes into `remarks`."""
        state = self.scene.read(parse(request.state))
        for event in request.events:
            try:
                state = self.scene.settle(self._apply(state, event, remarks))
            except InputError as error:
                remarks["notice"] = self.say.error(error)
        # As its link gives it, to the last digit.
        return self.scene.read(self.scene.write(state))

    def _apply(self, state: State, event: Event, remarks: dict[str, Any]) -> Any:
        scene = self.scene
        match event:
            case ["drag", str(handle), [int() | float() as x, int() | float() as y]]:
                return scene.drag(state, handle, Number().at(x), Number().at(y))
            case ["slide", str(name), int() | float() as position] if name in scene.kinds:
                kind = scene.kinds[name]
                value = kind.at(position) if isinstance(kind, Number) else position
                return scene.change(state, name, kind.read(f"{value:.14g}"))
            case ["set", "preset", str(preset)] if preset in scene.presets:
                return scene.restart(state, preset)
            case ["set", str(name), str(text)] if name in scene.kinds:
                return scene.change(state, name, scene.kinds[name].read(text))
            case ["act" | "set", str(action), str(text)]:
                return scene.act(state, action, text)
            case ["stage", "reset", _]:
                return scene.restart(state, state.preset, state.step, state.reveal)
            case ["stage", "open", str(query)]:
                return scene.read(parse(query))
            case ["stage", "next" | "previous" as way, _]:
                beats = scene.beats()
                beat = beats.index((state.step, state.reveal)) + (1 if way == "next" else -1)
                if 0 <= beat < len(beats):
                    return scene.restart(state, None, *beats[beat])
                remarks["leave"] = way
                return state
            case ["stage", "export" | "redraw" as wish, _]:
                if wish == "export":
                    remarks["export"] = True
                return state
        raise Unreadable(["event"])

    def _frame(self, picture: Picture, state: State) -> dict[str, Any]:
        untouched = state == self.scene.restart(state, state.preset, state.step, state.reveal)
        # The note would answer the step's question before the lecturer does.
        quiet = untouched and self.scene.asks(state)
        return {
            "state": urlencode(self.scene.write(state)),
            "grid": picture.grid,
            "lead": picture.lead,
            "panels": picture.panels,
            "readouts": picture.readouts,
            "controls": [*self._preset_menu(state, untouched), *picture.controls],
            "note": "" if quiet else picture.note,
            "summary": picture.summary,
            "guide": self._guide(state, untouched) if self.scene.steps else None,
        }

    def _preset_menu(self, state: State, untouched: bool) -> list[Block]:
        say = self.say
        if len(self.scene.presets) < 2:
            return []
        options = [(name, say(f"preset_{name}"), "") for name in self.scene.presets]
        current = state.preset if untouched and not state.step else ""
        if not current:
            name = say("guided") if state.step else say(f"preset_{state.preset}")
            name = name if untouched else say("changed", name=name)
            options.insert(0, ("", name, name))
        menu = {"kind": "menu", "name": "preset", "label": say("preset"), "options": options}
        return [menu | {"value": current}]

    def _guide(self, state: State, untouched: bool) -> dict[str, Any]:
        say, steps = self.say, len(self.scene.steps)
        if not state.step:
            return {"caption": say("caption"), "place": "", "next": say("guide_me")}
        asks, question = self.scene.asks(state), f"step_{state.step}"
        later = f"{question}_during" if asks else f"{question}_answer"
        return {
            "caption": say(later if state.reveal and later in say.entries else question),
            "place": f"{state.step} / {steps}",
            "next": say("reveal" if asks else "next" if state.step < steps else "next_lesson"),
            "outdated": not untouched,  # Its numbers are the step's, and no longer the picture's.
        }

    def _points(self, picture: Picture) -> str:
        plots = [panel for panel in picture.panels if isinstance(panel, Plot)]
        series = [entry for plot in plots for entry in plot.series]
        axes = max((len(columns) for _, columns in series), default=2)
        rows = [
            [name, *point, *[""] * (axes - len(point))]
            for name, columns in series
            for point in np.array(columns).T.tolist()
            if np.isfinite(point).all()
        ]
        return spreadsheet.write(["series", *"xyz"[:axes]], rows)


def _plain(value: object) -> object:
    """What orjson cannot write by itself."""
    if isinstance(value, Plot):
        return value.spec
    if isinstance(value, np.ndarray):
        return value.tolist()
    raise TypeError(type(value))
