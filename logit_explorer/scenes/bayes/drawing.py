"""The bells, and the truth beside the logistic model on three scales."""

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.bayes import Gaussians
from logit_core.functions import Array
from logit_core.metrics import calibration
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    CLASS_COLOURS,
    Area,
    Axis,
    Colour,
    Detail,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Range,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, clamp, round_ticks, ticks_at
from logit_explorer.picture.formats import snap
from logit_explorer.picture.marks import horizontal, vertical
from logit_explorer.picture.printed import as_set
from logit_explorer.picture.style import GUIDE, Anchor
from logit_explorer.scenes import scorecards, story
from logit_explorer.scenes.bayes.state import MEANS, OUTWARDS, SPREADS, XS, Bayes
from logit_explorer.scenes.scorecards import CalibrationCurve
from logit_explorer.words import Words

GRID = np.linspace(*XS, 121)
TRUTH_LABELLED, FIT_LABELLED = 36, 90  # Places on the grid.
CHANCES = (-0.06, 1.06)
FEW = 50  # A bin with fewer cases would stray from the diagonal by chance alone.
TRUTH = Stroke("ink", "dashed", thin=True)


def largest_gap(classes: Gaussians, model: LinearModel) -> float:
    """How far the model's probability is from the posterior, at worst, within the view."""
    return float(np.abs(classes.posterior(GRID) - sigmoid(model.score(GRID))).max())


def densities(state: Bayes, say: Words, motion: Motion) -> Plot:
    classes = state.classes
    tallest = max(float(classes.joint(label, mean)) for label, mean in enumerate(classes.means))
    heights = motion.steady_y("densities", (0.0, snap(tallest, 0.05) + 0.09))
    marks: list[Mark] = [vertical(state.x, heights, GUIDE)]
    handles: list[Handle] = []
    names = story.class_names(say) if state.data == "class" else (say("class_0"), say("class_1"))
    for label, name in enumerate(names):
        colour, curve = CLASS_COLOURS[label], classes.joint(label, GRID)
        marks.append(Area(np.append(GRID, XS[::-1]), np.append(curve, (0, 0)), colour, 0.16))
        marks.append(Line(GRID, curve, Stroke(colour), name=name))
        peak, shoulder = _handles(classes, label, heights, say, motion.moving)
        handles += [peak, shoulder]
        marks.append(horizontal((peak.x, shoulder.x), shoulder.y, Stroke(colour, "dotted", True)))
        side: Anchor = "start" if label else "end"
        for letter, handle in (("μ", peak), ("s", shoulder)):
            text = f"{letter}{'₀₁'[label]} = {handle.value}"
            marks.append(Label(handle.x, handle.y, text, colour, side, 1, handle=handle.key))
    if state.data == "class" and state.view == "plots":  # The algebra leaves them no room.
        marks += _terms(state, heights[1], say)
    up = Axis(say("likelihood_is" if state.data == "class" else "density"), heights, ticks_at(0))
    return Plot("densities", Axis("x", XS, shared=True), up, marks, handles)


def posterior(state: Bayes, model: LinearModel, say: Words) -> Plot:
    classes = state.classes
    marks = _compare(classes.posterior(GRID), sigmoid(model.score(GRID)), "model", say)
    marks.append(vertical(state.x, CHANCES, GUIDE))
    height, value = float(classes.posterior(state.x)), str(as_set(state.x))
    handle = Handle("x", state.x, height, "ink", label=say("case"), value=value, step=(0.1, 0))
    up = Axis(say("posterior"), CHANCES, PROBABILITY_TICKS)
    across = Axis(say("centred_hours") if state.data == "class" else "x", XS)
    if state.data == "class" and state.view == "plots":
        marks.append(Label(state.x, height, say("posterior_is"), "ink", "start", -1.2, handle="x"))
    return Plot("posterior", across, up, marks, [handle])


def log_odds(classes: Gaussians, model: LinearModel, say: Words) -> Plot:
    marks = _compare(classes.log_odds(GRID), model.score(GRID), "linear", say)
    return Plot("logit", Axis("x", XS, round_ticks(XS, 4)), Axis(say("log_odds"), (-10, 10)), marks)


def calibration_plot(classes: Gaussians, model: LinearModel, say: Words) -> Plot:
    x, y = classes.sample()
    fitted = calibration(y, sigmoid(model.score(x)), FEW)
    curves = [CalibrationCurve(say("fitted"), fitted, Stroke("model"))]
    if classes.spreads[0] != classes.spreads[1]:
        truth = calibration(y, classes.posterior(x), FEW)
        curves.append(CalibrationCurve(say("truth"), truth, TRUTH))
    return scorecards.calibration(curves, say)


def _terms(state: Bayes, top: float, say: Words) -> list[Mark]:
    """The students beneath their bells, and the prior and the likelihood where they are seen."""
    hours = story.STUDENTS.X[:, 0] - story.MIDDLE_HOURS
    marks: list[Mark] = []
    for label, name in enumerate(story.class_names(say)):
        colour, x = CLASS_COLOURS[label], hours[story.STUDENTS.y == label]
        height = float(state.classes.joint(label, state.x))
        prior = as_set(state.prior if label else 1 - state.prior)
        side: Anchor = "end" if label else "start"
        details = [
            Detail(say("hours"), x + story.MIDDLE_HOURS),
            Detail(say("posterior"), state.classes.posterior(x)),
            Detail(say("row"), story.STUDENTS.row_numbers[story.STUDENTS.y == label]),
        ]
        marks += [
            Dots(x, np.zeros(len(x)), Symbol(colour), name=name, on_rows=True, details=details),
            Dots([state.x], [height], Symbol(colour, 1.2, "hollow")),
            Label(XS[label], top, say("prior_is", prior=prior), colour, side),
        ]
    return marks


def _handles(
    classes: Gaussians, label: int, heights: Range, say: Words, moving: bool
) -> list[Handle]:
    """One on a bell's peak, for its mean, and one on its outer side, for its spread."""
    mean, spread, way = classes.means[label], classes.spreads[label], OUTWARDS[label]
    nearest, furthest = (mean + way * limit for limit in SPREADS)
    places = [
        (f"mean{label}", mean, mean, MEANS),
        (
            f"spread{label}",
            spread,
            mean + way * spread,
            (min(nearest, furthest), max(nearest, furthest)),
        ),
    ]
    return [
        Handle(
            key,
            x,
            clamp(float(classes.joint(label, x)), heights),
            CLASS_COLOURS[label],
            label=say(key),
            value=str(as_set(value).settled(moving)),
            step=(0.1, 0),
            x_within=within,
        )
        for key, value, x, within in places
    ]


def _compare(truth: Array, fitted: Array, colour: Colour, say: Words) -> list[Mark]:
    return [
        Line(GRID, fitted, Stroke(colour), name=say("fitted")),
        Line(GRID, truth, TRUTH, name=say("truth")),
        Label(GRID[TRUTH_LABELLED], truth[TRUTH_LABELLED], say("truth"), lift=1),
        Label(GRID[FIT_LABELLED], fitted[FIT_LABELLED], say("fitted"), colour, "start", -1),
    ]
