"""Which controls and plots each experiment has."""

from dataclasses import replace

from logit_core import InputError, LinearModel, fit_logistic, scikit
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.scikit import Experiment, Result
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene, Step
from logit_explorer.engine.state import OneOf, OnOff
from logit_explorer.picture import FIT, Layout, Part, Picture, Plot, Sheet
from logit_explorer.picture.formats import fixed
from logit_explorer.scenes.sklearn import drawing, numbers
from logit_explorer.scenes.sklearn.fits import fit
from logit_explorer.scenes.sklearn.state import SCHEMES, STRENGTH, Sklearn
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
        Step("preset=default&C=100", "C=1", right="c"),
        Step("preset=penalty&l1_ratio=0&C=10", "C=0.01", right="b", hides=("path",)),
        Step("preset=penalty&C=10", "C=0.01", right="b", hides=("path",)),
        Step("preset=weights", "class_weight=balanced", right="a"),
        Step("preset=solvers", "standardise=1", right="b", hides=("race",)),
    )
    slow = True

    def settle(self, state: Sklearn) -> Sklearn:
        if rule := scikit.refusal(state.experiment):
            raise InputError(rule, "scikit-learn refuses this combination.")
        return state

    def drag(self, state: Sklearn, handle: str, x: float, y: float) -> Sklearn:
        return replace(state, C=STRENGTH.nearest(x))

    def draw(self, state: Sklearn, say: Words, motion: Motion) -> Picture:
        trial = state.experiment
        data, result = scikit.rows(trial.data, trial.standardise), fit(trial)
        plain = self._plain(data) if len(data.classes) == 2 else None
        plots = self._plots(state, data, result, plain, say)
        names = [plot.name for plot in plots]
        layout = Layout([names, ["numbers"] * len(names)], [1] * len(names), (1, FIT))
        note = _note(state, result, say)
        weights = say.listing([fixed(weight) for weight in result.coef.ravel().tolist()])
        scales_intercept = state.solver == "liblinear" and state.fit_intercept
        return Picture(
            layout,
            [*plots, Sheet("numbers", [numbers.attributes(data, result, plain, say)])],
            summary=say("summary", weights=weights, count=max(result.n_iter)) + note,
            readouts=numbers.odds_ratios(result, plain, say)
            if plain and trial.data == "ten"
            else [],
            controls=[
                self._control(state, name, say)
                for name in CONTROLS[state.preset]
                if name != "intercept_scaling" or scales_intercept
            ],
            note=note,
        )

    def _plots(
        self, state: Sklearn, data: Dataset, result: Result, plain: LinearModel | None, say: Words
    ) -> list[Plot]:
        trial = state.experiment
        if plain is None:
            fits = {name: self._try(replace(state, scheme=name).experiment) for name in SCHEMES}
            details = drawing.own_chances(fits, data, say)
            return [drawing.regions(name, data, one, details, say) for name, one in fits.items()]
        if trial.data == "ten":
            return [drawing.curves(data, result, plain, say)]
        plots = [drawing.boundaries(data, result, plain, state.standardise, say)]
        if state.preset == "penalty":
            plots.append(drawing.path(state.C, self._path(trial.using(C=1.0)), result, data, say))
        if state.preset == "solvers":
            plots.append(
                drawing.race({name: self._race(trial, name) for name in scikit.SOLVERS}, say)
            )
        return plots

    def _race(self, trial: Experiment, solver: str) -> list[Result | None]:
        """One solver's fits, on raw and on standardised features."""
        own = trial.using(solver=solver, dual=trial.parameters.dual and solver == "liblinear")
        return [self._try(replace(own, standardise=scaled)) for scaled in (False, True)]

    @remember(1)
    def _plain(self, data: Dataset) -> LinearModel:
        return fit_logistic(data.X, data.y)

    @remember(4)
    def _path(self, trial: Experiment) -> Array:
        return scikit.coefficient_path(trial, drawing.STRENGTHS)

    def _try(self, trial: Experiment) -> Result | None:
        return None if scikit.refusal(trial) else fit(trial)

    def _control(self, state: Sklearn, name: str, say: Words) -> Part:
        def refusal(value: object) -> str:
            rule = scikit.refusal(self.change(state, name, value).experiment)
            return say.within("errors")(rule) if rule else ""

        controls, kind = Controls(state, say), self.kinds[name]
        if isinstance(kind, OnOff):
            return controls.switch(name, refusal(not getattr(state, name)))
        if isinstance(kind, OneOf):
            refusals = {text: refusal(value) for text, value in kind.options.items()}
            return controls.choice(name, menu=name in ("tol", "max_iter"), refusals=refusals)
        return controls.slider(name)


def _note(state: Sklearn, result: Result, say: Words) -> str:
    if not result.converged:
        return say("unfinished", solver=state.solver, count=state.max_iter)
    if scikit.is_optimal(state.experiment, result):
        return say(f"note_{state.preset}")
    watched_nothing = state.solver in ("sag", "saga") and not result.coef.any()
    return say("short_of_intercept" if watched_nothing else "short", solver=state.solver)
