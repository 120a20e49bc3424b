"""The mathematics of Logit Explorer, with nothing of its pages."""

from logit_core.errors import CollinearityError, ConvergenceError, InputError, SeparationError
from logit_core.firth import fit_firth
from logit_core.functions import logit, odds, sigmoid, sigmoid_derivative
from logit_core.least_squares import fit_least_squares
from logit_core.logistic import fit_logistic
from logit_core.models import LinearModel, LogisticFit

__all__ = [
    "CollinearityError",
    "ConvergenceError",
    "InputError",
    "LinearModel",
    "LogisticFit",
    "SeparationError",
    "fit_firth",
    "fit_least_squares",
    "fit_logistic",
    "logit",
    "odds",
    "sigmoid",
    "sigmoid_derivative",
]
