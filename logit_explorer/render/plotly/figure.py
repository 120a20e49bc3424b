"""A whole picture as one Plotly figure, and as a page that opens offline."""

import html
from dataclasses import replace
from itertools import accumulate

import plotly.graph_objects as go

from logit_explorer.picture import Picture, Plot, Range, Space
from logit_explorer.picture.picture import Size
from logit_explorer.render.document import html_page
from logit_explorer.render.plotly import layout
from logit_explorer.render.plotly.look import PaperLook
from logit_explorer.render.plotly.traces import annotations_of, traces_of
from logit_explorer.render.wire import JsonObject
from logit_explorer.render.words import lines_of
from logit_explorer.words import Words

LOOK = PaperLook()
GAP = 0.055  # On either side of the line between two panels, as a share of the figure.
MARGINS = {"l": 0, "r": 20, "b": 20, "t": 32}  # Plotly's buttons are at the top.
PHONE_ZOOM = 0.75  # At which a space's titles fit a phone. A saved camera cannot adapt.
NARROW = 0.4  # The share of a row or column that the stage fits to its contents.
# Where the browser puts Plotly's script, which it has already, and need not be sent again.
SCRIPT_PLACE = "<!--plotly-->"


def to_figure(picture: Picture) -> go.Figure:
    """The picture's plots and spaces, laid out as on the stage."""
    traces: list[JsonObject] = []
    annotations: list[JsonObject] = []
    panels: JsonObject = {}
    for number, panel in enumerate(picture.drawings, 1):
        suffix = "" if number == 1 else str(number)
        across, up = _domain(picture, panel, GAP)
        if isinstance(panel, Space):
            owner: JsonObject = {"scene": f"scene{suffix}"}
            panels[f"scene{suffix}"] = layout.scene_of(panel, LOOK) | {
                "camera": layout.camera_at(panel.viewpoint),
                "domain": {"x": across, "y": up},
            }
        else:
            x, y = f"x{suffix}", f"y{suffix}"
            owner = {"xaxis": x, "yaxis": y}
            x_axis, y_axis = layout.flat_axis(panel.x, LOOK), layout.flat_axis(panel.y, LOOK)
            panels[f"xaxis{suffix}"] = x_axis | {"domain": across, "anchor": y}
            panels[f"yaxis{suffix}"] = y_axis | {"domain": up, "anchor": x}
            annotations += [label | {"xref": x, "yref": y} for label in annotations_of(panel, LOOK)]
        traces += [trace | owner for trace in traces_of(panel, LOOK, hoverable=True)]
    whole = {"annotations": annotations, "margin": MARGINS, "template": "none"}
    figure = go.Figure(traces, layout.base_layout(LOOK) | panels | whole)
    # The stage moves a label off the curves. Here it stays, so it needs a rim of paper.
    figure.update_annotations(font_shadow="auto")
    return figure


def figure_html(picture: Picture, height: str, say: Words) -> str:
    """For a page that has Plotly's script. Each panel is a figure, which a phone stacks."""
    panels = "".join(_panel_html(picture, panel, say) for panel in picture.drawings)
    return f'<div class="panels" style="--height: {height}">{panels}</div>'


def _panel_html(picture: Picture, panel: Plot | Space, say: Words) -> str:
    (left, right), (bottom, top) = _domain(picture, panel, gap=0)
    if isinstance(panel, Space):
        further_back = panel.viewpoint._replace(zoom=panel.viewpoint.zoom * PHONE_ZOOM)
        panel = replace(panel, viewpoint=further_back)
    figure = to_figure(replace(picture, layout=None, panels=[panel]))
    chart = figure.to_html(config=_config(panel, say), include_plotlyjs=False, full_html=False)
    inset = f"{1 - top:.1%} {1 - right:.1%} {bottom:.1%} {left:.1%}"
    return f'<div style="inset: {inset}">{chart}</div>'


def _config(panel: Plot | Space, say: Words) -> JsonObject:
    """With the buttons that suit the panel, in the page's language."""
    buttons = layout.SOLID_BUTTONS if isinstance(panel, Space) else layout.FLAT_BUTTONS
    buttons = buttons | layout.SAVE_BUTTON
    titles = {title: say.within("stage")(label) for title, label in buttons.values()}
    return layout.CONFIG | {
        "modeBarButtons": [list(buttons)],
        "locale": "page",
        "locales": {"page": {"dictionary": titles}},
    }


def to_page(picture: Picture, say: Words) -> str:
    """An HTML page with the figure and the picture's numbers, and a place for Plotly's script."""
    title = say("title")
    lines = "\n".join(f"<p>{html.escape(line)}</p>" for line in lines_of(picture))
    body = f"<h1>{html.escape(title)}</h1>{figure_html(picture, '72vh', say)}{lines}"
    return html_page(body, title, say, f"<style>body {{ max-width: none }}</style>{SCRIPT_PLACE}")


def _domain(picture: Picture, panel: Plot | Space, gap: float) -> tuple[Range, Range]:
    """Where a panel lies across and up the figure. Rows and columns of text take no room."""
    names = [drawing.name for drawing in picture.drawings]
    grid = picture.layout
    if grid is None:
        across = _stretch([1] * len(names), [[name] for name in names], names, panel.name)
        return _apart(across, gap), (0, 1)
    columns = [list(column) for column in zip(*grid.cells, strict=True)]
    rows_upwards = [list(row) for row in reversed(grid.cells)]
    across = _stretch(list(grid.widths), columns, names, panel.name)
    up = _stretch(list(reversed(grid.heights)), rows_upwards, names, panel.name)
    return _apart(across, gap), _apart(up, gap)


def _stretch(sizes: list[Size], tracks: list[list[str]], drawn: list[str], name: str) -> Range:
    """The shares of the figure between which lie the rows, or the columns, that hold a name."""
    shares: list[float] = []
    for size, track in zip(sizes, tracks, strict=True):
        if set(track).isdisjoint(drawn):
            shares.append(0)
        else:
            shares.append(size if isinstance(size, int | float) else NARROW)
    edges = list(accumulate(shares, initial=0))
    held = [place for place, track in enumerate(tracks) if name in track]
    return edges[held[0]] / edges[-1], edges[held[-1] + 1] / edges[-1]


def _apart(stretch: Range, gap: float) -> Range:
    """Drawn in from each neighbour."""
    start, end = stretch
    if start > 0:
        start += gap
    if end < 1:
        end -= gap
    return start, end
