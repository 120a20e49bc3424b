"""What a learner has done, as the browser stores it, and what they should do next."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from enum import IntEnum, auto
from typing import Any

from logit_core.errors import InputError
from logit_core.quiz.kinds import TEMPLATES, TOPICS
from logit_core.quiz.paper import LATEST_EDITION, Paper, topics_in
from logit_core.quiz.question import Answer, Dice, Question

VERSION = 1
TRIES = 2
MASTERED = 2  # Right first time, this many times running.
# How many questions later a kind comes back, by how often running it has been right.
GAPS = (3, 12, 40, 100)
KEPT_PAPERS = 30


class Need(IntEnum):
    """The most pressing first."""

    MISSED = auto()
    NEW = auto()
    DUE = auto()
    NOT_YET_DUE = auto()
    JUST_ASKED = auto()


@dataclass
class KindRecord:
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
    records: dict[str, KindRecord] = field(default_factory=dict)
    # The question in hand for each choice of topics, so that two tabs do not fight over one.
    attempts: dict[str, Attempt] = field(default_factory=dict)
    papers: dict[str, list[Answer]] = field(default_factory=dict)  # Answers, by Paper.key.

    def has_in_hand(self, topics: Sequence[str]) -> bool:
        """Whether `practise` has a question for these topics already."""
        return self._key(topics) in self.attempts

    def practise(self, topics: Sequence[str] = TOPICS) -> Attempt:
        """The practice question in hand for these topics, which is chosen if there is none."""
        key = self._key(topics)
        if key not in self.attempts:
            kind = self._most_needed(topics)
            used = [self.records[kind].seed] if kind in self.records else []
            seed = TEMPLATES[kind].fresh_seed(self.seed + self.turn, used)
            self.attempts[key] = Attempt(kind, seed)
        return self.attempts[key]

    def answer(self, given: Answer, topics: Sequence[str] = TOPICS) -> None:
        """Only the first try counts towards mastery. Raises InputError for unreadable text."""
        attempt = self.practise(topics)
        if not attempt.over:
            attempt.question.check(given)
            right = attempt.question.mark(given).right
            if not attempt.answers:
                self._record(attempt.kind, right and not attempt.hinted).seed = attempt.seed
            attempt.answers.append(given)

    def move_on(self, topics: Sequence[str] = TOPICS) -> None:
        """A question passed over comes back like a missed one."""
        attempt = self.attempts.pop(self._key(topics), None)
        if attempt and not attempt.answers:
            self._record(attempt.kind, False).seed = attempt.seed

    def _key(self, topics: Sequence[str]) -> str:
        """Where the question in hand for these topics is kept.

        One that was stored for all of an earlier edition's topics is still in hand for all topics.
        """
        key = " ".join(topics)
        if key in self.attempts or tuple(topics) != TOPICS:
            return key
        earlier = (" ".join(topics_in(edition)) for edition in range(1, LATEST_EDITION))
        return next((old for old in earlier if old in self.attempts), key)

    def _record(self, kind: str, right: bool) -> KindRecord:
        self.turn += 1
        record = self.records.setdefault(kind, KindRecord())
        record.streak = record.streak + 1 if right else 0
        record.due = self.turn + record.gap
        return record

    def answer_paper(self, paper: Paper, given: Answer) -> None:
        """Answer its next question; an empty answer passes. Raises InputError as `answer` does."""
        answers = self.papers.get(paper.key, [])
        if len(answers) < paper.count:
            question = paper.question(len(answers))
            if given:
                question.check(given)
            self._record(question.kind, bool(given) and question.mark(given).right)
            self.papers[paper.key] = [*answers, given]
        while len(self.papers) > KEPT_PAPERS:
            del self.papers[next(iter(self.papers))]

    def mastery(self, topic: str) -> float:
        """From 0 to 1."""
        kinds = [name for name, template in TEMPLATES.items() if template.topic == topic]
        streaks = [min(self.records.get(kind, KindRecord()).streak, MASTERED) for kind in kinds]
        return sum(streaks) / (MASTERED * len(kinds))

    def next_topic(self) -> str:
        return TEMPLATES[self._most_needed(TOPICS)].topic

    def _most_needed(self, topics: Sequence[str]) -> str:
        def urgency(kind: str) -> tuple[Need, float]:
            record, template = self.records.get(kind), TEMPLATES[kind]
            if record is None:
                # Easy kinds first; within a level, weak and early topics.
                lateness = TOPICS.index(template.topic) / len(TOPICS)
                return Need.NEW, template.level + self.mastery(template.topic) + lateness
            if record.due <= self.turn:
                return (Need.DUE if record.streak else Need.MISSED), record.due
            just_asked = record.due - record.gap == self.turn
            return (Need.JUST_ASKED if just_asked else Need.NOT_YET_DUE), record.due

        kinds = [name for name, template in TEMPLATES.items() if template.topic in topics]
        return min(Dice(f"{self.seed} {self.turn}").shuffled(kinds), key=urgency)

    def take_in(self, other: Progress) -> int:
        """Add another's progress and lose none of this; return how many tests found no room.

        Each kind keeps its longer run, and a test its answers here unless the other's go on from
        them. So taking in the same progress twice changes nothing more.
        """
        self.turn = max(self.turn, other.turn)
        for kind, record in other.records.items():
            if kind not in self.records or record.streak > self.records[kind].streak:
                self.records[kind] = replace(record)
        for key, answers in self.papers.items():
            if other.papers.get(key, [])[: len(answers)] == answers:
                self.papers[key] = other.papers.get(key, answers)
        new = [key for key in other.papers if key not in self.papers]
        left_out = max(len(new) + len(self.papers) - KEPT_PAPERS, 0)
        # They go in as the older ones, which are the first to make way.
        self.papers = {key: other.papers[key] for key in new[left_out:]} | self.papers
        return left_out

    def dumps(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self)}, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> Progress:
        """Raises InputError unless all of it can be read."""
        stored = _fields(text)
        try:
            progress = cls(**stored)
            progress.records = {
                kind: KindRecord(**record) for kind, record in stored["records"].items()
            }
            progress.attempts = {key: Attempt(**one) for key, one in stored["attempts"].items()}
            progress._check()
        except ValueError, TypeError, KeyError, AttributeError, ArithmeticError:
            message = "The progress is damaged, or has questions from a later version."
            raise InputError("unreadable_progress", message) from None
        return progress

    def _check(self) -> None:
        counts: list[Any] = [self.seed, self.turn]
        counts += [count for record in self.records.values() for count in astuple(record)]
        if not all(isinstance(count, int) and count >= 0 for count in counts):
            raise ValueError
        if len(self.papers) > KEPT_PAPERS:
            raise ValueError
        for answers in [*(one.answers for one in self.attempts.values()), *self.papers.values()]:
            if not (isinstance(answers, list) and all(map(_is_answer, answers))):
                raise ValueError
        for attempt in self.attempts.values():
            question = attempt.question
            for given in attempt.answers:
                question.mark(given)
        for key, answers in self.papers.items():
            Paper.from_key(key).verdicts(answers)


def _fields(text: str) -> dict[str, Any]:
    """The fields of stored progress, all but its version."""
    try:
        stored = json.loads(text)
    except ValueError, RecursionError:
        raise InputError("progress_not_json", "That is not JSON, or it is cut short.") from None
    match stored:
        case {"version": int(version), "records": _} if version > VERSION:
            raise InputError("later_progress", "That progress is from a later version.")
        case {"version": version, "records": _} if version == VERSION:
            return {name: value for name, value in stored.items() if name != "version"}
    raise InputError("not_progress", "That is not the quiz's progress.")


def _is_answer(given: object) -> bool:
    numbers = isinstance(given, list) and all(isinstance(part, int | float) for part in given)
    return numbers or isinstance(given, str)
