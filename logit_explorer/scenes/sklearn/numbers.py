"""A scikit-learn fit in figures, beside the fit with no penalty."""

import math

from logit_core import LinearModel
from logit_core.datasets import Dataset
from logit_core.scikit import Result
from logit_explorer.picture import Readout, Table
from logit_explorer.picture.formats import fixed
from logit_explorer.picture.printed import Printed, decimals, inputs_for
from logit_explorer.words import Words


def odds_ratios(result: Result, plain: LinearModel, say: Words) -> list[Readout]:
    """For a model of one feature."""
    plain_ratio = _ratio(plain.coef[0])._replace(trimmed=True)  # No drag changes it.
    return [
        Readout("odds-ratio", say("odds_ratio"), str(_ratio(result.coef[0, 0])), "model"),
        Readout("plain-odds-ratio", say("plain_odds_ratio"), str(plain_ratio)),
    ]


def attributes(data: Dataset, result: Result, plain: LinearModel | None, say: Words) -> Table:
    """coef_, intercept_ and n_iter_, as the experiment's script prints them."""
    rows: list[list[str | Readout]] = []
    for k, weights in enumerate(result.coef.tolist()):
        cells = {f"coef-{k}-{j}": text for j, text in enumerate(_weights(weights))}
        cells[f"intercept-{k}"] = fixed(result.intercept[k])
        # One-vs-rest has a count for each class; one model has one for all.
        cells[f"n-iter-{k}"] = str(result.n_iter[min(k, len(result.n_iter) - 1)])
        title = "scikit-learn" if plain else say(data.classes[k])
        rows.append([title, *(Readout(name, "", text, "model") for name, text in cells.items())])
    if plain:
        texts = [*_weights(plain.coef.tolist()), fixed(plain.intercept)]
        readouts = [Readout(f"plain-{j}", "", text) for j, text in enumerate(texts)]
        rows.append([say("plain"), *readouts, ""])
    head = ["", *(f"coef_[{j}]" for j in range(len(data.features))), "intercept_", "n_iter_"]
    return Table("numbers", head, rows)


def _ratio(weight: float) -> Printed:
    return decimals(math.exp(weight), 2)


def _weights(weights: list[float]) -> list[str]:
    """A lone weight is also shown as an odds ratio, which must follow from it."""
    shown = [decimals(weight, 3) for weight in weights]
    if len(weights) == 1:
        shown = inputs_for(_ratio(weights[0]), math.exp, shown)
    return [str(weight) if weight.exact else "0" for weight in shown]  # L1 gives exactly 0.
