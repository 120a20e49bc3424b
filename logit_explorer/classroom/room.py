"""A room: its secret and its code, and the polls that it has held."""

import hashlib
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from logit_core import InputError
from logit_explorer.classroom.poll import Poll, Subject, Vote

MOST_MEMBERS = 500
MOST_POLLS = 50
IDLE_HOURS = 6

CODE_SIGNS = "23456789BCDFGHJKMNPQRSTVWXZ"  # None looks like another, and they spell no word.
CODE_LENGTH = 6
HASH_ROUNDS = 2000  # So that finding another secret for a code outlasts a lecture.

type Audience = Literal["wall", "all"]


class RoomRecord(NamedTuple):
    """All that is needed to open a room again. Only the lecturer's browser keeps it."""

    secret: str
    used: float  # When the lecturer last steered, in seconds since 1970.
    polls: tuple[Poll, ...] = ()  # The last is the one on the wall.

    @property
    def expired(self) -> bool:
        return time.time() - self.used > IDLE_HOURS * 3600


def new_record() -> RoomRecord:
    return RoomRecord(secrets.token_urlsafe(24), time.time())


@lru_cache(maxsize=256)
def code_of(secret: str) -> str:
    """A room's code follows from its secret, so a server that has never met the room can tell."""
    digest = hashlib.pbkdf2_hmac("sha256", secret.encode(), b"room", HASH_ROUNDS)
    return "".join(CODE_SIGNS[byte % len(CODE_SIGNS)] for byte in digest[:CODE_LENGTH])


def typed_code(text: str) -> str:
    """The code that was typed, in either case and with any spaces. Raises InputError."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_SIGNS):
        raise InputError("room_code", "A code has {length} signs.", length=CODE_LENGTH)
    return code


def turn_of(polls: tuple[Poll, ...]) -> str:
    """Names the present moment, so that a late or repeated click counts in no other."""
    if not polls:
        return ""
    poll = polls[-1]
    subject = hashlib.sha256(repr(poll.subject._replace(right="")).encode()).hexdigest()[:8]
    return f"{subject}/{poll.round}/{poll.phase}"


class Room:
    def __init__(self, record: RoomRecord, wake: Callable[[Audience], None]) -> None:
        """`wake` is told who has something new to see."""
        self.record, self._wake = record, wake
        self._lock = threading.Lock()

    @property
    def polls(self) -> tuple[Poll, ...]:
        return self.record.polls

    def catch_up(self, record: RoomRecord) -> None:
        """Take a record that is newer, since another replica has held the room meanwhile."""
        with self._lock:
            if record.used > self.record.used:
                self._steered(record.polls)

    def ask(self, subject: Subject) -> None:
        """Put a question on the wall. One that was polled before comes back with its rounds."""
        with self._lock:
            others = [poll.closed() for poll in self.polls if poll.subject != subject]
            others = [poll for poll in others if poll.tallies]
            if len(others) >= MOST_POLLS:
                raise InputError("room_polls", "A room holds {most} polls.", most=MOST_POLLS)
            poll = next((poll for poll in self.polls if poll.subject == subject), Poll(subject))
            self._steered((*others, poll if poll.tallies else poll.again()))

    def steer(self, turn: str, change: Callable[[Poll], Poll]) -> None:
        """Close, reveal or repeat the poll on the wall, unless that turn has passed."""
        with self._lock:
            if self.polls and turn == turn_of(self.polls):
                self._steered((*self.polls[:-1], change(self.polls[-1])))

    def vote(self, turn: str, member: str, vote: Vote) -> None:
        """Count a member's vote in place of their earlier one. Raises InputError to refuse it."""
        with self._lock:
            if not self.polls or turn != turn_of(self.polls) or self.polls[-1].phase != "open":
                raise InputError("vote_late", "That round has closed.")
            *earlier, poll = self.polls
            if member not in poll.votes and len(poll.votes) >= MOST_MEMBERS:
                raise InputError("room_full", "A room holds {most} phones.", most=MOST_MEMBERS)
            self.record = self.record._replace(polls=(*earlier, poll.with_vote(member, vote)))
        self._wake("wall")

    def _steered(self, polls: tuple[Poll, ...]) -> None:
        self.record = self.record._replace(polls=polls, used=time.time())
        self._wake("all")
