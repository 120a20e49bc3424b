"""The boundary in 3D: a plane among three features, or a cut through a surface over two."""

from itertools import pairwise

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import boundary
from logit_core.functions import Array
from logit_explorer.kit.formats import fixed
from logit_explorer.kit.plot import Plot, around
from logit_explorer.kit.space import Space
from logit_explorer.scenes.boundary.flat import contours, groups, names
from logit_explorer.scenes.boundary.state import Boundary, Setting
from logit_explorer.words import Words

BANDS = logit([0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.98]).tolist()


def plane(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> Plot:
    space = Space("main", setting.view, names(state, setting, say), state, say)
    # The side that the weights point to is class 1's, and is in front if they point at the eye.
    front = int(model.coef @ space.towards_eye > 0)
    layers = list(groups(state, setting, model))

    def side(predicted: int) -> None:
        for rows, style, label in layers:
            if (label != predicted) == ("hollow" in style):
                space.dots(rows.T, style, 0.9, setting.data.classes[label])

    side(1 - front)
    corners = boundary(model, state.threshold, setting.view)
    outline = np.vstack([corners, corners[:1]]).T
    space.area(outline, "paper", 0.45)
    space.area(outline, "ink", 0.14)
    space.line(outline, "ink thin")
    side(front)
    return space.plot


def surface(state: Boundary, setting: Setting, model: LinearModel, say: Words) -> Plot:
    scores = contours(setting, model, 25)
    curved = state.view == "probability"
    reach = max(
        float(np.abs(setting.fit.score(setting.expand(scores.grid[:2].reshape(2, -1).T))).max()), 5
    )
    heights = (0.0, 1.0) if curved else around(np.array([-reach, reach]), 0.02)

    def raised(points: Array) -> Array:
        return np.vstack([points[:2], sigmoid(points[2]) if curved else points[2].clip(*heights)])

    labels = [*names(state, setting, say), say("probability_p" if curved else "score_z")]
    space = Space("main", [*setting.view, heights], labels, state, say)
    edge = scores.line(state.cut) if model.coef.any() else np.empty((2, 0))
    floor = np.full(edge.shape[1], heights[0])
    for rows, style, label in groups(state, setting, model):
        on_floor = np.vstack([rows.T, np.full(len(rows), heights[0])])
        space.dots(on_floor, style, 0.7, setting.data.classes[label])
    space.line(np.vstack([edge, floor]), "ink")

    (left, right), (near, far) = setting.view
    cutting = raised(
        np.array([[left, right, right, left, left], [near, near, far, far, near], [state.cut] * 5])
    )
    style = "model" if curved else "linear"
    # Seen from above, higher is nearer, so bands in order of height hide each other rightly.
    for low, high in pairwise(sorted({-np.inf, *BANDS, state.cut, np.inf})):
        if low == state.cut:
            space.area(cutting, "paper", 0.4)
            space.area(cutting, "ink", 0.1)
            space.line(cutting, "ink thin")
        shade = 0.12 + 0.3 * float(sigmoid(low))
        space.area(raised(scores.lifted(scores.band(low, high))), style, shade)
    space.line(raised(scores.mesh(4)), f"{style} thin ghost")
    space.line(raised(np.vstack([edge, np.full_like(floor, state.cut)])), "ink dashed")
    level = f"p = {fixed(state.threshold, 2)}" if curved else f"z = {fixed(state.cut, 2)}"
    space.text(cutting[:, space.flatten(cutting)[0].argmax()], level, "ink", 0.9)
    if edge.shape[1] > 1:
        on_floor = np.vstack([edge, floor])
        nearest = np.nanargmin(space.flatten(on_floor)[1])
        space.text(on_floor[:, nearest], say("floor_line"), "ink", 0.7)
    return space.plot
