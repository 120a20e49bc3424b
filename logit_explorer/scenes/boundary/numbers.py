"""The boundary in figures: the probe's chain, and the inequality."""

from logit_core import LinearModel, sigmoid
from logit_core.boundary import boundary, crossing
from logit_core.metrics import predict
from logit_explorer.kit.blocks import chain, readout
from logit_explorer.kit.formats import fixed, linear, short, visible
from logit_explorer.kit.plot import CLASS_STYLES
from logit_explorer.kit.scene import Block
from logit_explorer.scenes.boundary import flat
from logit_explorer.scenes.boundary.state import Boundary, Setting
from logit_explorer.words import Words


def readouts(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> list[Block]:
    if state.dims == 2 and state.view == "plane":
        return _probe(state, setting, model, say)
    links = [
        readout("threshold", say("threshold"), fixed(state.threshold, 2)),
        readout("cut", say("cut"), fixed(state.cut, 4), "linear"),
    ]
    if state.dims == 1:
        links.append(readout("boundary", say("boundary_x"), fixed(crossing(model, state.cut), 5)))
    return chain(*links)


def note(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> str:
    symbols = [*state.symbols, *(f"{symbol}²" for symbol in state.symbols if state.squares)]
    score = linear(model.coef.tolist(), symbols, model.intercept)
    rule = say("rule", threshold=fixed(state.threshold, 2), score=score, cut=fixed(state.cut))
    if state.dims == 1 and model.coef[0]:
        rule += f" ⇔ x {'≥' if model.coef[0] > 0 else '≤'} {fixed(crossing(model, state.cut))}"
    remarks = []
    everywhere = int(predict(model.score(setting.expand(setting.centre[None])), state.cut)[0])
    if not model.coef.any():
        remarks.append(say("no_boundary", p=fixed(sigmoid(model.intercept)), label=everywhere))
    elif not _in_view(state, setting, model):
        remarks.append(say("out_of_view", label=everywhere))
    if setting.separable and state.weights == "fitted":
        remarks.append(say("firth"))
    if setting.drawn is not setting.data:
        remarks.append(say("sampled", shown=len(setting.drawn.y), rows=len(setting.data.y)))
    solid = state.dims == 3 or (state.dims == 2 and state.view != "plane")
    return rule + "\n" + (say("space").join(remarks) or say("orbit" if solid else "hollow"))


def _in_view(state: Boundary, setting: Setting, model: LinearModel) -> bool:
    if state.squares:
        scores = flat.contours(setting, model, 21).grid[2]
        return bool(scores.min() <= state.cut <= scores.max())
    return len(boundary(model, state.threshold, setting.view)) > 0


def _probe(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> list[Block]:
    terms = setting.expand(flat.probe(state, setting)[None])
    z = float(model.score(terms)[0])
    label = int(predict(z, state.cut))
    row = ", ".join(short(term, 3) for term in terms[0].tolist())
    weights = ", ".join(visible(weight, 2) for weight in model.parameters.tolist())
    product = {"kind": "product", "name": "product", "text": f"(1, {row}) · ({weights})"}
    return chain(
        product | {"label": say("product"), "style": "ink"},
        readout("z", say("score_z"), fixed(z, 2), "linear"),
        readout("p", say("probability_p"), fixed(sigmoid(z)), "model"),
        readout("label", say("label"), str(label), CLASS_STYLES[label]),
    )
