"""The loss as a map and as a surface, the fit so far, and the loss step by step."""

from itertools import pairwise

import numpy as np

from logit_core import sigmoid
from logit_core.functions import Array
from logit_core.objective import Point
from logit_core.training import Problem
from logit_explorer.kit.contours import Contours
from logit_explorer.kit.formats import fixed
from logit_explorer.kit.plot import CLASS_STYLES, PROBABILITY_TICKS, Plot, around, ticks, xy
from logit_explorer.kit.space import Space
from logit_explorer.scenes.training.state import INTERCEPTS, METHODS, STEPS, Training
from logit_explorer.words import Words

Paths = dict[str, list[Point]]
# Shares of the way from the lowest loss in view to the highest; closer together near the bottom.
LEVELS = np.array([0.003, 0.012, 0.03, 0.06, 0.11, 0.19, 0.3, 0.45, 0.65, 0.85])


class Landscape:
    def __init__(self, state: Training) -> None:
        self.problem = state.problem()
        self.contours = Contours(
            lambda points: self.problem.losses(points[:, ::-1]), state.weights, INTERCEPTS, 49
        )
        low, self.high = self.contours.grid[2].min(), float(self.contours.grid[2].max())
        self.levels: list[float] = (low + LEVELS * (self.high - low)).tolist()
        self.above = [self.contours.band(level, np.inf) for level in self.levels]

    def map(self, state: Training, paths: Paths, say: Words) -> Plot:
        plot = Plot("loss", state.weights, INTERCEPTS, say("weight"), say("map"))
        for outline in self.above:
            plot.area(*xy(outline), "wrong", 0.05)
        for method, style in METHODS.items():
            w, b, _ = _trail(paths[method])
            _draw_path(plot, w, b, state.t, style, say(f"method_{method}"))
            place = min(1 if method == "newton" else 3, len(w) - 1)
            if place:
                plot.text(w[place], b[place], say(f"method_{method}"), style, "start", 0.5)
        value, step = f"w = {fixed(state.w, 2)}, b = {fixed(state.b, 2)}", (0.1 / state.unit, 0.1)
        plot.handle("start", state.w, state.b, say("start"), value, "linear", step=step)
        plot.text(state.w, state.b, say("start"), "linear", lift=1.4)
        return plot

    def surface(self, state: Training, paths: Paths, say: Words) -> Plot:
        view = [state.weights, INTERCEPTS, (0.0, self.high)]
        space = Space("loss", view, ["w", "b", say("loss_now")], state, say)
        for rank, (low, high) in enumerate(pairwise([-np.inf, *self.levels, np.inf])):
            space.area(
                self.contours.lifted(self.contours.band(low, high)), "wrong", 0.04 + 0.03 * rank
            )
        space.line(self.contours.mesh(6), "wrong thin ghost")
        for method, style in METHODS.items():
            trail = _trail(paths[method])
            trail[:, ((trail < space.view[:, :1]) | (trail > space.view[:, 1:])).any(axis=0)] = (
                np.nan
            )
            _draw_path(space.plot, *space.flatten(trail), state.t, style, "")
        return space.plot


def fit(problem: Problem, now: Point, own: Array, say: Words) -> Plot:
    view = around(problem.x)
    plot = Plot(
        "data", view, (-0.1, 1.1), "x", say("own"), xticks=ticks(view, 5), yticks=PROBABILITY_TICKS
    )
    xs = np.linspace(*view, 81)
    b, w = now.parameters.tolist()
    for label, style in enumerate(CLASS_STYLES[:2]):
        x, height = problem.x[problem.y == label], own[problem.y == label]
        # From the other class's row to the curve: as long as the label's own probability.
        base, gaps = np.full(len(x), 1.0 - label), np.full(len(x), np.nan)
        tips = height if label else 1 - height
        plot.line(np.c_[x, x, gaps].ravel(), np.c_[base, tips, gaps].ravel(), f"{style} ghost")
        plot.line(
            np.c_[x, x, gaps].ravel(), np.c_[tips, 1 - base, gaps].ravel(), f"{style} thin dotted"
        )
        plot.dots(x, 1 - base, style, name=say(f"class_{label}"))
    plot.line(xs, sigmoid(w * xs + b), "model", "p")
    return plot


def loss_curves(state: Training, paths: Paths, top: float, say: Words) -> Plot:
    plot = Plot(
        "curves",
        (0, STEPS),
        (0, top),
        say("t"),
        say("loss_now"),
        xticks=ticks((0, STEPS), 3),
        yticks=ticks((0, top), 4),
    )
    for method, style in METHODS.items():
        loss = _trail(paths[method])[2]
        held = np.r_[loss, np.full(max(state.t + 1 - len(loss), 0), loss[-1])]
        _draw_path(
            plot,
            np.arange(len(held)) * 1.0,
            held,
            state.t,
            style,
            f"{say('loss_now')}: {say(f'method_{method}')}",
        )
    return plot


def _trail(path: list[Point]) -> Array:
    """Rows of w, b and the loss."""
    b, w = np.array([point.parameters for point in path]).T
    return np.array([w, b, [point.loss for point in path]])


def _draw_path(plot: Plot, x: Array, y: Array, t: int, style: str, name: str) -> None:
    """Faint all the way, and solid as far as step t."""
    plot.line(x, y, f"{style} thin dotted", name)
    plot.line(x[: t + 1], y[: t + 1], f"{style} thin")
    plot.dots(x[: t + 1], y[: t + 1], style, 0.55)
    plot.dots(x[: t + 1][-1:], y[: t + 1][-1:], style, 1.3)
