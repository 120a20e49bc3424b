"""Decide by linear programming whether a boundary splits the classes.

A direction d separates if no row's margin along it is negative and some are positive.
Few rows ever bind, so each program starts from the likeliest and adds those that it violates.
"""

import numpy as np

from logit_core.errors import ConvergenceError, Separation, SeparationError
from logit_core.functions import Array
from logit_core.objective import LogLoss

SLACK = 1e-9
CLEAR = 1e-7


def refuse_if_separated(loss: LogLoss, margins: Array) -> None:
    """Raise SeparationError if there is cause. `margins` come from the best fit so far."""
    rows, scale = _unit_rows(loss)
    batch = 10 * rows.shape[1]
    likeliest = np.argsort(margins)[:batch].tolist()
    direction = _best_direction(rows, likeliest, batch, "quasi")
    if (rows @ direction).max() <= CLEAR:
        return
    kind: Separation = "quasi"
    strict = _best_direction(rows, likeliest, batch, "complete")
    if (rows @ strict).min() > SLACK:
        kind, direction = "complete", strict
    raise SeparationError(kind, (loss.design.to_raw @ (direction / scale))[1:].tolist())


def _unit_rows(loss: LogLoss) -> tuple[Array, Array]:
    """Signed rows of length 1, on columns of a like size, so that one tolerance fits all."""
    terms = loss.design.block(slice(None))
    # The geometric mean is not swayed by a few far rows.
    scale = np.array([np.exp(np.log(np.abs(term[term != 0])).mean()) for term in terms])
    terms /= scale[:, None]
    lengths = np.sqrt(np.einsum("ij,ij->j", terms, terms))
    terms *= -loss.against / np.where(lengths, lengths, 1)
    return terms.T, scale


def _best_direction(rows: Array, active: list[int], batch: int, kind: Separation) -> Array:
    """Within the unit box, maximise the least margin (complete) or the margins' sum (quasi)."""
    from scipy.optimize import linprog  # Slow to import, and seldom needed.

    terms = rows.shape[1]
    complete = kind == "complete"
    gain = np.r_[np.zeros(terms), 1.0] if complete else np.r_[rows.sum(axis=0), 0.0]
    while True:
        program = linprog(
            -gain,
            A_ub=np.c_[-rows[active], np.ones(len(active))],
            b_ub=np.zeros(len(active)),
            bounds=[(-1, 1)] * terms + [(0, int(complete))],
            options={"primal_feasibility_tolerance": SLACK / 10},
        )
        if program.x is None:
            raise ConvergenceError
        direction: Array = program.x[:-1]
        least = program.x[-1]
        if complete and least <= SLACK:
            return direction
        shortfall = least - rows @ direction
        shortfall[active] = 0
        violated = np.flatnonzero(shortfall > SLACK)
        if not len(violated):
            return direction
        active += violated[np.argsort(-shortfall[violated])[:batch]].tolist()
