"""A report in sentences, a table and files."""

import io
import math

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from logit_core.tables import Report
from logit_explorer.picture.formats import fixed, odds_ratio, short
from logit_explorer.render import spreadsheet
from logit_explorer.words import Words

SCRIPT = """\
# Reproduces the maximum-likelihood fit. Save predictions.csv in the same folder first.
from pathlib import Path

import pandas as pd
import statsmodels.api as sm

TERMS = {terms}

# Its columns: the row's number, each term, the outcome as 0 or 1, and the probability.
data = pd.read_csv(Path(__file__).with_name("predictions.csv"))
X = sm.add_constant(data.iloc[:, 1:-2].to_numpy(float))
result = sm.Logit(data.iloc[:, -2].to_numpy(), X).fit(maxiter=200)
print(result.summary(xname=["intercept", *TERMS]))
"""


def headline(report: Report, say: Words) -> str:
    """What is predicted, from which rows, and by which method."""
    named = [say("class_size", name=name, rows=rows) for name, rows in report.others.items()]
    others = say.listing(named if len(named) <= 5 else [*named[:5], "…"])
    events = int(report.y.sum())
    sentences = [
        say(
            "predicting",
            target=report.target,
            positive=report.positive,
            others=others,
            events=events,
            rows=report.rows_used,
        )
    ]
    if report.left_out:
        gaps = [say("gaps_in", count=count, name=name) for name, count in report.left_out.items()]
        sentences.append(
            say("left_out", count=sum(report.left_out.values()), reasons=say.listing(gaps))
        )
    return say("space").join(sentences)


def separation(report: Report, say: Words) -> str:
    return say(f"separated_{report.separation}", names=say.listing(report.separated_by))


def equation(report: Report) -> str:
    text = f"logit P({report.target} = {report.positive}) = {short(report.fit.intercept, 6)}"
    for term, weight in zip(report.design, report.fit.coef.tolist(), strict=True):
        name = term.name if term.level is None else f"[{term.name}]"
        text += f" {'−' if weight < 0 else '+'} {short(abs(weight), 6)} × {name}"
    return text


def coefficient_rows(report: Report, say: Words) -> list[list[str]]:
    fit = report.fit
    columns = zip(
        [say("intercept_row"), *report.terms],
        fit.parameters,
        fit.std_errors,
        fit.p_values,
        fit.intervals,
        strict=True,
    )
    return [
        [
            name,
            short(weight),
            short(error),
            fixed(p, 4) if p >= 1e-4 else "< 0.0001",
            odds_ratio(weight),
            say("range", low=odds_ratio(low), high=odds_ratio(high)),
        ]
        for name, weight, error, p, (low, high) in columns
    ]


def sentences(report: Report, say: Words) -> list[str]:
    """One for each term. Where one unit is far too small or large, a fitter step is described."""
    fit, lines = report.fit, []
    for place, term in enumerate(report.design):
        weight, (low, high) = float(fit.coef[place]), fit.intervals[place + 1]
        step = 1.0
        if term.level is None and not 0.01 < abs(weight) < 20:
            step = 10.0 ** math.floor(math.log10(np.ptp(report.X[:, place]) / 2))
            step = min(step, 1) if abs(weight) > 1 else max(step, 1)
        sentence = say(
            "per_unit" if term.level is None else "per_level",
            name=term.column,
            level=term.level,
            reference=term.reference,
            step=short(step, 8),
            event=f"{report.target} = {report.positive}",
            ratio=odds_ratio(weight * step),
            low=odds_ratio(low * step),
            high=odds_ratio(high * step),
        )
        lines.append(sentence + (say("space") + say("could_be_none") if low <= 0 <= high else ""))
    return lines


@np.errstate(over="ignore")
def coefficients_csv(report: Report) -> str:
    fit = report.fit
    numbers = np.c_[
        fit.parameters, fit.std_errors, fit.p_values, np.exp(np.c_[fit.parameters, fit.intervals])
    ]
    header = [
        "term",
        "coefficient",
        "std_error",
        "p_value",
        "odds_ratio",
        "low_95",
        "high_95",
        "method",
    ]
    names = ["intercept", *report.terms]
    return spreadsheet.write(
        header,
        ([name, *row, report.method] for name, row in zip(names, numbers.tolist(), strict=True)),
    )


def predictions_csv(report: Report) -> bytes:
    header = ["row", *report.terms, f"{report.target} = {report.positive}", "probability"]
    columns = [report.rows, *report.X.T, report.y, report.fit.predict_proba(report.X)]
    file = io.BytesIO()
    file.write(spreadsheet.write(header, []).replace("\r\n", "\n").encode())
    table = pa.table(columns, names=[str(place) for place in range(len(columns))])
    arrow_csv.write_csv(table, file, arrow_csv.WriteOptions(include_header=False))
    return file.getvalue()


def script(report: Report) -> str:
    return SCRIPT.format(terms=repr(report.terms))
