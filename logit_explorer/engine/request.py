"""What the stage asks of the engine."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from logit_explorer.engine.scene import Stored, Unreadable

MOST_CHARACTERS = 32_000  # Of a request, apart from what the browser has stored.
MOST_STORED = 200_000
MOST_EVENTS = 100


class Event(NamedTuple):
    """One thing that the visitor did, such as (7, "drag", "x", [1.5, 0])."""

    seq: int
    verb: str
    name: str
    value: Any


@dataclass(frozen=True)
class Request:
    """The last state that the browser was told, and what the visitor has done since.

    The same request always gives the same state, so one may be repeated or overtaken.
    """

    seq: int
    state: str
    events: list[Event]
    dragged: str | None = None  # The handle or slider that is still held.
    stored: Stored | None = None

    @classmethod
    def read(cls, text: str) -> "Request":
        """Raises ValueError for text that is no request, or is too long."""
        if len(text) > MOST_CHARACTERS + 2 * MOST_STORED:  # Quoting may double the stored text.
            raise Unreadable("request")
        match orjson.loads(text):
            case {"seq": int(seq), "state": str(state), "events": list(events), **rest}:
                stored, dragged = _stored(rest.get("stored")), rest.get("dragged")
                own_length = len(text) - (2 * len(stored.text or "") if stored else 0)
                small = own_length <= MOST_CHARACTERS and len(events) <= MOST_EVENTS
                if small and isinstance(dragged, str | None):
                    return cls(seq, state, list(map(_event, events)), dragged, stored)
        raise Unreadable("request")


def _event(given: object) -> Event:
    match given:
        case [int(seq), str(verb), str(name), value]:
            return Event(seq, verb, name, value)
    raise Unreadable("event")


def _stored(given: object) -> Stored | None:
    match given:
        case None:
            return None
        case {"text": str() | None as text, "blocked": bool(blocked)}:
            return Stored(text, blocked)
    raise Unreadable("stored")
