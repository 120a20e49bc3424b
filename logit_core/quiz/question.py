"""What a question is, how one is drawn, and how an answer to it is marked."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal, NamedTuple, TypeVar

from logit_core.errors import InputError
from logit_core.notation import Scale, read_number

T = TypeVar("T")
Form = Literal["number", "choice", "plot", "stage"]
# Typed text, the name of a choice, or the numbers set on a stage.
Answer = str | Sequence[float]
Settings = Mapping[str, float | str]

# The common false beliefs, each caught by some question. Other mistakes are slips of working.
MISCONCEPTIONS = (
    "probability_for_odds",
    "risk_ratio",
    "fixed_addition",
    "intercept_for_odds",
    "weight_for_ratio",
    "log_ten",
    "exponent_sign",
    "probability_for_slope",
    "missing_weight",
    "curved_boundary",
    "graph_for_boundary",
    "score_against_threshold",
    "unflipped",
    "threshold_retrains",
    "probability_for_accuracy",
    "immune",
    "separation_is_best",
    "causal",
    "zero_parameters",
    "unpenalised_default",
)


@dataclass(frozen=True)
class Figure:
    """A lesson's picture, of which the question shows some panels and readouts."""

    settings: Settings
    panels: tuple[str, ...]
    readouts: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()  # The settings that the learner changes, in a stage task.
    lesson: str = ""  # If not the question's own topic.


@dataclass(frozen=True)
class Question:
    values: Mapping[str, float | str]  # The numbers that its wording uses.
    answer: float | str | tuple[float, ...]  # For a stage task, one of the solutions.
    mistakes: Mapping[str, float | str]  # What each mistake gives as its answer.
    show: Settings  # The lesson, set to this question's numbers.
    tolerance: float = 0.01
    figure: Figure | None = None
    scale: Scale | None = None  # Where set, 25% is not taken for odds, nor 1:4 for a probability.
    solves: Callable[..., bool] | None = field(default=None, compare=False)
    kind: str = ""
    topic: str = ""
    choices: tuple[str, ...] = ()

    def mark(self, given: Answer) -> "Verdict":
        """Raises InputError for text that is no number: that is asked again, not marked."""
        if self.solves:
            return Verdict(not isinstance(given, str) and self.solves(*given))
        value, named = (given, None) if isinstance(self.answer, str) else read_number(str(given))
        if self._matches(value, self.answer):
            if named and self.scale and named != self.scale:
                raise InputError("other_notation", "That notation belongs to another scale.")
            return Verdict(True)
        made = (name for name, wrong in self.mistakes.items() if self._matches(value, wrong))
        return Verdict(False, next(made, None))

    def is_fair(self) -> bool:
        """Whether any answer can be told from every other."""
        answers = combinations([self.answer, *self.mistakes.values()], 2)
        return not any(self._matches(one, other, 2.5) for one, other in answers)

    def _matches(self, one: object, other: object, slack: float = 1.000001) -> bool:
        if isinstance(one, int | float) and isinstance(other, int | float):
            return abs(one - other) <= slack * self.tolerance
        return one == other


class Verdict(NamedTuple):
    right: bool
    mistake: str | None = None


class Dice:
    """Built on random() alone, whose stream Python keeps from version to version."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def pick(self, *options: T) -> T:
        return options[int(self._random() * len(options))]

    def between(self, low: float, high: float, step: float = 1) -> float:
        count = round((high - low) / step) + 1
        return round(low + step * int(self._random() * count), 6)

    def signed(self, low: float, high: float, step: float = 1) -> float:
        return self.pick(-1, 1) * self.between(low, high, step)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


@dataclass(frozen=True)
class Template:
    """One kind of question."""

    name: str
    topic: str
    level: int
    form: Form
    build: Callable[[Dice], Question]

    def fresh_seed(self, seed: int, used: Sequence[int]) -> int:
        """This seed or one soon after, with other numbers than the used ones gave, if any has."""
        seen = [(asked.values, asked.show) for asked in map(self.draw, used)]
        later = range(seed, seed + 30 * bool(used))
        return next(
            (s for s in later if (self.draw(s).values, self.draw(s).show) not in seen), seed
        )

    def draw(self, seed: int) -> Question:
        dice = Dice(f"{self.name} {seed}")
        question = self.build(dice)
        while not question.is_fair():
            question = self.build(dice)
        choices = []
        if isinstance(question.answer, str):
            choices = dice.shuffled([question.answer, *map(str, question.mistakes.values())])
        return replace(question, kind=self.name, topic=self.topic, choices=tuple(choices))


def kind(level: int, form: Form = "number") -> Callable[[Callable[[Dice], Question]], Template]:
    """Declare a kind of question. Its topic is its module's name."""
    return lambda build: Template(
        build.__name__, build.__module__.rpartition(".")[2], level, form, build
    )
