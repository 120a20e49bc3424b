"""Axes, scenes and the camera as Plotly's layout."""

import numpy as np

from logit_explorer.picture import Axis, Space, Viewpoint
from logit_explorer.picture.viewpoints import HEIGHT, direction_to_eye
from logit_explorer.render.plotly.look import Look, plain_text
from logit_explorer.render.plotly.traces import annotations_of
from logit_explorer.render.wire import JsonObject

CONFIG: JsonObject = {
    "displaylogo": False,
    "showSendToCloud": False,
    "showTips": False,
    "modeBarButtonsToRemove": ["select2d", "lasso2d"],
}
EYE_DISTANCE = 2.0  # At a zoom of 1.
LOOKS_AT = (0, 0, -0.13)  # Below the middle, for the floor's labels.
CLEAR = "rgba(0,0,0,0)"


def base_layout(look: Look) -> JsonObject:
    """What every chart and figure shares."""
    font = {"color": look.colour("ink"), "size": look.length(1)}
    return {
        "font": font,
        "showlegend": False,
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "hovermode": "closest",
        "hoverlabel": {
            "font": font,
            "bgcolor": look.colour("paper"),
            "bordercolor": look.colour("muted"),
            "align": "left",
        },
    }


def flat_axis(axis: Axis, look: Look) -> JsonObject:
    """An axis of a plot. Its round ticks are left to Plotly, so that they follow a zoom."""
    layout: JsonObject = _axis(axis, look) | {"automargin": True, "constrain": "domain"}
    if axis.ticks is None:
        return layout | {"nticks": 7}
    return layout | _ticks(axis)


def scene_of(space: Space, look: Look) -> JsonObject:
    """A space's axes and labels, without its camera."""
    wall: JsonObject = {
        "showbackground": True,
        "backgroundcolor": look.colour("muted", 0.05),
        "spikecolor": look.colour("ink"),
        "spikethickness": 1.5,
        "spikesides": False,
    }
    floor = wall | {"backgroundcolor": look.colour("muted", 0.1)}
    return {
        "xaxis": _axis(space.x, look) | _ticks(space.x) | wall,
        "yaxis": _axis(space.y, look) | _ticks(space.y) | wall,
        "zaxis": _axis(space.z, look) | _ticks(space.z) | floor,
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": HEIGHT},
        "dragmode": "turntable",
        "annotations": annotations_of(space, look),
    }


def camera_at(viewpoint: Viewpoint) -> JsonObject:
    """The camera of a figure. On the stage web/camera.js moves it, without the server."""
    direction = direction_to_eye(np.array(viewpoint.turn), np.array(viewpoint.tilt))
    eye = direction * EYE_DISTANCE / viewpoint.zoom + LOOKS_AT
    return {
        "eye": dict(zip("xyz", eye.tolist(), strict=True)),
        "center": dict(zip("xyz", LOOKS_AT, strict=True)),
    }


def _axis(axis: Axis, look: Look) -> JsonObject:
    return {
        "title": {"text": plain_text(axis.label), "font": {"size": look.length(1)}},
        "type": "log" if axis.log else "linear",
        "range": list(axis.ends),
        "tickfont": {"color": look.colour("muted"), "size": look.length(1)},
        "gridcolor": look.colour("rule"),
        "zeroline": False,
    }


def _ticks(axis: Axis) -> JsonObject:
    ticks = axis.ticks_or_round(4)
    return {
        "tickmode": "array",
        "tickvals": [value for value, _ in ticks],
        "ticktext": [plain_text(text) for _, text in ticks],
    }
