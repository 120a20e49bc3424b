"""Two class densities, and the posterior that follows from them."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.bayes import Gaussians
from logit_core.boundary import crossing
from logit_core.functions import Array
from logit_core.metrics import calibration
from logit_explorer.kit.blocks import Controls, derivation, readout, sheet
from logit_explorer.kit.formats import fixed, linear, snap
from logit_explorer.kit.plot import (
    CLASS_STYLES,
    PROBABILITY_TICKS,
    Anchor,
    Plot,
    clamp,
    ticks,
)
from logit_explorer.kit.scene import Block, Picture, Scene, Step, Unreadable
from logit_explorer.kit.state import Count, Number, OneOf, State, Switch
from logit_explorer.scenes import judging
from logit_explorer.words import Words

XS = (-6.0, 6.0)
GRID = np.linspace(*XS, 161)
MEANS, SPREADS = (-3.0, 3.0), (0.5, 2.5)
FEW = 50  # A bin with fewer cases would stray from the diagonal by chance alone.
OUTWARDS = (-1, 1)  # The side of its mean on which each class has its spread's handle.
UNEQUAL = "equal=0&mean0=-0.5&mean1=1&spread0=0.7&spread1=2"
LINES = (
    "p = {π₁f₁|π₁f₁ + π₀f₀}",
    "p = {1|1 + π₀f₀ / (π₁f₁)}",
    "p = σ(z),  z = ln {f₁|f₀} + ln {π₁|π₀}",
    "z = {(x − μ₀)²|2s₀²} − {(x − μ₁)²|2s₁²} + ln {s₀π₁|s₁π₀}",
    "z = {μ₁ − μ₀|s²} x + {μ₀² − μ₁²|2s²} + ln {π₁|π₀}",
)


@dataclass(frozen=True)
class Bayes(State):
    mean0: Annotated[float, Number(*MEANS)] = -1.0
    mean1: Annotated[float, Number(*MEANS)] = 1.5
    spread0: Annotated[float, Number(*SPREADS)] = 1.0
    spread1: Annotated[float, Number(*SPREADS)] = 1.0
    equal: Annotated[bool, Switch()] = True
    prior: Annotated[float, Number(0.05, 0.95)] = 0.5
    view: Annotated[str, OneOf("plots", "derivation")] = "plots"
    line: Annotated[int, Count(0, len(LINES) - 1)] = 0

    @property
    def classes(self) -> Gaussians:
        return Gaussians((self.mean0, self.mean1), (self.spread0, self.spread1), self.prior)


class BayesScene(Scene[Bayes]):
    name = "bayes"
    defaults = Bayes()
    presets = {
        "equal": "",
        "rare": "prior=0.1",
        "unequal": UNEQUAL,
        "same-centre": "equal=0&mean0=0&mean1=0&spread0=0.7&spread1=2",
    }
    steps = (
        Step("preset=equal"),
        Step("view=derivation", *(f"line={line}" for line in range(1, len(LINES)))),
        Step("mean0=-0.5&mean1=0.5", "mean0=-2&mean1=2"),
        Step("preset=equal", "preset=rare"),
        Step("mean0=-0.5&mean1=1&spread0=0.7", "preset=unequal"),
    )

    def settle(self, state: Bayes) -> Bayes:
        return replace(state, spread1=state.spread0) if state.equal else state

    def drag(self, state: Bayes, handle: str, x: float, y: float) -> Bayes:
        if handle in ("mean0", "mean1"):
            return self.change(state, handle, snap(x, 0.02, MEANS))
        if handle not in ("spread0", "spread1"):
            raise Unreadable([handle])
        label = int(handle[-1])
        spread = snap((x - state.classes.means[label]) * OUTWARDS[label], 0.02, SPREADS)
        return self.change(state, "spread0" if state.equal else handle, spread)

    def draw(self, state: Bayes, say: Words) -> Picture:
        classes, controls = state.classes, Controls(state, say)
        model = classes.logistic()
        exact = state.spread0 == state.spread1
        truth, fitted = say("truth"), say("fitted")
        blocks = [
            controls.slider("prior", "one"),
            controls.switch("equal"),
            controls.choice("view"),
        ]
        panels: list[Plot | Block] = [self._densities(classes, say)]
        if state.view == "plots":
            grid = '"densities logit" 1fr "posterior calibration" 1fr / 2fr 1fr'
            x, y = classes.sample()
            bins = {fitted: (calibration(y, sigmoid(model.score(x)), FEW), "model")}
            if not exact:
                bins[truth] = (calibration(y, classes.posterior(x), FEW), "ink dashed")
            panels += [
                _posterior(classes, model, say),
                _log_odds(classes, model, say),
                judging.calibration(bins, say),
            ]
        else:
            grid = '"densities algebra" 1fr "posterior algebra" 1fr / 1fr auto'
            lines = [(say(f"line_{number}"), line, "") for number, line in enumerate(LINES)]
            panels += [
                _posterior(classes, model, say),
                sheet("algebra", derivation(lines, state.line)),
            ]
            blocks.append(controls.player("line", plays=False))
        w = float(model.coef[0]) if abs(model.coef[0]) > 1e-9 else 0.0
        model = LinearModel(model.intercept if abs(model.intercept) > 1e-9 else 0.0, np.array([w]))
        gap = float(np.abs(classes.posterior(GRID) - sigmoid(model.score(GRID))).max())
        note = say("exact" if exact else "bent", score=linear([w], ["x"], model.intercept))
        return Picture(
            grid,
            panels,
            note,
            [
                readout("w", say("weight"), fixed(w), "linear"),
                readout("b", say("intercept"), fixed(model.intercept), "linear"),
                readout("boundary", say("boundary"), fixed(crossing(model, 0))),
                readout("gap", say("gap"), fixed(gap), "wrong"),
            ],
            blocks,
            note,
            lead=2 if state.view == "plots" else 3,
        )

    def _densities(self, classes: Gaussians, say: Words) -> Plot:
        peaks = [float(classes.joint(label, mean)) for label, mean in enumerate(classes.means)]
        heights = self.steady("density", (0.0, snap(max(peaks), 0.05) + 0.09))
        plot = Plot(
            "densities",
            XS,
            heights,
            "",
            say("density"),
            xticks=dict.fromkeys(ticks(XS), ""),
            yticks={0: "0"},
        )
        for label, (mean, spread) in enumerate(zip(classes.means, classes.spreads, strict=True)):
            style, way = CLASS_STYLES[label], OUTWARDS[label]
            curve = classes.joint(label, GRID)
            plot.area(np.r_[GRID, XS[::-1]], np.r_[curve, 0, 0], style, 0.16)
            plot.line(GRID, curve, style, say(f"class_{label}"))
            top = clamp(peaks[label], heights)
            shoulder = clamp(float(classes.joint(label, mean + way * spread)), heights)
            plot.line((mean, mean + way * spread), (shoulder, shoulder), f"{style} thin dotted")
            low, high = sorted(mean + way * limit for limit in SPREADS)
            side: Anchor = "start" if label else "end"
            for key, symbol, value, x, y, reach in (
                (f"mean{label}", "μ", mean, mean, top, MEANS),
                (f"spread{label}", "s", spread, mean + way * spread, shoulder, (low, high)),
            ):
                text = fixed(value, 2)
                plot.handle(
                    key, x, y, say(key), text, style, step=(0.1, 0), within=(reach, heights)
                )
                plot.text(x, y, f"{symbol}{'₀₁'[label]} = {text}", style, side, 1, of=key)
        return plot


def _posterior(classes: Gaussians, model: LinearModel, say: Words) -> Plot:
    plot = Plot("posterior", XS, (-0.06, 1.06), "x", say("posterior"), yticks=PROBABILITY_TICKS)
    _compare(plot, classes.posterior(GRID), sigmoid(model.score(GRID)), "model", say)
    return plot


def _log_odds(classes: Gaussians, model: LinearModel, say: Words) -> Plot:
    plot = Plot("logit", XS, (-10, 10), "x", say("log_odds"), xticks=ticks(XS, 4))
    _compare(plot, classes.log_odds(GRID), model.score(GRID), "linear", say)
    return plot


def _compare(plot: Plot, truth: Array, fitted: Array, style: str, say: Words) -> None:
    name = plot.spec["ylabel"]
    plot.line(GRID, fitted, style, f"{name}: {say('fitted')}")
    plot.line(GRID, truth, "ink thin dashed", f"{name}: {say('truth')}")
    plot.text(GRID[40], truth[40], say("truth"), "ink", lift=1)
    plot.text(GRID[120], fitted[120], say("fitted"), style, "start", -1)
