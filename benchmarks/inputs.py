"""Inputs that are drawn afresh for each run, unless BENCH_SEED is set."""

import io
import os
import secrets

import numpy as np
import openpyxl
import pyarrow as pa
from pyarrow import csv

from logit_core import sigmoid

SEED = int(os.environ.get("BENCH_SEED") or secrets.randbelow(10**6))


def correlated(rows, columns, draw=0):
    """Features correlated at about 0.5, on scales from 0.1 to 100, and off centre."""
    rng = np.random.default_rng([SEED, rows, draw])
    X = (rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))) / np.sqrt(2)
    y = rng.random(rows) < sigmoid(X @ rng.normal(size=columns) / np.sqrt(columns) - 0.5)
    X += rng.normal(size=columns)
    X *= 10 ** rng.uniform(-1, 2, columns)
    return X, y.astype(float)


def spreadsheet(rows, columns=20):
    """CSV with one category, a text outcome and short numbers: a million rows fit in 100 MB."""
    X, y = correlated(rows, columns - 1)
    X = ((X - X.mean(axis=0)) / X.std(axis=0) + 5).round(2)
    table = {f"x{place}": values for place, values in enumerate(X.T[1:], 1)}
    table |= {"site": np.array(list("abc"))[np.digitize(X[:, 0], [4.5, 5.5])]}
    table |= {"y": np.where(y, "yes", "no")}
    file = io.BytesIO()
    csv.write_csv(pa.table(table), file, csv.WriteOptions(quoting_style="none"))
    return file.getvalue()


def workbook(rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    table = csv.read_csv(io.BytesIO(spreadsheet(rows)))
    sheet.append(table.column_names)
    for row in zip(*table.to_pydict().values(), strict=True):
        sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
