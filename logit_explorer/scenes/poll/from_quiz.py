"""The quiz's questions, as a poll asks them."""

from collections.abc import Sequence
from dataclasses import replace

from logit_core.quiz import Question
from logit_explorer.classroom.poll import MOST_ROUNDS
from logit_explorer.classroom.room import MOST_MEMBERS
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import AT_REST, Motion
from logit_explorer.engine.state import Count, Number
from logit_explorer.picture import Axis, Label, Line, Mark, Plot, Sheet, Slider, Stroke
from logit_explorer.picture.axes import ticks_at
from logit_explorer.picture.handles import Coordinates
from logit_explorer.picture.panels import walk
from logit_explorer.scenes.poll import guesses
from logit_explorer.scenes.poll.question import (
    OTHER,
    RIGHT,
    Bar,
    Guessed,
    Polled,
    Setting,
    chosen_letter,
    lettered,
)
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words, words

# A slider's task moves a line in one of these strokes: the curve, or the boundary.
MOVED_STROKES = (Stroke("model"), Stroke("ink"))


class QuizQuestion(Polled):
    def __init__(self, question: Question) -> None:
        self.question, self.figures = question, QuestionPictures()
        self.needs_picture = illustrate(question).needed

    def text(self, say: Words) -> str:
        return self._wording(say).asked

    def choices(self, say: Words) -> dict[str, str]:
        return lettered([self._wording(say)(choice) for choice in self.question.choices])

    @remember(2)
    def picture(self, say: Words) -> Sheet:
        return self.figures.asked(self.question, say.within("quiz"))

    def solution(self, say: Words) -> str:
        return cards.solution(self._wording(say)).text

    def outcome(self, given: str) -> str:
        if self.question.choices:
            return chosen_letter(given, lettered(self.question.choices))
        self.question.check(given)
        verdict = self.question.mark(given)
        return RIGHT if verdict.right else verdict.mistake or OTHER

    def bars(self, say: Words) -> list[Bar]:
        question, text = self.question, self._wording(say)
        bars = []
        for letter, choice in lettered(question.choices).items():
            right, mistake = question.mark(choice)
            bars.append(Bar(letter, f"{letter}. {text(choice)}", right, mistake or ""))
        if bars:
            return bars
        for mistake, number in question.mistakes.items():
            bars.append(Bar(mistake, text.number(float(number)), mistake=mistake))
        return [Bar(RIGHT, text.answer, right=True), *bars, Bar(OTHER, say("other_number"))]

    def diagnosis(self, bar: Bar, say: Words) -> str:
        return say.within("mistakes")(bar.mistake)

    @remember(2)
    def _wording(self, say: Words) -> Wording:
        return Wording(self.question, say.language)


class QuizTask(Guessed, QuizQuestion):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        assert isinstance(question.answer, tuple)
        self.start, self.answer = question.start, question.answer
        figure = self.movable(self.start, words("en", "poll"), AT_REST)
        self.slider = next((part for part in walk([figure]) if isinstance(part, Slider)), None)

    @remember(MOST_ROUNDS * MOST_MEMBERS)
    def is_right(self, setting: Setting) -> bool:
        return bool(self.question.mark(setting).right)

    def movable(self, setting: Setting, say: Words, motion: Motion) -> Sheet:
        return self._movable(setting, say, motion.dragged)

    def dragged(self, setting: Setting, x: float, y: float) -> Setting:
        return setting if self.slider else self.figures.dragged(self.question, setting, x, y)

    def slider_kind(self, name: str) -> Number | Count | None:
        is_ours = self.slider and self.slider.name == name
        return self.figures.slider_kind(self.question, name) if is_ours else None

    def allowed(self, setting: Setting) -> Setting:
        return self.figures.allowed(self.question, setting)

    def with_guesses(self, rounds: Sequence[Sequence[Setting]], say: Words) -> Sheet:
        answered = self.figures.at_setting(self.question, self.answer, say.within("quiz"))
        if self.slider is None:
            places = [[self._place(guess, say) for guess in each] for each in rounds]
            plot = _plots(answered)[0]
            dots = guesses.scattered(places, self._place(self.answer, say), say)
            unlabelled = [mark for mark in plot.marks if not isinstance(mark, Label)]
            return _figure([replace(plot, marks=[*unlabelled, *dots])])
        values = [[guess[0] for guess in each] for each in rounds]
        plot = next(plot for plot in _plots(answered) if _moved_lines(plot))
        lines = [self._lines(guesses.evenly_chosen(each), plot.name, say) for each in values]
        marks: list[Mark] = [*guesses.ghosts(lines, say), *plot.marks]
        scale = guesses.strip(values, self._scale(self.slider, say), self.answer[0], say)
        return _figure([replace(plot, marks=marks)], scale)

    @remember(8)
    def _movable(self, setting: Setting, say: Words, dragged: str | None) -> Sheet:
        """Every phone starts from the same picture."""
        return self.figures.movable(self.question, setting, say.within("quiz"), Motion(dragged))

    def _place(self, setting: Setting, say: Words) -> Coordinates:
        """Where the handle is. With one value, the picture decides its height."""
        if len(setting) > 1:
            return setting[0], setting[1]
        handle = _plots(self.movable(setting, say, AT_REST))[0].handles[0]
        return handle.x, handle.y

    def _lines(self, values: Sequence[float], name: str, say: Words) -> list[Line]:
        plots = [plot for value in values for plot in _plots(self.movable((value,), say, AT_REST))]
        return [line for plot in plots if plot.name == name for line in _moved_lines(plot)]

    def _scale(self, slider: Slider, say: Words) -> Axis:
        figure = self.movable(self.start, say, AT_REST)
        label = next(part.label for part in walk([figure]) if isinstance(part, Slider))
        if slider.log:
            ticks = ticks_at(slider.low, (slider.low * slider.high) ** 0.5, slider.high)
            return Axis(label, (slider.low / 2, slider.high * 2), ticks, log=True)
        margin = (slider.high - slider.low) / 25
        return Axis(label, (slider.low - margin, slider.high + margin))


def _plots(figure: Sheet) -> list[Plot]:
    return [part for part in walk([figure]) if isinstance(part, Plot)]


def _moved_lines(plot: Plot) -> list[Line]:
    return [mark for mark in plot.marks if isinstance(mark, Line) and mark.stroke in MOVED_STROKES]


def _figure(plots: list[Plot], scale: Plot | None = None) -> Sheet:
    below = [Sheet("scale", [scale], "figure")] if scale else []
    return Sheet("figure", [Sheet("plots", plots, "figure"), *below])
