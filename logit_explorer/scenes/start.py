"""The chain from a feature to a label: x, score, probability, label."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import crossing
from logit_core.metrics import predict
from logit_explorer.kit.blocks import Controls, chain, readout
from logit_explorer.kit.formats import fixed, snap
from logit_explorer.kit.plot import CLASS_STYLES, PROBABILITY_TICKS, Plot, clamp
from logit_explorer.kit.scene import Picture, Scene, Step
from logit_explorer.kit.state import Number, State
from logit_explorer.words import Words

MODEL = LinearModel(-1.0, np.array([2.0]))
XS, SCORES, CHANCES = (-2.0, 3.0), (-5.0, 5.0), (-0.08, 1.08)


@dataclass(frozen=True)
class Start(State):
    x: Annotated[float, Number(*XS)] = 1.0


class StartScene(Scene[Start]):
    name = "start"
    defaults = Start()
    presets = {"likely": "", "unlikely": "x=0", "tie": "x=0.5", "very-likely": "x=2"}
    steps = (
        Step("x=1"),
        Step("x=1", "x=2"),
        Step("x=0", "x=0.5"),
        Step("x=1.193147", ""),
    )

    def drag(self, state: Start, handle: str, x: float, y: float) -> Start:
        if handle != "x":
            score = x if handle == "z" else float(logit(clamp(x, (0.001, 0.999))))
            x = crossing(MODEL, score) or 0.0
        return replace(state, x=snap(x, 0.005, XS))

    def draw(self, state: Start, say: Words) -> Picture:
        z = float(MODEL.score([state.x])[0])
        p, label = float(sigmoid(z)), int(predict(z, 0))
        x_text, z_text, p_text = fixed(state.x, 2), fixed(z, 2), fixed(p, 4)

        score = Plot("score", XS, SCORES, say("feature_x"), say("score_z"))
        score.line(XS, MODEL.score(XS), "linear", "z")
        score.text(-1.2, -3.4, "z = 2x − 1", "linear", "start", -0.6)
        _trace(score, state.x, z)
        score.handle("x", state.x, z, say("feature_x"), x_text, "linear", step=(0.05, 0))

        chance = Plot(
            "chance",
            SCORES,
            CHANCES,
            say("score_z"),
            say("probability_p"),
            yticks=PROBABILITY_TICKS,
        )
        scores = np.linspace(*SCORES, 81)
        chance.line(scores, sigmoid(scores), "model", "p")
        chance.text(-1.5, 0.18, "p = σ(z)", "model", "end", 0.6)
        _trace(chance, z, p)
        chance.handle("z", z, p, say("score_z"), z_text, "model", step=(0.1, 0))

        verdict = Plot(
            "verdict",
            (0, 1),
            CHANCES,
            say("probability_p"),
            say("label"),
            xticks=PROBABILITY_TICKS,
            yticks={0: "0", 1: "1"},
        )
        verdict.vline(0.5, "ink thin dashed")
        for side, style in enumerate(CLASS_STYLES[:2]):
            verdict.line((side / 2, side / 2 + 0.5), (side, side), style)
            verdict.text(0.25 + side / 2, side, say(f"class_{side}"), style, lift=1.4 - 2.8 * side)
        _trace(verdict, p, label)
        style = CLASS_STYLES[label]
        verdict.handle("p", p, label, say("probability_p"), p_text, style, step=(0.02, 0))

        summary = say("summary", x=x_text, z=z_text, p=p_text, label=label)
        return Picture(
            '"score chance verdict" 1fr / 1fr 1fr 0.8fr',
            [score, chance, verdict],
            summary,
            chain(
                readout("x", say("feature_x"), x_text),
                readout("z", say("score_z"), z_text, "linear"),
                readout("p", say("probability_p"), p_text, "model"),
                readout("label", say("label"), str(label), style),
            ),
            [Controls(state, say).slider("x")],
            say("tie") if p == 0.5 else summary,
            lead=3,
        )


def _trace(plot: Plot, x: float, y: float) -> None:
    """From the input on one axis, by way of the curve, to the output on the other."""
    plot.line((x, x, plot.x[0]), (plot.y[0], y, y), "muted thin dotted")
