"""What a poll needs to know of a question, wherever the question comes from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from logit_explorer.classroom.poll import MOST_ROUNDS, Tally
from logit_explorer.classroom.room import MOST_MEMBERS
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Unreadable
from logit_explorer.engine.state import Count, Number, Several
from logit_explorer.picture import Sheet
from logit_explorer.scenes.quiz.cards import LETTERS
from logit_explorer.words import Words

RIGHT, OTHER = "right", "other"
SETTING = Several(Number())

type Setting = tuple[float, ...]


class Bar(NamedTuple):
    """One way to answer, under which votes are counted."""

    key: str
    answer: str  # Its choice or its number.
    right: bool = False
    mistake: str = ""  # A key in the catalogue's [mistake_names].

    def mistake_name(self, say: Words) -> str:
        return say.within("mistake_names")(self.mistake) if self.mistake else ""


class Polled(ABC):
    """A question that is answered by a choice, if it has any, or else by typing."""

    needs_picture = False  # A phone cannot answer without it.

    @abstractmethod
    def text(self, say: Words) -> str: ...

    @abstractmethod
    def bars(self, say: Words) -> list[Bar]: ...

    @abstractmethod
    def picture(self, say: Words) -> Sheet:
        """The picture while the question is open, which gives no answer away."""

    @abstractmethod
    def solution(self, say: Words) -> str: ...

    def choices(self, say: Words) -> dict[str, str]:
        """Each choice's words, by its letter. A choice's own name would tell a phone the key."""
        return {}

    @abstractmethod
    def outcome(self, given: str) -> str:
        """What a vote is counted as. Raises InputError to ask again, or else ValueError."""

    def diagnosis(self, bar: Bar, say: Words) -> str:
        """What a member is told of an answer that has a named mistake."""
        return say("mistaken", name=bar.mistake_name(say))

    def bar_key(self, outcome: str) -> str:
        """The bar under which an outcome is shown."""
        return outcome


class Guessed(Polled):
    """A question that is answered by moving something in its picture."""

    needs_picture = True
    start: Setting

    @abstractmethod
    def is_right(self, setting: Setting) -> bool: ...

    @abstractmethod
    def movable(self, setting: Setting, say: Words, motion: Motion) -> Sheet: ...

    @abstractmethod
    def dragged(self, setting: Setting, x: float, y: float) -> Setting: ...

    @abstractmethod
    def allowed(self, setting: Setting) -> Setting:
        """The nearest setting that the picture can take."""

    @abstractmethod
    def with_guesses(self, rounds: Sequence[Sequence[Setting]], say: Words) -> Sheet:
        """The picture with its answer, and with every guess of every round."""

    def slider_kind(self, name: str) -> Number | Count | None:
        """The values of its slider, if it has one of this name."""
        return None

    def bars(self, say: Words) -> list[Bar]:
        return [Bar(RIGHT, say("on_target"), right=True), Bar(OTHER, say("off_target"))]

    def numbers(self, text: str) -> Setting:
        """Raises ValueError unless the text has as many as a setting of this picture."""
        numbers = SETTING.read(text)
        if len(numbers) != len(self.start):
            raise Unreadable("setting")
        return numbers

    @remember(MOST_ROUNDS * MOST_MEMBERS)
    def setting(self, text: str) -> Setting:
        return self.allowed(self.numbers(text))

    def outcome(self, given: str) -> str:
        return ",".join(f"{value:z.6g}" for value in self.setting(given))

    def bar_key(self, outcome: str) -> str:
        return RIGHT if self.is_right(self.setting(outcome)) else OTHER

    def guesses(self, tally: Tally) -> list[Setting]:
        return [self.setting(text) for text, count in tally.items() for _ in range(count)]


def lettered(texts: Sequence[str]) -> dict[str, str]:
    """The choices that are not blank, by their letters."""
    return {letter: text for letter, text in zip(LETTERS, texts, strict=False) if text}


def chosen_letter(given: str, choices: dict[str, str]) -> str:
    if given not in choices:
        raise Unreadable("choice")
    return given


def votes_by_bar(question: Polled, tally: Tally) -> dict[str, int]:
    votes: dict[str, int] = {}
    for outcome, count in tally.items():
        key = question.bar_key(outcome)
        votes[key] = votes.get(key, 0) + count
    return votes
