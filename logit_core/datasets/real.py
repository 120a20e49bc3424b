"""Real data, from the files beside this module."""

import csv
from importlib.resources import files

import numpy as np

from logit_core.datasets.dataset import Dataset

# Each file's outcome column and its positive class.
BUNDLED = {
    "titanic": ("survived", "Yes"),
    "penguins": ("sex", "male"),
    "challenger": ("failure", "1"),
    "iris": ("species", "virginica"),
    "wdbc": ("diagnosis", "malignant"),
}


def bundled_file(name: str) -> bytes:
    """Return the content of one of the `BUNDLED` CSV files."""
    return files(__package__).joinpath(f"{name}.csv").read_bytes()


def challenger() -> Dataset:
    """Return 23 shuttle launches: temperature, and whether an O-ring was damaged."""
    return _load("challenger", ("temperature_f",), ("0", "1"))


def penguins() -> Dataset:
    """Return penguins' measurements, and their sex."""
    features = ("bill_depth_mm", "body_mass_g", "bill_length_mm")
    return _load("penguins", features, ("female", "male"))


def iris(classes: tuple[str, ...] = ("versicolor", "virginica")) -> Dataset:
    """Return the measurements of irises of these species."""
    return _load("iris", ("petal_length", "petal_width", "sepal_length"), classes)


def cancer(
    features: tuple[str, ...] = ("mean_radius", "mean_texture", "mean_smoothness"),
) -> Dataset:
    """Return measurements of breast tumours' cells, and the diagnosis."""
    return _load("wdbc", features, ("benign", "malignant"))


def _load(name: str, features: tuple[str, ...], classes: tuple[str, ...]) -> Dataset:
    """Read these features from the rows of a bundled file that are of these classes."""
    outcome, _ = BUNDLED[name]
    table = csv.DictReader(bundled_file(name).decode().splitlines())
    # As a spreadsheet numbers them, with the header as row 1.
    numbered = {number: row for number, row in enumerate(table, 2) if row[outcome] in classes}
    rows = numbered.values()
    X = np.array([[float(row[feature]) for feature in features] for row in rows])
    y = np.array([classes.index(row[outcome]) for row in rows], dtype=float)
    return Dataset(X, y, features, classes, np.array(list(numbered), dtype=float))
