"""The boundary in 3D: a plane among three features, or a cut through a surface over two."""

from dataclasses import replace

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.functions import Array
from logit_explorer.picture import (
    CLASS_COLOURS,
    Axis,
    Facet,
    Label,
    Line,
    Mark,
    Space,
    Stroke,
    Surface,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, along
from logit_explorer.picture.printed import as_set, tidy
from logit_explorer.picture.viewpoints import direction_to_eye, view_across
from logit_explorer.scenes.boundary import rows
from logit_explorer.scenes.boundary.state import Boundary, FittedData
from logit_explorer.words import Words

# Degrees off the boundary's edge: enough to see it, and little enough that it parts the classes.
PLANE_SEEN_AT = 7
SURFACE_SEEN_AT = 27
SURFACE_SAMPLES = 31
LEAST_SCORE_SHOWN = 5
SEE_THROUGH = 0.55  # The surface's opacity. The rows lie beneath it.
INWARDS = 0.3  # The share of the way to a shape's middle at which its label stands.


def plane(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> Space:
    marks: list[Mark] = [
        replace(dots, shadow=True) for dots in rows.dots(state, fitted, model, say)
    ]
    marks += _sheet(fitted.edge(model, state.threshold), say("boundary"))
    for label in (0, 1):
        x, y, z = fitted.surest(label).tolist()
        name = rows.class_name(state, fitted, label, say)
        marks.append(Label(x, y, name, CLASS_COLOURS[label], lift=1.1, z=z))
    first = view_across(fitted.fit.coef * fitted.size, PLANE_SEEN_AT)
    x_axis, y_axis, z_axis = rows.axes(state, fitted, say)
    return Space(
        "main",
        x_axis,
        y_axis,
        z_axis,
        marks,
        viewpoint=state.viewpoint(first),
        first_viewpoint=first,
        flat=("dims", "2"),
    )


def surface(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> Space:
    scores = fitted.scores(model, SURFACE_SAMPLES)
    if state.view == "probability":
        # A longer title would run into the ticks, or into the floor's title.
        up = Axis("p", (-0.02, 1.02), PROBABILITY_TICKS)
        name = say("probability_p")
        graph = Surface(scores.x, scores.y, sigmoid(scores.z), "model", name, SEE_THROUGH)
        level, level_text = state.threshold, f"p = {as_set(state.threshold)}"
    else:
        # From the fit and not from the weights in use, so that the axis holds still under them.
        reach = max(float(np.abs(fitted.scores(fitted.fit, 5).z).max()), LEAST_SCORE_SHOWN)
        up = Axis(say("score_z"), (-1.02 * reach, 1.02 * reach))
        graph = Surface(scores.x, scores.y, scores.z, "linear", up.label, SEE_THROUGH)
        level, level_text = state.cut, f"z = {tidy(state.cut, 2)}"
    floor = along(up.span, 0.01)
    (left, right), (near, far) = fitted.view
    cut = np.array(
        [[left, near, level], [right, near, level], [right, far, level], [left, far, level]]
    )
    marks: list[Mark] = []
    for dots in rows.dots(state, fitted, model, say):
        smaller = dots.symbol._replace(size=0.75)
        marks.append(replace(dots, z=np.full(len(dots.x), floor), on_floor=True, symbol=smaller))
    marks += [
        graph,
        *_sheet(cut, "", opacity=0.16),
    ]
    # Towards the corner where the surface is furthest below it.
    corner = cut[model.score(fitted.terms(cut[:, :2])).argmin()]
    low_x, low_y, _ = _inwards(corner, cut)
    marks.append(Label(low_x, low_y, level_text, lift=0.8, z=level))
    x, y = scores.line(state.cut) if model.coef.any() else (np.empty(0), np.empty(0))
    heights = np.full(len(x), floor)
    marks.append(Line(x, y, Stroke("ink"), z=heights, on_floor=True, name=say("boundary")))
    marks.append(Line(x, y, Stroke("ink", "dashed"), z=np.full(len(x), level)))
    uphill = np.append(fitted.fit.coef[:2] * fitted.size, 0)
    first = view_across(uphill, SURFACE_SEEN_AT)
    if len(x):
        # In front, where it hides no rows.
        to_eye = direction_to_eye(np.array(first.turn), np.array(first.tilt))[:2] / fitted.size
        line = np.column_stack([x, y])
        at_x, at_y = _inwards(line[np.nanargmax(line @ to_eye)], line)
        marks.append(Label(at_x, at_y, say("boundary"), lift=0, z=floor))
    for label in (0, 1):
        at_x, at_y = fitted.surest(label).tolist()
        name = rows.class_name(state, fitted, label, say)
        marks.append(Label(at_x, at_y, name, CLASS_COLOURS[label], lift=0.9, z=floor))
    x_axis, y_axis = rows.axes(state, fitted, say)
    return Space(
        "main",
        x_axis,
        y_axis,
        up,
        marks,
        viewpoint=state.viewpoint(first),
        first_viewpoint=first,
        flat=("view", "plane"),
    )


def _sheet(corners: Array, name: str, opacity: float = 0.38) -> list[Mark]:
    """A polygon that can be seen through, and its outline."""
    x, y, z = corners.T
    around_x, around_y, around_z = np.vstack([corners, corners[:1]]).T
    return [
        Facet(x, y, "model" if name else "muted", opacity, z=z, name=name),
        Line(around_x, around_y, Stroke("ink", thin=True), z=around_z),
    ]


def _inwards(corner: Array, shape: Array) -> list[float]:
    """A place for a label near a shape's corner, which is clear of the axes' numbers."""
    place: list[float] = (corner + INWARDS * (np.nanmean(shape, axis=0) - corner)).tolist()
    return place
