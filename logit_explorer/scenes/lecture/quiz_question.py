"""One question of the quiz as a slide: the settings that name it, and the scene that shows it."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from logit_core import InputError
from logit_core.quiz import TEMPLATES, Question
from logit_core.quiz.paper import MOST_QUESTIONS, MOST_SEED
from logit_explorer.engine.scene import Motion, Scene, Unreadable
from logit_explorer.engine.state import Count, Number, OneOf
from logit_explorer.picture import Picture
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.state import Quiz
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words


@dataclass(frozen=True)
class QuestionState(Quiz):
    """A question of a paper, as the quiz's links name it; or else a kind, and its seed."""

    kind: Annotated[str, OneOf(*TEMPLATES)] = ""
    draw: Annotated[int, Count(0, 2 * MOST_SEED * MOST_QUESTIONS)] = 0

    @property
    def asked(self) -> Question:
        """Raises ValueError if the settings name none."""
        if self.kind:
            return TEMPLATES[self.kind].draw(self.draw)
        if not self.paper or self.question > self.count:
            raise ValueError("no such question")
        return self.paper.question(self.question - 1)


class QuestionScene(Scene[QuestionState]):
    name = "quiz"
    defaults = QuestionState(seed=0)

    def __init__(self) -> None:
        super().__init__()
        self.figures = QuestionPictures()

    def settle(self, state: QuestionState) -> QuestionState:
        try:
            question = state.asked
        except ValueError:
            raise InputError("no_question", "The quiz has no such question.") from None
        fits = len(state.setting) == len(question.start)
        return state if fits else replace(state, setting=question.start)

    def slider_kind(self, state: QuestionState, name: str) -> Number | Count:
        return self.figures.slider_kind(_task(state), name)

    def change(self, state: QuestionState, name: str, value: Any) -> QuestionState:
        return replace(state, setting=(value,))

    def drag(self, state: QuestionState, handle: str, x: float, y: float) -> QuestionState:
        return replace(state, setting=self.figures.dragged(_task(state), state.setting, x, y))

    def draw(self, state: QuestionState, say: Words, motion: Motion) -> Picture:
        question = state.asked
        text = Wording(question, say.language)
        words = [*cards.posed(text), *cards.listed_choices(text)]
        if state.revealed:
            words.append(cards.solution(text))
            figure = self.figures.answered(question, say)
        elif question.solves:
            figure = self.figures.movable(question, state.setting, say, motion)
        else:
            figure = self.figures.asked(question, say)
        return Picture(None, [cards.beside(words, figure)], summary=text.asked)


def _task(state: QuestionState) -> Question:
    if not state.asked.solves:
        raise Unreadable("task")
    return state.asked
