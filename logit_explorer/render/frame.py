"""A picture as the stage is sent it. That form is called a frame."""

import math
from collections.abc import Sequence
from typing import assert_never

from logit_explorer.picture import (
    Button,
    Choice,
    Derivation,
    Ems,
    Field,
    Layout,
    Link,
    Meter,
    Opener,
    Paragraph,
    Part,
    Picture,
    Plot,
    Readout,
    Sheet,
    Slider,
    Space,
    Switch,
    Table,
    TextBox,
)
from logit_explorer.picture.blocks import MOST_FILE_BYTES
from logit_explorer.picture.picture import Size
from logit_explorer.render.plotly.chart import chart_json
from logit_explorer.render.svg import plot_json
from logit_explorer.render.wire import Json, JsonObject


def frame_of(picture: Picture, hoverable: bool) -> JsonObject:
    """The picture's share of a frame. The engine adds the state, and the guided step's words."""
    return {
        "grid": _grid(picture.layout) if picture.layout else None,
        "lead": picture.layout.lead if picture.layout else 0,
        "panels": _parts(picture.panels, hoverable),
        "readouts": _parts(picture.readouts, hoverable),
        "controls": _parts(picture.controls, hoverable),
        "note": picture.note,
        "summary": picture.summary if hoverable else "",  # It is read out only at rest.
    }


def parts_json(parts: Sequence[Part]) -> list[Json]:
    """Parts that are shown outside a picture."""
    return _parts(parts, hoverable=True)


def _parts(parts: Sequence[Part], hoverable: bool) -> list[Json]:
    return [_part(part, hoverable) for part in parts]


def _part(part: Part, hoverable: bool) -> JsonObject:
    """`kind` names the function in web/parts.js that draws it."""
    match part:
        case Space() | Plot(inspected=True):
            return {"kind": "chart", "name": part.name, **chart_json(part, hoverable)}
        case Plot():
            return {"kind": "plot", "name": part.name, **plot_json(part, hoverable)}
        case Sheet():
            return {"kind": "sheet", **vars(part), "parts": _parts(part.parts, hoverable)}
        case Slider():
            return _slider(part)
        case Choice():
            kind = "menu" if part.menu else "choice"
            return {"kind": kind, **vars(part), "options": list(map(tuple, part.options))}
        case Table():
            rows = [[_cell(cell) for cell in row] for row in part.rows]
            return {"kind": "table", **vars(part), "rows": rows}
        case Derivation():
            return {"kind": "derivation", **vars(part), "lines": list(map(list, part.lines))}
        case Opener() | TextBox():
            return {"kind": type(part).__name__.lower(), **vars(part), "most": MOST_FILE_BYTES}
        case Switch() | Button() | Field() | Link() | Readout() | Meter() | Paragraph():
            return {"kind": type(part).__name__.lower(), **vars(part)}
        case _:
            assert_never(part)


def _cell(cell: str | Readout) -> Json:
    return cell if isinstance(cell, str) else _part(cell, hoverable=False)


def _slider(slider: Slider) -> JsonObject:
    position = math.log10 if slider.log else float
    return {
        "kind": "slider",
        **vars(slider),
        "value": position(slider.value),
        "low": position(slider.low),
        "high": position(slider.high),
        "player": slider.player._asdict() if slider.player else None,
    }


def _grid(layout: Layout) -> str:
    """A CSS grid-template."""
    rows = [
        f'"{" ".join(names)}" {_track(height)}'
        for names, height in zip(layout.cells, layout.heights, strict=True)
    ]
    return f"{' '.join(rows)} / {' '.join(map(_track, layout.widths))}"


def _track(size: Size) -> str:
    if isinstance(size, Ems):
        return f"{size.length}em"
    return "auto" if size == "fit" else f"{size}fr"
