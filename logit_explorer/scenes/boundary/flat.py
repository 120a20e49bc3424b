"""The boundary as a point on one feature's axis, and as a line or curve among two."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import boundary
from logit_core.functions import Array
from logit_core.metrics import predict
from logit_explorer.kit.contours import Contours
from logit_explorer.kit.formats import fixed, short
from logit_explorer.kit.plot import CLASS_STYLES, PROBABILITY_TICKS, Plot, xy
from logit_explorer.scenes.boundary.state import SYNTHETIC, THRESHOLD, Boundary, Setting
from logit_explorer.words import Words

# Each level adds a coat of its class's colour, so the shade deepens with the probability.
SHADES = logit([0.5, 0.6, 0.7, 0.8, 0.9, 0.97]).tolist()
ARM = 0.25  # From the line's pivot to the handle that turns it, as a share of the view.


def point(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> Plot:
    [view], [name] = setting.view, names(state, setting, say)
    plot = Plot("main", view, (-0.1, 1.1), name, say("probability_p"), yticks=PROBABILITY_TICKS)
    found = boundary(model, state.threshold, setting.view)[:, 0].tolist()
    edges = [view[0], *found, view[1]]
    for side in pairwise(edges):
        label = int(predict(model.score([sum(side) / 2]), state.cut)[0])
        plot.box(side, plot.y, CLASS_STYLES[label], 0.1)
        plot.text(
            sum(side) / 2, 0.15 + 0.7 * (1 - label), say(f"says_{label}"), CLASS_STYLES[label]
        )
    xs = np.linspace(*view, 121)
    plot.line(xs, sigmoid(model.score(xs)), "model", "p")
    plot.hline(state.threshold, "ink thin dashed")
    for rows, style, label in groups(state, setting, model):
        plot.dots(
            rows[:, 0], np.full(len(rows), float(label)), style, name=setting.data.classes[label]
        )
    for x in found:
        plot.vline(x, "ink")
        reach = [(x, plot.y[0]), (x, plot.y[1])]
        step = (setting.size[0] / 80, 0)
        plot.handle(
            "move", x, state.threshold, say("move"), fixed(x), "ink", step=step, reach=reach
        )
    at, text = view[0] + 0.05 * setting.size[0], fixed(state.threshold, 2)
    within = (view, (THRESHOLD.low, THRESHOLD.high))
    plot.handle(
        "threshold",
        at,
        state.threshold,
        say("threshold"),
        text,
        "ink",
        step=(0, 0.01),
        within=within,
    )
    plot.text(at, state.threshold, f"τ = {text}", "ink", "start", 1.1)
    return plot


def line(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> Plot:
    across, up = setting.view
    plot = Plot("main", across, up, *names(state, setting, say))
    # A plane is exact on the view's four corners.
    scores = contours(setting, model, 41 if state.squares else 2)
    for level in SHADES:
        plot.area(*xy(scores.band(level + 1e-12, np.inf)), "one", 0.045)
        plot.area(*xy(scores.band(-np.inf, -level - 1e-12)), "zero", 0.045)
    size = 1.0 if len(setting.drawn.y) < 200 else 0.8
    for rows, style, label in groups(state, setting, model):
        plot.dots(rows[:, 0], rows[:, 1], style, size, setting.data.classes[label])
    plot.line(*xy(scores.line(0)), "ink thin dotted")
    edge = scores.line(state.cut) if model.coef.any() else np.empty((2, 0))
    plot.line(edge[0], edge[1], "ink", "boundary")
    for label, style in enumerate(CLASS_STYLES[:2]):
        rows = setting.drawn.X[setting.drawn.y == label]
        x, y = rows[(rows[:, 1] * (2 * label - 1)).argmax()]
        plot.text(x, y, class_name(state, setting, label, say), style, lift=2.2 * label - 1.1)
    step = (setting.size[0] / 80, setting.size[1] / 80)
    if not state.squares and len(ends := boundary(model, state.threshold, setting.view)) == 2:
        pivot, tip = (setting.low + grip * setting.size for grip in grips(state, setting, model))
        for key, (x, y), reach in (("move", pivot, ends), ("turn", tip, None)):
            plot.handle(
                key, x, y, say(key), f"{short(x)}, {short(y)}", "ink", step=step, reach=reach
            )
            plot.text(x, y, say(f"{key}_label"), "ink", "start", 1, of=key)
    x, y = probe(state, setting)
    plot.handle("probe", x, y, say("probe"), f"{short(x)}, {short(y)}", "model", step=step)
    plot.text(x, y, say("probe"), "model", lift=-1.4, of="probe")
    return plot


def grips(state: Boundary, setting: Setting, model: LinearModel) -> tuple[Array, Array]:
    """The line's pivot and the handle that turns it, as shares of the view."""
    ends = (boundary(model, state.threshold, setting.view) - setting.low) / setting.size
    wanted = np.array([state.pivot_x, state.pivot_y])
    if len(ends) < 2:
        return wanted, wanted
    normal = model.coef * setting.size
    heading = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    first, last = sorted((ends - ends[0]) @ heading)
    room = min(0.1, (last - first) / 2)
    pivot = min(max((wanted - ends[0]) @ heading, first), last - room)
    return ends[0] + pivot * heading, ends[0] + min(pivot + ARM, last - room / 4) * heading


def probe(state: Boundary, setting: Setting) -> Array:
    place: Array = setting.low + np.array([state.probe_x, state.probe_y]) * setting.size
    return place


def contours(setting: Setting, model: LinearModel, size: int) -> Contours:
    across, up = setting.view
    return Contours(lambda X: model.score(setting.expand(X)), across, up, size)


def groups(
    state: Boundary, setting: Setting, model: LinearModel
) -> Iterator[tuple[Array, str, int]]:
    """The drawn rows by class and by whether the boundary gets them right, with their style."""
    X, y = setting.drawn.X, setting.drawn.y
    right = predict(model.score(setting.expand(X)), state.cut) == y
    for outcome, suffix in ((right, ""), (~right, " hollow")):
        for label in (0, 1):
            yield X[outcome & (y == label)], CLASS_STYLES[label] + suffix, label


def names(state: Boundary, setting: Setting, say: Words) -> list[str]:
    """Each axis's symbol, with its meaning where it has one."""
    if state.data in SYNTHETIC:
        return list(state.symbols)
    meanings = [name if state.data == "own" else say(name) for name in setting.data.features]
    return [f"{symbol}: {name}" for symbol, name in zip(state.symbols, meanings, strict=True)]


def class_name(state: Boundary, setting: Setting, label: int, say: Words) -> str:
    name = setting.data.classes[label]
    if state.data in SYNTHETIC:
        return say(f"class_{label}")
    return f"{label}: {name if state.data == 'own' else say(name)}"
