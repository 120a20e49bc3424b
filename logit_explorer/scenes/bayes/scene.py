"""What the handles do to the bells, and what is said of the result."""

import math
from dataclasses import replace

import numpy as np

from logit_core import LinearModel, odds, sigmoid
from logit_core.bayes import Gaussians
from logit_core.boundary import crossing
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.picture import (
    FIT,
    Derivation,
    DerivationLine,
    Layout,
    Part,
    Picture,
    Plot,
    Readout,
    Sheet,
)
from logit_explorer.picture.formats import fixed, snap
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
from logit_explorer.scenes import story
from logit_explorer.scenes.bayes import drawing
from logit_explorer.scenes.bayes.state import ALGEBRA, MEANS, OUTWARDS, SPREADS, XS, Bayes
from logit_explorer.words import Words

PLOTS = Layout(
    [["densities", "logit"], ["posterior", "calibration"]], widths=(1.6, 1), heights=(1, 1), lead=2
)
BESIDE_ALGEBRA = Layout(
    [["densities", "algebra"], ["posterior", "algebra"]], widths=(1, FIT), heights=(1, 1), lead=3
)
LINES = tuple(f"line={line}" for line in range(1, len(ALGEBRA)))
DERIVATION_STEP, CALIBRATION_STEP = 4, 7
ROUNDING = 1e-9  # A fitted parameter below this is 0.
UNSEEN_GAP = 5e-4  # An error in p that reads as 0.000.


def _fitted_to_the_class() -> str:
    """The settings of two equally wide bells with the students' means and spread."""
    bells = Gaussians.fitted(story.STUDENTS.X[:, 0] - story.MIDDLE_HOURS, story.STUDENTS.y)
    shape = f"mean0={bells.means[0]:.2f}&mean1={bells.means[1]:.2f}&spread0={bells.spreads[0]:.2f}"
    return f"data=class&{shape}&prior={bells.prior:.2f}&x=0.5"


class BayesScene(Scene[Bayes]):
    name = "bayes"
    defaults = Bayes()
    presets = {
        "class": _fitted_to_the_class(),
        "equal": "",
        "rare": "prior=0.1",
        "unequal": "equal=0&mean0=-0.5&mean1=1&spread0=0.7&spread1=2",
        "same-centre": "equal=0&mean0=0&mean1=0&spread0=0.7&spread1=2",
    }
    steps = (
        Step("preset=class"),
        Step("preset=class&x=-1"),
        Step("preset=class"),
        Step(
            "preset=class&view=derivation",
            *LINES,
            right="a",
            replaces=("preset=equal&view=derivation", *LINES),
        ),
        Step("preset=equal&mean0=-0.5&mean1=0.5", "mean0=-2&mean1=2", right="a"),
        Step(
            "preset=class",
            "prior=0.1&data=none",
            right="b",
            replaces=("preset=equal", "preset=rare"),
        ),
        Step("preset=equal&mean0=-0.5&mean1=1&spread0=0.7", "preset=unequal", right="b"),
    )

    def settle(self, state: Bayes) -> Bayes:
        return replace(state, spread1=state.spread0) if state.equal else state

    def formula(self, state: Bayes) -> str:
        """The first steps lead up to it."""
        return "" if 0 < state.step < DERIVATION_STEP or self.asks(state) else "formula"

    def drag(self, state: Bayes, handle: str, x: float, y: float) -> Bayes:
        if handle == "x":
            return replace(state, x=snap(x, 0.05, XS))
        if handle in ("mean0", "mean1"):
            return self.change(state, handle, snap(x, 0.02, MEANS))
        if handle not in ("spread0", "spread1"):
            raise Unreadable(handle)
        label = int(handle[-1])
        spread = snap((x - state.classes.means[label]) * OUTWARDS[label], 0.02, SPREADS)
        return self.change(state, "spread0" if state.equal else handle, spread)

    def draw(self, state: Bayes, say: Words, motion: Motion) -> Picture:
        classes, controls = state.classes, Controls(state, say)
        model = _without_rounding(classes.logistic())
        panels: list[Plot | Sheet] = [
            drawing.densities(state, say, motion),
            drawing.posterior(state, model, say),
        ]
        settings: list[Part] = [
            controls.slider("prior", "one"),
            controls.switch("equal"),
            controls.choice("view"),
        ]
        layout = replace(PLOTS, lead=4) if state.step == CALIBRATION_STEP else PLOTS
        if state.view == "plots":
            panels.append(drawing.log_odds(classes, model, say))
            panels.append(drawing.calibration_plot(classes, model, say))
        else:
            lines = [DerivationLine(say(f"line_{n}"), line) for n, line in enumerate(ALGEBRA)]
            panels.append(Sheet("algebra", [Derivation("derivation", lines, state.line)]))
            settings.append(controls.player("line", plays=False))
        w, b, boundary = _line(model, motion.moving)
        gap = drawing.largest_gap(classes, model)
        posterior = chance(float(classes.posterior(state.x)), 3)
        verdict = say(_verdict(classes, model, gap), score=linear([w], ["x"], b))
        note = f"{_bayes_rule(state, posterior, say, motion.moving)}\n{verdict}"
        return Picture(
            layout if state.view == "plots" else BESIDE_ALGEBRA,
            panels,
            summary=note,
            readouts=[
                Readout("posterior", say("posterior"), str(posterior)),
                Readout("w", say("weight"), str(w), "linear"),
                Readout("b", say("intercept"), str(b), "linear"),
                Readout("boundary", say("boundary"), boundary),
                Readout("gap", say("gap"), str(tidy(gap if gap >= UNSEEN_GAP else 0, 3)), "wrong"),
            ],
            controls=settings,
            note=note,
        )


def _without_rounding(model: LinearModel) -> LinearModel:
    b, w = (value if abs(value) > ROUNDING else 0.0 for value in model.parameters.tolist())
    return LinearModel(b, np.array([w]))


def _line(model: LinearModel, rough: bool) -> tuple[Printed, Printed, str]:
    """The weight, the intercept, and the boundary that follows from them."""
    w, b = decimals(model.coef[0], 3), decimals(model.intercept, 3)
    at = crossing(model, 0)
    if at is None:
        return w.settled(rough), b.settled(rough), fixed(None)
    boundary = decimals(at, 3)
    w, b = inputs_for(boundary, lambda w, b: -b / w, [w, b], rough)
    return w.settled(rough), b.settled(rough), str(boundary.settled(rough))


def _verdict(classes: Gaussians, model: LinearModel, gap: float) -> str:
    """A model that rises with x is calibrated only if it is the posterior. A flat one always is."""
    if classes.spreads[0] == classes.spreads[1]:
        return "exact"
    if not model.coef[0]:
        return "blind"
    return "bent" if gap >= UNSEEN_GAP else "nearly_exact"


def _bayes_rule(state: Bayes, posterior: Printed, say: Words, rough: bool) -> str:
    """Bayes' rule in odds, worked at the chosen x."""
    before = odds(state.prior)
    after = math.exp(float(state.classes.log_odds(state.x)))
    [shown_after] = inputs_for(
        posterior, lambda v: sigmoid(math.log(v)), [legible(after, 2)], rough
    )
    factors = [legible(before, 2), legible(after / before, 2)]
    prior, ratio = inputs_for(shown_after, lambda one, other: one * other, factors, rough)
    x, prior, ratio = settled([as_set(state.x), prior, ratio], rough)
    return say("rule", x=x, prior=prior, ratio=ratio, after=shown_after, p=posterior)
