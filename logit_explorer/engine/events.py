"""What each event does to a scene's state."""

from dataclasses import replace
from typing import Any

from logit_core import InputError
from logit_core.datasets.typed import read_typed
from logit_core.notation import read_number, refuse_split
from logit_explorer.engine.links import Links, with_camera_of
from logit_explorer.engine.own_table import OWN, table_of
from logit_explorer.engine.player import Player
from logit_explorer.engine.request import Event
from logit_explorer.engine.saving import opened_text
from logit_explorer.engine.scene import Unreadable
from logit_explorer.engine.state import (
    CHOICES,
    TILT,
    ZOOM,
    Camera,
    Count,
    Number,
    State,
    wrapped_turn,
)
from logit_explorer.picture.formats import short

ANY_NUMBER = Number()


class PastTheSteps(Exception):
    """The clicker has gone on from a lesson's last step, or back from its start."""


def apply[S: State](links: Links[S], state: S, event: Event) -> S:
    """The state after one event.

    Raises InputError where the visitor should be told why not, and ValueError for an event
    that the stage would never send.
    """
    scene = links.scene
    if isinstance(scene, Player):
        answered: S = scene.respond(state, event)
        return answered
    match event.verb, event.name, event.value:
        case "drag", handle, [int() | float() as x, int() | float() as y]:
            return scene.drag(state, handle, ANY_NUMBER.nearest(x), ANY_NUMBER.nearest(y))
        case "add", _, [int() | float() as x, int() | float() as y]:
            return scene.add(state, ANY_NUMBER.nearest(x), ANY_NUMBER.nearest(y))
        case "slide", name, int() | float() as value:
            return scene.change(state, name, scene.slider_kind(state, name).nearest(value))
        case "type", name, str(text):
            return scene.change(state, name, typed_value(scene.slider_kind(state, name), text))
        case "set", "preset", str(preset) if preset in scene.presets_with(table_of(state)):
            return links.restart(state, preset)
        case "set", name, str(text) if name in scene.kinds:
            chosen = scene.kinds[name].read(text)
            return state if chosen == getattr(state, name) else scene.change(state, name, chosen)
        case "act" | "set", action, str(text):
            return scene.act(state, action, text)
        case "open", "table", str(encoded) if "table" in scene.kinds:
            return links.take_table(state, read_typed(opened_text(encoded)))
        case "open", opener, str(encoded):
            return scene.open_file(state, opener, opened_text(encoded))
        case "camera", _, viewpoint:
            return _look_from(scene.defaults, state, viewpoint)
        case "stage", "reset", _:
            return links.reset(state)
        case "stage", "guess", str(choice) if choice in CHOICES:
            return _guessed(links, state, choice)
        case "stage", "undo", str(earlier):
            return links.read(earlier)
        case "stage", "next" | "previous" as way, _:
            return _click(links, state, forward=way == "next")
    raise Unreadable("event")


def typed_value(kind: Number | Count, text: str) -> float:
    """The value that was typed for a slider. Raises InputError if it cannot have it."""
    refuse_split(text, None)
    value = read_number(text).value
    if not kind.low <= value <= kind.high:
        message = "Type a number from {low} to {high}."
        raise InputError("out_of_range", message, low=short(kind.low), high=short(kind.high))
    if isinstance(kind, Number):
        return value
    if value != round(value):
        raise InputError("not_whole", "Type a whole number.")
    return round(value)


def _look_from[S: State](defaults: S, state: S, viewpoint: object) -> S:
    """With no viewpoint, the camera goes back to where the scene puts it."""
    if not isinstance(state, Camera):
        raise Unreadable("camera")
    match viewpoint:
        case None:
            return with_camera_of(defaults, state)
        case [int() | float() as turn, int() | float() as tilt, int() | float() as zoom]:
            camera: dict[str, Any] = {
                "turn": round(wrapped_turn(turn)),
                "tilt": round(TILT.nearest(tilt)),
                "zoom": round(ZOOM.nearest(zoom), 2),
                "aimed": True,
            }
            return replace(state, **camera)
    raise Unreadable("camera")


def _click[S: State](links: Links[S], state: S, forward: bool) -> S:
    if not links.scene.steps:
        return links.scene.click(state, forward)
    stops = links.scene.clicker_stops()
    stop = stops.index((state.step, state.reveal)) + (1 if forward else -1)
    if not 0 <= stop < len(stops):
        raise PastTheSteps
    step, reveal = stops[stop]
    guess = state.guess if step == state.step and reveal else ""
    preset = OWN if table_of(state) and not step else None  # Back from the steps to one's table.
    return replace(links.restart(state, preset, step, reveal), guess=guess)


def _guessed[S: State](links: Links[S], state: S, choice: str) -> S:
    """A choice reveals the answer. A second one, as from a double-click, changes nothing."""
    if state.reveal or not links.scene.asks(state):
        return state
    return replace(links.restart(state, None, state.step, 1), guess=choice)
