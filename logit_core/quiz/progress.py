"""What a learner has done, as the browser stores it, and what they should do next."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

from logit_core.errors import InputError
from logit_core.quiz.kinds import TEMPLATES, TOPICS
from logit_core.quiz.paper import Paper
from logit_core.quiz.question import Answer, Dice, Question

VERSION = 1
TRIES = 2
MASTERED = 2  # Right first time, this many times running.
# How many questions later a kind comes back, by how often running it has been right.
GAPS = (3, 12, 40, 100)
KEPT_PAPERS = 30


@dataclass
class Record:
    streak: int = 0
    due: int = 0  # The turn from which it should be asked again.
    seed: int = 0  # Of its last asking in practice.

    @property
    def gap(self) -> int:
        return GAPS[min(self.streak, len(GAPS) - 1)]


@dataclass
class Attempt:
    """One practice question, and the answers given to it."""

    kind: str
    seed: int
    answers: list[Answer] = field(default_factory=list)
    hinted: bool = False

    @property
    def question(self) -> Question:
        return TEMPLATES[self.kind].draw(self.seed)

    @property
    def over(self) -> bool:
        return len(self.answers) >= TRIES or any(self.question.mark(a).right for a in self.answers)


@dataclass
class Progress:
    seed: int  # Makes this learner's numbers their own.
    turn: int = 0
    records: dict[str, Record] = field(default_factory=dict)
    attempt: Attempt | None = None
    papers: dict[str, list[Answer]] = field(default_factory=dict)  # Answers, by Paper.key.

    def practise(self, topics: Sequence[str] = TOPICS) -> Attempt:
        """The question in hand, or a new one if there is none in these topics."""
        if self.attempt is None or TEMPLATES[self.attempt.kind].topic not in topics:
            kind = self._most_needed(topics)
            used = [self.records[kind].seed] if kind in self.records else []
            self.attempt = Attempt(kind, TEMPLATES[kind].fresh_seed(self.seed + self.turn, used))
        return self.attempt

    def answer(self, given: Answer) -> None:
        """Only the first try counts towards mastery. Raises InputError for unreadable text."""
        attempt = self.attempt
        if attempt and not attempt.over:
            right = attempt.question.mark(given).right
            if not attempt.answers:
                self.record(attempt.kind, right and not attempt.hinted)
            attempt.answers.append(given)

    def move_on(self) -> None:
        """A question passed over comes back like a missed one."""
        if self.attempt and not self.attempt.answers:
            self.record(self.attempt.kind, False)
        self.attempt = None

    def record(self, kind: str, right: bool) -> None:
        self.turn += 1
        record = self.records.setdefault(kind, Record())
        record.streak = record.streak + 1 if right else 0
        record.due = self.turn + record.gap
        if self.attempt and self.attempt.kind == kind:
            record.seed = self.attempt.seed

    def answer_paper(self, paper: Paper, given: Answer) -> None:
        """Answer its next question. An empty answer passes."""
        answers = self.papers.get(paper.key, [])
        if len(answers) < paper.count:
            question = paper.question(len(answers))
            self.record(question.kind, bool(given) and question.mark(given).right)
            self.papers[paper.key] = [*answers, given]
        while len(self.papers) > KEPT_PAPERS:
            del self.papers[next(iter(self.papers))]

    def mastery(self, topic: str) -> float:
        """From 0 to 1."""
        kinds = [name for name, template in TEMPLATES.items() if template.topic == topic]
        streaks = [min(self.records.get(kind, Record()).streak, MASTERED) for kind in kinds]
        return sum(streaks) / (MASTERED * len(kinds))

    def next_topic(self) -> str:
        return TEMPLATES[self._most_needed(TOPICS)].topic

    def _most_needed(self, topics: Sequence[str]) -> str:
        """A missed kind that is due; else a new one, easiest first; else the longest waiting."""

        def urgency(kind: str) -> tuple[int, float]:
            record, template = self.records.get(kind), TEMPLATES[kind]
            if record is None:
                return 1, template.level + self.mastery(template.topic) + TOPICS.index(
                    template.topic
                ) / 8
            if record.due <= self.turn:
                return (2 if record.streak else 0), record.due
            # None is due: the least mastered, but not the one just asked.
            asked = record.due - record.gap
            return (4 if asked == self.turn else 3), record.due

        kinds = [name for name, template in TEMPLATES.items() if template.topic in topics]
        return min(Dice(f"{self.seed} {self.turn}").shuffled(kinds), key=urgency)

    def dumps(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self)}, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> "Progress":
        """Raises InputError unless all of it can be read."""
        try:
            stored = json.loads(text)
            if stored.pop("version") != VERSION:
                raise ValueError
            progress = cls(**stored)
            progress.records = {
                kind: Record(**record) for kind, record in stored["records"].items()
            }
            progress.attempt = Attempt(**stored["attempt"]) if stored["attempt"] else None
            progress._check()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            message = "The stored progress is damaged, or from a later version."
            raise InputError("unreadable_progress", message) from None
        return progress

    def _check(self) -> None:
        counts: list[Any] = [self.seed, self.turn]
        counts += [count for record in self.records.values() for count in astuple(record)]
        if not all(isinstance(count, int) and count >= 0 for count in counts):
            raise ValueError
        for answers in [self.attempt.answers if self.attempt else [], *self.papers.values()]:
            if not (isinstance(answers, list) and all(map(_is_answer, answers))):
                raise ValueError
        if self.attempt:
            question = self.attempt.question
            for given in self.attempt.answers:
                question.mark(given)
        for key, answers in self.papers.items():
            Paper.from_key(key).verdicts(answers)


def _is_answer(given: object) -> bool:
    numbers = isinstance(given, list) and all(isinstance(part, int | float) for part in given)
    return numbers or isinstance(given, str)
