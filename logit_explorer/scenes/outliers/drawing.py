"""The two fits, their errors and the points, as marks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from logit_core import LinearModel, sigmoid
from logit_core.boundary import crossing
from logit_core.comparison import Comparison
from logit_core.functions import Array
from logit_explorer.picture import (
    CLASS_COLOURS,
    Area,
    Colour,
    Detail,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Movable,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import along, clamp, round_ticks
from logit_explorer.picture.formats import round_step, short
from logit_explorer.picture.marks import box, sticks, vertical
from logit_explorer.picture.printed import decimals
from logit_explorer.picture.style import Anchor
from logit_explorer.scenes.outliers import numbers
from logit_explorer.scenes.outliers.state import Outliers
from logit_explorer.words import Words

LINE, CURVE = Stroke("linear", "dashed"), Stroke("model")
LABELS = (0.0, 1.0)
WRONGED_AT = (0.18, 0.34)  # Heights that rising fits leave clear, right of their boundaries.
GRIP_LIFT = 0.35  # How far the cluster's handle stands off its row, as a share of the room.


def ghosts(state: Outliers, before: Comparison) -> list[Mark]:
    """Where the fits began."""
    return [
        _line(state, before, LINE._replace(thin=True, faint=True), ""),
        _curve(state, before, CURVE._replace(thin=True, faint=True), ""),
    ]


def both_fits(state: Outliers, fits: Comparison, say: Words, moving: bool) -> list[Mark]:
    """Each fit with its name, and its boundary with its value."""
    curve_name = say("ridge" if fits.separation else "curve")
    marks: list[Mark] = [
        _line(state, fits, LINE, say("line")),
        _curve(state, fits, CURVE, curve_name),
    ]
    sides: tuple[Anchor, ...] = ("start", "end")
    for at, stroke, height, side in zip(
        fits.boundaries, (LINE, CURVE), state.up, sides, strict=True
    ):
        if at is not None:
            marks.append(vertical(at, state.up, stroke._replace(thin=True)))
            marks.append(Label(at, height, _pointing(state, at, moving), stroke.colour, side))
    on_line = _where(state, fits.line, 0.87, otherwise=0.8)
    on_curve = _where(state, fits.curve, 1.1, otherwise=0.25)
    line_height = float(fits.line.score([on_line])[0])
    curve_height = sigmoid(float(fits.curve.score([on_curve])[0]))
    marks.append(_name(on_line, line_height, say("line"), "linear", fits.line))
    marks.append(_name(on_curve, curve_height, curve_name, "model", fits.curve))
    return marks


def leaving(
    state: Outliers, line: LinearModel, marked: float | None, say: Words, moving: bool
) -> list[Mark]:
    """Shades where the line is no probability, and gives its value near each end."""
    ticks = [value for value, _ in round_ticks(state.across)]
    marks: list[Mark] = []
    for edge, tick in zip(state.across, (marked or ticks[0], ticks[-1]), strict=True):
        end, value = line.score([edge, tick]).tolist()
        limit = clamp(end, LABELS)
        if end == limit:
            continue
        start = crossing(line, limit) or 0.0
        marks.append(Area((start, edge, edge), (limit, limit, end), "wrong", 0.16))
        reads_as_beyond = not 0 <= round(value, 2) <= 1
        if reads_as_beyond and state.up[0] < value < state.up[1]:
            above = value > 1
            text = say(
                "above_one" if above else "below_zero", value=decimals(value, 2).settled(moving)
            )
            marks.append(Dots([tick], [value], Symbol("wrong", 0.8)))
            marks.append(Label(tick, value, text, "wrong", lift=1 if above else -1))
    return marks


def disagreement(state: Outliers, fits: Comparison, x: Array, y: Array, say: Words) -> list[Mark]:
    """Shades the strip between the boundaries, and names the class that the line treats worse."""
    by_line, by_curve = fits.boundaries
    if by_line is None or by_curve is None:
        return []
    strip = clamp(by_line, state.across), clamp(by_curve, state.across)
    marks: list[Mark] = [box(strip, state.up, "linear", 0.16)]
    line_wrong, curve_wrong = fits.mistakes(x, y)
    for label in (0, 1):
        count = int(line_wrong[y == label].sum())
        if count > curve_wrong[y == label].sum():
            text = say(
                f"wronged_{label}" if state.is_story else "wronged", count=count, label=label
            )
            marks.append(Label(max(strip), WRONGED_AT[label], text, "linear", "start"))
    return marks


def errors(state: Outliers, fits: Comparison, x: Array, y: Array) -> list[Mark]:
    """A ring around each point that a fit gets wrong, and the residuals if they are asked for."""
    marks: list[Mark] = []
    if state.residuals:
        nudge = state.width / 600  # Side by side, or one would hide the other.
        marks.append(sticks(x - nudge, y, fits.line.score(x), Stroke("linear", thin=True)))
        marks.append(sticks(x + nudge, y, sigmoid(fits.curve.score(x)), Stroke("model", thin=True)))
    by_line, by_curve = fits.mistakes(x, y)
    marks.append(Dots(x[by_line], y[by_line], Symbol("linear", 3.4, "ring", "dashed")))
    marks.append(Dots(x[by_curve], y[by_curve], Symbol("model", 2.4, "ring")))
    return marks


def points(
    state: Outliers,
    fits: Comparison | None,
    x: Array,
    y: Array,
    class_names: Sequence[str],
    rows: Array,
    say: Words,
) -> list[Mark]:
    """The points, each of which can be dragged, and the cluster, which moves as one."""
    indices = np.arange(len(x))
    details = [Detail(say("row"), rows)]
    if fits:
        details.append(Detail(say("predicted"), sigmoid(fits.curve.score(x))))

    def dots(chosen: NDArray[np.intp], label: int, movable: Movable | None) -> Dots:
        own = [Detail(detail.label, np.take(detail.values, chosen)) for detail in details]
        symbol = Symbol(CLASS_COLOURS[label], 1.3)
        name = class_names[label]
        return Dots(x[chosen], y[chosen], symbol, movable, on_rows=True, name=name, details=own)

    marks: list[Mark] = []
    single, clustered = indices[: len(state.points)], indices[len(state.points) :]
    for label in (0, 1):
        chosen = single[y[single] == label]
        marks.append(
            dots(chosen, label, Movable(chosen.tolist(), say("point"), _step(state), LABELS))
        )
    for (at, label), count in Counter(state.points).items():
        if count > 1:
            marks.append(
                Label(at, label, f"×{count}", "muted", lift=1.4 if label else -1.4, spare=True)
            )
    if state.cluster:
        marks.append(dots(clustered, state.far_class, None))
        marks += _bracket(state, say)
    return marks


def cluster_name(state: Outliers) -> str:
    """The catalogue's key."""
    return "keen" if state.is_story else "cluster"


def _grip_heights(state: Outliers) -> tuple[float, float]:
    """Of the cluster's handle, for each label."""
    return -GRIP_LIFT * state.room, 1 + GRIP_LIFT * state.room


def _bracket(state: Outliers, say: Words) -> list[Mark]:
    """Joins the cluster's points to their handle."""
    height = _grip_heights(state)[state.far_class]
    tips = along((state.far_class, height), 0.4)
    left, right = state.far - state.reach, state.far + state.reach
    text, lift = say(f"drag_{cluster_name(state)}"), 1.5 if state.far_class else -1.5
    return [
        Line((left, left, right, right), (tips, height, height, tips), Stroke("ink", thin=True)),
        Label(state.far, height, text, lift=lift, handle="cluster"),
    ]


def cluster_handle(state: Outliers, say: Words) -> Handle:
    reach, label, heights = state.reach, state.far_class, _grip_heights(state)
    return Handle(
        "cluster",
        state.far,
        heights[label],
        "ink",
        label=say(cluster_name(state)),
        value=f"{short(state.far)}, {say(f'class_{label}')}",
        step=(_step(state)[0], heights[1] - heights[0]),
        y_within=heights,
        reach=((state.far - reach, label), (state.far + reach, label)),
    )


def _step(state: Outliers) -> tuple[float, float]:
    return round_step(state.width / 150), 1.0


def _line(state: Outliers, fits: Comparison, stroke: Stroke, name: str) -> Line:
    return Line(state.across, fits.line.score(state.across), stroke, name=name)


def _curve(state: Outliers, fits: Comparison, stroke: Stroke, name: str) -> Line:
    """Sampled more closely where it is steep."""
    xs = np.linspace(*state.across, 49)
    if fits.curve.coef[0]:
        steep = np.linspace(crossing(fits.curve, -7) or 0, crossing(fits.curve, 7) or 0, 57)
        xs = np.sort(np.concatenate([xs, steep.clip(*state.across)]))
    return Line(xs, sigmoid(fits.curve.score(xs)), stroke, name=name)


def _pointing(state: Outliers, boundary: float, moving: bool) -> str:
    """A boundary's value, with an arrow if it lies beyond the view."""
    text = numbers.place(boundary, moving)
    if boundary < state.left:
        return f"← {text}"
    return f"{text} →" if boundary > state.right else text


def _where(state: Outliers, model: LinearModel, score: float, otherwise: float) -> float:
    """The x at which a model has this score; if that is out of view, a share of the view."""
    at = crossing(model, score)
    return (
        at if at is not None and state.left < at < state.right else along(state.across, otherwise)
    )


def _name(x: float, y: float, text: str, colour: Colour, model: LinearModel) -> Label:
    return Label(x, y, text, colour, "start" if model.coef[0] > 0 else "end", -0.6)
