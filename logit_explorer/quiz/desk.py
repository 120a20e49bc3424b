"""A learner's place in the quiz, and its copy in their browser."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from logit_core import InputError
from logit_core.quiz import TOPICS
from logit_core.quiz.paper import MOST_QUESTIONS, MOST_SEED, Paper
from logit_core.quiz.progress import Progress
from logit_explorer.kit.scene import Unreadable
from logit_explorer.kit.state import Count, Kind, OneOf
from logit_explorer.stage.component import mount
from logit_explorer.stage.live import Live

MODES = ("practice", "test", "progress")


class Topics:
    def read(self, text: str) -> tuple[str, ...]:
        named = text.split(",")
        if not set(named) <= set(TOPICS):
            raise ValueError(text)
        return tuple(topic for topic in TOPICS if topic in named)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


LINK: dict[str, Kind] = {
    "mode": OneOf(*MODES, "worksheet"),
    "seed": Count(0, MOST_SEED),
    "topics": Topics(),
    "count": Count(1, MOST_QUESTIONS),
    "question": Count(1, MOST_QUESTIONS),
}


def new_seed() -> int:
    return 1 + secrets.randbelow(999_999)


@dataclass
class Place:
    """What the link holds."""

    mode: str = "practice"
    seed: int | None = None
    topics: tuple[str, ...] = TOPICS
    count: int = 10
    question: int = 1  # The one on the wall.

    @classmethod
    def read(cls, settings: Mapping[str, str]) -> "Place":
        place, unreadable = cls("test" if "seed" in settings else "practice"), []
        for name, text in settings.items():
            try:
                setattr(place, name, LINK[name].read(text))
            except (KeyError, ValueError):
                unreadable.append(name)
        if unreadable:
            raise Unreadable(unreadable)
        return place

    def write(self) -> dict[str, str]:
        usual = Place("practice" if self.seed is None else "test")
        changed = [name for name in LINK if getattr(self, name) != getattr(usual, name)]
        return {name: LINK[name].write(getattr(self, name)) for name in changed}

    @property
    def paper(self) -> Paper:
        if self.seed is None:
            self.seed = new_seed()
        return Paper(self.seed, self.topics, self.count)


@dataclass
class Desk:
    place: Place = field(default_factory=Place)
    progress: Progress = field(default_factory=lambda: Progress(new_seed()))
    reading: str | None = None  # Names the browser's last report; None until there has been one.
    unreadable: str | None = None  # Stored text that must not be overwritten unasked.
    blocked: bool = False  # The browser refuses to store anything.
    complaint: str = ""  # Why the last typed answer could not be read.
    revealed: bool = False  # On the wall.
    stages: dict[str, Live] = field(default_factory=dict)
    identity: str = field(default_factory=secrets.token_hex)

    def open(self, settings: Mapping[str, str]) -> None:
        self.place, self.revealed = Place(), False  # Which stays, if the link is damaged.
        self.place = Place.read(settings)

    def take_report(self) -> None:
        """Adopt what the browser says it has stored, which another tab may have changed."""
        match st.session_state.get("storage", {}).get("report"):
            case {"id": str(name), "text": text, "blocked": bool(blocked)} if name != self.reading:
                self.reading, self.blocked, self.unreadable = name, blocked, None
                try:
                    if text is not None:
                        self.progress = Progress.loads(str(text))
                except InputError:
                    self.unreadable = str(text)

    def store(self, focus: str) -> None:
        """`focus` names what is on show; when it changes, the keyboard moves there."""
        text = None if self.unreadable is not None else self.progress.dumps()
        data = {"desk": self.identity, "reading": self.reading, "text": text, "focus": focus}
        mount("quiz", "storage", data, "report", "click")

    def start_afresh(self) -> None:
        self.progress, self.unreadable = Progress(new_seed()), None
