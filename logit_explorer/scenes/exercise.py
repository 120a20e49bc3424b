"""A lesson's picture inside a question: a few of its panels, and only the thing to be moved."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from logit_core.quiz import Question
from logit_core.quiz.question import Settings
from logit_explorer.kit.formats import fixed
from logit_explorer.kit.plot import Plot
from logit_explorer.kit.scene import Block, Picture, Scene
from logit_explorer.words import Words

# The handle that moves these settings; for others, it is their sliders.
HANDLES = {("x",): "x", ("w", "b"): "start", ("points",): "point"}


def lesson_scene(lesson: str) -> Scene[Any]:
    """Imported on demand: one lesson needs scikit-learn, which is slow to load."""
    module = import_module(f"logit_explorer.scenes.{lesson}")
    scene: Scene[Any] = getattr(module, f"{lesson.title()}Scene")()
    return scene


def link_settings(settings: Settings) -> dict[str, str]:
    return {name: v if isinstance(v, str) else f"{v:z.8g}" for name, v in settings.items()}


class ExerciseScene(Scene[Any]):
    name = "quiz"

    def __init__(self, question: Question, *, solved: bool = False) -> None:
        assert question.figure
        self.figure = question.figure
        self.lesson = lesson_scene(self.figure.lesson or question.topic)
        self.defaults = self.lesson.read(link_settings(self.figure.settings))
        if solved and isinstance(question.answer, tuple):
            self.defaults = self._with(self.defaults, question.answer)
        super().__init__()
        self.presets = {self.defaults.preset: ""}

    def answer(self, state: Any) -> tuple[float, ...]:
        if self.figure.moves == ("points",):
            return tuple(state.points[-1])
        return tuple(getattr(state, name) for name in self.figure.moves)

    def _with(self, state: Any, answer: Sequence[float]) -> Any:
        if self.figure.moves == ("points",):
            return replace(state, points=(*state.points[:-1], tuple(answer)))
        return replace(state, **dict(zip(self.figure.moves, answer, strict=True)))

    def settle(self, state: Any) -> Any:
        """Whatever else was asked for, only the task's own settings move."""
        return self.lesson.settle(self._with(self.defaults, self.answer(state)))

    def drag(self, state: Any, handle: str, x: float, y: float) -> Any:
        handle = f"point-{len(state.points) - 1}" if handle == "point" else handle
        return self.lesson.drag(state, handle, x, y)

    def draw(self, state: Any, say: Words) -> Picture:
        self.lesson.moving, self.lesson.strained = self.moving, False
        whole = self.lesson.draw(state, say.within(self.lesson.name))
        self.strained = self.lesson.strained
        named = {(p.spec if isinstance(p, Plot) else p)["name"]: p for p in whole.panels}
        panels = [named[name] for name in self.figure.panels]
        for panel in panels:
            if isinstance(panel, Plot):
                self._keep_one_handle(panel, state, say)
        sliders = () if self.figure.moves in HANDLES else self.figure.moves
        columns = " ".join("1fr" if isinstance(panel, Plot) else "13em" for panel in panels)
        return Picture(
            f'"{" ".join(self.figure.panels)}" 1fr / {columns}',
            panels,
            whole.summary if self.figure.moves else _describe(panels[0]),
            [block for block in whole.readouts if block["name"] in self.figure.readouts],
            [block for block in whole.controls if block["name"] in sliders],
            lead=len(panels),
        )

    def _keep_one_handle(self, plot: Plot, state: Any, say: Words) -> None:
        plot.spec.pop("adds", None)
        plot.show_scales()
        plot.keep_handle(HANDLES.get(self.figure.moves))
        if not self.figure.moves:
            plot.marks[:] = [mark for mark in plot.marks if mark["style"] != "slope"]
        if self.figure.moves == ("points",):
            *others, (x, y) = state.points
            for label, style in enumerate(("zero", "one")):
                xs = [at for at, own in others if own == label]
                plot.dots(xs, [label] * len(xs), style, 1.2)
            many = plot.handles.pop()
            style, value = many["classes"][y]["style"], f"{x:g}, {many['classes'][y]['label']}"
            plot.handle(
                "point", x, y, many["label"], value, style, step=many["step"], within=many["within"]
            )


def _describe(plot: Plot | Block) -> str:
    """What is there to be read off, and no more: the lesson's own summary has the answer."""
    assert isinstance(plot, Plot)
    samples = [
        f"x = {fixed(x, 0)}: {name} = {fixed(float(np.interp(x, curve[0], curve[1])), 2)}"
        for name, curve in plot.series
        for x in np.arange(plot.x[0], plot.x[1] + 1).tolist()
    ]
    return "; ".join(samples or [mark["text"] for mark in plot.marks if mark["kind"] == "text"])
