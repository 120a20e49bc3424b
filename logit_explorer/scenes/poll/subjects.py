"""From a poll's subject to its question."""

from functools import lru_cache

from logit_core import InputError
from logit_explorer.classroom.poll import Subject
from logit_explorer.engine.links import Links, parse
from logit_explorer.engine.scene import Unreadable
from logit_explorer.scenes.lecture.quiz_question import QuestionScene
from logit_explorer.scenes.poll.from_lessons import (
    POINTED_STEPS,
    OwnQuestion,
    PointedStep,
    StepQuestion,
)
from logit_explorer.scenes.poll.from_quiz import QuizQuestion, QuizTask
from logit_explorer.scenes.poll.question import Polled
from logit_explorer.scenes.registry import LESSONS

LEAST_CHOICES = 2


# A wall and all its phones share one, and so share its pictures.
@lru_cache(maxsize=200)
def question_of(subject: Subject) -> Polled:
    """Raises InputError for a question that cannot be polled, and ValueError for no question."""
    if subject.page == "quiz":
        opened = Links(QuestionScene()).open(parse(subject.query))
        if opened.damaged:
            raise Unreadable("question")
        asked = opened.value.asked
        return QuizTask(asked) if asked.solves else QuizQuestion(asked)
    if subject.page not in LESSONS:
        raise Unreadable("question")
    if not subject.text:
        return PointedStep(subject) if subject.on_picture else StepQuestion(subject)
    if len(list(filter(None, subject.choices))) < LEAST_CHOICES:
        raise InputError("poll_choices", "Give the question two or three choices.")
    return OwnQuestion(subject)


def can_be_pointed(question: Polled) -> bool:
    """Whether it is a step that can be answered on its picture, as well as by its choices."""
    return isinstance(question, StepQuestion) and question.name in POINTED_STEPS
