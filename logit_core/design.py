"""The rows as a solver sees them: centred, in cache-sized blocks, and whitened if need be."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg import lapack, solve_triangular

from logit_core import checks
from logit_core.errors import CollinearityError, InputError
from logit_core.functions import Array

# Multiplications in one block's Hessian: few enough to stay in cache, and on one BLAS thread.
BLOCK_WORK = 450_000
# Below this share of a column's variance left unexplained, squaring it costs too many digits.
SAFE_PIVOT = 1e-6
REDUNDANT = 1e-9


@dataclass(frozen=True, eq=False)
class Design:
    """Terms are whitening @ (1, x - centre). X itself is never copied whole."""

    X: Array
    centre: Array
    intercept: bool = True
    whitening: Array | None = None

    @classmethod
    def centred(cls, X: Array, intercept: bool = True) -> "Design":
        if not intercept:
            if not X.shape[1]:
                raise InputError("empty", "There are no columns and no intercept to fit.")
            return cls(X, np.zeros(X.shape[1]), intercept=False)
        # A median, as one far row would drag a mean away and cost the others their digits.
        sample = np.sort(X[:: len(X) // 100 + 1], axis=0)
        return cls(X, sample[len(sample) // 2])

    @property
    def terms(self) -> int:
        return int(self.X.shape[1]) + self.intercept

    def spans(self, size: int | None = None) -> list[slice]:
        size = size or min(max(BLOCK_WORK // self.terms**2, 1000), 8000)
        return [slice(start, start + size) for start in range(0, len(self.X), size)]

    def blocks(self) -> Iterable[tuple[slice, Array]]:
        """Pairs of rows and their terms, shape (terms, rows)."""
        return self._kept or ((rows, self.block(rows)) for rows in self.spans())

    @cached_property
    def _kept(self) -> list[tuple[slice, Array]]:
        """A table that is a single block is built only once."""
        spans = self.spans()
        return [(rows, self.block(rows)) for rows in spans] if len(spans) == 1 else []

    def block(self, rows: slice) -> Array:
        part = self.X[rows].T
        terms = np.empty((self.terms, part.shape[1]))
        terms[0] = 1
        np.subtract(part, self.centre[:, None], out=terms[int(self.intercept) :])
        return terms if self.whitening is None else self.whitening @ terms

    @cached_property
    def to_raw(self) -> Array:
        """The matrix that takes this design's parameters to (b, w) in the caller's units."""
        shift = np.eye(len(self.centre) + 1)
        shift[0, 1:] = -self.centre
        shift = shift[:, int(not self.intercept) :]
        return shift if self.whitening is None else shift @ self.whitening.T

    def whitened(self, l2: float = 0.0) -> "Design":
        """Orthonormal terms, by QR. This is where NaN and redundant columns come to light."""
        checks.require_finite(self.X, "X")
        triangle = np.diag(np.full(self.terms, np.sqrt(l2)))
        if self.intercept:
            triangle[0, 0] = 0
        for _, terms in self.blocks():
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, terms.T]), mode="r"))
        if not l2:
            self._refuse_redundant(triangle)
        inverse = solve_triangular(triangle / np.sqrt(len(self.X)), np.eye(self.terms))
        return replace(self, whitening=inverse.T)

    def _refuse_redundant(self, triangle: Array) -> None:
        first = int(self.intercept)
        lengths = np.hypot.reduce(triangle[:, first:], axis=0, initial=0.0)
        # A column far from 0 was rounded at that magnitude, which blurs an exact relation.
        rounding = 4 * np.spacing(np.abs(self.centre)) * np.sqrt(len(self.X))
        blur = np.maximum.accumulate(rounding / np.where(lengths, lengths, 1))
        redundant = np.abs(triangle.diagonal()[first:]) <= (REDUNDANT + blur) * lengths
        if redundant.any():
            raise CollinearityError(int(redundant.argmax()))


def cholesky(gram: Array, least_pivot: float) -> Array | None:
    """The lower factor, or None if the matrix is too near singular to trust, or not finite."""
    factor: Array
    factor, failed = lapack.dpotrf(gram, lower=True)
    if failed:
        return None
    # Plain floats: for a handful of terms, NumPy's calls cost more than the arithmetic.
    for pivot, whole in zip(factor.diagonal().tolist(), gram.diagonal().tolist(), strict=True):
        if not (1e-250 < whole < 1e250 and pivot * pivot > least_pivot * whole):
            return None
    return factor


def solve(factor: Array, vector: Array) -> Array:
    solution: Array = lapack.dpotrs(factor, vector, lower=True)[0]
    return solution


def invert(factor: Array) -> Array:
    inverse: Array = lapack.dtrtri(factor, lower=True)[0]
    return inverse
