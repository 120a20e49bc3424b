"""A small picture of each lesson, drawn by its own scene."""

from dataclasses import replace
from functools import cache

from logit_explorer.engine.links import Links
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Axis, Dots, Label, Mark, Plot
from logit_explorer.picture.axes import NO_TICKS
from logit_explorer.scenes.registry import lesson_scene
from logit_explorer.words import DEFAULT, words

DOT_SCALE = 0.5
# Where a lesson's opening picture would look like another's: its settings, and the plot's name.
VIEWS = {
    "outliers": ({"far": "14"}, "points"),
    "odds": ({"preset": "doubling"}, "curve"),
    "sigmoid": ({"preset": "standard", "w": "2"}, "slopes"),
    "boundary": ({"preset": "clouds"}, "main"),
    "training": ({"t": "60"}, "loss"),
    "sklearn": ({"preset": "default"}, "fit"),
}


@cache
def thumbnail(lesson: str) -> Plot:
    """One of the lesson's plots, with no words and nothing to move."""
    settings, name = VIEWS.get(lesson, ({}, ""))
    scene = lesson_scene(lesson)
    picture = scene.draw(Links(scene).open(settings).value, words(DEFAULT, lesson), AT_REST)
    plot = next(plot for plot in picture.drawings if name in (plot.name, ""))
    assert isinstance(plot, Plot)
    marks = [_small(mark) for mark in plot.marks if not isinstance(mark, Label)]
    return Plot(lesson, _bare(plot.x), _bare(plot.y), marks)


def _small(mark: Mark) -> Mark:
    if not isinstance(mark, Dots):
        return mark
    return replace(
        mark, movable=None, symbol=mark.symbol._replace(size=mark.symbol.size * DOT_SCALE)
    )


def _bare(axis: Axis) -> Axis:
    return replace(axis, label="", ticks=NO_TICKS)
