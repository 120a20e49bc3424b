"""A picture as a typed, immutable value in data units. Nothing here knows how it is shown."""

from logit_explorer.picture.axes import Axis, Range
from logit_explorer.picture.blocks import (
    Block,
    Button,
    Choice,
    Derivation,
    DerivationLine,
    Field,
    Link,
    Meter,
    Option,
    Paragraph,
    Player,
    Readout,
    Slider,
    Switch,
    Table,
)
from logit_explorer.picture.handles import Handle, Movable
from logit_explorer.picture.marks import Area, Detail, Dots, Facet, Label, Line, Mark, Surface
from logit_explorer.picture.panels import Part, Plot, Sheet, Space, Viewpoint
from logit_explorer.picture.picture import FIT, Ems, Layout, Picture
from logit_explorer.picture.style import CLASS_COLOURS, Colour, Stroke, Symbol

__all__ = [
    "CLASS_COLOURS",
    "FIT",
    "Area",
    "Axis",
    "Block",
    "Button",
    "Choice",
    "Colour",
    "Derivation",
    "DerivationLine",
    "Detail",
    "Dots",
    "Ems",
    "Facet",
    "Field",
    "Handle",
    "Label",
    "Layout",
    "Line",
    "Link",
    "Mark",
    "Meter",
    "Movable",
    "Option",
    "Paragraph",
    "Part",
    "Picture",
    "Player",
    "Plot",
    "Range",
    "Readout",
    "Sheet",
    "Slider",
    "Space",
    "Stroke",
    "Surface",
    "Switch",
    "Symbol",
    "Table",
    "Viewpoint",
]
