"""One plot or space as web/chart.js hands it to Plotly."""

from logit_explorer.picture import Plot, Space
from logit_explorer.render.plotly import layout
from logit_explorer.render.plotly.look import StageLook
from logit_explorer.render.plotly.traces import annotations_of, traces_of
from logit_explorer.render.wire import JsonObject

LOOK = StageLook()


def chart_json(panel: Plot | Space, hoverable: bool) -> JsonObject:
    """What hovering says is left out during a drag, when nobody can hover."""
    chart: JsonObject = {"traces": traces_of(panel, LOOK, hoverable), "config": layout.CONFIG}
    if isinstance(panel, Plot):
        axes = {"xaxis": panel.x, "yaxis": panel.y}
        chart["numbered"] = [name for name, axis in axes.items() if not axis.of_names]
        chart["buttons"] = layout.FLAT_BUTTONS
        return chart | {"layout": _flat_layout(panel), "aspect": panel.aspect, "camera": None}
    camera: JsonObject = {
        "viewpoint": panel.viewpoint._asdict(),
        "first": panel.first_viewpoint._asdict(),
        "distance": layout.EYE_DISTANCE,
        "centre": layout.LOOKS_AT,
        "flat": panel.flat,
    }
    return chart | {"layout": _solid_layout(panel), "aspect": None, "camera": camera}


def _flat_layout(plot: Plot) -> JsonObject:
    square: JsonObject = {"scaleanchor": "x"} if plot.aspect == 1 else {}
    margins = {"l": 1, "r": 0.9, "t": 1.8, "b": 1}
    return layout.base_layout(LOOK) | {
        "xaxis": layout.flat_axis(plot.x, LOOK),
        "yaxis": layout.flat_axis(plot.y, LOOK) | square,
        "annotations": annotations_of(plot, LOOK),
        "margin": {side: LOOK.length(ems) for side, ems in margins.items()},
        # A zoom lasts until the axes are another's.
        "uirevision": str([plot.x.span, plot.y.span]),
    }


def _solid_layout(space: Space) -> JsonObject:
    return layout.base_layout(LOOK) | {
        "scene": layout.scene_of(space, LOOK),
        "margin": dict.fromkeys("lrtb", 0),
    }
