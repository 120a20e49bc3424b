"""A plot as an SVG file of its own, made without a browser."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture import Area, Axis, Dots, Label, Line, Plot
from logit_explorer.picture.axes import clamp
from logit_explorer.picture.marks import Values, corners
from logit_explorer.picture.style import Shape, shape_of
from logit_explorer.render.plotly.look import PaperLook
from logit_explorer.render.svg import MOST_X_TICKS, MOST_Y_TICKS

# All lengths are in pixels.
WIDTH, HEIGHT = 560, 320
TYPE_SIZE, LINE = 14, 16
DOT_RADIUS = 3.8
FAR = 100_000  # Viewers draw nothing that reaches much farther.
PALETTE = PaperLook.PALETTE
DASHES = {"solid": "none", "dashed": "8 5", "dotted": "2 4"}
SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}  # Of a text, to the left of its anchor.
SHIFTS = (0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, -3)  # That a label tries, in lines.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


WHOLE = Box(0, 0, WIDTH, HEIGHT)


@dataclass(frozen=True)
class Scales:
    """Where a plot's data lie in the image."""

    plot: Plot
    box: Box

    def x(self, values: Values) -> Array:
        return _pixels(values, self.plot.x, self.box.left, self.box.right)

    def y(self, values: Values) -> Array:
        return _pixels(values, self.plot.y, self.box.bottom, self.box.top)


def plot_image(plot: Plot) -> str:
    """The text of the file. It holds no script, and takes its font from the viewer."""
    scales = Scales(plot, _data_box(plot))
    image = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {HEIGHT}")
    _set(image, width=WIDTH, height=HEIGHT, font_family="sans-serif", font_size=TYPE_SIZE)
    _add(image, "rect", width=WIDTH, height=HEIGHT, fill=PALETTE["paper"])
    _add(image, "path", d=_grid(scales), stroke=PALETTE["rule"])

    left, top, right, bottom = scales.box
    clip = _add(image, "clipPath", id="data")
    _add(clip, "path", d=f"M{left - 2:g} {top - 2:g}H{right + 2:g}V{bottom + 2:g}H{left - 2:g}z")
    marks = _add(image, "g", clip_path="url(#data)")
    for mark in plot.marks:
        if isinstance(mark, Line):
            _draw_line(marks, mark, scales)
        elif isinstance(mark, Area):
            paint = {"fill": PALETTE[mark.colour], "fill_opacity": mark.opacity}
            _add(marks, "path", d=_path(mark, scales), fill_rule="evenodd", **paint)
        elif isinstance(mark, Dots):
            _draw_dots(marks, mark, scales)

    lettering = Lettering(image, scales)
    lettering.write_axes()
    for mark in plot.marks:
        if isinstance(mark, Label):
            lettering.write_label(mark)
    return tostring(image, encoding="unicode")


class Lettering:
    """Writes a plot's texts, inside the image, off each other, and off its bold curves."""

    def __init__(self, image: Element, scales: Scales) -> None:
        self.image, self.scales = image, scales
        self.taken: list[Box] = []
        self.curves = [piece for mark in scales.plot.marks for piece in self._bold_pieces(mark)]

    def write_axes(self) -> None:
        plot, box = self.scales.plot, self.scales.box
        self._write(Label(0, 0, plot.y.label, anchor="start"), box.left - 7, [box.top - LINE])
        self._write(Label(0, 0, plot.x.label, anchor="end"), box.right, [box.bottom + 1.9 * LINE])
        for at, text in plot.x.ticks_or_round(MOST_X_TICKS):
            tick = Label(0, 0, text, "muted", spare=True)
            self._write(tick, self.scales.x([at])[0], [box.bottom + 0.8 * LINE])
        for at, text in plot.y.ticks_or_round(MOST_Y_TICKS):
            tick = Label(0, 0, text, "muted", "end", spare=True)
            self._write(tick, box.left - 7, [self.scales.y([at])[0]])

    def write_label(self, label: Label) -> None:
        within = WHOLE if self.scales.plot.x.ticks == () else self.scales.box
        x, y = self.scales.x([label.x])[0], self.scales.y([label.y])[0]
        away = -1 if label.lift < 0 else 1
        room = (within.top + LINE / 2, within.bottom - LINE / 2)
        shifts = SHIFTS[:1] if label.spare or label.pinned or label.level else SHIFTS
        heights = [clamp(y - (label.lift + away * shift) * LINE, room) for shift in shifts]
        gap = (0.4 - 0.8 * SHARE_BEFORE[label.anchor]) * TYPE_SIZE
        self._write(label, x + gap, heights, within)

    def _write(self, label: Label, x: float, heights: Sequence[float], within: Box = WHOLE) -> None:
        """At the first of the heights that is free. The label's own place is not used."""
        width = _text_width(label.text)
        before = SHARE_BEFORE[label.anchor] * width
        left = max(min(x - before, within.right - width), within.left)
        places = [Box(left, y - LINE / 2 + 1, left + width, y + LINE / 2 - 1) for y in heights]
        free = [place for place in places if not any(map(place.overlaps, self.taken))]
        if not label.text or (label.spare and not free):
            return
        clear = (place for place in free if not any(map(place.overlaps, self.curves)))
        place = next(clear, (free or places)[0])
        self.taken.append(place)
        text = _add(self.image, "text", x=f"{left + before:.0f}", y=f"{place.bottom - 2:.0f}")
        _set(text, text_anchor=label.anchor, fill=PALETTE[label.colour])
        if not label.spare:
            _set(text, stroke=PALETTE["paper"], stroke_width=3, paint_order="stroke")
        text.text = label.text

    def _bold_pieces(self, mark: object) -> Iterator[Box]:
        if isinstance(mark, Line) and not (mark.stroke.thin or mark.stroke.faint):
            points = zip(self.scales.x(mark.x), self.scales.y(mark.y), strict=True)
            for (x0, y0), (x1, y1) in pairwise(points):
                if not math.isnan(x0 + y0 + x1 + y1):
                    yield Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _data_box(plot: Plot) -> Box:
    """What is left for the marks, beside the axes' texts."""
    tick_widths = [_text_width(text) for _, text in plot.y.ticks_or_round(MOST_Y_TICKS)]
    left = max(tick_widths, default=0) + LINE
    top = 1.8 * LINE if plot.y.label else 0.7 * LINE
    lines_below = 0.6 + (plot.x.ticks != ()) + bool(plot.x.label)
    width, height = WIDTH - left - LINE, HEIGHT - top - lines_below * LINE
    if plot.aspect:
        fitted = min(width, height * plot.aspect)
        left, top = left + (width - fitted) / 2, top + (height - fitted / plot.aspect) / 2
        width, height = fitted, fitted / plot.aspect
    return Box(left, top, left + width, top + height)


def _text_width(text: str) -> float:
    """An estimate, since the font is the viewer's."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return TYPE_SIZE * (wide + 0.56 * (len(text) - wide))


def _pixels(values: Values, axis: Axis, start: float, end: float) -> Array:
    low, high = axis.ends
    positions = np.log10(values) if axis.log else np.asarray(values, dtype=float)
    pixels: Array = np.clip(start + (positions - low) / (high - low) * (end - start), -FAR, FAR)
    return pixels


def _grid(scales: Scales) -> str:
    plot, (left, top, right, bottom) = scales.plot, scales.box
    xs = scales.x([at for at, _ in plot.x.ticks_or_round(MOST_X_TICKS)])
    ys = scales.y([at for at, _ in plot.y.ticks_or_round(MOST_Y_TICKS)])
    upright = [f"M{x:.1f} {top:.1f}V{bottom:.1f}" for x in xs]
    return "".join(upright + [f"M{left:.1f} {y:.1f}H{right:.1f}" for y in ys])


def _path(mark: Line | Area, scales: Scales) -> str:
    moves, pen = [], "M"
    for x, y in zip(*corners(scales.x(mark.x), scales.y(mark.y)), strict=True):
        if math.isnan(x + y):
            pen = "M"
        else:
            moves.append(f"{pen}{x:.1f} {y:.1f}")
            pen = "L"
    return "".join(moves)


def _draw_line(parent: Element, line: Line, scales: Scales) -> None:
    colour, dash, thin, faint = line.stroke
    path = _add(parent, "path", d=_path(line, scales), fill="none", stroke=PALETTE[colour])
    _set(path, stroke_width=1.2 if thin else 2.7, stroke_dasharray=DASHES[dash])
    _set(path, opacity=0.5 if faint else 1)


def _draw_dots(parent: Element, dots: Dots, scales: Scales) -> None:
    symbol, colour = dots.symbol, PALETTE[dots.symbol.colour]
    outline = _outline(shape_of(symbol.colour), DOT_RADIUS * symbol.size)
    hollow = np.zeros(len(dots.x), dtype=bool) if dots.hollow is None else dots.hollow
    points = np.column_stack([scales.x(dots.x), scales.y(dots.y)])
    placed = ~np.isnan(points).any(axis=1)
    for fill, chosen in ((symbol.fill, placed & ~hollow), ("hollow", placed & hollow)):
        if not chosen.any():
            continue
        path = _add(
            parent, "path", d="".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in points[chosen])
        )
        if fill == "solid":
            _set(path, fill=colour, fill_opacity=0.85)
        else:
            _set(path, fill="none" if fill == "ring" else PALETTE["paper"], stroke=colour)
            _set(path, stroke_width=1.6, stroke_dasharray=DASHES[symbol.dash])


def _outline(shape: Shape, radius: float) -> str:
    """Relative to the dot's centre."""
    r, tip = round(radius, 1), round(1.25 * radius, 1)
    if shape == "diamond":
        return f"m0 {-tip}l{tip} {tip} {-tip} {tip} {-tip} {-tip}z"
    if shape == "triangle":
        return f"m0 {-tip}l{tip} {tip + r:g}h{-2 * tip}z"
    return f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _set(element: Element, **attributes: object) -> Element:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), str(value))
    return element
