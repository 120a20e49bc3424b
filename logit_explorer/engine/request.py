"""What the stage asks of the engine."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from logit_explorer.engine.scene import Stored, Unreadable
from logit_explorer.picture.blocks import MOST_FILE_BYTES

MOST_CHARACTERS = 32_000  # Of a request, apart from the stored text and an opened file.
MOST_STORED = 200_000
MOST_OPENED = 4 * (MOST_FILE_BYTES // 3 + 1)  # In base64, with the byte that shows it is too large.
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
    def read(cls, text: str) -> Request:
        """Raises ValueError for text that is no request, or is too long."""
        # Quoting may double the stored text.
        if len(text) > MOST_CHARACTERS + 2 * MOST_STORED + MOST_OPENED:
            raise Unreadable("request")
        match orjson.loads(text):
            case {"seq": int(seq), "state": str(state), "events": list(events), **rest}:
                stored, dragged = _stored(rest.get("stored")), rest.get("dragged")
                happened = list(map(_event, events))
                stored_length = 2 * len(stored.text or "") if stored else 0
                own_length = len(text) - stored_length - _opened_length(happened)
                small = own_length <= MOST_CHARACTERS and len(events) <= MOST_EVENTS
                if small and isinstance(dragged, str | None):
                    return cls(seq, state, happened, dragged, stored)
        raise Unreadable("request")


def _opened_length(events: list[Event]) -> int:
    """The stage sends one file at a time, so only one is allowed for."""
    return max((len(str(event.value)) for event in events if event.verb == "open"), default=0)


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
