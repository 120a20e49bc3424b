"""A fixed set of questions: the same for all who have its seed, topics, kinds, count and edition.

An edition is the deck of kinds, and the way of dealing it, at one release. Stored answers and
links name their edition, so a kind that is added later changes none of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, zip_longest

from logit_core.quiz.kinds import TEMPLATES
from logit_core.quiz.question import Answer, Dice, Question, Template, Verdict

MOST_QUESTIONS = 50
MOST_SEED = 10**15
LATEST_EDITION = 2


def deck(edition: int) -> list[Template]:
    """The kinds of question in an edition."""
    return [template for template in TEMPLATES.values() if template.edition <= edition]


def topics_in(edition: int) -> tuple[str, ...]:
    """The topics that have questions in an edition."""
    return tuple(dict.fromkeys(template.topic for template in deck(edition)))


@dataclass(frozen=True)
class Paper:
    seed: int
    topics: tuple[str, ...] = topics_in(1)
    count: int = 10
    edition: int = 1
    kinds: tuple[str, ...] = ()  # Of the topics' kinds, only these. None at all is every one.

    def __post_init__(self) -> None:
        known_topics = bool(self.topics) and set(self.topics) <= set(topics_in(self.edition))
        in_range = 0 < self.count <= MOST_QUESTIONS and 0 <= self.seed <= MOST_SEED
        offered = {kind.name for kind in deck(self.edition) if kind.topic in self.topics}
        known_kinds = set(self.kinds) <= offered
        if not (known_topics and known_kinds and in_range and self.edition <= LATEST_EDITION):
            raise ValueError(f"No such paper: {self}")

    @property
    def key(self) -> str:
        """Names the paper in stored progress, as in 7-10-odds-bayes@2. Edition 1 has no @.

        Chosen kinds follow, each after a +.
        """
        key = "-".join(map(str, [self.seed, self.count, *self.topics]))
        return "+".join([key if self.edition == 1 else f"{key}@{self.edition}", *self.kinds])

    @classmethod
    def from_key(cls, key: str) -> Paper:
        """The paper that has this key. Raises ValueError if none has."""
        whole, *kinds = key.split("+")
        named, _, edition = whole.partition("@")
        seed, count, *topics = named.split("-")
        return cls(int(seed), tuple(topics), int(count), int(edition or 1), tuple(kinds))

    @cached_property
    def templates(self) -> list[Template]:
        """The kind of each question, easiest first."""
        dice = Dice(f"paper {self.seed}")
        kinds = [kind for kind in deck(self.edition) if not self.kinds or kind.name in self.kinds]
        piles = [
            dice.shuffled([kind for kind in kinds if kind.topic == topic])
            for topic in dice.shuffled(self.topics)
        ]
        deal = _topic_by_topic if self.edition == 1 and not self.kinds else _whole_deck_first
        order = topics_in(self.edition)
        dealt = islice(deal(piles), self.count)
        return sorted(dealt, key=lambda kind: (kind.level, order.index(kind.topic)))

    def question(self, index: int) -> Question:
        """The question at this place, from 0. A kind that comes again has other numbers."""
        template = self.templates[index]
        seeds: list[int] = []
        for place in range(index + 1):
            if self.templates[place] is template:
                seeds.append(template.fresh_seed(self.seed * MOST_QUESTIONS + place, seeds))
        return template.draw(seeds[-1])

    def verdicts(self, answers: Sequence[Answer]) -> list[Verdict]:
        """Mark the answers given so far. An empty answer is a pass."""
        if len(answers) > self.count:
            raise ValueError("More answers than questions.")
        return [
            self.question(index).mark(given) if given else Verdict(False)
            for index, given in enumerate(answers)
        ]


def _topic_by_topic(piles: list[list[Template]]) -> Iterator[Template]:
    """Topics take turns, and a topic that runs out starts again."""
    for pile in cycle([cycle(pile) for pile in piles]):
        yield next(pile)


def _whole_deck_first(piles: list[list[Template]]) -> Iterator[Template]:
    """Topics take turns, and no kind comes again until every kind has come once."""
    return cycle([kind for turn in zip_longest(*piles) for kind in turn if kind])
