"""The whole report as one HTML file, which needs no network."""

import html
from dataclasses import replace

from logit_core.tables.rivals import Rivals
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Paragraph, Picture, Sheet
from logit_explorer.picture.panels import walk
from logit_explorer.render.plotly.layout import CONFIG
from logit_explorer.render.words import lines_of
from logit_explorer.scenes.report import effects, findings
from logit_explorer.scenes.report.findings import Rows
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import Words

PAGE = """\
<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 56rem; margin: 1rem auto; padding: 0 1rem; background: #fff; color: #1b2227; }}
body {{ font: 16px/1.5 sans-serif; overflow-wrap: anywhere; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; white-space: nowrap; }}
th, td {{ padding: 0.2em 0.7em; border-bottom: 1px solid #d3d7d5; text-align: right; }}
th:first-child {{ padding-left: 0; text-align: left; }}
section {{ break-inside: avoid; }}
</style>
<script>{script}</script>
<body>
<h1>{title}</h1>
{content}
</body>
</html>
"""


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

    report = scene.report
    if not scene.is_validated:
        scene.cross_validate()
    opening = [findings.headline(report, say), *notes, *findings.decided(report, say)]
    if report.separation != "none":
        opening.append(findings.separation(report, say))
    fit = [
        _paragraphs([findings.equation(report)]),
        table_html(findings.coefficients(report, say)),
        _paragraphs(
            [*findings.sentences(report, say), say("no_cause"), findings.figures(report, say)]
        ),
    ]
    sections = [_section(say("plain_fit" if report.separation == "none" else "firth_fit"), fit)]
    if rivals:
        rows, verdict = findings.comparison(rivals, say)
        sections.append(_section(say("comparison"), [table_html(rows), _paragraphs([verdict])]))
    views = [replace(state, view="effects", page=page + 1) for page in range(effects.pages(report))]
    views += [replace(state, view=view) for view in ("what-if", "threshold", "checks")]
    for view in views:
        picture = scene.draw(view, say, AT_REST)
        sections.append(_section(say(f"view_{view.view}"), [_figure(picture), _words(picture)]))
    return PAGE.format(
        language=say.within("toolbar")("html_lang"),
        title=html.escape(say("report_title", name=name)),
        script=get_plotlyjs(),
        content="\n".join([_paragraphs(opening), *sections]),
    )


def table_html(table: Rows) -> str:
    top = "".join(f'<th scope="col">{html.escape(cell)}</th>' for cell in table.head)
    body = "".join(
        f'<tr><th scope="row">{html.escape(first)}</th>'
        + "".join(f"<td>{html.escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in table.rows
    )
    return f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"


def _section(title: str, blocks: list[str]) -> str:
    return f"<section><h2>{html.escape(title)}</h2>{''.join(blocks)}</section>"


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts)


def _figure(picture: Picture) -> str:
    from logit_explorer.render.plotly.figure import to_figure

    figure: str = to_figure(picture).to_html(
        config=CONFIG, include_plotlyjs=False, full_html=False, default_height="26rem"
    )
    return figure


def _words(picture: Picture) -> str:
    """All that the view says beside its plots, without the menu of views."""
    _, *controls = picture.controls
    parts = [*picture.panels, Sheet("side", controls)]
    texts = [part.text for part in walk(parts) if isinstance(part, Paragraph)]
    return _paragraphs([*lines_of(replace(picture, panels=parts, controls=controls)), *texts])
