"""Real scikit-learn: the one module that imports it."""

import threading
import warnings
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from threadpoolctl import ThreadpoolController

from logit_core import datasets
from logit_core.datasets import Dataset
from logit_core.functions import Array, sigmoid
from logit_core.optimality import newton_correction

# Result.converged reports it instead.
warnings.filterwarnings("ignore", category=ConvergenceWarning)
# The lesson and its scripts say so, and every fit would repeat the warnings in the log.
warnings.filterwarnings(
    "ignore",
    r"The \w+ '(dual|intercept_scaling|liblinear)' was deprecated in version 1\.10 ",
    FutureWarning,
    r"sklearn\.linear_model\._logistic",
)
# liblinear has one random generator for the whole process.
_ONE_AT_A_TIME = threading.Lock()
# More threads gain nothing on so few rows, and each then spins on a core long after the fit.
_BLAS = ThreadpoolController().select(user_api="blas")

NEAR = 0.01  # As a share of 1 plus the parameter's size.
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky", "newton-cd-gram", "liblinear", "sag", "saga")
_ELASTIC_SOLVERS = ("newton-cd-gram", "saga")
_TEN_ROWS = ([0] * 5 + [1] * 5, [1, 0, 0, 0, 0, 1, 1, 1, 1, 0])
# Each data set, and the import and lines by which a script gets the same rows.
DATA = {
    "ten": (
        Dataset(np.c_[_TEN_ROWS[0]] * 1.0, np.array(_TEN_ROWS[1], float), ("x",)),
        "import numpy as np",
        f"X = np.array({_TEN_ROWS[0]}).reshape(-1, 1)\ny = np.array({_TEN_ROWS[1]})",
    ),
    "cancer": (
        datasets.cancer().first(2),
        "from sklearn.datasets import load_breast_cancer",
        "X, benign = load_breast_cancer(return_X_y=True)\n"
        "X, y = X[:, :2], 1 - benign  # mean radius and texture; 1 = malignant",
    ),
    "iris": (
        datasets.iris(("setosa", "versicolor", "virginica")).first(2),
        "from sklearn.datasets import load_iris",
        "X, y = load_iris(return_X_y=True)\nX = X[:, 2:]  # petal length and width",
    ),
}


@dataclass(frozen=True)
class Parameters:
    """LogisticRegression's own, with the values that its defaults come to. Its alpha is 1/C."""

    C: float = 1.0
    l1_ratio: float = 0.0
    class_weight: str | None = None
    fit_intercept: bool = True
    intercept_scaling: float = 1.0
    solver: str = "lbfgs"
    dual: bool = False
    tol: float = 1e-4
    max_iter: int = 100
    random_state: int | None = None
    warm_start: bool = False

    def arguments(self) -> dict[str, Any]:
        """What to pass for these settings: no default, and nothing deprecated without need."""
        defaults = asdict(Parameters())
        changed = {name: value for name, value in asdict(self).items() if value != defaults[name]}
        if self.solver != "liblinear":
            changed.pop("intercept_scaling", None)
        if "C" in changed:
            return {"alpha": 1 / changed.pop("C"), **changed}
        return changed


@dataclass(frozen=True)
class Experiment:
    data: str
    parameters: Parameters
    standardise: bool = False
    one_vs_rest: bool = False

    def using(self, **parameters: Any) -> Experiment:
        return replace(self, parameters=replace(self.parameters, **parameters))

    @property
    def refits(self) -> bool:
        """A warm start needs an earlier fit to start from: ours has half the C."""
        return self.parameters.warm_start and not self.one_vs_rest


class Result(NamedTuple):
    coef: Array  # (1, d), or one row a class.
    intercept: Array
    n_iter: tuple[int, ...]  # For each model fitted: one, or one a class.
    converged: bool  # By scikit-learn's own test, which `is_optimal` may not bear out.

    def scores(self, X: Array) -> Array:
        """With a row for each class."""
        scores: Array = self.coef @ X.T + self.intercept[:, None]
        return scores

    def lead(self, label: int, X: Array) -> Array:
        """How far one class's score is ahead of the next best; positive where it is predicted."""
        scores = self.scores(X)
        margin: Array = scores[label] - np.delete(scores, label, axis=0).max(axis=0)
        return margin

    def probabilities(self, X: Array, one_vs_rest: bool) -> Array:
        """What `predict_proba` gives for three or more classes, with a row for each class."""
        scores = self.scores(X)
        sizes = sigmoid(scores) if one_vs_rest else np.exp(scores - scores.max(axis=0))
        shares: Array = sizes / sizes.sum(axis=0)
        return shares


def refusal(experiment: Experiment) -> str | None:
    """Why scikit-learn would refuse, if it would."""
    chosen = experiment.parameters
    liblinear, elastic = chosen.solver == "liblinear", chosen.solver in _ELASTIC_SOLVERS
    rules = {
        "elastic_needs_solver": 0 < chosen.l1_ratio < 1 and not elastic,
        "l1_needs_solver": chosen.l1_ratio == 1 and not (elastic or liblinear),
        "dual_needs_liblinear": chosen.dual and not (liblinear and chosen.l1_ratio == 0),
        "liblinear_is_binary": liblinear
        and experiment.data == "iris"
        and not experiment.one_vs_rest,
    }
    return next((rule for rule, broken in rules.items() if broken), None)


@cache
def rows(name: str, standardise: bool) -> Dataset:
    """The data set of this name, raw or standardised."""
    data = DATA[name][0]
    return replace(data, X=StandardScaler().fit_transform(data.X)) if standardise else data


def fit(experiment: Experiment) -> Result:
    """What scikit-learn makes of an experiment that it does not refuse."""
    data, chosen = rows(experiment.data, experiment.standardise), experiment.parameters
    model = LogisticRegression(**chosen.arguments())
    # `refusal` has checked already, and scikit-learn's own checks cost much of so small a fit.
    unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
    with _ONE_AT_A_TIME, _BLAS.limit(limits=1), unchecked:
        if experiment.refits:
            model.set_params(alpha=2 / chosen.C).fit(data.X, data.y)
            model.set_params(alpha=1 / chosen.C)
        if experiment.one_vs_rest:
            models = OneVsRestClassifier(model).fit(data.X, data.y).estimators_
        else:
            models = [model.fit(data.X, data.y)]
    coef, intercept, n_iter = (
        np.concatenate([np.atleast_1d(getattr(part, name)) for part in models])
        for name in ("coef_", "intercept_", "n_iter_")
    )
    return Result(coef, intercept, tuple(n_iter.tolist()), bool(n_iter.max() < chosen.max_iter))


def is_optimal(experiment: Experiment, result: Result) -> bool:
    """Whether every parameter is within NEAR of the optimum of scikit-learn's own objective."""
    data, chosen = rows(experiment.data, experiment.standardise), experiment.parameters
    # liblinear fits the intercept as the weight of a constant feature, and so penalises it.
    liblinear = chosen.solver == "liblinear"
    constant = chosen.intercept_scaling if liblinear else 1.0
    terms, parameters = data.X, result.coef
    penalised, units = np.ones(len(data.features)), np.ones(len(data.features))
    if chosen.fit_intercept:
        terms = np.column_stack([terms, np.full(len(terms), constant)])
        parameters = np.column_stack([parameters, result.intercept / constant])
        penalised, units = np.append(penalised, float(liblinear)), np.append(units, constant)
    l1, l2 = chosen.l1_ratio * penalised, (1 - chosen.l1_ratio) * penalised

    one_hot = np.equal.outer(data.y, np.arange(len(data.classes))) * 1.0
    if experiment.one_vs_rest:
        models = [(one_hot[:, [k]], parameters[[k]]) for k in range(len(data.classes))]
    else:
        models = [(one_hot[:, -len(parameters) :], parameters)]
    for targets, fitted in models:
        labels = targets[:, 0] if len(fitted) == 1 else data.y
        weights = chosen.C * _class_weights(labels, chosen.class_weight)
        correction = newton_correction(terms, targets, weights, fitted, l1, l2)
        if (np.abs(correction) * units > NEAR * (1 + np.abs(fitted) * units)).any():
            return False
    return True


def _class_weights(labels: Array, class_weight: str | None) -> Array:
    """Each row's weight. "balanced" gives every class the same total."""
    if class_weight is None:
        return np.ones(len(labels))
    _, classes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    weights: Array = len(labels) / len(counts) / counts[classes]
    return weights


def coefficient_path(experiment: Experiment, strengths: Array) -> Array:
    """coef_ for each C, shape (len(strengths), d)."""
    return np.array([fit(experiment.using(C=float(C))).coef[0] for C in strengths])


def script(experiment: Experiment) -> str:
    """A program that prints what `fit` returns."""
    _, data_import, load = DATA[experiment.data]
    chosen = experiment.parameters
    written = {name: repr(value) for name, value in chosen.arguments().items()}
    imports = [data_import, "from sklearn.linear_model import LogisticRegression"]
    body = [load]
    if experiment.standardise:
        imports.append("from sklearn.preprocessing import StandardScaler")
        body.append("X = StandardScaler().fit_transform(X)")
    body.append("")
    if "alpha" in written or experiment.refits:
        body.append(f"C = {chosen.C!r}")
    if "alpha" in written:
        written["alpha"] = "1 / C"
    if chosen.solver == "liblinear":
        body.append("# liblinear is deprecated, and goes in scikit-learn 1.12.")
    arguments = ", ".join(f"{name}={value}" for name, value in written.items())
    body.append(f"model = LogisticRegression({arguments})")
    if experiment.refits:
        body.append("model.set_params(alpha=2 / C).fit(X, y)  # the fit to start from")
        body.append("model.set_params(alpha=1 / C)")
    report = "print(model.coef_, model.intercept_, model.n_iter_)"
    if experiment.one_vs_rest:
        imports.append("from sklearn.multiclass import OneVsRestClassifier")
        body += ["models = OneVsRestClassifier(model).fit(X, y).estimators_"]
        body += ["for model in models:", f"    {report}"]
    else:
        body += ["model.fit(X, y)", report]
    return "\n".join([*imports, "", *body, ""])
