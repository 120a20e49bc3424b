"""A lesson's picture inside a question: a few of its panels, and only the thing to be moved."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.quiz import Question
from logit_explorer.engine.links import Links
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import AT_REST, Motion
from logit_explorer.engine.state import Count, Number
from logit_explorer.picture import (
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Paragraph,
    Part,
    Plot,
    Readout,
    Sheet,
    Slider,
    Stroke,
    Symbol,
)
from logit_explorer.picture.formats import fixed
from logit_explorer.picture.panels import walk
from logit_explorer.picture.style import GUIDE
from logit_explorer.scenes.odds.scales import CONNECTOR
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.views import LessonView, Task, setting_of, with_setting
from logit_explorer.scenes.registry import lesson_scene
from logit_explorer.scenes.sigmoid.drawing import TANGENT
from logit_explorer.words import Words

# Lines in these strokes read a value off a plot, which an open question leaves to the learner.
READING_STROKES = (GUIDE, TANGENT, CONNECTOR)
GRIPS = ("move", "turn", "probe")  # Handles that mark no value.


class QuestionPictures:
    """Draws the questions' pictures, with a copy of each lesson's scene."""

    def asked(self, question: Question, say: Words) -> Sheet:
        """The picture beside an open question, which gives no number away."""
        illustration = illustrate(question)
        if illustration.task:
            return self.at_setting(question, question.start, say)
        view = illustration.asked or illustration.answered
        panels = [
            _unread(panel, view.labelled) if isinstance(panel, Plot) else panel
            for panel in self._panels(view, say, AT_REST)[0]
        ]
        return _figure(view, [], panels, [], say)

    def answered(self, question: Question, say: Words) -> Sheet:
        """The picture with the answer in it."""
        return self._still(illustrate(question).answered, say)

    def at_setting(self, question: Question, setting: Sequence[float], say: Words) -> Sheet:
        """A task's picture as the learner left it."""
        return self._still(_task(question, setting)[0], say)

    def movable(
        self, question: Question, setting: Sequence[float], say: Words, motion: Motion
    ) -> Sheet:
        """A task's picture, with its one handle or slider."""
        view, task = _task(question, setting)
        panels, readouts, controls = self._panels(view, say, motion)
        panels = [
            _keeping(panel, task.handle) if isinstance(panel, Plot) else panel for panel in panels
        ]
        sliders = [
            control
            for control in controls
            if isinstance(control, Slider) and not task.handle and control.name in task.settings
        ]
        return _figure(view, readouts, panels, sliders, say)

    def slider_kind(self, question: Question, name: str) -> Number | Count:
        links = self._links(illustrate(question).answered.lesson)
        return links.scene.slider_kind(links.start(), name)

    def dragged(
        self, question: Question, setting: Sequence[float], x: float, y: float
    ) -> tuple[float, ...]:
        """A task's setting, once its handle is at (x, y)."""
        view, task = _task(question, setting)
        scene, state = self._links(view.lesson).scene, self._state(view)
        handle = f"point-{len(state.points) - 1}" if task.handle == "point" else str(task.handle)
        return setting_of(task, scene.settle(scene.drag(state, handle, x, y)))

    def allowed(self, question: Question, setting: Sequence[float]) -> tuple[float, ...]:
        """The nearest setting to which a task's handle or slider can be moved."""
        task = _task(question, question.start)[1]
        if task.handle is None:
            return (self.slider_kind(question, task.settings[0]).nearest(setting[0]),)
        return self.dragged(question, question.start, setting[0], setting[-1])

    def _still(self, view: LessonView, say: Words) -> Sheet:
        panels, readouts, _ = self._panels(view, say, AT_REST)
        panels = [still_plot(panel) if isinstance(panel, Plot) else panel for panel in panels]
        return _figure(view, readouts, panels, [], say)

    def _panels(
        self, view: LessonView, say: Words, motion: Motion
    ) -> tuple[list[Part], list[Part], Sequence[Part]]:
        """The view's panels and readouts, and all of the lesson's controls."""
        scene = self._links(view.lesson).scene
        whole = scene.draw(self._state(view), say.within(view.lesson), motion)
        panels: list[Part] = [
            replace(panel, x=replace(panel.x, shared=False)) if isinstance(panel, Plot) else panel
            for panel in whole.panels
            if panel.name in view.panels
        ]
        readouts: list[Part] = [
            replace(readout, follows=False)
            for readout in whole.readouts
            if readout.name in view.readouts
        ]
        return panels, readouts, whole.controls

    def _state(self, view: LessonView) -> Any:
        return self._links(view.lesson).open(view.query).value

    @remember(10)
    def _links(self, lesson: str) -> Links[Any]:
        return Links(lesson_scene(lesson))


def description(figure: Sheet) -> str:
    """What is there to be read off a figure, for those who cannot see it."""
    said = []
    for part in walk(figure.parts):
        if isinstance(part, Readout):
            said.append(f"{part.label}: {part.text}")
        elif isinstance(part, Plot):
            said += _curve_samples(part) or [
                mark.text for mark in part.marks if isinstance(mark, Label)
            ]
    return "; ".join(filter(None, said))


def _curve_samples(plot: Plot) -> list[str]:
    """The logistic curve's height at each tick."""
    return [
        f"{plot.x.label} = {text}: p = {fixed(float(np.interp(at, mark.x, mark.y)), 2)}"
        for mark in plot.marks
        if isinstance(mark, Line) and mark.stroke == Stroke("model") and plot.x.label
        for at, text in plot.x.ticks_or_round(16)
    ]


def _task(question: Question, setting: Sequence[float]) -> tuple[LessonView, Task]:
    illustration = illustrate(question)
    assert illustration.task
    return with_setting(illustration.answered, illustration.task, setting), illustration.task


def _figure(
    view: LessonView, readouts: list[Part], panels: list[Part], sliders: Sequence[Part], say: Words
) -> Sheet:
    parts: list[Part] = [Sheet("readouts", readouts, "readouts")] if readouts else []
    plots = [panel for panel in panels if isinstance(panel, Plot)]
    parts.append(Sheet("plots", plots, "figure"))
    parts += [*sliders, *(panel for panel in panels if not isinstance(panel, Plot))]
    if view.general:
        parts.append(Paragraph("general", say("general_picture"), "small"))
    return Sheet("figure", parts)


def _unread(plot: Plot, labelled: bool) -> Plot:
    """With nothing to drag or hover, and nothing that reads a value off it."""
    marks: list[Mark] = []
    for mark in _keeping(plot, None).marks:
        if isinstance(mark, Label):
            marks += [mark] if labelled or mark.spare else []
        elif not (isinstance(mark, Line) and mark.stroke in READING_STROKES):
            marks.append(replace(mark, name=""))
    return replace(plot, marks=marks, handles=(), adds=False)


def still_plot(plot: Plot) -> Plot:
    """With a dot in place of each handle that marks a value, and nothing to drag or hover."""
    knobs = [
        Dots([handle.x], [handle.y], Symbol(handle.colour, 1.5))
        for handle in plot.handles
        if handle.key not in GRIPS
    ]
    marks: list[Mark] = [
        mark if isinstance(mark, Label) else replace(_unmovable(mark), name="")
        for mark in plot.marks
        if not (isinstance(mark, Label) and mark.handle in GRIPS)
    ]
    return replace(plot, marks=[*marks, *knobs], handles=(), adds=False)


def _keeping(plot: Plot, key: str | None) -> Plot:
    """With only this handle. "point" is the last of the points that could be dragged."""
    handles = [handle for handle in plot.handles if handle.key == key]
    marks = [
        _unmovable(mark)
        for mark in plot.marks
        if not (isinstance(mark, Label) and mark.handle not in (None, key))
    ]
    if key == "point":
        handles = [_last_point(plot)]
    return replace(plot, marks=marks, handles=handles, adds=False)


def _unmovable[M: Mark](mark: M) -> M:
    return replace(mark, movable=None) if isinstance(mark, Dots) else mark


def _last_point(plot: Plot) -> Handle:
    points = [
        (number, float(x), float(y), mark)
        for mark in plot.marks
        if isinstance(mark, Dots) and mark.movable
        for number, x, y in zip(mark.movable.numbers, mark.x, mark.y, strict=True)
    ]
    _, x, y, dots = max(points, key=lambda point: point[0])
    assert dots.movable
    return Handle(
        "point",
        x,
        y,
        dots.symbol.colour,
        label=dots.movable.label,
        value=f"{x:g}, {dots.name}",
        step=dots.movable.step,
        y_within=dots.movable.y_within,
    )
