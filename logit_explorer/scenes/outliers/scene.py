"""What a drag, a click or a preset does to the points."""

from dataclasses import replace
from functools import cache

import numpy as np

from logit_core import CollinearityError, InputError, datasets
from logit_core.comparison import Comparison, compare
from logit_core.datasets import Dataset
from logit_explorer.kit.blocks import Controls, hint
from logit_explorer.kit.formats import snap
from logit_explorer.kit.memory import remember
from logit_explorer.kit.plot import PROBABILITY_TICKS, Plot, along, around, clamp, ticks
from logit_explorer.kit.scene import Picture, Scene, Step, Unreadable, parse
from logit_explorer.kit.state import Count, Number
from logit_explorer.scenes.outliers import drawing
from logit_explorer.scenes.outliers.state import CLUSTER, MOST, OVERLAP, POINTS, Outliers, labelled
from logit_explorer.words import Words

FORECAST = 31.0  # °F, for Challenger's launch.
# Where a preset began, if not with its own points.
BEFORE = {"three-points": "0a1b", "wrong-side": OVERLAP}


@cache
def _challenger() -> str:
    return _settings(datasets.challenger(), (26, 86)) + "&room=0.9"


def _settings(data: Dataset, view: tuple[float, float]) -> str:
    left, right, far = (Number().write(x) for x in (*view, along(view, 0.85)))
    return f"points={POINTS.write(labelled(data))}&left={left}&right={right}&far={far}"


class OutliersScene(Scene[Outliers]):
    name = "outliers"
    defaults = Outliers()
    steps = (
        Step("preset=leaves"),
        Step("preset=three-points&points=0a1b", "points=0a1b10b&residuals=1"),
        Step("preset=overlap"),
        Step("preset=overlap&cluster=1&far=11", "far=19.5"),
        Step(f"preset=wrong-side&points={OVERLAP}2a", f"points={OVERLAP}20a"),
        Step("preset=challenger"),
    )

    def __init__(self, own: Dataset | None = None) -> None:
        super().__init__(own)
        self.presets = {
            "own-side": "cluster=1",
            "wrong-side": f"points={OVERLAP}20a",
            "overlap": "",
            "three-points": "points=0a1b10b&left=-1&right=11&far=7",
            "leaves": "points=0.5a1b&left=-0.2&right=2.2&far=1.8&room=2.3",
            "challenger": _challenger(),
        }
        if own:
            sample = own.sample(MOST)
            self.presets = {**self.presets, "own": _settings(sample, around(sample.X[:, 0], 0.2))}

    def private(self, state: Outliers) -> bool:
        return state.preset == "own"

    def settle(self, state: Outliers) -> Outliers:
        xs = [state.left, state.right, *(x for x, _ in state.points)]
        left, right = min(xs), max(xs)
        if right - left <= max(1e-12 * abs(left), 1e-90):
            raise InputError("narrow_view", "The view has no width.")
        reach = CLUSTER[-1] * (right - left)
        return replace(
            state, left=left, right=right, far=clamp(state.far, (left + reach, right - reach))
        )

    def drag(self, state: Outliers, handle: str, x: float, y: float) -> Outliers:
        x, label = snap(x, state.grain, (state.left, state.right)), int(y >= 0.5)
        if handle == "cluster":
            return replace(state, far=x, far_class=label)
        index = _index(state, handle)
        return replace(
            state, points=(*state.points[:index], (x, label), *state.points[index + 1 :])
        )

    def act(self, state: Outliers, action: str, text: str) -> Outliers:
        if action == "clear":
            return replace(state, points=(), cluster=False)
        if action == "remove":
            index = _index(state, text)
            return replace(state, points=state.points[:index] + state.points[index + 1 :])
        if action == "add":
            x, y = map(Number().read, text.split())
        elif action in ("add_0", "add_1"):
            # The golden ratio spreads successive points out.
            x = along((state.left, state.right), 0.1 + 0.8 * (len(state.points) * 0.618 % 1))
            y = int(action[-1])
        else:
            raise Unreadable([action])
        if len(state.points) >= MOST:
            raise InputError("too_many_points", "At most {most} points.", most=MOST)
        state = replace(state, points=(*state.points, (x, 0)))
        return self.drag(state, f"point-{len(state.points) - 1}", x, y)

    def draw(self, state: Outliers, say: Words) -> Picture:
        x, y = state.arrays()
        plot = self._axes_for(state, say)
        before = self._beginning(state.preset, state.width)
        if before:
            drawing.draw_fits(plot, before, "thin ghost")
        fits = None
        try:
            fits = compare(x, y, state.width)
        except InputError as error:
            note = say("one_x" if isinstance(error, CollinearityError) else error.code)
        if fits:
            marked = FORECAST if state.preset == "challenger" else None
            drawing.draw_leaving(plot, fits.line, marked, say)
            drawing.draw_fits(plot, fits, "")
            drawing.label_fits(plot, fits, say)
            drawing.draw_errors(plot, fits, x, y, state.residuals)
            note = drawing.note(state, fits, before, x, y, say)
        drawing.draw_points(plot, state, x, y, say)
        if self.own and self.private(state) and len(self.own.y) > MOST:
            note = say("sampled", shown=MOST, rows=len(self.own.y)) + " " + note
        readouts = drawing.readouts(fits, before, x, y, say)
        controls = Controls(state, say)
        return Picture(
            '"points" 1fr / 1fr',
            [plot],
            say("summary", count=len(x), line=readouts[0]["text"], curve=readouts[1]["text"])
            + note,
            readouts,
            [
                controls.switch("cluster"),
                controls.switch("residuals"),
                controls.buttons("add_0", "add_1", "clear"),
                hint("gestures", say("gestures")),
            ],
            note,
        )

    def _axes_for(self, state: Outliers, say: Words) -> Plot:
        xlabel, ylabel = "x", say("label_axis")
        if state.preset == "challenger":
            xlabel, ylabel = say("temperature"), say("damage")
        elif self.own and self.private(state):
            xlabel, ylabel = self.own.features[0], f"1 = {self.own.classes[1]}"
        span = (-state.room, 1 + state.room)
        yticks = PROBABILITY_TICKS if state.room < 1 else ticks(span, 6)
        plot = Plot("points", (state.left, state.right), span, xlabel, ylabel, yticks=yticks)
        plot.spec["adds"] = "add"
        if state.preset == "challenger":
            plot.vline(FORECAST, "muted thin")
            plot.text(FORECAST, 0.25, say("forecast", degrees=FORECAST), "ink", "start")
        plot.hline(0.5, "ink thin dotted")
        return plot

    @remember(1)
    def _beginning(self, preset: str, width: float) -> Comparison | None:
        text = BEFORE.get(preset) or parse(self.presets[preset]).get("points", OVERLAP)
        x, y = np.array(POINTS.read(text)).T
        try:
            return compare(x, y, width)
        except InputError:
            return None


def _index(state: Outliers, handle: str) -> int:
    return Count(0, len(state.points) - 1).read(handle.removeprefix("point-"))
