"""What a drag, a click or a preset does to the points."""

from dataclasses import replace
from functools import cache

import numpy as np

from logit_core import CollinearityError, InputError, datasets
from logit_core.comparison import Comparison, compare
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.links import parse
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.engine.state import HUGE, Count, LabelledPoints, Number
from logit_explorer.picture import (
    Axis,
    Button,
    Label,
    Layout,
    Mark,
    Paragraph,
    Picture,
    Plot,
    Range,
    Sheet,
    Stroke,
    Switch,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, along, around, clamp, round_ticks
from logit_explorer.picture.formats import snap
from logit_explorer.picture.marks import horizontal, vertical
from logit_explorer.scenes import story
from logit_explorer.scenes.outliers import drawing, numbers
from logit_explorer.scenes.outliers.state import (
    CLUSTER,
    MOST,
    OVERLAP,
    POINTS,
    STORIES,
    Outliers,
    labelled,
)
from logit_explorer.words import Words

LAYOUT = Layout([["points"]])
FORECAST = 31.0  # °F, for Challenger's launch.
GOLDEN = 0.618  # Steps of this share of the view never land on each other.
# Where a preset began, if not with its own points.
WHOLE_CLASS = POINTS.write(labelled(story.STUDENTS))
BEFORE = {"three-points": "0a1b", "wrong-side": OVERLAP, **dict.fromkeys(STORIES, WHOLE_CLASS)}
NOT_KEEN = POINTS.write(labelled(story.STUDENTS)[: -len(CLUSTER)])
CLASS_VIEW = "cluster=1&far=7&gap=0.5&left=0&right=16&room=0.55"
MARGIN = 0.02  # The share of the view that is kept clear beyond a dragged point.


@cache
def _challenger() -> str:
    return _settings(datasets.challenger(), (26, 86)) + "&room=0.9"


def _settings(data: Dataset, view: Range) -> str:
    left, right, far = (Number().write(x) for x in (*view, along(view, 0.85)))
    return f"points={POINTS.write(labelled(data))}&left={left}&right={right}&far={far}"


class OutliersScene(Scene[Outliers]):
    name = "outliers"
    defaults = Outliers()
    steps = (
        Step("preset=class"),
        Step("preset=class", "far=14", right="b"),
        Step("preset=three-points&points=0a1b", "points=0a1b10b&residuals=1", right="b"),
        Step(f"points={NOT_KEEN}2.75a", f"points={NOT_KEEN}15a", right="c"),
        Step("preset=challenger"),
    )

    def __init__(self, own: Dataset | None = None) -> None:
        super().__init__(own)
        self.presets = {
            "class": f"points={NOT_KEEN}&{CLASS_VIEW}",
            "class-wrong-side": f"points={NOT_KEEN}15a&{CLASS_VIEW}",
            "own-side": "cluster=1",
            "wrong-side": f"points={OVERLAP}20a",
            "overlap": "",
            "three-points": "points=0a1b10b&left=-1&right=11&far=7",
            "leaves": "points=0.5a1b&left=-0.2&right=2.2&far=1.8&room=2.3",
            "challenger": _challenger(),
        }

    def own_settings(self, data: Dataset) -> str:
        sample = self._sample(data)
        return _settings(sample, around(sample.X[:, 0], 0.2))

    def settle(self, state: Outliers) -> Outliers:
        xs = [state.left, state.right, *(x for x, _ in state.points)]
        left, right = min(xs), max(xs)
        if right - left <= max(1e-12 * abs(left), 1e-90):
            raise InputError("narrow_view", "The view has no width.")
        state = replace(state, left=left, right=right, gap=min(state.gap, (right - left) / 4))
        return replace(state, far=clamp(state.far, (left + state.reach, right - state.reach)))

    def drag(self, state: Outliers, handle: str, x: float, y: float) -> Outliers:
        label = int(y >= 0.5)
        if handle == "cluster":
            far = _placed(state, x, state.far)
            return replace(_with_room(state, far, state.reach), far=far, far_class=label)
        points, index = list(state.points), _index(state, handle)
        points[index] = _placed(state, x, points[index][0]), label
        return replace(_with_room(state, points[index][0]), points=tuple(points))

    def add(self, state: Outliers, x: float, y: float) -> Outliers:
        if len(state.points) >= MOST:
            raise InputError("too_many_points", "At most {most} points.", most=MOST)
        point = snap(x, state.grain, state.across), int(y >= 0.5)
        return replace(state, points=(*state.points, point))

    def act(self, state: Outliers, action: str, text: str) -> Outliers:
        if action == "clear":
            return replace(state, points=(), cluster=False)
        if action == "remove":
            index = _index(state, text)
            return replace(state, points=state.points[:index] + state.points[index + 1 :])
        if action in ("add_0", "add_1"):
            share = 0.1 + 0.8 * (len(state.points) * GOLDEN % 1)
            return self.add(state, along(state.across, share), int(action == "add_1"))
        raise Unreadable(action)

    def caption(self, state: Outliers) -> str:
        return "caption" if state.is_story and state.cluster else "caption_points"

    def draw(self, state: Outliers, say: Words, motion: Motion) -> Picture:
        x, y = state.arrays()
        before, own = self._beginning(state), self._shown_own(state)
        marks = self._background(state, say)
        if before:
            marks += drawing.ghosts(state, before)
        fits = None
        try:
            fits = compare(x, y, state.width)
        except InputError as error:
            note = say("one_x" if isinstance(error, CollinearityError) else error.code)
        if fits:
            marked = FORECAST if state.preset == "challenger" else None
            marks += drawing.leaving(state, fits.line, marked, say, motion.moving)
            marks += drawing.disagreement(state, fits, x, y, say)
            marks += drawing.both_fits(state, fits, say, motion.moving)
            marks += drawing.errors(state, fits, x, y)
            note = numbers.note(state, fits, before, x, y, say, motion)
        names, rows = self._class_names(state, say), self._row_numbers(state, len(x))
        marks += drawing.points(state, fits, x, y, names, rows, say)
        handles = [drawing.cluster_handle(state, say)] if state.cluster else []
        if own and len(own.y) > MOST:
            note = say("sampled", shown=MOST, rows=len(own.y)) + " " + note
        readouts = numbers.readouts(fits, before, x, y, say, motion.moving)
        summary = say("summary", count=len(x), line=readouts[0].text, curve=readouts[1].text)
        controls = Controls(state, say)
        buttons = [Button(action, say(action)) for action in ("add_0", "add_1", "clear")]
        return Picture(
            LAYOUT,
            [Plot("points", *self._axes(state, say), marks, handles, adds=True)],
            summary=summary + note,
            readouts=readouts,
            controls=[
                Switch("cluster", say(drawing.cluster_name(state)), state.cluster),
                controls.switch("residuals"),
                Sheet("buttons", buttons, "row"),
                Paragraph("gestures", say("gestures"), "hint"),
            ],
            note=note,
        )

    def _axes(self, state: Outliers, say: Words) -> tuple[Axis, Axis]:
        xlabel, ylabel = "x", say("label_axis")
        if state.preset == "challenger":
            xlabel, ylabel = say("temperature"), say("damage")
        elif state.is_story:
            xlabel, ylabel = say("hours"), say("pass_axis")
        elif own := self._shown_own(state):
            xlabel, ylabel = own.features[0], f"1 = {own.classes[1]}"
        ticks = PROBABILITY_TICKS if state.room < 1 else round_ticks(state.up, 6)
        up = Axis(ylabel, state.up, ticks, quantity=say("label_or_fit"))
        return Axis(xlabel, state.across), up

    def _class_names(self, state: Outliers, say: Words) -> tuple[str, ...]:
        if own := self._shown_own(state):
            return own.classes
        if state.preset == "challenger":
            return say("undamaged"), say("damaged")
        return story.class_names(say) if state.is_story else (say("class_0"), say("class_1"))

    def _row_numbers(self, state: Outliers, count: int) -> Array:
        """Those of the visitor's file, until points are added or removed."""
        own = self._shown_own(state)
        if own and count == len(self._sample(own).y):
            return self._sample(own).row_numbers
        return np.arange(1.0, count + 1)

    def _background(self, state: Outliers, say: Words) -> list[Mark]:
        marks: list[Mark] = [horizontal(state.across, 0.5, Stroke("ink", "dotted", thin=True))]
        if state.preset == "challenger":
            marks.append(vertical(FORECAST, state.up, Stroke("muted", thin=True)))
            marks.append(Label(FORECAST, 0.25, say("forecast", degrees=FORECAST), "ink", "start"))
        return marks

    def _shown_own(self, state: Outliers) -> Dataset | None:
        return self.own_data(state.table) if self.shows_own(state) else None

    @remember(1)
    def _sample(self, data: Dataset) -> Dataset:
        return data.sample(MOST)

    def _beginning(self, state: Outliers) -> Comparison | None:
        """The fits at which the preset began, while half or more of its points are still there."""
        settings = self.presets_with(state.table)[state.preset]
        first = self._first_points(BEFORE.get(state.preset), settings)
        gone = set(first).difference(state.points)
        return self._first_fits(first, state.width) if 2 * len(gone) <= len(set(first)) else None

    @remember(1)
    def _first_points(self, text: str | None, settings: str) -> LabelledPoints:
        return POINTS.read(text or parse(settings).get("points", OVERLAP))

    @remember(1)
    def _first_fits(self, points: LabelledPoints, width: float) -> Comparison | None:
        x, y = np.array(points).T
        try:
            return compare(x, y, width)
        except InputError:
            return None


def _placed(state: Outliers, wanted: float, present: float) -> float:
    """A point that only changes its class keeps its x, to the last digit."""
    return present if wanted == present else snap(wanted, state.grain, state.across)


def _with_room(state: Outliers, x: float, reach: float = 0) -> Outliers:
    """The view grows where something is pushed against its end. The cluster keeps its size."""
    room = reach + MARGIN * state.width
    left, right = min(state.left, x - room), max(state.right, x + room)
    if (left, right) == state.across or max(-left, right) > HUGE:
        return state
    gap = state.cluster_gap if state.cluster else state.gap
    return replace(state, left=snap(left, state.grain), right=snap(right, state.grain), gap=gap)


def _index(state: Outliers, handle: str) -> int:
    return Count(0, len(state.points) - 1).read(handle.removeprefix("point-"))
