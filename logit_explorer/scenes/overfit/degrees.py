"""A boundary that bends as far as its degree allows, and its loss on two groups of students."""

from collections.abc import Sequence

import numpy as np

from logit_core import sigmoid
from logit_core.datasets import Dataset
from logit_core.overfitting import HELD_OUT, SLEEP_HOURS, STUDY_HOURS, TRAINING, PolynomialFit
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    CLASS_COLOURS,
    Area,
    Axis,
    Detail,
    Dots,
    Handle,
    Label,
    Layout,
    Line,
    Mark,
    Part,
    Picture,
    Plot,
    Readout,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import ticks_at
from logit_explorer.picture.contours import Contours
from logit_explorer.picture.formats import fixed
from logit_explorer.picture.marks import vertical
from logit_explorer.picture.style import GUIDE, Fill
from logit_explorer.scenes.overfit.state import DEGREES, Overfit
from logit_explorer.words import Words

LAYOUT = Layout([["students", "losses"]], widths=(1.4, 1))
GRID_SIZE = 59
LOSSES = (0.0, 2.0)
PLACES = 2
CLOSE = 0.02  # Held-out losses that differ by no more than this are not worth ranking.


def picture(
    state: Overfit,
    fits: Sequence[PolynomialFit],
    unpenalised: PolynomialFit,
    say: Words,
    motion: Motion,
) -> Picture:
    """`fits` has one for each degree that is shown, from 1 up."""
    fit = fits[state.degree - 1]
    training, held_out = _losses(fit)
    readouts = [
        Readout("weights", say("weight_count"), str(len(fit.model.coef)), "linear"),
        Readout("training-loss", say("training_loss"), training),
        Readout("held-out-loss", say("held_out_loss"), held_out, "wrong"),
    ]
    note = _verdict(fit, fits, say)
    if state.penalised:
        training, held_out = _losses(unpenalised)
        note += say("space") + say("without_penalty", training=training, held_out=held_out)
    controls = Controls(state, say)
    settings: list[Part] = [controls.player("degree", plays=False), controls.switch("penalised")]
    if state.penalised:
        settings.append(controls.slider("ridge"))
    return Picture(
        LAYOUT,
        [_students(state, fit, say, motion), _loss_curves(fit, fits, say)],
        summary=say.listing([f"{one.label}: {one.text}" for one in readouts]),
        readouts=readouts,
        controls=[*settings, controls.switch("held_out"), controls.choice("view")],
        note=note,
    )


def _losses(fit: PolynomialFit) -> tuple[str, str]:
    return fixed(fit.training_loss, PLACES), fixed(fit.held_out_loss, PLACES)


def _students(state: Overfit, fit: PolynomialFit, say: Words, motion: Motion) -> Plot:
    scores = Contours(fit.score, STUDY_HOURS, SLEEP_HOURS, GRID_SIZE)
    marks: list[Mark] = [
        Area(*scores.band(-np.inf, 0), CLASS_COLOURS[0], 0.1),
        Area(*scores.band(0, np.inf), CLASS_COLOURS[1], 0.1),
    ]
    for_tips = None if motion.moving else fit  # Nobody hovers during a drag.
    if state.held_out:
        marks += _dots(HELD_OUT, for_tips, "held_out", 0.55, "ring", say)
    marks += _dots(TRAINING, for_tips, "training", 1, "solid", say)
    marks += [
        Line(*scores.line(0), Stroke("ink"), name=say("boundary")),
        Label(STUDY_HOURS[0], SLEEP_HOURS[1], say("failed"), CLASS_COLOURS[0], "start", 0.7),
        Label(STUDY_HOURS[1], SLEEP_HOURS[1], say("passed"), CLASS_COLOURS[1], "end", 0.7),
    ]
    across = Axis(say("hours"), (-0.2, 8.2), ticks_at(0, 2, 4, 6, 8))
    return Plot("students", across, Axis(say("sleep"), (3.85, 10.6), ticks_at(4, 6, 8, 10)), marks)


def _dots(
    rows: Dataset, fit: PolynomialFit | None, group: str, size: float, fill: Fill, say: Words
) -> list[Dots]:
    dots = []
    for label, outcome in enumerate(("failed", "passed")):
        chosen, symbol = rows.y == label, Symbol(CLASS_COLOURS[label], size, fill)
        study, sleep = rows.X[chosen].T
        name = say.listing([say(f"group_{group}"), say(outcome)])
        details = [Detail(say("row"), rows.row_numbers[chosen])]
        if fit:
            details.insert(0, Detail(say("predicted"), sigmoid(fit.score(rows.X[chosen]))))
        dots.append(Dots(study, sleep, symbol, name=name, details=details))
    return dots


def _loss_curves(fit: PolynomialFit, fits: Sequence[PolynomialFit], say: Words) -> Plot:
    degrees = [float(one.degree) for one in fits]
    training = [one.training_loss for one in fits]
    held_out = [one.held_out_loss for one in fits]
    marks: list[Mark] = [
        vertical(fit.degree, LOSSES, GUIDE),
        Line(degrees, training, Stroke("ink"), stepped=True, name=say("training_loss")),
        Dots(degrees, training, Symbol("ink", 0.8)),
        Line(degrees, held_out, Stroke("wrong", "dashed"), stepped=True, name=say("held_out_loss")),
        Dots(degrees, held_out, Symbol("wrong", 0.8, "hollow")),
        Label(degrees[-1], training[-1], say("group_training"), "ink", "end", -1.2),
        Label(degrees[-1], held_out[-1], say("group_held_out"), "wrong", "end", 1.3),
    ]
    handle = Handle(
        "degree",
        fit.degree,
        fit.held_out_loss,
        "wrong",
        label=say("degree"),
        value=str(fit.degree),
        step=(1, 0),
        x_within=(DEGREES.low, DEGREES.high),
    )
    ticks = ticks_at(*range(DEGREES.low, DEGREES.high + 1))
    across = Axis(say("degree"), (DEGREES.low - 0.4, DEGREES.high + 0.4), ticks)
    up = Axis(say("mean_loss"), LOSSES, ticks_at(0, 0.5, 1, 1.5, 2))
    return Plot("losses", across, up, marks, [handle])


def _verdict(fit: PolynomialFit, fits: Sequence[PolynomialFit], say: Words) -> str:
    """How this degree compares with the one that does best on the held-out students."""
    best = min(fits, key=lambda one: one.held_out_loss)
    if fit.held_out_loss - best.held_out_loss <= CLOSE:
        return say("among_the_best")
    key = "overfits" if fit.training_loss < best.training_loss else "underfits"
    return say(key, degree=fit.degree, best=best.degree)
