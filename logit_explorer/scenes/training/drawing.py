"""The loss as a map and as a surface, the fit so far, and the loss step by step."""

import numpy as np

from logit_core import sigmoid
from logit_core.functions import Array
from logit_core.objective import Point
from logit_core.training import Problem
from logit_explorer.picture import (
    CLASS_COLOURS,
    Area,
    Axis,
    Detail,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Plot,
    Range,
    Space,
    Stroke,
    Surface,
    Symbol,
    Viewpoint,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, around, round_ticks
from logit_explorer.picture.contours import Contours, grid
from logit_explorer.picture.formats import fixed, short
from logit_explorer.picture.marks import sticks, vertical
from logit_explorer.scenes import story
from logit_explorer.scenes.training.state import (
    INTERCEPTS,
    METHODS,
    STEPS,
    Training,
    centre_and_unit,
)
from logit_explorer.words import Words

# For each method: rows of w, b and the loss, with a column for each step.
type Trails = dict[str, Array]
# Shares of the way from the lowest loss in view to the highest; closer together near the bottom.
LEVELS = np.array([0.003, 0.012, 0.03, 0.06, 0.11, 0.19, 0.3, 0.45, 0.65, 0.85])
GRID_SIZE = 49
NAMED_AT = {"descent": 3, "newton": 1}  # The step beside which each method's name stands.
X_LABELS = {"class": "centred_hours", "tenths": "centred_tenths"}
FIRST_VIEWPOINT = Viewpoint(turn=58, tilt=34, zoom=0.87)
FAR_OUT = 100  # Views' widths. A 3D path beyond this is not drawn, as WebGL would overflow.


def trail(path: list[Point]) -> Array:
    b, w = np.array([point.parameters for point in path]).T
    return np.array([w, b, [point.loss for point in path]])


def errors_in_view(state: Training) -> Array:
    """The part of a landscape that no penalty changes. The map's places are (w, b)."""
    return state.problem().errors(grid(state.weights, INTERCEPTS, GRID_SIZE)[:, ::-1])


class Landscape:
    """The loss over the weights and intercepts in view."""

    def __init__(self, state: Training, errors: Array) -> None:
        self.problem = state.problem()

        def losses(places: Array) -> Array:
            return errors + self.problem.penalties(places[:, ::-1])

        self.losses = Contours(losses, state.weights, INTERCEPTS, GRID_SIZE)
        low, self.high = float(self.losses.z.min()), float(self.losses.z.max())
        levels = (low + LEVELS * (self.high - low)).tolist()
        self.shades = [Area(*self.losses.band(level, np.inf), "wrong", 0.05) for level in levels]

    def map(self, state: Training, trails: Trails, say: Words) -> Plot:
        marks: list[Mark] = [*self.shades]
        for method, (w, b, loss) in trails.items():
            colour = METHODS[method]
            details = [Detail(say("loss_now"), loss), _steps(len(w), say)]
            marks += _path(np.array([w, b]), state.t, method, details, say)
            if place := min(NAMED_AT[method], len(w) - 1):
                marks.append(
                    Label(w[place], b[place], say(f"method_{method}"), colour, "start", 0.5)
                )
        marks.append(Label(state.w, state.b, say("start"), "linear", lift=1.4))
        start = Handle(
            "start",
            state.w,
            state.b,
            "linear",
            label=say("start"),
            value=f"w = {fixed(state.w, 2)}, b = {fixed(state.b, 2)}",
            step=(0.1 / state.unit, 0.1),
        )
        return Plot("loss", *_parameter_axes(state, say), marks, [start])

    def surface(self, state: Training, trails: Trails, say: Words) -> Space:
        losses, up = self.losses, Axis(say("loss_now"), (0.0, self.high))
        marks: list[Mark] = [Surface(losses.x, losses.y, losses.z, "wrong", up.label, 0.55)]
        for method in trails:
            near = np.abs(trails[method][:2]).max(axis=0) < FAR_OUT * INTERCEPTS[1]
            places = np.where(near, trails[method], np.nan)
            marks += _path(places, state.t, method, [_steps(len(near), say)], say)
        w, b, loss = trails["descent"][:, 0].tolist()
        marks.append(Label(w, b, say("start"), "linear", lift=1.1, z=loss))
        return Space(
            "loss",
            *_parameter_axes(state, say),
            up,
            marks,
            viewpoint=state.viewpoint(FIRST_VIEWPOINT),
            first_viewpoint=FIRST_VIEWPOINT,
            flat=("view", "map"),
        )


def fit(state: Training, problem: Problem, now: Point, own: Array, say: Words) -> Plot:
    """The points and the curve. Each point's bar is as long as its own label's probability."""
    view = around(problem.x)
    xs = np.linspace(*view, 81)
    b, w = now.parameters.tolist()
    x_label, names = _names(state, say)
    marks: list[Mark] = []
    for label in (0, 1):
        chosen, colour = problem.y == label, CLASS_COLOURS[label]
        x = problem.x[chosen]
        on_curve = sigmoid(w * x + b)
        own_row, other_row = np.full(len(x), float(label)), np.full(len(x), 1.0 - label)
        details = [
            Detail(say("predicted"), on_curve),
            Detail(say("own_label"), own[chosen]),
            Detail(say("row"), np.flatnonzero(chosen) + 1.0),
        ]
        marks += [
            sticks(x, other_row, on_curve, Stroke(colour, faint=True)),
            sticks(x, on_curve, own_row, Stroke(colour, "dotted", thin=True)),
            Dots(x, own_row, Symbol(colour), on_rows=True, name=names[label], details=details),
        ]
    marks.append(Line(xs, sigmoid(w * xs + b), Stroke("model"), name="p"))
    if state.data == "separable":
        marks += _boundary(problem, say)
    across = Axis(x_label, view, round_ticks(view, 5))
    up = Axis(say("own"), (-0.1, 1.1), PROBABILITY_TICKS, quantity=say("probability_p"))
    return Plot("data", across, up, marks)


def loss_curves(state: Training, trails: Trails, losses: Range, say: Words) -> Plot:
    marks: list[Mark] = []
    for method in trails:
        loss = trails[method][2]
        # A method that has stopped stays where it is.
        held = np.append(loss, np.full(max(state.t + 1 - len(loss), 0), loss[-1]))
        marks += _path(np.array([np.arange(len(held)), held]), state.t, method, [], say)
        # In 3D a name would cover its path, and on the map a method that never moved has none.
        if state.view == "surface" or len(loss) == 1:
            name = say(f"method_{method}")
            marks.append(Label(len(held) - 1, held[-1], name, METHODS[method], "start", 1))
    across = Axis(say("t"), (0, STEPS), round_ticks((0, STEPS), 3))
    return Plot("curves", across, Axis(say("loss_now"), losses, round_ticks(losses, 4)), marks)


def _names(state: Training, say: Words) -> tuple[str, tuple[str, ...]]:
    """What x is, and the names of the classes."""
    if own := state.own:
        middle, size = centre_and_unit(own)
        shifted = f"{own.features[0]} {'−' if middle >= 0 else '+'} {short(abs(middle), 12)}"
        return f"x = {shifted}" if size == 1 else f"x = ({shifted}) / {short(size)}", own.classes
    names = story.class_names(say) if state.is_story else (say("class_0"), say("class_1"))
    return say(X_LABELS.get(state.data, "x")), names


def _boundary(problem: Problem, say: Words) -> list[Mark]:
    """One boundary that sorts separable points: the middle of the gap between the classes."""
    at = float(problem.x[problem.y == 0].max() + problem.x[problem.y == 1].min()) / 2
    return [
        vertical(at, (-0.1, 1.1), Stroke("ink", "dashed", thin=True)),
        Label(at, 0.5, say("sorts_all"), "ink", "start"),
    ]


def _parameter_axes(state: Training, say: Words) -> tuple[Axis, Axis]:
    return Axis(say("weight"), state.weights), Axis(say("intercept"), INTERCEPTS)


def _steps(count: int, say: Words) -> Detail:
    return Detail(say("t"), np.arange(float(count)))


def _path(places: Array, t: int, method: str, details: list[Detail], say: Words) -> list[Mark]:
    """Dotted all the way, and solid as far as step t. `places` has a row for each coordinate."""
    colour, name = METHODS[method], say(f"method_{method}")

    def split(part: Array) -> tuple[Array, Array, Array | None]:
        return part[0], part[1], part[2] if len(part) > 2 else None

    x, y, z = split(places)
    flat = z is None  # Fine lines would be lost in a surface.
    gone_x, gone_y, gone_z = split(places[:, : t + 1])
    now_x, now_y, now_z = split(places[:, : t + 1][:, -1:])
    return [
        Line(
            x, y, Stroke(colour, "dotted", thin=flat), stepped=True, z=z, name=name, details=details
        ),
        Line(gone_x, gone_y, Stroke(colour, thin=flat), z=gone_z),
        Dots(gone_x, gone_y, Symbol(colour, 0.55), z=gone_z),
        Dots(now_x, now_y, Symbol(colour, 1.3), z=now_z),
    ]
