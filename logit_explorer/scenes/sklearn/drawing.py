"""The plots of the scikit-learn experiments."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.boundary import boundary
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.scikit import Result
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
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, around, round_ticks, ticks_at
from logit_explorer.picture.contours import Contours
from logit_explorer.picture.formats import short
from logit_explorer.picture.marks import box, vertical
from logit_explorer.scenes.sklearn.state import STRENGTH
from logit_explorer.words import Words

_LOWEST, _HIGHEST = math.log10(STRENGTH.low), math.log10(STRENGTH.high)
# Closer together where weights leave zero.
STRENGTHS = 10 ** np.append(np.arange(_LOWEST, -1.5, 0.125), np.linspace(-1.5, _HIGHEST, 9))
WEIGHTS = (-0.3, 4.2)
ITERATIONS = (0.7, 2000.0)


class NamedModel(NamedTuple):
    name: str
    model: LinearModel
    stroke: Stroke


def curves(data: Dataset, result: Result, plain: LinearModel, say: Words) -> Plot:
    """Both fits of one feature, with each group's share of events."""
    groups = np.unique(data.X)
    view = around(groups, 0.9)
    xs = np.linspace(*view, 81)
    marks: list[Mark] = []
    for name, model, stroke in _both(result, plain, say):
        heights = sigmoid(model.score(xs))
        marks.append(Line(xs, heights, stroke, name=name))
        marks.append(Label(xs[70], heights[70], name, stroke.colour, lift=-1))
    for x in groups.tolist():
        labels = data.y[data.X[:, 0] == x]
        share = float(labels.mean())
        marks.append(Dots([x], [share], Symbol("ink", 1.4), name=say("observed")))
        marks.append(
            Label(x, share, say("events", count=int(labels.sum()), rows=len(labels)), lift=1.2)
        )
    up = Axis(say("probability_p"), (-0.08, 1.08), PROBABILITY_TICKS)
    return Plot("fit", Axis("x", view, ticks_at(*groups.tolist())), up, marks)


def boundaries(data: Dataset, result: Result, plain: LinearModel, scaled: bool, say: Words) -> Plot:
    """Both fits of two features."""
    across, up = _axes(data, say("scaled") if scaled else "", say)
    both = _both(result, plain, say)
    marks = _points(
        data, 0.65, [Detail(say("predicted"), sigmoid(both[1].model.score(data.X)))], say
    )
    for named_end, (name, model, stroke) in enumerate(both):
        ends = boundary(model, 0.5, [across.span, up.span])
        if len(ends) == 2:
            lower_end_first = ends[ends[:, 1].argsort()]
            x, y = lower_end_first[named_end].tolist()
            marks.append(Line(ends[:, 0], ends[:, 1], stroke, name=name))
            marks.append(Label(x, y, name, stroke.colour, "start"))
        else:
            marks.append(Label(across.span[1], up.span[1], say("no_line"), stroke.colour, "end"))
    return Plot("fit", across, up, marks)


def path(strength: float, weights: Array, result: Result, data: Dataset, say: Words) -> Plot:
    """Each weight against C."""
    marks: list[Mark] = [vertical(strength, WEIGHTS, Stroke("ink", thin=True))]
    strokes = (Stroke("linear"), Stroke("linear", "dashed"))
    for column, feature, stroke in zip(weights.T, data.features, strokes, strict=True):
        marks.append(Line(STRENGTHS, column, stroke, name=say(feature)))
        marks.append(Label(STRENGTH.high, column[-1], say(feature), "linear", "end", -0.9))
    for weight, feature in zip(result.coef[0].tolist(), data.features, strict=True):
        marks.append(Dots([strength], [weight], Symbol("model", 1.3), name=say(feature)))
    reach = ((strength, WEIGHTS[0]), (strength, WEIGHTS[1]))
    handle = Handle(
        "C", strength, 2.2, "ink", label="C", value=short(strength), step=(0.1, 0), reach=reach
    )
    across = Axis(say("strength"), STRENGTH.span, ticks_at(0.001, 0.01, 0.1, 1, 10, 100), log=True)
    return Plot("path", across, Axis("coef_", WEIGHTS), marks, [handle])


def race(results: dict[str, list[Result | None]], say: Words) -> Plot:
    """Each solver's iterations, on raw and on standardised features."""
    left, right = ITERATIONS
    marks: list[Mark] = [
        Label(left, 1.1, say("raw"), "muted", "start"),
        Label(right, 1.1, say("standardised"), "model", "end"),
    ]
    for row, (solver, (raw, standardised)) in enumerate(results.items()):
        if raw:
            marks += _bar(raw, 0.23 - row, "muted", f"{solver}, {say('raw')}", say)
        if standardised:
            marks += _bar(
                standardised, -0.23 - row, "model", f"{solver}, {say('standardised')}", say
            )
    names = tuple((-float(row), solver) for row, solver in enumerate(results))
    across = Axis("n_iter_", ITERATIONS, ticks_at(1, 10, 100), log=True)
    return Plot("race", across, Axis("", (0.5 - len(results), 1.1), names), marks)


def own_chances(fits: dict[str, Result | None], data: Dataset, say: Words) -> list[Detail]:
    """For each scheme that has a fit, the probability that it gives each row's own class."""
    details = []
    for scheme, result in fits.items():
        if result:
            chances = result.probabilities(data.X, one_vs_rest=scheme == "ovr")
            own = chances[data.y.astype(int), np.arange(len(data.y))]
            details.append(Detail(say("own_chance", scheme=say(f"scheme_{scheme}")), own))
    return details


def regions(
    scheme: str, data: Dataset, result: Result | None, details: list[Detail], say: Words
) -> Plot:
    """Where each of three classes is predicted."""
    across, up = _axes(data, "", say)
    title = say(f"scheme_{scheme}" if result else "refused")
    marks: list[Mark] = [Label(across.span[0], up.span[1], title, "ink", "start")]
    if result:
        for label, colour in enumerate(CLASS_COLOURS):
            lead = Contours(partial(result.lead, label), across.span, up.span, 61)
            name = f"{title}: {say(data.classes[label])}"
            marks.append(Area(*lead.band(0, np.inf), colour, 0.17, name=name))
    return Plot(scheme, across, up, [*marks, *_points(data, 0.85, details, say)])


def _bar(result: Result, height: float, colour: Colour, name: str, say: Words) -> list[Mark]:
    count = max(result.n_iter)
    end = max(count, 1)
    text = str(count) if result.converged else say("gave_up", count=count)
    return [
        box((ITERATIONS[0], end), (height - 0.18, height + 0.18), colour, 0.7),
        Dots([end], [height], Symbol(colour, 0.5), name=name),
        Label(end, height, text, colour if result.converged else "wrong", "start", pinned=True),
    ]


def _axes(data: Dataset, suffix: str, say: Words) -> tuple[Axis, Axis]:
    across, up = (around(column) for column in data.X.T)
    xlabel, ylabel = (say(feature) + suffix for feature in data.features)
    return Axis(xlabel, across, round_ticks(across, 6)), Axis(ylabel, up)


def _points(data: Dataset, size: float, details: list[Detail], say: Words) -> list[Mark]:
    marks: list[Mark] = []
    for label, name in enumerate(data.classes):
        chosen, colour = data.y == label, CLASS_COLOURS[label]
        x, y = data.X[chosen].T
        own = [Detail(detail.label, np.asarray(detail.values)[chosen]) for detail in details]
        own.append(Detail(say("row"), data.row_numbers[chosen]))
        outermost = x.argmax() if label else x.argmin()
        marks.append(Dots(x, y, Symbol(colour, size), name=say(name), details=own))
        marks.append(
            Label(x[outermost], y[outermost], say(name), colour, lift=-1.3 if label else 1.5)
        )
    return marks


def _both(result: Result, plain: LinearModel, say: Words) -> list[NamedModel]:
    fitted = LinearModel(float(result.intercept[0]), result.coef[0])
    return [
        NamedModel(say("plain"), plain, Stroke("ink", "dashed", thin=True)),
        NamedModel("scikit-learn", fitted, Stroke("model")),
    ]
