"""A report as plain text, and as HTML for a notebook."""

import html
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from logit_core.tables.steps import step_for

if TYPE_CHECKING:
    from logit_core.tables.report import Report

_DECIDED = {
    "gap": "In {column}, {text!r} was taken for a gap ({rows} rows).",
    "merged": "In {column}, {text!r} was taken for {into!r} ({rows} rows).",
    "unit": "In {column}, the unit {text!r} was dropped.",
    "per_cent": "In {column}, per cents were read as fractions: 10% is 0.1.",
}


class _Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]


def as_text(report: Report) -> str:
    """Return the report's sentences, and its tables in aligned columns."""
    blocks = ["\n".join(_sentences(report))]
    for head, rows in _tables(report):
        widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:], strict=True)])
            for name, *cells in [head, *rows]
        ]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def as_html(report: Report) -> str:
    """Return the same as HTML, in which the table's own text stays text."""
    blocks = [f"<p>{'<br>'.join(map(html.escape, _sentences(report)))}</p>"]
    for head, rows in _tables(report):
        lines = [_html_row("th", head), *(_html_row("td", row) for row in rows)]
        blocks.append(f"<table>{''.join(lines)}</table>")
    # A notebook would set what lies between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _sentences(report: Report) -> list[str]:
    method = "maximum likelihood" if report.separation == "none" else "Firth's penalised likelihood"
    counts = f"{report.events:,.10g} events in {report.cases:,.10g} cases"
    sentences = [f"P({report.event}) by {method}: {counts}, from {report.rows_used:,} rows."]
    listed = {
        f"{report.separation.capitalize()} separation by": report.separated_by,
        "Rows left out for a gap in": [
            f"{name} ({rows})" for name, rows in report.left_out.items()
        ],
        "Not used": [f"{name} ({flaw.replace('_', ' ')})" for name, flaw in report.unused.items()],
        "Dropped as redundant": report.redundant,
        "Reference levels": [
            f"{feature.name} = {feature.levels[0]}"
            for feature in report.encoding.features
            if feature.levels
        ],
    }
    sentences += [
        f"{lead}: {', '.join(map(str, items))}." for lead, items in listed.items() if items
    ]
    return sentences + [_DECIDED[one.kind].format(**one._asdict()) for one in report.decisions]


@np.errstate(over="ignore")
def _tables(report: Report) -> list[_Table]:
    fit = report.fit
    steps = [1.0, *(step_for(report, place) for place in range(len(report.design)))]
    names = [
        name if step == 1 else f"{name} (ratio per {step:g})"
        for name, step in zip(["intercept", *report.terms], steps, strict=True)
    ]
    ratios = np.exp(np.c_[fit.parameters, report.intervals] * np.array(steps)[:, None])
    numbers = np.c_[fit.parameters, fit.std_errors, fit.p_values, ratios]
    way = report.interval_method
    terms = _Table(
        ["term", "coefficient", "std. error", "Wald p", "odds ratio", f"{way} 2.5%", "97.5%"],
        [
            [name, *(f"{number:.5g}" for number in row)]
            for name, row in zip(names, numbers, strict=True)
        ],
    )
    tests = _Table(
        ["likelihood-ratio test", "chi-squared", "df", "p"],
        [
            [
                " × ".join(map(str, names)),
                f"{test.statistic:.5g}",
                str(test.degrees),
                f"{test.p_value:.3g}",
            ]
            for names, test in report.tests.items()
        ],
    )
    figures = {
        "deviance": report.deviance,
        "null deviance": report.null_deviance,
        "AIC": report.aic,
        "BIC": report.bic,
        "McFadden's R²": report.pseudo_r_squared,
    }
    return [
        terms,
        tests,
        _Table(["fit", "value"], [[name, f"{value:.3f}"] for name, value in figures.items()]),
    ]
