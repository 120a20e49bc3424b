"""The boundary as a point on one feature's axis, and as a line or curve among two."""

from itertools import pairwise

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.functions import Array
from logit_core.metrics import predict
from logit_explorer.picture import (
    CLASS_COLOURS,
    Area,
    Axis,
    Colour,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Stroke,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, along
from logit_explorer.picture.formats import short
from logit_explorer.picture.handles import Segment
from logit_explorer.picture.marks import box, horizontal, vertical
from logit_explorer.picture.printed import as_set
from logit_explorer.scenes.boundary import rows
from logit_explorer.scenes.boundary.state import THRESHOLD, Boundary, FittedData
from logit_explorer.words import Words

CHANCES = (-0.16, 1.16)
# Each level adds a coat of its class's colour, so the shade deepens with the probability.
SHADES = [logit(p) + 1e-12 for p in (0.5, 0.6, 0.7, 0.8, 0.9, 0.97)]
NARROWEST_NAMED = 0.16  # Of the view. A narrower side's name would stand on the other side.
COAT = 0.045
ARM = 0.25  # From the line's pivot to the handle that turns it, as a share of the view.
KEY_STEPS = 80  # Presses of an arrow key to cross the view.


def point(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> Plot:
    [across] = rows.axes(state, fitted, say)
    left, right = across.span
    found = fitted.edge(model, state.threshold)[:, 0].tolist()
    marks: list[Mark] = []
    for side in pairwise([left, *found, right]):
        middle = sum(side) / 2
        label = int(predict(model.score([middle]), state.cut)[0])
        colour, away_from_curve = CLASS_COLOURS[label], 0.15 if label else 0.85
        marks.append(box(side, CHANCES, colour, 0.1))
        if side[1] - side[0] > NARROWEST_NAMED * (right - left):
            marks.append(Label(middle, away_from_curve, say(f"says_{label}"), colour))
    xs = np.linspace(left, right, 121)
    threshold, near_left = str(as_set(state.threshold)), along(across.span, 0.05)
    marks += [
        Line(xs, sigmoid(model.score(xs)), Stroke("model"), name="p"),
        horizontal(across.span, state.threshold, Stroke("ink", "dashed", thin=True)),
        *rows.dots(state, fitted, model, say),
        *(vertical(x, CHANCES, Stroke("ink"), say("boundary")) for x in found),
        Label(left, 0, rows.class_name(state, fitted, 0, say), "zero", "start", -1.2),
        Label(right, 1, rows.class_name(state, fitted, 1, say), "one", "end", 1.2),
        Label(near_left, state.threshold, f"τ = {threshold}", "ink", "start", 1.1),
    ]
    handles = [
        Handle(
            "move",
            x,
            state.threshold,
            "ink",
            label=say("move"),
            value=short(x),
            step=((right - left) / KEY_STEPS, 0),
            reach=((x, CHANCES[0]), (x, CHANCES[1])),
        )
        for x in found
    ]
    handles.append(
        Handle(
            "threshold",
            near_left,
            state.threshold,
            "ink",
            label=say("threshold"),
            value=threshold,
            step=(0, 0.01),
            y_within=THRESHOLD.span,
        )
    )
    return Plot(
        "main", across, Axis(say("probability_p"), CHANCES, PROBABILITY_TICKS), marks, handles
    )


def line(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> Plot:
    # A plane is exact on the view's four corners.
    scores = fitted.scores(model, 41 if state.squares else 2)
    marks: list[Mark] = []
    for level in SHADES:
        marks.append(Area(*scores.band(level, np.inf), "one", COAT))
        marks.append(Area(*scores.band(-np.inf, -level), "zero", COAT))
    marks += rows.dots(state, fitted, model, say)
    if model.coef.any():
        marks.append(Line(*scores.line(0), Stroke("ink", "dotted", thin=True)))
        marks.append(Line(*scores.line(state.cut), Stroke("ink"), name=say("boundary")))
    marks += _class_labels(state, fitted, say)

    step = (float(fitted.size[0]) / KEY_STEPS, float(fitted.size[1]) / KEY_STEPS)

    def handle(key: str, at: Array, colour: Colour, reach: Segment | None) -> Handle:
        x, y = at.tolist()
        value = f"{short(x)}, {short(y)}"
        return Handle(key, x, y, colour, label=say(key), value=value, step=step, reach=reach)

    handles = []
    ends = [] if state.squares else fitted.edge(model, state.threshold).tolist()
    if len(ends) == 2:
        pivot, tip = grips(state, fitted, model)
        (x0, y0), (x1, y1) = ends
        handles.append(handle("move", fitted.at(pivot), "ink", ((x0, y0), (x1, y1))))
        handles.append(handle("turn", fitted.at(tip), "ink", None))
    for grip in handles:
        text = say(f"{grip.key}_label")
        marks.append(Label(grip.x, grip.y, text, "ink", "start", 1, handle=grip.key))
    case = handle("probe", probe(state, fitted), "model", None)
    marks.append(Label(case.x, case.y, say("probe"), "model", lift=-1.4, handle="probe"))
    across, up = rows.axes(state, fitted, say)
    return Plot("main", across, up, marks, [*handles, case])


def grips(state: Boundary, fitted: FittedData, model: LinearModel) -> tuple[Array, Array]:
    """The line's pivot and the handle that turns it, as shares of the view."""
    ends = (fitted.edge(model, state.threshold) - fitted.low) / fitted.size
    wanted = np.array([state.pivot_x, state.pivot_y])
    if len(ends) < 2:
        return wanted, wanted
    normal = model.coef * fitted.size
    heading = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    # From here on, places are distances along the line from one of its ends.
    origin = ends[0]
    first, last = sorted((ends - origin) @ heading)
    room_for_tip = min(0.1, (last - first) / 2)
    nearest_to_wanted = (wanted - origin) @ heading
    pivot = min(max(nearest_to_wanted, first), last - room_for_tip)
    tip = min(pivot + ARM, last - room_for_tip / 4)
    return origin + pivot * heading, origin + tip * heading


def probe(state: Boundary, fitted: FittedData) -> Array:
    """The case whose score is worked out."""
    return fitted.at(np.array([state.probe_x, state.probe_y]))


def _class_labels(state: Boundary, fitted: FittedData, say: Words) -> list[Label]:
    """Each class is named beside the dot that the fit is surest of, and so on its own side."""
    labels = []
    for label, lift in enumerate((-1.1, 1.1)):
        x, y = fitted.surest(label).tolist()
        name = rows.class_name(state, fitted, label, say)
        labels.append(Label(x, y, name, CLASS_COLOURS[label], lift=lift))
    return labels
