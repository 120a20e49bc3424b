"""What the controls do to a training run, and how its picture is put together."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core import InputError
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.newton import newton_direction
from logit_core.objective import Point
from logit_core.training import Problem, ending, gradient_step, newton_step, run
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.picture import Layout, Picture, Readout
from logit_explorer.picture.axes import clamp
from logit_explorer.picture.formats import round_step, short, snap
from logit_explorer.picture.printed import as_set, decimals, inputs_for, legible, settled
from logit_explorer.scenes.training import cost, drawing
from logit_explorer.scenes.training.state import CHANCE, EXAMPLES, INTERCEPTS, STEPS, Training
from logit_explorer.words import Words

LAYOUT = Layout([["loss", "data"], ["loss", "curves"]], widths=(1.25, 1), heights=(1, 1))
SOLID_LAYOUT = replace(LAYOUT, widths=(2, 1))  # A space needs room around it for its titles.
SAFE_RATE_TIMES_ROWS = 2
DESCENTS_STEP = 4  # The guided steps before it say nothing of how a run ends.
NEWTONS_STEP = 5  # Those before this do not draw his method.


class TrainingScene(Scene[Training]):
    name = "training"
    defaults = Training(turn=-55)
    presets = {
        "class": "data=class",
        "downhill": "",
        "too-fast": "rate=2",
        "badly-scaled": "data=scaled&w=-0.1&rate=0.001",
        "separable": "data=separable&method=newton",
        "ridge": "data=separable&method=newton&ridge=0.5",
        "squared": "loss=squared&w=-2.5&b=-4",
    }
    steps = (
        Step("view=cost&p1=0.73", "p1=0.05", right="c"),
        Step("view=cost&p1=0.73&pair=1&p2=0.2"),
        Step("preset=class", "w=1.99&b=0", right="a"),
        Step("preset=class", f"t={STEPS}", right="b"),
        Step("method=newton", "t=1", "t=2", "t=7", right="a"),
        Step(
            "preset=class",
            f"rate=2&t={STEPS}",
            right="b",
            replaces=("preset=downhill", f"rate=2&t={STEPS}"),
        ),
        Step(
            "preset=badly-scaled&data=tenths",
            f"t={STEPS}",
            right="a",
            replaces=("preset=badly-scaled", f"t={STEPS}"),
        ),
        Step("preset=separable", "t=15", "ridge=0.5", right="c", narrated=True),
        Step(
            "preset=squared&data=class&w=-3&b=-5.8&view=surface",
            f"t={STEPS}",
            right="b",
            replaces=("preset=squared&view=surface", f"t={STEPS}"),
        ),
    )

    def own_settings(self, data: Dataset) -> str:
        """The loss is a sum over the rows, so more of them need a smaller rate."""
        return f"data=own&rate={min(self.defaults.rate, SAFE_RATE_TIMES_ROWS / len(data.y)):.1g}"

    def shows_own(self, state: Training) -> bool:
        return state.data == "own"

    def settle(self, state: Training) -> Training:
        if state.data == "own" and not state.table:
            raise InputError("too_few_features", "There is no table.")
        if state.preset == "own" and state.data != "own":  # So that its link opens for others.
            state = replace(state, preset="downhill")
        return replace(state, w=clamp(state.w, state.weights))

    def change(self, state: Training, name: str, value: Any) -> Training:
        changed = super().change(state, name, value)
        if name == "data":  # The start stays where it is on the map.
            return replace(changed, w=state.w * state.unit / changed.unit)
        return changed

    def drag(self, state: Training, handle: str, x: float, y: float) -> Training:
        if handle == "start":
            return replace(state, w=snap(x, 0.01 / state.unit), b=snap(y, 0.02, INTERCEPTS), t=0)
        if handle not in ("p1", "p2"):
            raise Unreadable(handle)
        label = state.y1 if handle == "p1" else 0
        return self.change(state, handle, snap(cost.own_probability(x, label), 0.01, CHANCE.span))

    def formula(self, state: Training) -> str:
        if state.view == "cost":
            return "formula_cost"
        if state.step and state.loss == "log" and not state.ridge:
            return "formula_words"
        return f"formula_{state.loss}_ridge" if state.ridge else f"formula_{state.loss}"

    def caption(self, state: Training) -> str:
        return "caption" if state.view == "map" else f"caption_{state.view}"

    def draw(self, state: Training, say: Words, motion: Motion) -> Picture:
        if state.view == "cost":
            return cost.picture(state, say)
        # Each is remembered by the settings that it depends on.
        ground = Training(table=state.table, data=state.data, loss=state.loss, ridge=state.ridge)
        landscape = self._landscape(ground)
        paths = self._paths(replace(ground, w=state.w, b=state.b, rate=state.rate))
        steps_drawn = state.t if self.asks(state) else STEPS  # The way ahead is the answer.
        trails = {method: drawing.trail(path[: steps_drawn + 1]) for method, path in paths.items()}
        if 0 < state.step < NEWTONS_STEP and state.method == "descent":
            del trails["newton"]
        path = paths[state.method]
        now = path[min(state.t, len(path) - 1)]
        own = landscape.problem.own_probabilities(now.parameters)
        readouts = _readouts(state, now, float(own.prod()), say, motion)
        note = "" if 0 < state.step < DESCENTS_STEP else _note(state, landscape.problem, path, say)
        top = 4 * round_step(max(path[0].loss, 2) * 1.1 / 4)
        view = landscape.map if state.view == "map" else landscape.surface
        controls = Controls(state, say)
        return Picture(
            LAYOUT if state.view == "map" else SOLID_LAYOUT,
            [
                view(state, trails, say),
                drawing.fit(state, landscape.problem, now, own, say),
                drawing.loss_curves(state, trails, motion.steady_y("curves", (0, top)), say),
            ],
            summary=say("summary", t=state.t, **{one.name: one.text for one in readouts}) + note,
            readouts=readouts,
            controls=[
                controls.player("t"),
                controls.choice("method"),
                controls.slider("rate", "slope"),
                controls.slider("ridge", shown=as_set(state.ridge).settled(motion.moving)),
                controls.choice(
                    "data", menu=True, only=[*EXAMPLES, *(["own"] if state.table else [])]
                ),
                controls.choice("loss", menu=True),
                controls.choice("view"),
            ],
            note=note,
        )

    @remember(1)
    def _landscape(self, state: Training) -> drawing.Landscape:
        return drawing.Landscape(state, self._errors(replace(state, ridge=0)))

    @remember(1)
    def _errors(self, state: Training) -> Array:
        return drawing.errors_in_view(state)

    @remember(1)
    def _paths(self, state: Training) -> dict[str, list[Point]]:
        problem, start = state.problem(), np.array([state.b, state.w])
        updates = {"descent": gradient_step(state.rate), "newton": newton_step}
        return {method: run(problem, start, update, STEPS) for method, update in updates.items()}


def _readouts(
    state: Training, now: Point, product: float, say: Words, motion: Motion
) -> list[Readout]:
    b, w = now.parameters.tolist()
    loss, likelihood = legible(now.loss, 3), legible(product, 4)
    if state.loss == "log" and not state.ridge:
        [likelihood] = inputs_for(loss, lambda value: -math.log(value), [likelihood], motion.moving)
    weight, intercept = settled([legible(w, 3), decimals(b, 3)], motion.moving)
    return [
        Readout("w", say("weight"), str(weight), "linear"),
        Readout("b", say("intercept"), str(intercept), "linear"),
        Readout("likelihood", say("likelihood"), str(likelihood), "model"),
        Readout("loss", say("penalised" if state.ridge else "loss_now"), str(loss), "wrong"),
    ]


def _note(state: Training, problem: Problem, path: list[Point], say: Words) -> str:
    """How the whole run ends."""
    outcome, last = ending(problem, path), path[-1]
    cannot_step = state.method == "newton" and newton_direction(last) is None
    if cannot_step and outcome in ("slow", "level"):
        return say("newton_halted", step=len(path) - 1)
    slope = short(float(np.linalg.norm(last.gradient)), 2)
    key = "bottomless" if outcome == "slow" and problem.bottomless else outcome
    return say(f"ending_{key}", method=say(f"name_{state.method}"), slope=slope)
