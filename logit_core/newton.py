"""Newton's method: one step, and the loop around it."""

from enum import Enum, auto

from logit_core.design import cholesky, solve
from logit_core.functions import Array
from logit_core.objective import Objective, Point
from logit_core.progress import checkpoint

# Beyond this, rounding in the Hessian could pass for convergence.
SINGULAR_PIVOT = 1e-11
MOST_HALVINGS = 60
# A rise of this share of the loss may be only rounding.
LOSS_ROUNDING = 1e-12
TOLERANCE = 3e-9


class StopReason(Enum):
    """Why `minimise` stopped."""

    CONVERGED = auto()
    SEPARATED = auto()  # An iterate put every row on its own side.
    UNDECIDED = auto()  # The steps ran out, or none could be taken.


def newton_direction(point: Point) -> Array | None:
    """Return -H⁻¹g, or None where the loss does not curve upwards in every direction."""
    factor = cholesky(point.hessian, SINGULAR_PIVOT)
    return None if factor is None else -solve(factor, point.gradient)


def descend(objective: Objective, point: Point, step: Array) -> Point | None:
    """Take the step, halved until the loss does not rise by more than its rounding."""
    for _ in range(MOST_HALVINGS):
        reached = objective.at(point.parameters + step)
        if reached.loss <= point.loss + LOSS_ROUNDING * abs(point.loss):
            return reached
        step = step / 2
    return None


def minimise(
    objective: Objective,
    point: Point,
    units: Array,
    *,
    steps: int,
    tolerance: float = TOLERANCE,
    least_fall: float = 0,
) -> tuple[StopReason, Point]:
    """Step until no parameter would change by `tolerance` of its size plus its unit.

    Where only the loss is wanted, it also ends at a step that promises under `least_fall`.
    """
    for _ in range(steps):
        checkpoint()
        if point.separates:
            return StopReason.SEPARATED, point
        step = newton_direction(point)
        if step is None:
            break
        is_level = least_fall and -(point.gradient @ step) / 2 < least_fall
        if is_level or _is_negligible(step, point.parameters, units, tolerance):
            return StopReason.CONVERGED, point._replace(parameters=point.parameters + step)
        reached = descend(objective, point, step)
        if reached is None:
            break
        point = reached
    return StopReason.UNDECIDED, point


def _is_negligible(step: Array, parameters: Array, units: Array, tolerance: float) -> bool:
    # Plain floats: for a handful of terms, NumPy's calls cost more than the arithmetic.
    for change, value, unit in zip(step.tolist(), parameters.tolist(), units.tolist(), strict=True):
        is_small = abs(change) <= tolerance * (abs(value) + unit)
        if not is_small:
            return False
    return True
