"""The boundary scene's settings, and the data and model that they name."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from logit_core import LinearModel, logit
from logit_core.boundary import boundary, with_squares
from logit_core.datasets import Dataset
from logit_core.firth import fit_despite_separation
from logit_core.functions import Array
from logit_explorer.engine.memory import remember
from logit_explorer.engine.own_table import WithTable
from logit_explorer.engine.state import Camera, Number, OneOf, OnOff
from logit_explorer.picture import Range
from logit_explorer.picture.axes import around
from logit_explorer.picture.contours import Contours

THRESHOLD = Number(0.01, 0.99)
SHARE = Number(0, 1)
SYNTHETIC = ("clouds", "ring")
WEIGHTS = ("w1", "w2", "w3")
MOST_DRAWN = 600


@dataclass(frozen=True)
class Boundary(Camera, WithTable):
    dims: Annotated[int, OneOf(1, 2, 3)] = 2
    data: Annotated[str, OneOf("class", *SYNTHETIC, "penguins", "iris", "cancer", "own")] = "clouds"
    threshold: Annotated[float, THRESHOLD] = 0.5
    weights: Annotated[str, OneOf("fitted", "hand")] = "fitted"
    b: Annotated[float, Number()] = 0
    w1: Annotated[float, Number()] = 0
    w2: Annotated[float, Number()] = 0
    w3: Annotated[float, Number()] = 0
    squares: Annotated[bool, OnOff()] = False
    view: Annotated[str, OneOf("plane", "score", "probability")] = "plane"
    # The probe, and the point about which the line turns, as shares of the view.
    probe_x: Annotated[float, SHARE] = 0.75
    probe_y: Annotated[float, SHARE] = 0.375
    pivot_x: Annotated[float, SHARE] = 0.5
    pivot_y: Annotated[float, SHARE] = 0.5

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("x",) if self.dims == 1 else ("x₁", "x₂", "x₃")[: self.dims]

    @property
    def cut(self) -> float:
        """The score at which the probability equals the threshold."""
        return logit(self.threshold)

    @property
    def in_3d(self) -> bool:
        return self.dims == 3 or (self.dims == 2 and self.view != "plane")


class FittedData:
    """A data set in so many features, with the view that holds it, and its fit."""

    def __init__(self, data: Dataset, synthetic: bool, squares: bool) -> None:
        self.data, self.squares = data, squares
        self.drawn = data.sample(MOST_DRAWN)
        self.view: list[Range] = [(-4.0, 4.0) if synthetic else around(x) for x in data.X.T]
        self.low, self.high = np.array(self.view).T
        self.size: Array = self.high - self.low
        self.centre: Array = (self.low + self.high) / 2
        terms = self.terms(data.X)
        self.by_class = [terms[data.y == label].T.copy() for label in (0, 1)]
        self.fit, self.separable = fit_despite_separation(terms, data.y)

    def terms(self, X: Array) -> Array:
        """The columns that the model weighs."""
        return with_squares(X) if self.squares else X

    def model(self, state: Boundary) -> LinearModel:
        """The fit, or the weights that were set by hand."""
        if state.weights == "fitted":
            return self.fit
        return LinearModel(state.b, np.array([getattr(state, w) for w in WEIGHTS[: state.dims]]))

    def scores(self, model: LinearModel, size: int) -> Contours:
        """A two-feature model's score over the view."""
        return self._scores(tuple(model.parameters.tolist()), size)

    @remember(1)
    def _scores(self, parameters: tuple[float, ...], size: int) -> Contours:
        model = _model_of(parameters)
        across, up = self.view
        return Contours(lambda X: model.score(self.terms(X)), across, up, size)

    @remember(2)
    def surest(self, label: int) -> Array:
        """The class's row that the fit is surest of, where its name is clear of the other class."""
        X = self.drawn.X[self.drawn.y == label]
        scores = self.fit.score(self.terms(X))
        row: Array = X[scores.argmax() if label else scores.argmin()]
        return row

    def edge(self, model: LinearModel, threshold: float) -> Array:
        """Where a flat boundary meets the edges of the view."""
        return self._edge(tuple(model.parameters.tolist()), threshold)

    @remember(1)
    def _edge(self, parameters: tuple[float, ...], threshold: float) -> Array:
        return boundary(_model_of(parameters), threshold, self.view)

    def at(self, shares: Array) -> Array:
        """The place that lies these shares of the way across the view."""
        place: Array = self.low + shares * self.size
        return place


def _model_of(parameters: tuple[float, ...]) -> LinearModel:
    return LinearModel(parameters[0], np.array(parameters[1:]))
