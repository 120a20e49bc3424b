"""Where a learner is in the quiz."""

from dataclasses import dataclass
from typing import Annotated

from logit_core.quiz import TEMPLATES, TOPICS
from logit_core.quiz.paper import LATEST_EDITION, MOST_QUESTIONS, MOST_SEED, Paper, topics_in
from logit_core.quiz.progress import KEPT_PAPERS
from logit_explorer.engine.state import Count, Number, OneOf, OnOff, Several, State, Text

MODES = ("practice", "test", "progress", "class")
IN_LINKS = ("mode", "seed", "edition", "topics", "kinds", "count", "question", "variants")
VARIANTS = Count(1, 20)


@dataclass(frozen=True)
class Quiz(State):
    mode: Annotated[str | None, OneOf(*MODES, "worksheet")] = None  # None follows the seed.
    seed: Annotated[int | None, Count(0, MOST_SEED)] = None
    edition: Annotated[int, Count(1, LATEST_EDITION)] = 1
    topics: Annotated[tuple[str, ...], Several(OneOf(*TOPICS))] = ()  # None at all is every one.
    kinds: Annotated[tuple[str, ...], Several(OneOf(*TEMPLATES))] = ()  # They decide the topics.
    count: Annotated[int, Count(1, MOST_QUESTIONS)] = 10
    question: Annotated[int, Count(1, MOST_QUESTIONS)] = 1  # The one on the wall.
    variants: Annotated[int, VARIANTS] = 5  # Of each kind, in homework.

    # These travel with each request, but are in no link.
    revealed: Annotated[bool, OnOff()] = False  # On the wall.
    wall_only: Annotated[bool, OnOff()] = False  # The seed is the wall's, and ends with it.
    # Whether the paper was set here or was given out, in which case its key is not offered.
    origin: Annotated[str | None, OneOf("set", "given")] = None
    setting: Annotated[tuple[float, ...], Several(Number())] = ()  # Where a task's handle is.
    setting_for: Annotated[str, Text()] = ""  # The name of the question that it was moved in.
    unsaved: Annotated[str, Text()] = ""  # The progress, while it cannot be stored.
    # After an import, how many of its tests found no room.
    left_out: Annotated[int | None, Count(0, KEPT_PAPERS)] = None

    # These come from the browser.
    projecting: bool = False
    progress: str | None = None  # None until the browser has said what it holds.
    blocked: bool = False  # The browser stores nothing.
    damaged: bool = False  # What it has stored cannot be read, and is not to be overwritten.

    @property
    def usual_mode(self) -> str:
        return "practice" if self.seed is None else "test"

    @property
    def view(self) -> str:
        return "wall" if self.projecting else self.mode or self.usual_mode

    @property
    def practice_topics(self) -> tuple[str, ...]:
        return self.topics or TOPICS

    @property
    def paper(self) -> Paper | None:
        if self.seed is None:
            return None
        topics = self.topics or topics_in(self.edition)
        return Paper(self.seed, topics, self.count, self.edition, self.kinds)
