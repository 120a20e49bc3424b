"""The rows as a solver sees them: centred, in cache-sized blocks, and whitened if need be."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logit_core import checks
from logit_core.errors import CollinearityError, InputError
from logit_core.functions import Array
from logit_core.routines import routines

# Multiplications in one block's Hessian: few enough to stay in cache, and on one BLAS thread.
BLOCK_WORK = 450_000
LEAST_BLOCK_ROWS = 1000
MOST_BLOCK_ROWS = 8000
# The centre need only lie among the rows, so the median of a few will do.
CENTRE_SAMPLE_ROWS = 100
# Below this share of a column's variance left unexplained, squaring it costs too many digits.
SAFE_PIVOT = 1e-6
# Below this share of a column's length left unexplained, it follows from the earlier columns.
REDUNDANT_SHARE = 1e-9
# How far a stored value may be from the true one, in units of its last place.
ROUNDING_UNITS = 4
# Outside this range, products of a matrix's entries may underflow or overflow.
LEAST_DIAGONAL = 1e-250
MOST_DIAGONAL = 1e250

# Both take the factor that `cholesky` returns.
solve, invert = routines.solve, routines.invert


@dataclass(frozen=True, eq=False)
class Design:
    """Turns each row x into its terms, whitening @ (1, x - centre). X is never copied whole.

    Attributes:
        X: The rows in the caller's units, shape (n, d).
        centre: What is subtracted from each row, shape (d,).
        intercept: Whether the terms begin with a 1.
        whitening: A square matrix that makes the terms orthonormal, or None if none is needed.
    """

    X: Array
    centre: Array
    intercept: bool = True
    whitening: Array | None = None

    @classmethod
    def centred(cls, X: Array, intercept: bool = True) -> Design:
        """Centre X on a median. Without an intercept to absorb the shift, leave it as it is."""
        if not intercept:
            columns = X.shape[1]
            if columns == 0:
                raise InputError("empty", "There are no columns and no intercept to fit.")
            return cls(X, np.zeros(columns), intercept=False)
        # A median, as one far row would drag a mean away and cost the others their digits.
        stride = len(X) // CENTRE_SAMPLE_ROWS + 1
        sample = np.sort(X[::stride], axis=0)
        return cls(X, sample[len(sample) // 2])

    @property
    def term_count(self) -> int:
        """The number of terms in a row, which is also the number of parameters."""
        return int(self.X.shape[1]) + self.intercept

    def slices(self, block_rows: int) -> list[slice]:
        """Cut the rows into blocks of this many."""
        return [slice(start, start + block_rows) for start in range(0, len(self.X), block_rows)]

    def blocks(self) -> Iterable[tuple[slice, Array]]:
        """Return each block's rows, and their terms."""
        if self._only_block:
            return self._only_block
        return ((rows, self.terms(rows)) for rows in self._cache_sized_slices())

    def terms(self, rows: slice) -> Array:
        """Return the terms of these rows, shape (terms, rows)."""
        columns = self.X[rows].T
        terms = np.empty((self.term_count, columns.shape[1]))
        terms[0] = 1
        # Without an intercept, the first column overwrites those ones.
        first_column = int(self.intercept)
        np.subtract(columns, self.centre[:, None], out=terms[first_column:])
        return terms if self.whitening is None else self.whitening @ terms

    @cached_property
    def to_raw(self) -> Array:
        """The matrix that takes this design's parameters to (b, w) in the caller's units."""
        uncentre = np.eye(len(self.centre) + 1)
        uncentre[0, 1:] = -self.centre
        if not self.intercept:
            uncentre = uncentre[:, 1:]
        return uncentre if self.whitening is None else uncentre @ self.whitening.T

    def whitened(self, l2: float = 0.0) -> Design:
        """Return a design with orthonormal terms, found by QR.

        Raises InputError for NaN and, unless there is a penalty, for a redundant column.
        """
        checks.require_finite(self.X, "X")
        # The penalty acts as one more row for each weight. The intercept is spared.
        triangle = np.diag(np.full(self.term_count, np.sqrt(l2)))
        if self.intercept:
            triangle[0, 0] = 0
        for _, terms in self.blocks():
            # The triangle stands for all the rows so far.
            stacked = np.vstack([triangle, terms.T])
            triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
        if not l2:
            self._refuse_redundant(triangle)
        return replace(self, whitening=invert(triangle.T / np.sqrt(len(self.X))))

    def _cache_sized_slices(self) -> list[slice]:
        block_rows = BLOCK_WORK // self.term_count**2
        return self.slices(min(max(block_rows, LEAST_BLOCK_ROWS), MOST_BLOCK_ROWS))

    @cached_property
    def _only_block(self) -> list[tuple[slice, Array]]:
        """The block of a table that has just one, so that it is built once. Otherwise empty."""
        slices = self._cache_sized_slices()
        if len(slices) != 1:
            return []
        return [(slices[0], self.terms(slices[0]))]

    def _refuse_redundant(self, triangle: Array) -> None:
        """Raise CollinearityError for the first column that the earlier ones explain."""
        first_column = int(self.intercept)
        lengths = np.hypot.reduce(triangle[:, first_column:], axis=0, initial=0.0)
        unexplained = np.abs(triangle.diagonal()[first_column:])
        # A column far from 0 was rounded at that magnitude, which blurs an exact relation.
        rounding = ROUNDING_UNITS * np.spacing(np.abs(self.centre)) * np.sqrt(len(self.X))
        rounding_share = rounding / np.where(lengths, lengths, 1)
        worst_rounding_so_far = np.maximum.accumulate(rounding_share)
        redundant = unexplained <= (REDUNDANT_SHARE + worst_rounding_so_far) * lengths
        if redundant.any():
            raise CollinearityError(int(redundant.argmax()))


def cholesky(matrix: Array, least_pivot: float) -> Array | None:
    """Return the lower factor, or None if the matrix is not finite or too near singular.

    It is too near if a pivot's square is no more than `least_pivot` of its diagonal entry.
    """
    factor = routines.cholesky(matrix)
    if factor is None:
        return None
    # Plain floats: for a handful of terms, NumPy's calls cost more than the arithmetic.
    for pivot, entry in zip(factor.diagonal().tolist(), matrix.diagonal().tolist(), strict=True):
        in_range = LEAST_DIAGONAL < entry < MOST_DIAGONAL
        if not (in_range and pivot * pivot > least_pivot * entry):
            return None
    return factor
