"""A fixed set of questions: the same for everyone who has its seed, topics and count."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice

from logit_core.quiz.kinds import TEMPLATES, TOPICS
from logit_core.quiz.question import Answer, Dice, Question, Template, Verdict

MOST_QUESTIONS = 50
MOST_SEED = 10**15


@dataclass(frozen=True)
class Paper:
    seed: int
    topics: tuple[str, ...] = TOPICS
    count: int = 10

    def __post_init__(self) -> None:
        known = self.topics and set(self.topics) <= set(TOPICS)
        if not (known and 0 < self.count <= MOST_QUESTIONS and 0 <= self.seed <= MOST_SEED):
            raise ValueError(f"No such paper: {self}")

    @property
    def key(self) -> str:
        return "-".join(map(str, [self.seed, self.count, *self.topics]))

    @classmethod
    def from_key(cls, key: str) -> "Paper":
        seed, count, *topics = key.split("-")
        return cls(int(seed), tuple(topics), int(count))

    @cached_property
    def templates(self) -> list[Template]:
        """Topics take turns, and no kind repeats before its topic has run out."""
        dice = Dice(f"paper {self.seed}")
        decks = [
            cycle(dice.shuffled([kind for kind in TEMPLATES.values() if kind.topic == topic]))
            for topic in dice.shuffled(self.topics)
        ]
        dealt = [next(deck) for deck in islice(cycle(decks), self.count)]
        return sorted(dealt, key=lambda kind: (kind.level, TOPICS.index(kind.topic)))

    def question(self, index: int) -> Question:
        template, seeds = self.templates[index], list[int]()
        for place in range(index + 1):
            if self.templates[place] is template:
                seeds.append(template.fresh_seed(self.seed * MOST_QUESTIONS + place, seeds))
        return template.draw(seeds[-1])

    def verdicts(self, answers: Sequence[Answer]) -> list[Verdict]:
        if len(answers) > self.count:
            raise ValueError("More answers than questions.")
        return [
            self.question(index).mark(given) if given else Verdict(False)
            for index, given in enumerate(answers)
        ]
