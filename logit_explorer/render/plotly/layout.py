"""Axes, scenes and the camera as Plotly's layout."""

import numpy as np

from logit_explorer.picture import Axis, Space, Viewpoint
from logit_explorer.picture.axes import Ticks, along, round_ticks
from logit_explorer.picture.viewpoints import HEIGHT, direction_to_eye
from logit_explorer.render.plotly.look import Look, plain_text, solid_title
from logit_explorer.render.plotly.traces import annotations_of
from logit_explorer.render.wire import JsonObject

CONFIG: JsonObject = {
    "displaylogo": False,
    "showSendToCloud": False,
    "showTips": False,
}
# Each of Plotly's buttons: its English title, and the stage's label for it.
FLAT_BUTTONS = {
    "zoomIn2d": ("Zoom in", "zoom_in"),
    "zoomOut2d": ("Zoom out", "zoom_out"),
    "pan2d": ("Pan", "pan"),
    "zoom2d": ("Zoom", "zoom_to_box"),
    "resetScale2d": ("Reset axes", "whole_chart"),
}
SOLID_BUTTONS = {"resetCameraLastSave3d": ("Reset camera to last save", "reset_view")}
SAVE_BUTTON = {"toImage": ("Download plot as a PNG", "save_png")}
EYE_DISTANCE = 1.9  # At a zoom of 1.
LOOKS_AT = (0, 0, -0.13)  # Below the middle, for the floor's labels.
CORNER = 0.05
CLEAR = "rgba(0,0,0,0)"


def base_layout(look: Look) -> JsonObject:
    """What every chart and figure shares."""
    font = {"color": look.colour("ink"), "size": look.length(1)}
    return {
        "font": font,
        "showlegend": False,
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "modebar": {
            "bgcolor": CLEAR,
            "color": look.colour("muted"),
            "activecolor": look.colour("ink"),
        },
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
    font = {"size": look.length(1)}
    layout: JsonObject = _axis(axis, look) | {
        "title": {"text": plain_text(axis.label), "font": font, "standoff": look.length(0.5)},
        "automargin": True,
        "constrain": "domain",
    }
    if axis.of_names:  # Plotly would hide a last name that slants past the edge.
        layout["ticklabeloverflow"] = "allow"
    if axis.ticks is None:
        return layout | {"nticks": 7}
    return layout | _ticks(axis.ticks)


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
        "xaxis": _solid_axis(space.x, look) | wall,
        "yaxis": _solid_axis(space.y, look) | wall,
        "zaxis": _solid_axis(space.z, look) | floor,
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
        "type": "log" if axis.log else "linear",
        "range": list(axis.ends),
        "tickfont": {"color": look.colour("muted"), "size": look.length(1)},
        "gridcolor": look.colour("rule"),
        "zeroline": False,
    }


def _solid_axis(axis: Axis, look: Look) -> JsonObject:
    """Round ticks stop short of the corners, where two axes' numbers would meet."""
    inner = along(axis.span, CORNER), along(axis.span, 1 - CORNER)
    ticks = round_ticks(inner, 4) if axis.ticks is None else axis.ticks
    if axis.ticks is None and len(ticks) < 2:  # One number gives no scale.
        ticks = round_ticks(inner, 8)
    title: JsonObject = {"text": solid_title(axis.label), "font": {"size": look.length(1)}}
    return _axis(axis, look) | _ticks(ticks) | {"title": title, "tickangle": 0}


def _ticks(ticks: Ticks) -> JsonObject:
    return {
        "tickmode": "array",
        "tickvals": [value for value, _ in ticks],
        "ticktext": [plain_text(text) for _, text in ticks],
    }
