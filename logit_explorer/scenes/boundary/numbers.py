"""The boundary in figures: the readouts, the inequality, and the weights as they are shown."""

import math
from typing import NamedTuple

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import crossing
from logit_core.metrics import predict
from logit_explorer.picture import CLASS_COLOURS, Readout
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.formats import fixed, places_for_three_digits
from logit_explorer.picture.printed import (
    Printed,
    as_set,
    chance,
    decimals,
    inputs_for,
    legible,
    linear,
    settled,
    tidy,
)
from logit_explorer.scenes.boundary import flat_views
from logit_explorer.scenes.boundary.state import Boundary, FittedData
from logit_explorer.words import Words


class PrintedModel(NamedTuple):
    parameters: list[Printed]  # The intercept, then the weights.
    readouts: list[Readout]
    rule: str


def numbers(
    state: Boundary, fitted: FittedData, model: LinearModel, say: Words, rough: bool
) -> PrintedModel:
    parameters = [legible(value, 2) for value in model.parameters.tolist()]
    cut, at = tidy(state.cut), None
    if state.dims == 1 and (place := crossing(model, state.cut)) is not None:
        at = tidy(place, _places(parameters, float(fitted.size[0])))
        cut, *parameters = inputs_for(
            at, lambda cut, b, w: (cut - b) / w, [cut, *parameters], rough
        )
    [threshold] = inputs_for(cut, logit, [as_set(state.threshold)], rough)
    threshold, *parameters = settled([threshold, *parameters], rough)
    readouts = [
        Readout("threshold", say("threshold"), str(threshold)),
        Readout("cut", say("cut"), str(cut), "linear"),
    ]
    if state.dims == 1:
        readouts.append(Readout("boundary", say("boundary_x"), str(at) if at else fixed(None)))
    if state.dims == 2 and not state.in_3d:
        parameters, readouts = _probe(state, fitted, model, parameters, say, rough)

    intercept, *weights = parameters
    symbols = [*state.symbols, *(f"{symbol}²" for symbol in state.symbols if state.squares)]
    rule = say("rule", threshold=threshold, score=linear(weights, symbols, intercept), cut=cut)
    if at:
        rule += f" ⇔ x {'≥' if model.coef[0] > 0 else '≤'} {at}"
    return PrintedModel(parameters, chain(*readouts), rule)


def remarks(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> str:
    """What is unusual about the picture; failing that, how to read it."""
    said = []
    everywhere = int(predict(model.score(fitted.terms(fitted.centre[None])), state.cut)[0])
    if not model.coef.any():
        said.append(say("no_boundary", p=fixed(sigmoid(model.intercept)), label=everywhere))
    elif not _in_view(state, fitted, model):
        said.append(say("out_of_view", label=everywhere))
    if fitted.separable and state.weights == "fitted":
        said.append(say("firth"))
    if fitted.drawn is not fitted.data:
        said.append(say("sampled", shown=len(fitted.drawn.y), rows=len(fitted.data.y)))
    return say("space").join(said) or say("hollow")


def _places(parameters: list[Printed], width: float) -> int:
    """Round weights can be worked by hand, to five decimals. Others are as fine as the view."""
    if all(number.value == number.exact for number in parameters):
        return 5
    return 3 - math.floor(math.log10(width))


def _in_view(state: Boundary, fitted: FittedData, model: LinearModel) -> bool:
    if state.squares:
        scores = fitted.scores(model, 41).z
        return bool(scores.min() <= state.cut <= scores.max())
    return len(fitted.edge(model, state.threshold)) > 0


def _probe(
    state: Boundary,
    fitted: FittedData,
    model: LinearModel,
    parameters: list[Printed],
    say: Words,
    rough: bool,
) -> tuple[list[Printed], list[Readout]]:
    """The probe's way to its label, and the parameters with the digits that this needs."""
    terms = fitted.terms(flat_views.probe(state, fitted)[None])
    score = float(model.score(terms)[0])
    label, count = int(predict(score, state.cut)), terms.shape[1]
    p = chance(sigmoid(score), 3)
    [z] = inputs_for(p, sigmoid, [decimals(score, 2)], rough)

    def product(*values: float) -> float:
        return float(np.dot((1, *values[:count]), values[count:]))

    row = [_three_digits(term) for term in terms[0].tolist()]
    shown = inputs_for(z, product, [*row, *parameters], rough)
    z, p = settled([z, p], rough)
    row, parameters = shown[:count], shown[count:]
    working = f"(1, {', '.join(map(str, row))}) · ({', '.join(map(str, parameters))})"
    return parameters, [
        Readout("product", say("product"), working, working=True),
        Readout("z", say("score_z"), str(z), "linear"),
        Readout("p", say("probability_p"), str(p), "model"),
        Readout("label", say("label"), str(label), CLASS_COLOURS[label]),
    ]


def _three_digits(value: float) -> Printed:
    return legible(value, places_for_three_digits(value))._replace(trimmed=True)
