"""What the controls and handles do to the boundary, and how its picture is put together."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core import CollinearityError, InputError, LinearModel, datasets
from logit_core.boundary import through
from logit_core.datasets import Dataset
from logit_core.metrics import Confusion, Ranking
from logit_explorer.kit.blocks import Controls
from logit_explorer.kit.formats import fixed, round_step, snap, visible
from logit_explorer.kit.memory import remember
from logit_explorer.kit.scene import Block, Picture, Scene, Step
from logit_explorer.kit.space import orbit
from logit_explorer.kit.state import Number
from logit_explorer.scenes import judging
from logit_explorer.scenes.boundary import flat, numbers, solid
from logit_explorer.scenes.boundary.state import SYNTHETIC, THRESHOLD, WEIGHTS, Boundary, Setting
from logit_explorer.words import Words

LOADERS: dict[str, Callable[[], Dataset]] = {
    "clouds": datasets.blobs,
    "ring": datasets.ring,
    "penguins": datasets.penguins,
    "iris": datasets.iris,
    "cancer": datasets.cancer,
}
SORTED_LIVE = 100_000  # Rows.
BY_HAND: dict[str, Any] = {"weights": "fitted", "b": 0, "w1": 0, "w2": 0, "w3": 0}


class BoundaryScene(Scene[Boundary]):
    name = "boundary"
    defaults = Boundary()
    presets = {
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
        Step("preset=running", "threshold=0.8"),
        Step("preset=running", "w1=-2&b=1"),
        Step("preset=clouds", "threshold=0.9"),
        Step("preset=origin", "b=-2"),
        Step("view=score", "view=probability"),
        Step("data=ring", "squares=1"),
        Step("preset=plane", "threshold=0.95"),
    )

    def __init__(self, own: Dataset | None = None) -> None:
        super().__init__(own)
        self._ranking: Ranking | None = None
        self._ranked: object = None  # The data and weights of that ranking.
        if own:
            self.presets = {**self.presets, "own": f"data=own&dims={len(own.features)}"}
            self.slow = len(own.y) > 2000

    def setting(self, state: Boundary) -> Setting:
        return self._setting(state.data, state.dims, state.squares)

    def private(self, state: Boundary) -> bool:
        return state.data == "own"

    def settle(self, state: Boundary) -> Boundary:
        if state.data == "own" and (not self.own or state.dims > len(self.own.features)):
            raise InputError("too_few_features", "Your data have too few features for this view.")
        if state.preset == "own" and state.data != "own":  # So that its link opens for others.
            state = replace(state, preset=next(iter(self.presets)))
        if state.squares and (state.dims != 2 or state.weights == "hand"):
            state = replace(state, squares=False)
        self.setting(state)
        return state

    def change(self, state: Boundary, name: str, value: Any) -> Boundary:
        if name in ("dims", "data", "squares") or (name, value) == ("weights", "fitted"):
            if value == "own" and self.own:
                state = replace(state, dims=min(state.dims, len(self.own.features)))
            return replace(state, **{**BY_HAND, name: value})
        if name not in BY_HAND:
            return super().change(state, name, value)
        state = replace(state, squares=False)
        setting = self.setting(state)
        model = setting.model(state)
        if name in WEIGHTS[: state.dims]:
            # Turn about the middle of the data, or a small change would lose the boundary.
            axis = WEIGHTS.index(name)
            coef = np.where(np.arange(state.dims) == axis, value, model.coef)
            shift = float((model.coef - coef) @ setting.centre)
            model = LinearModel(model.intercept + shift, coef)
        return _by_hand(state, replace(model, intercept=value) if name == "b" else model)

    def drag(self, state: Boundary, handle: str, x: float, y: float) -> Boundary:
        if handle == "camera":
            return orbit(state, x, y)
        if handle == "threshold":
            return replace(state, threshold=snap(y, 0.01, (THRESHOLD.low, THRESHOLD.high)))
        if handle != "probe":
            state = replace(state, squares=False)
        setting = self.setting(state)
        point = np.clip(np.array([x, y, 0])[: state.dims], setting.low, setting.high)
        share = (point - setting.low) / setting.size
        across, up = (snap(part, 0.00125) for part in share[[0, -1]].tolist())
        if handle == "probe":
            return replace(state, probe_x=across, probe_y=up)
        model = setting.model(state)
        if handle == "turn" and state.dims == 2:
            pivot, _ = flat.grips(state, setting, model)
            arm = share - pivot
            if math.hypot(*arm) < 0.02:
                return state
            steepness = math.hypot(*model.coef * setting.size) / math.hypot(*arm)
            model = LinearModel(0, np.array([arm[1], -arm[0]]) * steepness / setting.size)
            point, (across, up) = setting.low + pivot * setting.size, pivot.clip(0, 1).round(5)
        state = replace(state, pivot_x=float(across), pivot_y=float(up))
        return _by_hand(state, through(model, state.threshold, point))

    def draw(self, state: Boundary, say: Words) -> Picture:
        setting = self.setting(state)
        model = setting.model(state)
        counts, ranking = self._judge(setting, model, state.cut)
        if state.dims == 3:
            main = solid.plane(state, setting, model, say)
        elif state.dims == 1:
            main = flat.point(state, setting, model, say)
        else:
            main = (flat.line if state.view == "plane" else solid.surface)(
                state, setting, model, say
            )
        note = numbers.note(state, setting, model, say)
        rates = {name: fixed(getattr(counts, name)) for name in ("accuracy", "precision", "recall")}
        return Picture(
            '"main scorecard" auto "main roc" 1fr / 1fr 12.5em',
            [main, judging.scorecard(counts, say), judging.roc(ranking, counts, say)],
            say("summary", rule=note, **rates),
            numbers.readouts(state, setting, model, say),
            self._controls(state, setting, model, say),
            note,
        )

    def _controls(
        self, state: Boundary, setting: Setting, model: LinearModel, say: Words
    ) -> list[Block]:
        controls = Controls(state, say)
        blocks = [
            controls.slider("threshold"),
            controls.choice("dims"),
            controls.choice("data", menu=True, only=[*LOADERS, *(["own"] if self.own else [])]),
        ]
        if state.dims == 2:
            blocks += [controls.choice("view", menu=True), controls.switch("squares")]
        if state.squares:
            return blocks
        weights = Controls(_by_hand(state, model, exact=True), say)
        limits = np.maximum(32 / setting.size, 1.5 * np.abs(setting.fit.coef))
        limits = np.r_[limits, 8 + limits @ np.abs(setting.centre)]
        blocks.append(controls.choice("weights"))
        for name, limit in zip([*WEIGHTS[: state.dims], "b"], map(round_step, limits), strict=True):
            shown = visible(getattr(weights.state, name), 2)
            span = Number(-limit, limit, limit / 500)
            blocks.append(weights.slider(name, "linear", span=span, shown=shown))
        return blocks

    @remember(2)
    def _setting(self, data: str, dims: int, squares: bool) -> Setting:
        whole = self.own if self.own and data == "own" else LOADERS[data]()
        try:
            return Setting(whole.first(dims), data in SYNTHETIC, squares)
        except CollinearityError:
            raise InputError("no_squares", "A feature with two values is its own square.") from None

    def _judge(
        self, setting: Setting, model: LinearModel, cut: float
    ) -> tuple[Confusion, Ranking | None]:
        """Sorting a large table takes several frames, so its ROC curve waits for a drag's end."""
        # The intercept changes no row's rank, so it goes with the cut.
        ranked, cut = (setting, model.coef.tolist()), cut - model.intercept
        if self._ranking is None or ranked != self._ranked:
            # Not `@`, whose idle BLAS threads would spin on every core between frames.
            negatives, positives = (np.einsum("j,jn", model.coef, X) for X in setting.by_class)
            if self.moving and len(setting.data.y) > SORTED_LIVE:
                self.strained = True
                return Confusion.of(negatives, positives, cut), None
            self._ranked, self._ranking = ranked, Ranking(negatives, positives)
        return self._ranking.confusion(cut), self._ranking


def _by_hand(state: Boundary, model: LinearModel, *, exact: bool = False) -> Boundary:
    values: dict[str, Any] = dict(zip(("b", *WEIGHTS), model.parameters.tolist(), strict=False))
    if not exact and state.data != "own":
        # Six digits keep links short. Own data may be timestamps, and are in no link.
        values = {name: float(f"{value:.6g}") for name, value in values.items()}
    return replace(state, weights="hand", **values)
