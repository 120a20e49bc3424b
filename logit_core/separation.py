"""Decide by linear programming whether a boundary splits the classes.

A direction d separates if no row's margin along it is negative and some are positive.
Few rows ever bind, so each program starts from the likeliest and adds those that it violates.
"""

import numpy as np

from logit_core.errors import ConvergenceError, Separation, SeparationError
from logit_core.functions import Array
from logit_core.objective import LogLoss
from logit_core.routines import routines

# A margin within this of 0 counts as 0.
MARGIN_TOLERANCE = 1e-9
# A direction separates only if it gives some row a margin above this.
LEAST_SEPARATING_MARGIN = 1e-7
# How many rows join a program at a time, for each term.
BATCH_ROWS_PER_TERM = 10


def refuse_if_separated(loss: LogLoss, margins: Array) -> None:
    """Raise SeparationError if the classes are separated. `margins` are the best fit's so far."""
    rows, term_sizes = _unit_rows(loss)
    batch_rows = BATCH_ROWS_PER_TERM * rows.shape[1]
    # The worst-fitted rows are the likeliest to bind. Both programs add to this list.
    active = np.argsort(margins)[:batch_rows].tolist()

    direction = _best_direction(rows, active, batch_rows, "quasi")
    if (rows @ direction).max() <= LEAST_SEPARATING_MARGIN:
        return
    kind: Separation = "quasi"
    strict_direction = _best_direction(rows, active, batch_rows, "complete")
    if (rows @ strict_direction).min() > MARGIN_TOLERANCE:
        kind = "complete"
        direction = strict_direction
    raw = loss.design.to_raw @ (direction / term_sizes)
    raise SeparationError(kind, raw[1:].tolist())


def _unit_rows(loss: LogLoss) -> tuple[Array, Array]:
    """Return rows such that rows @ direction gives the margins, and what each term was divided by.

    Terms are brought to a like size and rows to length 1, so that one tolerance fits all.
    """
    terms = loss.design.terms(slice(None))
    term_sizes = np.array([_typical_size(term) for term in terms])
    terms /= term_sizes[:, None]
    row_lengths = np.sqrt(np.einsum("ij,ij->j", terms, terms))
    terms *= -loss.slope_sign / np.where(row_lengths, row_lengths, 1)
    return terms.T, term_sizes


def _typical_size(values: Array) -> float:
    """Return the geometric mean of the sizes other than 0, which a few far rows do not sway."""
    sizes = np.abs(values[values != 0])
    return float(np.exp(np.log(sizes).mean()))


def _best_direction(rows: Array, active: list[int], batch_rows: int, kind: Separation) -> Array:
    """Within the unit box, maximise the least margin (complete) or the margins' sum (quasi).

    `active` holds the places of the rows that constrain the program, and is extended in place.
    """
    # The unknowns are the direction, then a floor that every margin must reach.
    term_count = rows.shape[1]
    if kind == "complete":
        gain = np.r_[np.zeros(term_count), 1.0]
        floor_bounds = (0, 1)
    else:
        gain = np.r_[rows.sum(axis=0), 0.0]
        floor_bounds = (0, 0)
    bounds = np.array([(-1, 1)] * term_count + [floor_bounds], dtype=float)
    while True:
        # Each active row asks that floor - margin <= 0.
        best = routines.maximise(gain, np.c_[-rows[active], np.ones(len(active))], bounds)
        if best is None:
            raise ConvergenceError
        direction, floor = best[:-1], best[-1]
        # More rows could only lower the floor.
        if kind == "complete" and floor <= MARGIN_TOLERANCE:
            return direction
        shortfall = floor - rows @ direction
        shortfall[active] = 0
        violated = np.flatnonzero(shortfall > MARGIN_TOLERANCE)
        if len(violated) == 0:
            return direction
        worst_first = violated[np.argsort(-shortfall[violated])]
        active.extend(worst_first[:batch_rows].tolist())
