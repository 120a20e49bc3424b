"""Newton's method: one step, and the loop around it."""

from enum import Enum, auto

from logit_core.design import cholesky, solve
from logit_core.functions import Array
from logit_core.objective import Objective, Point

# Beyond this, rounding in the Hessian could pass for convergence.
SINGULAR_PIVOT = 1e-11


class Outcome(Enum):
    CONVERGED = auto()
    SEPARATED = auto()
    UNDECIDED = auto()


def newton_direction(point: Point) -> Array | None:
    """-H⁻¹g, or None where the loss does not curve upwards in every direction."""
    factor = cholesky(point.hessian, SINGULAR_PIVOT)
    return None if factor is None else -solve(factor, point.gradient)


def descend(objective: Objective, point: Point, step: Array) -> Point | None:
    """Take the step, halved until the loss does not rise by more than its rounding."""
    for _ in range(60):
        reached = objective.at(point.parameters + step)
        if reached.loss <= point.loss + 1e-12 * abs(point.loss):
            return reached
        step = step / 2
    return None


def minimise(
    objective: Objective, point: Point, units: Array, *, steps: int, tolerance: float = 3e-9
) -> tuple[Outcome, Point]:
    """Step until no parameter would change by `tolerance` of its size plus its unit."""
    for _ in range(steps):
        if point.separates:
            return Outcome.SEPARATED, point
        step = newton_direction(point)
        if step is None:
            break
        sizes = zip(step.tolist(), point.parameters.tolist(), units.tolist(), strict=True)
        if all(abs(change) <= tolerance * (abs(size) + unit) for change, size, unit in sizes):
            return Outcome.CONVERGED, point._replace(parameters=point.parameters + step)
        reached = descend(objective, point, step)
        if reached is None:
            break
        point = reached
    return Outcome.UNDECIDED, point
