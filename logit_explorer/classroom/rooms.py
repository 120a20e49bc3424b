"""The rooms of one server, and the walls and phones that are watching each."""

import contextlib
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from logit_core import InputError
from logit_explorer.classroom.room import MOST_MEMBERS, Audience, Room, RoomRecord, code_of

MOST_ROOMS = 100
MOST_TABS = 8  # Of one member. A phone that wakes may not have closed its last connection.

type Wake = Callable[[], object]


@dataclass
class Watchers:
    """Those who have given one code. They may be there before its room is."""

    walls: set[Wake] = field(default_factory=set)
    phones: set[Wake] = field(default_factory=set)
    members: Counter[str] = field(default_factory=Counter)  # Each one's connections.


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._watchers: dict[str, Watchers] = {}
        self._lock = threading.RLock()

    def find(self, code: str) -> Room | None:
        room = self._rooms.get(code)
        return room if room and not room.record.expired else None

    def members(self, code: str) -> int:
        """How many phones are connected."""
        watchers = self._watchers.get(code)
        return len(watchers.members) if watchers else 0

    def open(self, record: RoomRecord) -> Room:
        """The room that has this secret, restored if need be. Raises InputError to refuse."""
        code = code_of(record.secret)
        with self._lock:
            room = self.find(code)
            if room is None:
                self._make_space()
                room = self._rooms[code] = Room(record, partial(self._wake, code))
                self._wake(code, "all")
            elif not secrets.compare_digest(room.record.secret, record.secret):
                raise InputError("room_taken", "Another room has this code.")
            else:
                room.catch_up(record)
        return room

    def end(self, code: str) -> None:
        with self._lock:
            self._rooms.pop(code, None)
            self._wake(code, "all")

    def sweep(self) -> bool:
        """Forget the rooms that have expired, and return whether there were any."""
        with self._lock:
            expired = [code for code in self._rooms if not self.find(code)]
            for code in expired:
                self.end(code)
        return bool(expired)

    @contextlib.contextmanager
    def wall(self, code: str, wake: Wake) -> Iterator[None]:
        """Call `wake` whenever the wall has something new to show."""
        with self._lock:
            watchers = self._watchers.setdefault(code, Watchers())
            watchers.walls.add(wake)
        try:
            yield
        finally:
            with self._lock:
                watchers.walls.remove(wake)
                self._left(code)

    @contextlib.contextmanager
    def phone(self, code: str, member: str, wake: Wake) -> Iterator[None]:
        """The same for a member's phone. Raises InputError if there is no place for it."""
        with self._lock:
            watchers = self._watchers.setdefault(code, Watchers())
            if member not in watchers.members and len(watchers.members) >= MOST_MEMBERS:
                raise InputError("room_full", "A room holds {most} phones.", most=MOST_MEMBERS)
            if watchers.members[member] >= MOST_TABS:
                raise InputError("room_tabs", "A phone may have {most} tabs.", most=MOST_TABS)
            watchers.phones.add(wake)
            watchers.members[member] += 1
            self._wake(code, "wall")
        try:
            yield
        finally:
            with self._lock:
                watchers.phones.remove(wake)
                watchers.members -= Counter([member])
                self._left(code)

    def _left(self, code: str) -> None:
        watchers = self._watchers[code]
        if not (watchers.walls or watchers.phones):
            del self._watchers[code]
        self._wake(code, "wall")

    def _make_space(self) -> None:
        """A room that nobody is watching gives way, since its lecturer can restore it."""
        self.sweep()
        if len(self._rooms) < MOST_ROOMS:
            return
        unwatched = [code for code in self._rooms if code not in self._watchers]
        if not unwatched:
            raise InputError("rooms_full", "This server holds {most} rooms.", most=MOST_ROOMS)
        self.end(min(unwatched, key=lambda code: self._rooms[code].record.used))

    def _wake(self, code: str, audience: Audience) -> None:
        with self._lock:
            watchers = self._watchers.get(code) or Watchers()
            for wake in [*watchers.walls, *(watchers.phones if audience == "all" else ())]:
                wake()
