"""The whole report as one HTML file, which needs no network."""

import html
from dataclasses import replace

from logit_core.tables.rivals import Rivals
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Paragraph, Picture, Table
from logit_explorer.picture.panels import walk
from logit_explorer.render.document import html_page, table_html, table_part_html
from logit_explorer.render.words import lines_of
from logit_explorer.scenes.report import effects, findings
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import Words

FIGURE_HEIGHT = "26rem"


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
    views = [replace(state, view="effects", page=page + 1) for page in range(effects.pages(report))]
    views += [replace(state, view=view) for view in ("what-if", "threshold", "checks")]
    for view in views:
        picture = scene.draw(view, say, AT_REST)
        sections.append(
            _section(
                say(f"view_{view.view}"), [figure_html(picture, FIGURE_HEIGHT), _words(picture)]
            )
        )
    title = say("report_title", name=name)
    body = f"<h1>{html.escape(title)}</h1>{_paragraphs(opening)}{''.join(sections)}"
    return html_page(body, title, say, f"<script>{get_plotlyjs()}</script>")


def _section(title: str, blocks: list[str]) -> str:
    return f"<section><h2>{html.escape(title)}</h2>{''.join(blocks)}</section>"


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts)


def _words(picture: Picture) -> str:
    """All that the view says beside its plots, without the menu of views."""
    _, *controls = picture.controls
    blocks = []
    for part in walk([*picture.panels, *controls]):
        if isinstance(part, Table):
            blocks.append(table_part_html(part))
        elif isinstance(part, Paragraph):
            blocks.append(_paragraphs([part.text]))
    return _paragraphs(lines_of(replace(picture, panels=[], controls=controls))) + "".join(blocks)
