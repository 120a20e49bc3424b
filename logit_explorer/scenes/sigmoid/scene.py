"""The sigmoid's numbers, and how its picture is put together."""

from dataclasses import replace
from typing import NamedTuple

from logit_core import sigmoid, sigmoid_derivative
from logit_core.boundary import crossing
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion, Scene, Step
from logit_explorer.picture import FIT, Layout, Part, Picture, Plot, Readout, Sheet
from logit_explorer.picture.axes import clamp
from logit_explorer.picture.formats import snap
from logit_explorer.picture.printed import (
    Printed,
    as_set,
    chance,
    decimals,
    inputs_for,
    legible,
    linear,
    settled,
)
from logit_explorer.scenes import story
from logit_explorer.scenes.sigmoid import drawing
from logit_explorer.scenes.sigmoid.algebra import derivation
from logit_explorer.scenes.sigmoid.state import LN_3, SATURATED, Sigmoid
from logit_explorer.words import Words

ALONE = Layout([["curve"]])
ABOVE_SLOPES = Layout([["curve"], ["slopes"]], heights=(3, 2.4), lead=2)
BESIDE_ALGEBRA = Layout([["curve", "algebra"]], widths=(1, FIT), lead=2)


class PrintedValues(NamedTuple):
    w: Printed
    x: Printed
    b: Printed
    z: Printed
    p: Printed
    dp_dz: Printed
    dp_dx: Printed


class SigmoidScene(Scene[Sigmoid]):
    name = "sigmoid"
    defaults = Sigmoid()
    presets = {
        "class": f"data=class&view=curve&w={story.MODEL.coef[0]}&b={story.MODEL.intercept}&x=5",
        "standard": "",
        "middle": "x=0",
        "three-quarters": f"x={LN_3}",
        "saturated": f"x={-SATURATED}",
        "running": "w=2&b=-1&bare=1",
        "steep": "w=8&x=0.2&unit=1",
        "reversed": "w=-1",
    }
    steps = (
        Step("preset=class"),
        Step("preset=class", "b=-12", right="b"),
        Step(
            f"preset=class&view=negate&x={crossing(story.MODEL, LN_3)}",
            *(f"line={line}" for line in range(1, 6)),
            right="a",
            narrated=True,
        ),
        Step("preset=standard&view=curve", "w=-1", right="b"),
        Step("preset=standard&x=2", "x=0", right="b", hides=("slopes",)),
        Step("preset=middle", f"x={-SATURATED}", right="c", hides=("slopes",)),
        Step("preset=middle", "w=2", right="b", hides=("slopes",)),
        Step("preset=standard&unit=1&x=0.2", "w=8", right="b"),
    )

    def settle(self, state: Sigmoid) -> Sigmoid:
        return replace(state, x=clamp(state.x, state.xs))

    def formula(self, state: Sigmoid) -> str:
        return "formula_slope" if state.view == "slope" else "formula"

    def drag(self, state: Sigmoid, handle: str, x: float, y: float) -> Sigmoid:
        return replace(state, x=snap(x, 0.01))

    def draw(self, state: Sigmoid, say: Words, motion: Motion) -> Picture:
        shown, controls = _numbers(state, motion.moving), Controls(state, say)
        layout = ALONE
        panels: list[Plot | Sheet] = [drawing.curve(state, shown.x, say)]
        extras: list[Part] = [controls.switch("unit"), controls.switch("bare")]
        readouts = [
            Readout("x", say("hours_x" if state.data == "class" else "feature_x"), str(shown.x)),
            Readout("z", say("score_z"), str(shown.z), "linear"),
            Readout("p", say("probability_p"), str(shown.p), "model"),
        ]
        # The class's derivation comes before the slope has been met.
        if state.view == "slope" or (state.view != "curve" and state.data != "class"):
            readouts.append(Readout("dp-dz", "dp/dz", str(shown.dp_dz), "muted"))
            readouts.append(Readout("dp-dx", "dp/dx", str(shown.dp_dx), "slope"))
        if state.view == "slope":
            layout = ABOVE_SLOPES
            panels.append(drawing.slopes(state, shown.x, say, motion))
        elif state.view != "curve":
            layout, extras = BESIDE_ALGEBRA, [controls.player("line", plays=False)]
            panels.append(Sheet("algebra", [derivation(state, say)]))
        note = _note(state, shown, say)
        return Picture(
            layout,
            panels,
            summary=note if state.view == "curve" else say("summary", **shown._asdict()),
            readouts=readouts,
            controls=[
                controls.slider("w", "linear", shown=shown.w),
                controls.slider("b", "linear", shown=shown.b),
                controls.choice("view", menu=True),
                *extras,
            ],
            note=note,
        )


def _numbers(state: Sigmoid, rough: bool) -> PrintedValues:
    """From the last back to the first, since each says how many digits those before it need."""
    slope = sigmoid_derivative(state.z)
    dp_dx = legible(state.w * slope, 4)
    w, dp_dz = inputs_for(
        dp_dx, lambda w, slope: w * slope, [as_set(state.w), legible(slope, 4)], rough
    )
    [p] = inputs_for(dp_dz, lambda p: p * (1 - p), [chance(sigmoid(state.z), 4)], rough)
    [z] = inputs_for(p, sigmoid, [decimals(state.z, 2)], rough)
    x, b = decimals(state.x, 2), as_set(state.b)
    w, x, b = inputs_for(z, lambda w, x, b: w * x + b, [w, x, b], rough)
    return PrintedValues(*settled([w, x, b, z, p, dp_dz, dp_dx], rough))


def _note(state: Sigmoid, shown: PrintedValues, say: Words) -> str:
    if state.view != "slope":
        key = "plain_note"
    elif not state.w:
        key = "flat"
    elif abs(state.z) > SATURATED - 1e-9:
        key = "saturated_here"
    else:
        key = "note"
    return say(key, score=linear([shown.w], ["x"], shown.b), **shown._asdict())
