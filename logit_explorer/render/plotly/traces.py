"""Marks as Plotly's traces and annotations."""

from dataclasses import replace

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture import (
    Area,
    Detail,
    Dots,
    Facet,
    Handle,
    Label,
    Line,
    Plot,
    Space,
    Surface,
    Symbol,
)
from logit_explorer.picture.axes import clamp
from logit_explorer.picture.marks import Values, Vertices
from logit_explorer.picture.style import shape_of
from logit_explorer.render.plotly.look import Look, plain_text
from logit_explorer.render.series import axes_of, series_of
from logit_explorer.render.wire import JsonObject

DASHES = {"solid": "solid", "dashed": "dash", "dotted": "dot"}
ANCHORS = {"start": "left", "middle": "center", "end": "right"}
FLAT_SYMBOLS = {"circle": "circle", "diamond": "diamond", "triangle": "triangle-up"}
SOLID_SYMBOLS = {"circle": "circle", "diamond": "diamond", "triangle": "square"}
# In units of the type size, as in web/plot.css. WebGL draws the same number larger or smaller.
STROKE, HAIRLINE, DOT = 0.19, 0.085, 0.58
SOLID_STROKE_SCALE, SOLID_DOT_SCALE = 1.8, 0.46
FAINT = 0.5
DIGITS_KEPT = 5  # Of an axis's span; more would only lengthen the frame.
LIGHTING: JsonObject = {"ambient": 0.72, "diffuse": 0.5, "specular": 0.12, "roughness": 0.7}
LIGHT: JsonObject = {"x": -2000, "y": -4000, "z": 10000}


def traces_of(panel: Plot | Space, look: Look, hoverable: bool) -> list[JsonObject]:
    """A trace for each mark but the labels, for each handle, and for each mark's hollow dots."""
    marks = [mark for mark in panel.marks if not isinstance(mark, Label)]
    if isinstance(panel, Plot):
        marks += map(_knob, panel.handles)
    traces = [_trace(mark, panel, look) | _hover(mark, panel, hoverable) for mark in marks]
    for mark in marks:
        if isinstance(mark, Dots) and mark.hollow is not None:
            traces.append(_hollow_dots(mark, panel, look, hoverable))
    return traces


def annotations_of(panel: Plot | Space, look: Look) -> list[JsonObject]:
    return [_annotation(mark, panel, look) for mark in panel.marks if isinstance(mark, Label)]


def _knob(handle: Handle) -> Dots:
    return Dots([handle.x], [handle.y], Symbol(handle.colour, 1.7), name=handle.label)


def _hollow_dots(dots: Dots, panel: Plot | Space, look: Look, hoverable: bool) -> JsonObject:
    """They cover their solid twins, so that a drag leaves the many as they are, with no outline.

    They are filled with paper, since WebGL's open symbols are too fine to see.
    """

    def chosen(values: Values) -> Array:
        return np.asarray(values, float).compress(np.asarray(dots.hollow))

    few = replace(
        dots,
        x=chosen(dots.x),
        y=chosen(dots.y),
        z=None if dots.z is None else chosen(dots.z),
        details=[Detail(detail.label, chosen(detail.values)) for detail in dots.details],
        hollow=None,
        shadow=False,
    )
    outline: JsonObject = {"color": look.colour(dots.symbol.colour), "width": 2}
    marker = _marker(few, isinstance(panel, Space), look)
    marker |= {"color": look.colour("paper"), "line": outline}
    trace = _trace(few, panel, look) | _hover(few, panel, hoverable)
    return trace | {"marker": marker, "meta": "hollow"}


def _trace(
    mark: Line | Area | Dots | Facet | Surface, panel: Plot | Space, look: Look
) -> JsonObject:
    if isinstance(mark, Surface):
        return _surface(mark, panel, look)
    solid = isinstance(panel, Space)
    trace: JsonObject = {"type": "scatter3d" if solid else "scatter", **_coordinates(mark, panel)}
    match mark:
        case Line():
            return trace | _line(mark, solid, look)
        case Dots():
            return trace | _dots(mark, solid, look)
        case Area():
            return trace | _area(mark, look)
        case Facet():
            return trace | _facet(mark, look)


def _coordinates(mark: Vertices | Surface, panel: Plot | Space) -> JsonObject:
    given: dict[str, Values | None] = {"x": mark.x, "y": mark.y, "z": mark.z}
    coordinates: JsonObject = {}
    for name, axis in zip("xyz", axes_of(panel), strict=False):
        values = np.asarray(given[name], float)
        if not axis.log:
            width = axis.span[1] - axis.span[0]
            values = values.round(DIGITS_KEPT - int(np.floor(np.log10(width))))
        # None and not NaN, which would differ from itself, and be sent again in every frame.
        coordinates[name] = np.where(np.isfinite(values), values, np.array(None)).tolist()
    return coordinates


def _line(line: Line, solid: bool, look: Look) -> JsonObject:
    stroke = line.stroke
    width = (HAIRLINE if stroke.thin else STROKE) * (SOLID_STROKE_SCALE if solid else 1)
    colour = look.colour(stroke.colour, FAINT if stroke.faint else 1)
    pen = {"color": colour, "width": look.length(width), "dash": DASHES[stroke.dash]}
    return {"mode": "lines", "line": pen}


def _dots(dots: Dots, solid: bool, look: Look) -> JsonObject:
    trace: JsonObject = {"mode": "markers", "marker": _marker(dots, solid, look)}
    if dots.shadow:
        trace["projection"] = {"z": {"show": True, "opacity": 0.22, "scale": 0.6}}
    return trace


def _marker(dots: Dots, solid: bool, look: Look) -> JsonObject:
    symbol = dots.symbol
    shape = (SOLID_SYMBOLS if solid else FLAT_SYMBOLS)[shape_of(symbol.colour)]
    marker: JsonObject = {
        "color": look.colour(symbol.colour),
        "size": look.length(DOT * symbol.size * (SOLID_DOT_SCALE if solid else 1)),
        "symbol": shape if symbol.fill == "solid" else f"{shape}-open",
    }
    if symbol.fill != "solid":
        marker["line"] = {"width": look.length(0.12)}
    return marker


def _area(area: Area, look: Look) -> JsonObject:
    return {
        "mode": "none",
        "fill": "toself",
        "fillcolor": look.colour(area.colour),
        "opacity": area.opacity,
    }


def _facet(facet: Facet, look: Look) -> JsonObject:
    """A fan of triangles from the first corner."""
    second_corners = range(1, len(facet.x) - 1)
    return {
        "type": "mesh3d",
        "i": [0] * len(second_corners),
        "j": list(second_corners),
        "k": [corner + 1 for corner in second_corners],
        "color": look.colour(facet.colour),
        "opacity": facet.opacity,
        "flatshading": True,
        "lighting": LIGHTING,
        "lightposition": LIGHT,
    }


def _surface(surface: Surface, panel: Plot | Space, look: Look) -> JsonObject:
    """Its colour deepens with its height."""
    assert isinstance(panel, Space)
    no_contours = {"highlight": False}
    return {
        "type": "surface",
        **_coordinates(surface, panel),
        "colorscale": [
            [0, look.colour(surface.colour, 0.22)],
            [1, look.colour(surface.colour, 0.9)],
        ],
        "cmin": panel.z.span[0],
        "cmax": panel.z.span[1],
        "showscale": False,
        "opacity": surface.opacity,
        "contours": {"x": no_contours, "y": no_contours, "z": no_contours},
        "lighting": LIGHTING,
        "lightposition": LIGHT,
    }


def _hover(
    mark: Line | Area | Dots | Facet | Surface, panel: Plot | Space, hoverable: bool
) -> JsonObject:
    name = plain_text(mark.name)
    if not (hoverable and mark.name) or isinstance(mark, Area | Facet):
        return {"name": name, "hoverinfo": "skip", "hovertemplate": None, "text": None}
    if isinstance(mark, Surface):
        # A template, as a text for each of its many points would be most of the frame.
        lines = [
            f"{plain_text(axis.value_name).replace('%', '&#37;')}: %{{{letter}:.4~g}}"
            for letter, axis in zip("xyz", axes_of(panel), strict=True)
        ]
        template = "<br>".join(lines) + "<extra></extra>"
        return {"name": name, "hoverinfo": "all", "hovertemplate": template, "text": None}
    series = series_of(mark, panel)
    assert series
    tips = list(map(plain_text, series.tips()))
    return {"name": name, "hoverinfo": "text", "hovertemplate": None, "text": tips}


def _annotation(label: Label, panel: Plot | Space, look: Look) -> JsonObject:
    annotation: JsonObject = {
        "text": plain_text(label.text),
        "font": {"color": look.colour(label.colour), "weight": 400 if label.spare else 600},
        "showarrow": False,
        "xanchor": ANCHORS[label.anchor],
        "yshift": look.length(1.1 * label.lift),
    }
    if isinstance(panel, Plot):
        return annotation | _inside(label, panel)
    backing: JsonObject = {"bgcolor": look.colour("paper"), "opacity": 0.85}
    return annotation | backing | {"x": label.x, "y": label.y, "z": label.z}


def _inside(label: Label, plot: Plot) -> JsonObject:
    """Its place, turned inwards at an edge. Plotly would drop a label that lay beyond one."""
    x = clamp(plot.x.position(label.x), plot.x.ends)
    y = clamp(plot.y.position(label.y), plot.y.ends)
    place: JsonObject = {"x": x, "y": y}
    (left, right), (bottom, top) = plot.x.ends, plot.y.ends
    if x in (left, right):
        place["xanchor"] = "left" if x == left else "right"
    if y in (bottom, top) and not label.lift:
        place["yanchor"] = "bottom" if y == bottom else "top"
    return place
