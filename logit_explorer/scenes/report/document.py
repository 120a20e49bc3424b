"""The whole report as one HTML file, which needs no network."""

import html
from dataclasses import replace

from logit_core.tables.rivals import Rivals
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Paragraph, Picture, Table
from logit_explorer.picture.panels import walk
from logit_explorer.render.document import html_page, table_html, table_part_html
from logit_explorer.render.words import lines_of
from logit_explorer.scenes.report import effects, findings, what_if
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import Words

LEAST_REMS, MARGIN_REMS, LINE_REMS = 26, 8, 1.5  # Of a figure's height.


def document(
    name: str,
    scene: ReportScene,
    state: ReportView,
    rivals: Rivals | None,
    notes: list[str],
    say: Words,
) -> str:
    """`notes` say how the table was read. The views have the settings of `state`."""
    from plotly.offline import get_plotlyjs  # Plotly is slow to import.

    from logit_explorer.render.plotly.figure import figure_html

    report = scene.report
    if not scene.is_validated:
        scene.cross_validate()
    opening = [findings.headline(report, say), *notes, *findings.decided(report, say)]
    if report.separation != "none":
        opening.append(findings.separation(report, say))
    fit = [
        _paragraphs([findings.equation(report)]),
        table_html(*findings.coefficients(report, say)),
        _paragraphs(
            [*findings.sentences(report, say), say("no_cause"), findings.figures(report, say)]
        ),
    ]
    sections = [_section(say("plain_fit" if report.separation == "none" else "firth_fit"), fit)]
    if rivals:
        rows, verdict = findings.comparison(rivals, say)
        sections.append(_section(say("comparison"), [table_html(*rows), _paragraphs([verdict])]))
    pictures = [("effects", effects.of_terms(range(len(report.design)), report, say))]
    for view in _views(scene, state):
        drawn = scene.draw(view, say, AT_REST)
        _menu_of_views, *controls = drawn.controls
        pictures.append((view.view, replace(drawn, controls=controls)))
    for view_name, picture in pictures:
        blocks = [figure_html(picture, _height(picture), say), _words(picture)]
        sections.append(_section(say(f"view_{view_name}"), blocks))
    title = say("report_title", name=name)
    body = f"<h1>{html.escape(title)}</h1>{_paragraphs(opening)}{''.join(sections)}"
    return html_page(body, title, say, f"<script>{get_plotlyjs()}</script>")


def _views(scene: ReportScene, state: ReportView) -> list[ReportView]:
    """The sentences on bends and interactions point to Probability, so each gets its own curve."""
    report = scene.report
    curves = [(state.along, state.split)]
    curves += [what_if.curve_for(report, pair) for pair in report.encoding.interactions]
    for place, feature in enumerate(report.encoding.features):
        is_drawn = any(along == place for along, _ in curves)
        if feature.shape in ("square", "spline") and not is_drawn:
            curves.append((place, state.split))
    views = [
        replace(state, view="what-if", along=along, split=split)
        for along, split in dict.fromkeys(curves)
    ]
    return [*views, replace(state, view="threshold"), replace(state, view="checks")]


def _height(picture: Picture) -> str:
    """Enough for the names on its y axis."""
    lines = sum(text.count("\n") + 1 for _, text in picture.drawings[0].y.ticks or ())
    return f"{max(LEAST_REMS, MARGIN_REMS + LINE_REMS * lines):g}rem"


def _section(title: str, blocks: list[str]) -> str:
    return f"<section><h2>{html.escape(title)}</h2>{''.join(blocks)}</section>"


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts)


def _words(picture: Picture) -> str:
    """All that the view says beside its plots."""
    blocks = []
    for part in walk([*picture.panels, *picture.controls]):
        if isinstance(part, Table):
            blocks.append(table_part_html(part))
        elif isinstance(part, Paragraph):
            blocks.append(_paragraphs([part.text]))
    return _paragraphs(lines_of(replace(picture, panels=[]))) + "".join(blocks)
