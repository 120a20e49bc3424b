"""The sigmoid above its derivative, and the two ways from the logit to its formula."""

import math
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from logit_core import LinearModel, logit, sigmoid, sigmoid_derivative
from logit_core.boundary import crossing
from logit_core.functions import Array
from logit_core.metrics import predict
from logit_explorer.kit.blocks import Controls, derivation, readout, sheet
from logit_explorer.kit.formats import fixed, linear, round_step, short, snap, visible
from logit_explorer.kit.plot import Plot, clamp, ticks
from logit_explorer.kit.scene import Block, Picture, Scene, Step
from logit_explorer.kit.state import Count, Number, OneOf, State, Switch
from logit_explorer.words import Words

XS = (-8.0, 8.0)
SATURATED = float(logit(0.99))
LN_3 = math.log(3)


@dataclass(frozen=True)
class Sigmoid(State):
    x: Annotated[float, Number(*XS)] = 1.0
    w: Annotated[float, Number(-8, 8, 0.05)] = 1.0
    b: Annotated[float, Number(-6, 6, 0.05)] = 0.0
    unit: Annotated[bool, Switch()] = False
    bare: Annotated[bool, Switch()] = False
    view: Annotated[str, OneOf("slope", "negate", "collect")] = "slope"
    line: Annotated[int, Count(0, 5)] = 0


class SigmoidScene(Scene[Sigmoid]):
    name = "sigmoid"
    defaults = Sigmoid()
    presets = {
        "standard": "",
        "middle": "x=0",
        "three-quarters": f"x={LN_3}",
        "saturated": f"x={-SATURATED}",
        "running": "w=2&b=-1&bare=1",
        "steep": "w=8&x=0.2&unit=1",
        "reversed": "w=-1",
    }
    steps = (
        Step(f"view=negate&x={LN_3}", *(f"line={line}" for line in range(1, 6))),
        Step("x=2", "x=0"),
        Step("x=0", f"x={-SATURATED}"),
        Step("x=0", "w=2"),
        Step("x=1", "w=-1"),
        Step("unit=1&x=0.2", "w=8"),
    )

    def drag(self, state: Sigmoid, handle: str, x: float, y: float) -> Sigmoid:
        return replace(state, x=snap(x, 0.01, XS))

    def draw(self, state: Sigmoid, say: Words) -> Picture:
        z = state.w * state.x + state.b
        slope = float(sigmoid_derivative(z))
        texts = {
            "x": fixed(state.x, 2),
            "z": fixed(z, 2),
            "p": visible(sigmoid(z), 4),
            "dp_dz": visible(slope, 4),
            "dp_dx": visible(state.w * slope, 4),
        }
        controls = Controls(state, say)
        if state.view == "slope":
            grid = '"curve" 3fr "slopes" 2.4fr / 1fr'
            second: Plot | Block = self._slopes(state, say, texts)
            extras = [controls.switch("unit"), controls.switch("bare")]
        else:
            grid = '"curve algebra" 1fr / 1fr auto'
            second = sheet("algebra", derivation(_lines(state.view, z, say), state.line))
            extras = [controls.player("line", plays=False)]
        note = "flat" if not state.w else "saturated_here" if abs(z) > SATURATED - 1e-9 else "note"
        score = linear([state.w], ["x"], state.b)
        return Picture(
            grid,
            [_curve(state, say, texts["x"]), second],
            say("summary", **texts),
            [
                readout("x", say("feature_x"), texts["x"]),
                readout("z", say("score_z"), texts["z"], "linear"),
                readout("p", say("probability_p"), texts["p"], "model"),
                readout("dp-dz", "dp/dz", texts["dp_dz"], "muted"),
                readout("dp-dx", "dp/dx", texts["dp_dx"], "slope"),
            ],
            [
                controls.slider("w", "linear"),
                controls.slider("b", "linear"),
                controls.choice("view", menu=True),
                *extras,
            ],
            say(note, score=score, w=fixed(state.w, 2), dp_dz=texts["dp_dz"], dp_dx=texts["dp_dx"]),
            lead=2,
        )

    def _slopes(self, state: Sigmoid, say: Words, texts: dict[str, str]) -> Plot:
        peak = state.w / 4
        low, high = min(peak, 0), max(peak, 0.25)
        room = round_step((high - low) / 10)
        span = self.steady("slopes", (snap(low, room) - room, snap(high, room) + room))
        plot = Plot("slopes", XS, span, "x", say("slope"), yticks=ticks(span, 5))
        _shade_saturation(plot, state, "")
        xs = _samples(state)
        against_z = sigmoid_derivative(state.w * xs + state.b)
        plot.area(np.r_[xs, XS[::-1]], np.r_[state.w * against_z, 0, 0], "slope")
        plot.line(xs, state.w * against_z, "slope", "dp/dx")
        plot.line(xs, against_z, "muted thin dashed", "dp/dz")
        here = float(sigmoid_derivative(state.w * state.x + state.b))
        plot.vline(state.x, "muted thin dotted")
        plot.dots([state.x], [here], "muted")
        shoulder = float(sigmoid_derivative(1.3))
        left, right = sorted(_where(state, score) for score in (-1.3, 1.3))
        plot.text(left, shoulder, "dp/dz = p(1 − p)", "muted", "end", 0.5)
        plot.text(right, state.w * shoulder, "dp/dx = w · p(1 − p)", "slope", "start", 0.5)
        height = clamp(state.w * here, span)
        plot.handle(
            "slope", state.x, height, say("slope_point"), texts["x"], "slope", step=(0.1, 0)
        )
        return plot


def _curve(state: Sigmoid, say: Words, x_text: str) -> Plot:
    above_slopes = state.view == "slope"
    plot = Plot(
        "curve",
        XS,
        (-0.14, 1.14),
        "" if above_slopes else "x",
        say("probability_p"),
        xticks=dict.fromkeys(ticks(XS), "") if above_slopes else ticks(XS, 4),
        yticks={p: short(p) for p in (0, 0.25, 0.5, 0.75, 1)},
    )
    _shade_saturation(plot, state, say("saturated") if above_slopes else "")
    xs = _samples(state)
    scores = state.w * xs + state.b
    if state.unit and above_slopes:
        plot.line(xs, predict(scores, 0) * 1.0, "ink thin", say("unit"))
        plot.text(_where(state, 0), 0.9, say("unit"), "ink", "end" if state.w > 0 else "start")
    if state.bare and above_slopes:
        plot.line(xs, scores, "linear dashed", "z")
        plot.text(
            _where(state, 1.1), 1.1, "z = wx + b", "linear", "end" if state.w > 0 else "start"
        )
    plot.line(xs, sigmoid(scores), "model", "p")
    plot.text(
        _where(state, -1.5),
        sigmoid(-1.5),
        "p = σ(z)",
        "model",
        "end" if state.w > 0 else "start",
        0.7,
    )
    z = state.w * state.x + state.b
    p, slope = float(sigmoid(z)), state.w * float(sigmoid_derivative(z))
    run = 0.45 / math.hypot(slope, 0.2)
    plot.line((state.x - run, state.x + run), (p - slope * run, p + slope * run), "slope")
    plot.line((XS[0], state.x, state.x), (p, p, plot.y[0]), "muted thin dotted")
    plot.handle("x", state.x, p, say("curve_point"), x_text, "model", step=(0.1, 0))
    return plot


def _where(state: Sigmoid, score: float) -> float:
    """The x in view that is nearest to having this score."""
    x = crossing(LinearModel(state.b, np.array([state.w])), score)
    return clamp(score if x is None else x, XS)


def _samples(state: Sigmoid) -> Array:
    """Closer together where the curve is steep."""
    steep = np.linspace(_where(state, -5), _where(state, 5), 61)
    return np.sort(np.r_[np.linspace(*XS, 61), steep, _where(state, -1e-6)])


def _shade_saturation(plot: Plot, state: Sigmoid, label: str) -> None:
    if state.w:
        left, right = sorted(_where(state, score) for score in (-SATURATED, SATURATED))
        zones = [(XS[0], left), (right, XS[1])]
    else:
        zones = [XS] if abs(state.b) > SATURATED else []
    for zone in zones:
        plot.box(zone, plot.y, "muted", 0.1)
        if zone[1] - zone[0] > 1.5:
            plot.text(sum(zone) / 2, 0.5, label, "muted", lift=0.7)


def _lines(route: str, z: float, say: Words) -> list[tuple[str, str, str]]:
    """Each line of a derivation, with the value that both of its sides have now."""
    p, rest = float(sigmoid(z)), float(sigmoid(-z))
    routes = {
        "negate": [
            ("ln {1 − p|p} = −z", math.log(rest / p)),
            ("{1 − p|p} = e^{−z}", rest / p),
            ("{1|p} − 1 = e^{−z}", rest / p),
            ("{1|p} = 1 + e^{−z}", 1 / p),
        ],
        "collect": [
            ("{p|1 − p} = e^{z}", p / rest),
            ("p = e^{z} (1 − p)", p),
            ("p (1 + e^{z}) = e^{z}", p / rest),
            ("p = {e^{z}|1 + e^{z}}", p),
        ],
    }
    lines = [("ln {p|1 − p} = z", z), *routes[route], ("p = {1|1 + e^{−z}}", p)]
    return [
        (say(f"{route}_{number}"), algebra, say("both_sides", value=short(value)))
        for number, (algebra, value) in enumerate(lines)
    ]
