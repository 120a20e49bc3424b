"""The settings, under scikit-learn's own names. Each preset is one experiment."""

from dataclasses import dataclass, fields
from typing import Annotated

from logit_core.scikit import SOLVERS, Experiment, Parameters
from logit_explorer.engine.state import Number, OneOf, OnOff, State

STRENGTH = Number(0.001, 100, 0.05, log=True)
SCHEMES = ("multinomial", "ovr")
DATA = {"default": "ten", "classes": "iris"}


@dataclass(frozen=True)
class Sklearn(State):
    C: Annotated[float, STRENGTH] = 1.0
    l1_ratio: Annotated[float, OneOf(0.0, 0.25, 0.5, 0.75, 1.0)] = 0.0
    class_weight: Annotated[str, OneOf("None", "balanced")] = "None"
    fit_intercept: Annotated[bool, OnOff()] = True
    intercept_scaling: Annotated[float, Number(0.1, 100, 0.05, log=True)] = 1.0
    solver: Annotated[str, OneOf(*SOLVERS)] = "lbfgs"
    dual: Annotated[bool, OnOff()] = False
    tol: Annotated[float, OneOf(0.1, 0.01, 1e-4, 1e-6)] = 1e-4
    max_iter: Annotated[int, OneOf(3, 10, 100, 300)] = 100
    random_state: Annotated[int, OneOf(0, 1, 2)] = 0
    warm_start: Annotated[bool, OnOff()] = False
    standardise: Annotated[bool, OnOff()] = False
    scheme: Annotated[str, OneOf(*SCHEMES)] = "multinomial"

    @property
    def experiment(self) -> Experiment:
        chosen = {field.name: getattr(self, field.name) for field in fields(Parameters)}
        if self.class_weight == "None":
            chosen["class_weight"] = None
        data = DATA.get(self.preset, "cancer")
        one_vs_rest = data == "iris" and self.scheme == "ovr"
        return Experiment(data, Parameters(**chosen), self.standardise, one_vs_rest)
