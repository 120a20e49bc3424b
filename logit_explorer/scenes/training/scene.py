"""What the controls do to a training run, and how its picture is put together."""

from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.objective import Point
from logit_core.training import ending, gradient_step, newton_step, run
from logit_explorer.kit.blocks import Controls, readout
from logit_explorer.kit.formats import fixed, round_step, snap, visible
from logit_explorer.kit.memory import remember
from logit_explorer.kit.plot import clamp
from logit_explorer.kit.scene import Picture, Scene, Step
from logit_explorer.kit.space import orbit
from logit_explorer.scenes.training import drawing
from logit_explorer.scenes.training.state import INTERCEPTS, STEPS, Training
from logit_explorer.words import Words


class TrainingScene(Scene[Training]):
    name = "training"
    defaults = Training(turn=-55)
    presets = {
        "downhill": "",
        "too-fast": "rate=2",
        "badly-scaled": "data=scaled&w=-0.1&rate=0.001",
        "separable": "data=separable&method=newton",
        "ridge": "data=separable&method=newton&ridge=0.5",
        "squared": "loss=squared&w=-2.5&b=-4",
    }
    steps = (
        Step("preset=downhill", "w=1.4&b=-0.7"),
        Step("preset=downhill", f"t={STEPS}"),
        Step("method=newton", "t=1", "t=2", "t=6"),
        Step("preset=downhill", f"rate=2&t={STEPS}"),
        Step("preset=badly-scaled", f"t={STEPS}"),
        Step("preset=separable", "t=15", "ridge=0.5"),
        Step("preset=squared&view=surface", f"t={STEPS}"),
    )

    def settle(self, state: Training) -> Training:
        return replace(state, w=clamp(state.w, state.weights))

    def change(self, state: Training, name: str, value: Any) -> Training:
        changed = super().change(state, name, value)
        return (
            replace(changed, w=state.w * state.unit / changed.unit) if name == "data" else changed
        )

    def drag(self, state: Training, handle: str, x: float, y: float) -> Training:
        if handle == "camera":
            return orbit(state, x, y)
        return replace(state, w=snap(x, 0.01 / state.unit), b=snap(y, 0.02, INTERCEPTS), t=0)

    def draw(self, state: Training, say: Words) -> Picture:
        # Each is remembered by the settings that it depends on.
        ground = Training(data=state.data, loss=state.loss, ridge=state.ridge)
        landscape = self._landscape(ground)
        paths = whole = self._paths(replace(ground, w=state.w, b=state.b, rate=state.rate))
        if self.asks(state):  # The way ahead is the answer.
            paths = {method: way[: state.t + 1] for method, way in whole.items()}
        path = paths[state.method]
        now = path[min(state.t, len(path) - 1)]
        b, w = now.parameters.tolist()
        own = landscape.problem.own_probabilities(now.parameters)
        texts = {"w": visible(w), "b": fixed(b), "loss": visible(now.loss)}
        note = say(f"{state.method}_{ending(landscape.problem, whole[state.method])}")
        _, top = self.steady("loss", (0, round_step(max(path[0].loss, 2) * 1.1 / 4) * 4))
        controls = Controls(state, say)
        return Picture(
            '"loss data" 1fr "loss curves" 1fr / 1.25fr 1fr',
            [
                (landscape.map if state.view == "map" else landscape.surface)(state, paths, say),
                drawing.fit(landscape.problem, now, own, say),
                drawing.loss_curves(state, paths, top, say),
            ],
            say("summary", t=state.t, **texts) + note,
            [
                readout("w", say("weight"), texts["w"], "linear"),
                readout("b", say("intercept"), texts["b"], "linear"),
                readout("likelihood", say("likelihood"), visible(float(own.prod()), 4), "model"),
                readout(
                    "loss",
                    say("loss_now" if not state.ridge else "penalised"),
                    texts["loss"],
                    "wrong",
                ),
            ],
            [
                controls.player("t"),
                controls.choice("method"),
                controls.slider("rate", "slope"),
                controls.slider("ridge"),
                controls.choice("data", menu=True),
                controls.choice("loss", menu=True),
                controls.choice("view"),
            ],
            note,
        )

    @remember(1)
    def _landscape(self, state: Training) -> drawing.Landscape:
        return drawing.Landscape(state)

    @remember(1)
    def _paths(self, state: Training) -> dict[str, list[Point]]:
        problem, start = state.problem(), np.array([state.b, state.w])
        steps = {"descent": gradient_step(state.rate), "newton": newton_step}
        return {method: run(problem, start, step, STEPS) for method, step in steps.items()}
