"""A room as the lecturer's browser stores it. A released format must always open: tests/kept/."""

import json
import re
import time
from typing import Any

from logit_core import InputError
from logit_explorer.classroom.lecture import LONGEST_CHOICE, LONGEST_LINK, LONGEST_WORDS
from logit_explorer.classroom.poll import MOST_ROUNDS, Poll, Subject, Tally
from logit_explorer.classroom.room import MOST_MEMBERS, MOST_POLLS, RoomRecord, code_of
from logit_explorer.engine.state import CHOICES

STORAGE_KEY = "logit-explorer.room"
VERSION = 1
MOST_CHARACTERS = 4_000_000  # More than the fullest room needs.
LONGEST_OUTCOME = 40
SECRET = re.compile(r"[\w-]{32}", re.ASCII)


def dumps(record: RoomRecord) -> str:
    """An open round is stored without its votes, and no member is ever named."""
    polls = [
        {"subject": poll.subject._asdict(), "phase": poll.phase, "tallies": poll.tallies}
        for poll in record.polls
    ]
    room = {"code": code_of(record.secret), "secret": record.secret, "used": int(record.used)}
    return json.dumps({"version": VERSION, **room, "polls": polls}, separators=(",", ":"))


def loads(text: str) -> RoomRecord:
    """Raises InputError for text that is damaged, or from a later version."""
    try:
        match json.loads(text) if len(text) <= MOST_CHARACTERS else None:
            case {"version": 1, "secret": str(secret), "used": int(used), "polls": list(polls)}:
                if SECRET.fullmatch(secret) and len(polls) <= MOST_POLLS:
                    return RoomRecord(
                        secret, min(max(used, 0), time.time()), tuple(map(_poll, polls))
                    )
    except ValueError, RecursionError:
        pass
    raise unreadable()


def unreadable() -> InputError:
    return InputError("room_damaged", "The stored room cannot be read.")


def read_subject(given: object) -> Subject:
    """Raises ValueError unless it is a subject, as JSON gives one."""
    match given:
        case {
            "page": str(page),
            "query": str(query),
            "text": str(text),
            "choices": list(choices),
            "right": str(right),
            **rest,
        }:
            short = len(page + query) <= LONGEST_LINK and len(text) <= LONGEST_WORDS
            worded = all(isinstance(each, str) and len(each) <= LONGEST_CHOICE for each in choices)
            if short and worded and len(choices) <= len(CHOICES) and right in ("", *CHOICES):
                on_picture = rest.get("on_picture") is True
                return Subject(page, query, text, tuple(choices), right, on_picture)
    raise ValueError("subject")


def _poll(given: object) -> Poll:
    match given:
        case {
            "subject": subject,
            "phase": "open" | "closed" | "revealed" as phase,
            "tallies": list(tallies),
        }:
            poll = Poll(read_subject(subject), phase, tuple(map(_tally, tallies)))
            if poll.round <= MOST_ROUNDS:
                return poll
    raise ValueError("poll")


def _tally(given: Any) -> Tally:
    if not isinstance(given, dict) or not all(
        len(outcome) <= LONGEST_OUTCOME and isinstance(count, int) and count > 0
        for outcome, count in given.items()
    ):
        raise ValueError("tally")
    if not 0 < sum(given.values()) <= MOST_MEMBERS:
        raise ValueError("tally")
    return given
