"""A report as files: its coefficients, its predictions, and a script that fits it again."""

import io

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from logit_core.tables import Report
from logit_explorer.render import spreadsheet

SCRIPT = """\
# Reproduces the fit. Run it, or paste it into a notebook, in the folder of predictions.csv.
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

TERMS = {terms}

# Its columns: the row's number, each term, the outcome as 0 or 1, and the probability.
folder = Path(__file__).parent if "__file__" in globals() else Path.cwd()
data = pd.read_csv(folder / "predictions.csv")
X = data.iloc[:, 1 : len(TERMS) + 1].to_numpy(float)
y = data.iloc[:, len(TERMS) + 1].to_numpy(float)
cases = {cases}

# A column such as a date or 5e-6 would cost the fit its digits, so the terms are first centred
# and made orthogonal. `back` takes their coefficients back to the table's own units.
centre = np.median(X, axis=0)
Q, R = np.linalg.qr(np.column_stack([np.ones(len(X)), X - centre]))
back = np.linalg.inv(R)
back[0] -= centre @ back[1:]

{fit}
table = pd.DataFrame(
    {{"coefficient": back @ params, "std_error": np.linalg.norm(back @ root, axis=1)}},
    ["intercept", *TERMS],
)
print(table.to_string(float_format="{{:.6g}}".format))
"""
ORDINARY_FIT = """\
result = sm.GLM(y, Q, sm.families.Binomial(), var_weights=cases).fit(tol=1e-12, maxiter=200)
params, root = result.params, np.linalg.cholesky(result.cov_params())
"""
FIRTHS_FIT = """\
# statsmodels has no Firth's fit. It is Newton's method, with each row gaining half its leverage
# in each class.
params = np.zeros(Q.shape[1])
for _ in range(10_000):
    p = sm.families.Binomial().link.inverse(Q @ params)
    weighted = Q * np.sqrt(cases * p * (1 - p))[:, None]
    root = np.linalg.inv(np.linalg.qr(weighted, mode="r"))
    leverage = np.square(weighted @ root).sum(axis=1)
    slope = Q.T @ (cases * (y - p) + leverage * (0.5 - p))
    step = np.linalg.solve((Q.T * (cases + leverage) * p * (1 - p)) @ Q, slope)
    change = np.abs(Q @ step).max()
    params += step / max(1, change / 5)  # No score moves by more than 5 at once.
    if change < 1e-9:
        break
"""


@np.errstate(over="ignore")
def coefficients_csv(report: Report) -> str:
    fit = report.fit
    ratios = np.exp(np.c_[fit.parameters, fit.intervals])
    numbers = np.c_[fit.parameters, fit.std_errors, fit.p_values, ratios].tolist()
    header = ["term", "coefficient", "std_error", "p_value", "odds_ratio", "low_95", "high_95"]
    header += ["method", "profile_low_95", "profile_high_95", "likelihood_ratio_p"]
    is_profiled = report.interval_method == "profile"
    profiled = np.exp(report.intervals).tolist() if is_profiled else [["", ""]] * len(numbers)
    tests = ["", *(report.tests[term.features].p_value for term in report.design)]
    columns = zip(["intercept", *report.terms], numbers, profiled, tests, strict=True)
    return spreadsheet.write(
        header, ([name, *wald, report.method, *ends, p] for name, wald, ends, p in columns)
    )


def predictions_csv(report: Report) -> bytes:
    header = ["row", *report.terms, report.event, "probability"]
    columns = [report.rows, *report.X.T, report.y, report.fit.predict_proba(report.X)]
    if report.weight is not None:
        header.append("cases")
        columns.append(report.weight)
    file = io.BytesIO()
    file.write(spreadsheet.write(header, []).replace("\r\n", "\n").encode())
    table = pa.table(columns, names=[str(place) for place in range(len(columns))])
    arrow_csv.write_csv(table, file, arrow_csv.WriteOptions(include_header=False))
    return file.getvalue()


def script(report: Report) -> str:
    counted = "data.iloc[:, -1].to_numpy(float)  # The last column counts each row's cases."
    return SCRIPT.format(
        terms=repr(report.terms),
        cases="np.ones(len(data))" if report.weight is None else counted,
        fit=ORDINARY_FIT if report.separation == "none" else FIRTHS_FIT,
    )
