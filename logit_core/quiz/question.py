"""What a question is, how one is drawn, and how an answer to it is marked."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from logit_core.errors import InputError
from logit_core.notation import Scale, read_number, refuse_split

type AnswerForm = Literal["number", "choice", "plot", "stage"]
# Typed text, the name of a choice, or the numbers set on a stage.
type Answer = str | Sequence[float]

SEEDS_TRIED = 30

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
    "training_loss_decides",
    "no_effect",
)


@dataclass(frozen=True)
class Question:
    """One question's numbers, with its answer and the answers that its mistakes give.

    Attributes:
        values: The numbers that its wording uses.
        answer: A number, a choice's name, or for a task one of the settings that solve it.
        mistakes: What each named mistake gives as its answer.
        hidden: Numbers that it was made from, and that its wording leaves out.
        scale: Where set, 25% is not taken for odds, nor 1:4 for a probability.
        start: For a task, the setting from which the learner starts.
        solves: For a task, whether a setting meets its goal.
    """

    values: Mapping[str, float | str]
    answer: float | str | tuple[float, ...]
    mistakes: Mapping[str, float | str]
    _: KW_ONLY
    hidden: Mapping[str, float] = field(default_factory=dict)
    tolerance: float = 0.01
    scale: Scale | None = None
    start: tuple[float, ...] = ()
    solves: Callable[..., bool] | None = field(default=None, compare=False)
    kind: str = ""
    topic: str = ""
    choices: tuple[str, ...] = ()

    def check(self, given: Answer) -> None:
        """Raise InputError for an answer that should be asked for again, and cost no try."""
        if self.solves or self.choices:
            return
        refuse_split(str(given), self.scale)
        named = read_number(str(given)).scale
        if named and self.scale and named != self.scale:
            raise InputError("other_notation", "That notation belongs to another scale.")

    def mark(self, given: Answer) -> Verdict:
        """Mark an answer. What was once accepted stays markable, however strict `check` becomes."""
        if self.solves:
            return Verdict(not isinstance(given, str) and self.solves(*given))
        value = given if self.choices else read_number(str(given)).value
        if self._matches(value, self.answer):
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

    def pick[T](self, *options: T) -> T:
        return options[int(self._random() * len(options))]

    def between(self, low: float, high: float, step: float = 1) -> float:
        count = round((high - low) / step) + 1
        return round(low + step * int(self._random() * count), 6)

    def signed(self, low: float, high: float, step: float = 1) -> float:
        return self.pick(-1, 1) * self.between(low, high, step)

    def shuffled[T](self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


@dataclass(frozen=True)
class Template:
    """One kind of question. `edition` is the first edition of the deck that has it."""

    name: str
    topic: str
    level: int
    form: AnswerForm
    edition: int
    build: Callable[[Dice], Question]

    @property
    def is_task(self) -> bool:
        """Whether it is answered by moving the picture."""
        return self.form == "stage"

    def variants(self, seed: int, count: int) -> list[Question]:
        """This many questions with different numbers; fewer, if the kind runs out of them."""
        first = int(Dice(f"variants {seed}").between(0, 10**9))
        found: dict[str, Question] = {}
        repeats = 0
        while len(found) < count and repeats < count + SEEDS_TRIED:
            question = self.draw(first + len(found) + repeats)
            # What a plot hides from the wording is still there to be seen.
            seen = str((question.values, question.hidden if self.form == "plot" else None))
            repeats += seen in found
            found.setdefault(seen, question)
        return list(found.values())

    def fresh_seed(self, seed: int, used: Sequence[int]) -> int:
        """This seed or one soon after, with other numbers than the used ones gave, if any has."""
        if not used:
            return seed
        seen = [self._numbers(earlier) for earlier in used]
        for candidate in range(seed, seed + SEEDS_TRIED):
            if self._numbers(candidate) not in seen:
                return candidate
        return seed

    def draw(self, seed: int) -> Question:
        """The question that this seed gives, now and in every later release."""
        return _draw(self, seed)

    def _numbers(self, seed: int) -> tuple[object, object]:
        question = self.draw(seed)
        return question.values, question.hidden


# Stored progress holds seeds, so the same questions are drawn again at every answer.
@lru_cache(maxsize=8192)
def _draw(template: Template, seed: int) -> Question:
    dice = Dice(f"{template.name} {seed}")
    question = template.build(dice)
    while not question.is_fair():
        question = template.build(dice)
    choices = []
    if isinstance(question.answer, str):
        choices = dice.shuffled([question.answer, *map(str, question.mistakes.values())])
    return replace(question, kind=template.name, topic=template.topic, choices=tuple(choices))


def kind(
    level: int, form: AnswerForm = "number", *, edition: int
) -> Callable[[Callable[[Dice], Question]], Template]:
    """Declare a kind of question. Its topic is its module's name.

    The edition has no default, since a new kind in a released edition would change its tests.
    """

    def declare(build: Callable[[Dice], Question]) -> Template:
        topic = build.__module__.rpartition(".")[2]
        return Template(build.__name__, topic, level, form, edition, build)

    return declare
