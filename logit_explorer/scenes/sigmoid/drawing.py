"""The curve with its tangent, and the two slopes beneath it."""

import math

import numpy as np

from logit_core import sigmoid, sigmoid_derivative
from logit_core.functions import Array
from logit_core.metrics import predict
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    Area,
    Axis,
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
from logit_explorer.picture.axes import clamp, round_ticks, ticks_at
from logit_explorer.picture.formats import round_step, snap
from logit_explorer.picture.marks import box, vertical
from logit_explorer.picture.printed import Printed
from logit_explorer.picture.style import GUIDE, Anchor
from logit_explorer.scenes import story
from logit_explorer.scenes.sigmoid.state import SATURATED, Sigmoid
from logit_explorer.words import Words

CHANCES = (-0.14, 1.14)
SHOULDER = 1.3  # The score at which the slopes are labelled.
TANGENT = Stroke("slope")


def curve(state: Sigmoid, x: Printed, say: Words) -> Plot:
    above_slopes = state.view == "slope"
    xs = _samples(state)
    scores = state.w * xs + state.b
    low_side: Anchor = "end" if state.w > 0 else "start"
    has_room = state.view in ("curve", "slope")
    marks = _saturation(state, CHANCES, say("saturated")) if above_slopes else []
    if state.data == "class":
        marks += story.student_marks(say)
    if state.unit and has_room:
        marks.append(Line(xs, predict(scores, 0) * 1.0, Stroke("ink", thin=True), name=say("unit")))
        marks.append(Label(state.x_at(0), 0.9, say("unit"), "ink", low_side))
    if state.bare and has_room:
        marks.append(Line(xs, scores, Stroke("linear", "dashed"), name="z = wx + b"))
        marks.append(Label(state.x_at(1.1), 1.1, "z = wx + b", "linear", low_side))
    p, named_x = sigmoid(state.z), clamp(state.x_at(-1.5), state.xs)
    marks += [
        Line(xs, sigmoid(scores), Stroke("model"), name="p = σ(z)"),
        Label(named_x, sigmoid(state.w * named_x + state.b), "p = σ(z)", "model", low_side, 0.7),
        Line((state.xs[0], state.x, state.x), (p, p, CHANCES[0]), GUIDE),
    ]
    if above_slopes:
        marks.append(_tangent(state, say))
    handle = Handle("x", state.x, p, "model", label=say("curve_point"), value=str(x), step=(0.1, 0))
    across = Axis(
        _x_label(state, say),
        state.xs,
        round_ticks(state.xs, 9 if has_room else 4),
        shared=above_slopes,
    )
    up = Axis(say("probability_p"), CHANCES, ticks_at(0, 0.25, 0.5, 0.75, 1))
    return Plot("curve", across, up, marks, [handle])


def slopes(state: Sigmoid, x: Printed, say: Words, motion: Motion) -> Plot:
    peak = state.w / 4
    low, high = min(peak, 0), max(peak, 0.25)
    room = round_step((high - low) / 10)
    span = motion.steady_y("slopes", (snap(low, room) - room, snap(high, room) + room))
    xs = _samples(state)
    against_z = sigmoid_derivative(state.w * xs + state.b)
    against_x = state.w * against_z
    here, shoulder = sigmoid_derivative(state.z), sigmoid_derivative(SHOULDER)
    left, right = sorted([state.x_at(-SHOULDER), state.x_at(SHOULDER)])
    marks = [
        *_saturation(state, span, ""),
        Area(np.append(xs, state.xs[::-1]), np.append(against_x, (0, 0)), "slope"),
        Line(xs, against_x, Stroke("slope"), name="dp/dx"),
        Line(xs, against_z, Stroke("muted", "dashed", thin=True), name="dp/dz"),
        vertical(state.x, span, GUIDE),
        Dots([state.x], [here], Symbol("muted")),
        Label(left, shoulder, "dp/dz = p(1 − p)", "muted", "end", 0.5),
        Label(right, state.w * shoulder, "dp/dx = w · p(1 − p)", "slope", "start", 0.5),
    ]
    height = clamp(state.w * here, span)
    handle = Handle(
        "slope", state.x, height, "slope", label=say("slope_point"), value=str(x), step=(0.1, 0)
    )
    return Plot(
        "slopes",
        Axis(_x_label(state, say), state.xs, round_ticks(state.xs, 9)),
        Axis(say("slope"), span),
        marks,
        [handle],
    )


def _x_label(state: Sigmoid, say: Words) -> str:
    return say("hours_x") if state.data == "class" else "x"


def _tangent(state: Sigmoid, say: Words) -> Line:
    p, slope = sigmoid(state.z), state.w * sigmoid_derivative(state.z)
    run = 0.45 / math.hypot(slope, 0.2)  # So that it looks as long at any slope.
    xs, heights = (state.x - run, state.x + run), (p - slope * run, p + slope * run)
    return Line(xs, heights, TANGENT, name=say("tangent"))


def _samples(state: Sigmoid) -> Array:
    """Closer together where the curve is steep, and on both sides of the unit step's jump."""
    steep = np.linspace(state.x_at(-5), state.x_at(5), 61)
    return np.sort(np.concatenate([np.linspace(*state.xs, 61), steep, [state.x_at(-1e-6)]]))


def _saturation(state: Sigmoid, heights: Range, label: str) -> list[Mark]:
    """Shades where p is below 0.01 or above 0.99."""
    if state.w:
        left, right = sorted([state.x_at(-SATURATED), state.x_at(SATURATED)])
        zones = [(state.xs[0], left), (right, state.xs[1])]
    else:
        zones = [state.xs] if abs(state.b) > SATURATED else []
    marks: list[Mark] = [box(zone, heights, "muted", 0.1) for zone in zones]
    for start, end in zones:
        if label and end - start > 1.5:
            marks.append(Label((start + end) / 2, 0.5, label, "muted", lift=0.7))
    return marks
