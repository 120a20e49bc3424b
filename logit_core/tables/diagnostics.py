"""Checks on a fit: the shares observed, residuals, influence, and overlap between terms."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logit_core.functions import Array, sigmoid, sigmoid_derivative
from logit_core.models import Z_95
from logit_core.tables.cells import Mask
from logit_core.tables.features import quantiles
from logit_core.tables.report import Report

MOST_RESIDUAL_BINS = 40
MOST_SHARE_BINS = 10
CASES_FOR_A_SHARE = 5
BLOCK_ROWS = 20_000


class Shares(NamedTuple):
    """For each group of cases: its mean value of a feature, its share of class 1, and its size."""

    x: Array
    share: Array
    cases: Array


class BinnedResiduals(NamedTuple):
    """For each group of like predictions: their mean, the mean of y − p, and its 95% reach."""

    predicted: Array
    residual: Array
    reach: Array


class Influence(NamedTuple):
    """For one case of each fitted row: how unusual its features are, and how it moves the fit."""

    leverage: Array
    cooks_distance: Array


def observed_shares(report: Report, place: int, among: Mask | None = None) -> Shares:
    """Group the cases, or those `among` a mask, by one feature's levels or by its quantiles.

    >>> from logit_core.tables import example_report
    >>> observed_shares(example_report(), 0).share.tolist()
    [0.25, 0.75]
    """
    chosen = slice(None) if among is None else among
    x, y, weight = report.values[place][chosen], report.y[chosen], _weights(report)[chosen]
    if report.encoding.features[place].levels:
        groups = x.astype(int)
    else:
        groups = _groups(
            x, weight, min(max(int(weight.sum() / CASES_FOR_A_SHARE), 2), MOST_SHARE_BINS)
        )
    cases, (mean_x, share) = _group_means(groups, weight, x, y)
    return Shares(mean_x, share, cases)


def binned_residuals(report: Report) -> BinnedResiduals:
    """Group the cases by their predictions, in about as many groups as each has cases.

    Args:
        report: What `fit_table` returned.

    Returns:
        Each group's mean prediction and residual, and how far chance would take that residual.

    Example:
        >>> from logit_core.tables import example_report
        >>> binned_residuals(example_report()).predicted.round(2).tolist()
        [0.25, 0.75]
    """
    p, weight = sigmoid(report.fit.score(report.X)), _weights(report)
    groups = _groups(p, weight, min(max(round(math.sqrt(report.cases)), 2), MOST_RESIDUAL_BINS))
    cases, (predicted, residual, variance) = _group_means(
        groups, weight, p, report.y - p, p * (1 - p)
    )
    return BinnedResiduals(predicted, residual, Z_95 * np.sqrt(variance / cases))


@np.errstate(over="ignore", divide="ignore")
def influence(report: Report) -> Influence:
    """Find how much each row moves the fit.

    Args:
        report: What `fit_table` returned.

    Returns:
        Each fitted row's leverage and Cook's distance. The leverages sum to the parameters' count.

    Example:
        >>> from logit_core.tables import example_report
        >>> print(influence(example_report()).leverage.sum().round(6))
        2.0
    """
    scores, root = report.fit.score(report.X), report.fit.covariance_root
    score_variances = [
        np.square(root[0] + report.X[start : start + BLOCK_ROWS] @ root[1:]).sum(axis=1)
        for start in range(0, len(scores), BLOCK_ROWS)
    ]
    leverage = sigmoid_derivative(scores) * np.concatenate(score_variances)
    # The squared Pearson residual is the odds against the row's own class.
    squared_residuals = np.exp(np.where(report.y, -scores, scores))
    return Influence(leverage, squared_residuals * leverage / np.square(1 - leverage) / len(root))


def variance_inflation(report: Report) -> Array:
    """Find how far each term overlaps with the others.

    Args:
        report: What `fit_table` returned.

    Returns:
        For each term, 1 / (1 − R²), where R² is how much of it the other terms explain.

    Example:
        >>> from logit_core.tables import example_report
        >>> variance_inflation(example_report()).round(6).tolist()
        [1.0]
    """
    weight = _weights(report)
    means = weight @ report.X / weight.sum()
    # By QR, since squaring the columns would lose the digits of a high inflation.
    triangle = np.empty((0, len(means)))
    for start in range(0, len(weight), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        block = (report.X[rows] - means) * np.sqrt(weight[rows, None])
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
    inverse = np.linalg.inv(triangle / np.linalg.norm(triangle, axis=0))
    factors: Array = np.square(inverse).sum(axis=1)
    return factors


def _weights(report: Report) -> Array:
    return np.ones(len(report.y)) if report.weight is None else report.weight


def _groups(values: Array, weight: Array, count: int) -> NDArray[np.intp]:
    """Number each value's group, of about `count` alike in size. Equal values stay together."""
    edges = np.unique(values)
    if len(edges) > count:
        edges = quantiles(values, weight, np.arange(1, count) / count)
    return edges.searchsorted(values)


def _group_means(
    groups: NDArray[np.intp], weight: Array, *columns: Array
) -> tuple[Array, list[Array]]:
    cases = np.bincount(groups, weight).astype(float)
    filled = cases > 0
    return cases[filled], [
        np.bincount(groups, weight * one)[filled] / cases[filled] for one in columns
    ]
