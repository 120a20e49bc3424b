"""What the controls and handles do to the boundary, and how its picture is put together."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core import CollinearityError, InputError, LinearModel, datasets
from logit_core.boundary import through
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.metrics import Confusion, Ranking
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.engine.state import Number
from logit_explorer.picture import FIT, Layout, Part, Picture, Plot, Space
from logit_explorer.picture.formats import fixed, round_step, snap
from logit_explorer.picture.printed import Printed
from logit_explorer.scenes import scorecards
from logit_explorer.scenes.boundary import flat_views, numbers, solid_views
from logit_explorer.scenes.boundary.state import (
    SYNTHETIC,
    THRESHOLD,
    WEIGHTS,
    Boundary,
    FittedData,
)
from logit_explorer.words import Words

LOADERS: dict[str, Callable[[], Dataset]] = {
    "class": datasets.students_with_habits,
    "clouds": datasets.blobs,
    "ring": datasets.ring,
    "penguins": datasets.penguins,
    "iris": datasets.iris,
    "cancer": datasets.cancer,
}
LAYOUT = Layout([["main", "scorecard"], ["main", "roc"]], widths=(2.1, 1), heights=(FIT, 1), lead=2)
SORTED_LIVE = 100_000  # Rows. Sorting more takes several frames.
LINK_ROUNDING = 1e-13
SLOW_FROM = 2000  # Rows.
REFITTED: dict[str, Any] = {"weights": "fitted", "b": 0, "w1": 0, "w2": 0, "w3": 0}
SHARE_GRAIN = 0.00125
SLIDER_STEPS = 1000


class BoundaryScene(Scene[Boundary]):
    name = "boundary"
    defaults = Boundary()
    presets = {
        "class": "data=class&dims=1",
        "class-2d": "data=class",
        "class-3d": "data=class&dims=3",
        "clouds": "",
        "running": "dims=1&weights=hand&w1=2&b=-1",
        "doubling": f"dims=1&weights=hand&w1={math.log(2)}",
        "negative": "dims=1&weights=hand&w1=-2&b=1",
        "flat": "dims=1&weights=hand&b=1",
        "origin": "weights=hand&w1=2&w2=1&probe_x=0.5&probe_y=0.5&pivot_x=0.42&pivot_y=0.66",
        "ring": "data=ring&squares=1",
        "surface": "view=probability",
        "plane": "dims=3",
        "penguins": "data=penguins",
    }
    steps = (
        Step("preset=class", "threshold=0.8", right="c"),
        Step("preset=class", "threshold=0.1", right="a"),
        Step("preset=class"),
        Step("preset=running", "threshold=0.8", right="c"),
        Step("preset=running", "w1=-2&b=1", right="a"),
        Step(
            "preset=class-2d",
            "threshold=0.9",
            right="b",
            replaces=("preset=clouds", "threshold=0.9"),
        ),
        Step("preset=origin", "b=-2", right="b"),
        Step("preset=origin&b=-2&probe_x=0.75&probe_y=0.625"),
        Step(
            "preset=class-2d&view=score",
            "view=probability",
            right="b",
            replaces=("preset=clouds&view=score", "view=probability"),
        ),
        Step("preset=ring&squares=0", "squares=1", right="b"),
        Step(
            "preset=class-3d",
            "threshold=0.95",
            right="a",
            replaces=("preset=plane", "threshold=0.95"),
        ),
    )

    def __init__(self, own: Dataset | None = None) -> None:
        super().__init__(own)
        self.slow = own is not None and len(own.y) > SLOW_FROM

    def own_settings(self, data: Dataset) -> str:
        return f"data=own&dims={len(data.features)}"

    def shows_own(self, state: Boundary) -> bool:
        return state.data == "own"

    def settle(self, state: Boundary) -> Boundary:
        own = self.own_data(state.table)
        if state.data == "own" and (not own or state.dims > len(own.features)):
            raise InputError("too_few_features", "Your data have too few features for this view.")
        if state.preset == "own" and state.data != "own":  # So that its link opens for others.
            state = replace(state, preset="clouds")
        if state.squares and (state.dims != 2 or state.weights == "hand"):
            state = replace(state, squares=False)
        self._fitted(state)
        return state

    def change(self, state: Boundary, name: str, value: Any) -> Boundary:
        if name in ("dims", "data", "squares") or (name, value) == ("weights", "fitted"):
            if value == "own" and (own := self.own_data(state.table)):
                state = replace(state, dims=min(state.dims, len(own.features)))
            return replace(state, **{**REFITTED, name: value})
        if name not in REFITTED:
            return super().change(state, name, value)
        state = replace(state, squares=False)
        fitted = self._fitted(state)
        model = fitted.model(state)
        if name == "b":
            model = LinearModel(value, model.coef)
        elif name in WEIGHTS[: state.dims]:
            # Turn about the middle of the view, or a small change would lose the boundary.
            coef = model.coef.copy()
            coef[WEIGHTS.index(name)] = value
            model = LinearModel(model.intercept + float((model.coef - coef) @ fitted.centre), coef)
        return _by_hand(state, model)

    def drag(self, state: Boundary, handle: str, x: float, y: float) -> Boundary:
        if handle == "threshold":
            return replace(state, threshold=snap(y, 0.01, THRESHOLD.span))
        if handle not in ("probe", "move", "turn"):
            raise Unreadable(handle)
        if handle != "probe":
            state = replace(state, squares=False)
        fitted = self._fitted(state)
        place = np.clip(np.array([x, y, 0])[: state.dims], fitted.low, fitted.high)
        shares = (place - fitted.low) / fitted.size
        across, up = snap(float(shares[0]), SHARE_GRAIN), snap(float(shares[-1]), SHARE_GRAIN)
        if handle == "probe":
            return replace(state, probe_x=across, probe_y=up)
        if handle == "turn" and state.dims == 2:
            return _turned(state, fitted, shares)
        moved = through(fitted.model(state), state.threshold, place)
        return _by_hand(replace(state, pivot_x=across, pivot_y=up), moved)

    def draw(self, state: Boundary, say: Words, motion: Motion) -> Picture:
        fitted = self._fitted(state)
        model = fitted.model(state)
        counts, ranking = self._assess(fitted, model, state.cut, motion)
        shown = numbers.numbers(state, fitted, model, say, motion.moving)
        note = f"{shown.rule}\n{numbers.remarks(state, fitted, model, say)}"
        rates = {name: fixed(getattr(counts, name)) for name in scorecards.RATES}
        return Picture(
            LAYOUT,
            [
                _main_view(state, fitted, model, say),
                scorecards.scorecard(counts, say),
                scorecards.roc(ranking, counts, state.threshold, say("roc"), say),
            ],
            summary=say("summary", rule=note, **rates),
            readouts=shown.readouts,
            controls=self._controls(state, fitted, model, shown.parameters, say),
            note=note,
        )

    def _controls(
        self,
        state: Boundary,
        fitted: FittedData,
        model: LinearModel,
        shown: list[Printed],
        say: Words,
    ) -> list[Part]:
        controls = Controls(state, say)
        parts: list[Part] = [
            controls.slider("threshold"),
            controls.choice("dims"),
            controls.choice(
                "data", menu=True, only=[*LOADERS, *(["own"] if self.own_data(state.table) else [])]
            ),
        ]
        if state.dims == 2:
            parts += [controls.choice("view", menu=True), controls.switch("squares")]
        if state.squares:
            return parts
        parts.append(controls.choice("weights"))
        in_use = Controls(_with_parameters(state, model.parameters.tolist()), say)
        for name, span, text in zip(WEIGHTS, _weight_spans(fitted), shown[1:], strict=False):
            parts.append(in_use.slider(name, "linear", span=span, shown=text))
        parts.append(
            in_use.slider("b", "linear", span=_intercept_span(fitted, model), shown=shown[0])
        )
        return parts

    def _fitted(self, state: Boundary) -> FittedData:
        own = self.own_data(state.table) if state.data == "own" else None
        return self._fit(own, state.data, state.dims, state.squares)

    @remember(2)
    def _fit(self, own: Dataset | None, data: str, dims: int, squares: bool) -> FittedData:
        whole = own or LOADERS[data]()
        try:
            return FittedData(whole.first(dims), data in SYNTHETIC, squares)
        except CollinearityError:
            if not squares:
                raise InputError("own_redundant", "One feature follows from the others.") from None
            raise InputError("no_squares", "A feature with two values is its own square.") from None

    def _assess(
        self, fitted: FittedData, model: LinearModel, cut: float, motion: Motion
    ) -> tuple[Confusion, Ranking | None]:
        """A large table's ROC curve waits for the end of a drag that changes the rows' order."""
        # The intercept changes no row's rank, so it goes with the cut.
        cut -= model.intercept
        weights = model.coef
        if len(fitted.data.y) > SORTED_LIVE:
            if motion.dragged in (*WEIGHTS, "turn"):
                return Confusion.of(*_weighted_sums(fitted, weights), cut), None
            # Moving the line rounds the fit's weights for its link, which needs no new sort.
            if np.allclose(weights, fitted.fit.coef, rtol=LINK_ROUNDING, atol=0):
                weights = fitted.fit.coef
        ranking = self._ranking(fitted, tuple(weights.tolist()))
        return ranking.confusion(cut), ranking

    @remember(1)
    def _ranking(self, fitted: FittedData, weights: tuple[float, ...]) -> Ranking:
        return Ranking(*_weighted_sums(fitted, np.array(weights)))


def _main_view(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> Plot | Space:
    if state.dims == 1:
        return flat_views.point(state, fitted, model, say)
    if state.dims == 3:
        return solid_views.plane(state, fitted, model, say)
    if state.view == "plane":
        return flat_views.line(state, fitted, model, say)
    return solid_views.surface(state, fitted, model, say)


def _weighted_sums(fitted: FittedData, weights: Array) -> tuple[Array, Array]:
    """w·x for each class's rows. Not by `@`, whose idle BLAS threads would spin between frames."""
    negatives, positives = (np.einsum("j,jn", weights, X) for X in fitted.by_class)
    return negatives, positives


def _turned(state: Boundary, fitted: FittedData, towards: Array) -> Boundary:
    """The line through its pivot and another place, with the model as steep as it was."""
    model = fitted.model(state)
    pivot, _ = flat_views.grips(state, fitted, model)
    run, rise = (towards - pivot).tolist()
    length = math.hypot(run, rise)
    if length < 0.02:  # So near the pivot, the direction is only the hand's tremor.
        return state
    steepness = math.hypot(*model.coef * fitted.size)
    weights = np.array([rise, -run]) / length * steepness / fitted.size
    turned = through(LinearModel(0, weights), state.threshold, fitted.at(pivot))
    across, up = pivot.clip(0, 1).round(5).tolist()
    return _by_hand(replace(state, pivot_x=across, pivot_y=up), turned)


def _weight_spans(fitted: FittedData) -> list[Number]:
    """Wide enough for a score that runs from −16 to 16 across the view, and for the fit."""
    limits = map(round_step, np.maximum(32 / fitted.size, 1.5 * np.abs(fitted.fit.coef)).tolist())
    return [Number(-limit, limit, 2 * limit / SLIDER_STEPS) for limit in limits]


def _intercept_span(fitted: FittedData, model: LinearModel) -> Number:
    """From where the boundary leaves the view on one side to where it leaves on the other."""
    centred = -float(model.coef @ fitted.centre)
    reach = max(float(np.abs(model.coef) @ fitted.size) / 2, 4)
    step = round_step(2 * reach / SLIDER_STEPS)
    return Number(snap(centred - reach, step), snap(centred + reach, step), step)


def _by_hand(state: Boundary, model: LinearModel) -> Boundary:
    values = list(map(Number().nearest, model.parameters.tolist()))
    if state.data != "own":  # Which may be timestamps.
        values = [float(f"{value:.6g}") for value in values]  # Six digits keep links short.
    return replace(_with_parameters(state, values), weights="hand")


def _with_parameters(state: Boundary, values: list[float]) -> Boundary:
    named: dict[str, Any] = dict(zip(("b", *WEIGHTS), values, strict=False))
    return replace(state, **named)
