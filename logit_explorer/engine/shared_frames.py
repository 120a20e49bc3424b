"""Frames of drags, shared between visitors.

A hall drags the same few handles, which stop at round values, so most of its frames are alike.
"""

import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from logit_explorer.render.wire import JsonObject

MOST_BYTES = 48 * 2**20


class SharedFrames:
    """Keeps the frames used most lately. They are pickled, as that takes a tenth of the room."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._room = most_bytes
        self._frames: OrderedDict[Hashable, bytes] = OrderedDict()
        self._unpacked: list[tuple[Hashable, JsonObject]] = []
        self._lock = threading.Lock()

    def frame(self, key: Hashable, draw: Callable[[], JsonObject]) -> JsonObject:
        """The frame for a key, which must hold all that `draw` depends on and nothing private."""
        self.pack()
        with self._lock:
            if kept := self._frames.get(key):
                self._frames.move_to_end(key)
        if kept:
            known: JsonObject = pickle.loads(kept)
            return known
        frame = draw()
        with self._lock:
            self._unpacked.append((key, frame))
        return frame

    def pack(self) -> None:
        """Put new frames away. A host that calls this after a reply takes it out of the next."""
        with self._lock:
            while self._unpacked:
                key, frame = self._unpacked.pop()
                kept = pickle.dumps(frame, pickle.HIGHEST_PROTOCOL)
                self._room += len(self._frames.get(key, b"")) - len(kept)
                self._frames[key] = kept
            while self._room < 0:
                self._room += len(self._frames.popitem(last=False)[1])


SHARED_FRAMES = SharedFrames()
