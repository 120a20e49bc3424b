"""The colours and lengths in which a chart is drawn."""

import html
import re
from typing import Literal, Protocol

from logit_explorer.picture import Colour
from logit_explorer.picture.formats import clipped
from logit_explorer.render.wire import Json

WHITE = 255
LONGEST_SOLID_TITLE = 30
ZERO_WIDTH_SPACE = "\u200b"
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\ufffe\uffff]")

type Paint = Colour | Literal["rule"]


class Look(Protocol):
    def colour(self, paint: Paint, strength: float = 1) -> Json:
        """A strength below 1 mixes the paint with the paper."""

    def length(self, ems: float) -> Json:
        """A length in units of the type size."""


class StageLook:
    """Leaves both to web/chart.js, which knows the theme and the type size."""

    def colour(self, paint: Paint, strength: float = 1) -> Json:
        return {"paint": paint, "strength": strength}

    def length(self, ems: float) -> Json:
        return {"ems": ems}


class PaperLook:
    """The light theme, for figures that leave the page."""

    TYPE_SIZE = 15
    PALETTE: dict[Paint, str] = {
        "ink": "#1b2227",
        "paper": "#ffffff",
        "rule": "#d3d7d5",
        "muted": "#535d64",
        "zero": "#0b63b8",
        "one": "#b84a00",
        "two": "#535d64",
        "model": "#00735a",
        "linear": "#9b2f9b",
        "slope": "#806000",
        "wrong": "#c0182c",
    }

    def colour(self, paint: Paint, strength: float = 1) -> Json:
        full = bytes.fromhex(self.PALETTE[paint].removeprefix("#"))
        red, green, blue = (round(WHITE + strength * (part - WHITE)) for part in full)
        return f"#{red:02x}{green:02x}{blue:02x}"

    def length(self, ems: float) -> Json:
        return round(ems * self.TYPE_SIZE, 1)


def plain_text(text: str) -> str:
    """Plotly reads HTML in labels, and TeX between dollar signs."""
    printable = _CONTROLS.sub(" ", text)  # A saved SVG may not hold them.
    return html.escape(printable, quote=False).replace("$", "&#36;").replace("\n", "<br>")


def solid_title(text: str) -> str:
    """A title that fits along a space's edge. WebGL reads tags in it, but no entities or TeX."""
    one_line = _CONTROLS.sub(" ", text).replace("\n", " ")
    title = clipped(one_line, LONGEST_SOLID_TITLE)
    return title.replace("<", f"<{ZERO_WIDTH_SPACE}")
