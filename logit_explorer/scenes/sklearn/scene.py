"""Which controls and plots each experiment has."""

import math
from dataclasses import replace

from logit_core import InputError, LinearModel, fit_logistic, scikit
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.scikit import Experiment, Result
from logit_explorer.kit.blocks import Controls, readout, sheet, table
from logit_explorer.kit.formats import fixed
from logit_explorer.kit.memory import remember
from logit_explorer.kit.plot import Plot
from logit_explorer.kit.scene import Block, Picture, Scene, Step
from logit_explorer.kit.state import OneOf, Switch
from logit_explorer.scenes.sklearn import drawing
from logit_explorer.scenes.sklearn.state import STRENGTH, Sklearn
from logit_explorer.words import Words

CONTROLS = {
    "penalty": ("C", "l1_ratio", "solver"),
    "default": ("C",),
    "weights": ("class_weight", "fit_intercept", "solver", "intercept_scaling"),
    "solvers": ("solver", "standardise", "dual", "warm_start", "tol", "max_iter", "random_state"),
    "classes": ("C", "scheme", "solver"),
}


class SklearnScene(Scene[Sklearn]):
    name = "sklearn"
    defaults = Sklearn()
    presets = {
        "penalty": "C=0.02&l1_ratio=1&solver=saga&standardise=1",
        "default": "",
        "weights": "",
        "solvers": "solver=sag",
        "classes": "",
    }
    steps = (
        Step("preset=default&C=100", "C=1"),
        Step("preset=penalty&l1_ratio=0&C=10", "C=0.01"),
        Step("preset=penalty&C=10", "C=0.01"),
        Step("preset=weights", "class_weight=balanced"),
        Step("preset=weights", "solver=liblinear"),
        Step("preset=solvers", "standardise=1"),
        Step("preset=classes"),
    )
    slow = True

    def settle(self, state: Sklearn) -> Sklearn:
        if rule := scikit.refusal(state.experiment):
            raise InputError(rule, "scikit-learn refuses this combination.")
        return state

    def drag(self, state: Sklearn, handle: str, x: float, y: float) -> Sklearn:
        return replace(state, C=STRENGTH.at(x))

    def draw(self, state: Sklearn, say: Words) -> Picture:
        trial = state.experiment
        data, result = scikit.rows(trial.data, trial.standardise), self._fit(trial)
        plain = fit_logistic(data.X, data.y) if len(data.classes) == 2 else None
        plots = self._plots(state, data, result, plain, say)
        names = " ".join(plot.spec["name"] for plot in plots)
        readouts = []
        if plain and trial.data == "ten":
            readouts = [
                readout(
                    "odds-ratio", say("odds_ratio"), fixed(math.exp(result.coef[0, 0]), 2), "model"
                ),
                readout(
                    "plain-odds-ratio", say("plain_odds_ratio"), fixed(math.exp(plain.coef[0]), 2)
                ),
            ]
        note = (
            say(f"note_{state.preset}")
            if result.converged
            else say("unfinished", solver=state.solver, count=state.max_iter)
        )
        weights = say.listing([fixed(weight) for weight in result.coef.ravel().tolist()])
        return Picture(
            f'"{names}" 1fr "{"numbers " * len(plots)}" auto / {"1fr " * len(plots)}',
            [*plots, sheet("numbers", _numbers(data, result, plain, say))],
            say("summary", weights=weights, count=result.n_iter) + note,
            readouts,
            [
                self._control(state, name, say)
                for name in CONTROLS[state.preset]
                if name != "intercept_scaling"
                or (state.solver == "liblinear" and state.fit_intercept)
            ],
            note,
        )

    def _plots(
        self, state: Sklearn, data: Dataset, result: Result, plain: LinearModel | None, say: Words
    ) -> list[Plot]:
        trial = state.experiment
        if plain is None:
            schemes = {
                name: replace(state, scheme=name).experiment for name in ("multinomial", "ovr")
            }
            return [
                drawing.regions(name, data, self._try(scheme), say)
                for name, scheme in schemes.items()
            ]
        if trial.data == "ten":
            return [drawing.curves(data, result, plain, say)]
        plots = [drawing.boundaries(data, result, plain, state.standardise, say)]
        if state.preset == "penalty":
            plots.append(drawing.path(state.C, self._path(trial.using(C=1.0)), result, data, say))
        if state.preset == "solvers":
            race = {
                solver: [
                    self._try(
                        replace(trial, standardise=scaled).using(
                            solver=solver, dual=state.dual and solver == "liblinear"
                        )
                    )
                    for scaled in (False, True)
                ]
                for solver in scikit.SOLVERS
            }
            plots.append(drawing.race(race, say))
        return plots

    @remember(40)
    def _fit(self, trial: Experiment) -> Result:
        return scikit.fit(trial)

    @remember(4)
    def _path(self, trial: Experiment) -> Array:
        return scikit.coefficient_path(trial, drawing.STRENGTHS)

    def _try(self, trial: Experiment) -> Result | None:
        return None if scikit.refusal(trial) else self._fit(trial)

    def _control(self, state: Sklearn, name: str, say: Words) -> Block:
        def reason(value: object) -> str | None:
            rule = scikit.refusal(self.change(state, name, value).experiment)
            return rule and say.within("errors")(rule)

        controls, kind = Controls(state, say), self.kinds[name]
        if isinstance(kind, Switch):
            return controls.switch(name, reason(not getattr(state, name)))
        if isinstance(kind, OneOf):
            refused = {text: why for text, value in kind.options.items() if (why := reason(value))}
            return controls.choice(name, menu=name in ("tol", "max_iter"), refused=refused)
        return controls.slider(name)


def _numbers(data: Dataset, result: Result, plain: LinearModel | None, say: Words) -> Block:
    rows: list[list[str | Block]] = []
    for k, (weights, intercept) in enumerate(zip(result.coef, result.intercept, strict=True)):
        cells = [(f"coef-{k}-{j}", fixed(weight)) for j, weight in enumerate(weights.tolist())]
        cells += [(f"intercept-{k}", fixed(intercept)), (f"n-iter-{k}", str(result.n_iter))]
        title = "scikit-learn" if plain else say(data.classes[k])
        rows.append([title, *(readout(name, "", text, "model") for name, text in cells)])
    if plain:
        values = enumerate([*plain.coef.tolist(), plain.intercept])
        rows.append([say("plain"), *(readout(f"plain-{j}", "", fixed(v)) for j, v in values), ""])
    head = ["", *(f"coef_[{j}]" for j in range(len(data.features))), "intercept_", "n_iter_"]
    return table("numbers", head, rows)
