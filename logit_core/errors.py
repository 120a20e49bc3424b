"""Every refusal is a ValueError that names its cause."""

from typing import Literal

Separation = Literal["complete", "quasi"]


class InputError(ValueError):
    """Input that has no answer. `code` and `details` let a page say why in any language."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message.format(**details))
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would call __init__ with the finished message; worker pools need the whole error.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class SeparationError(InputError):
    """A boundary splits the classes, so the likelihood has no maximum."""

    def __init__(self, kind: Separation, direction: list[float]) -> None:
        super().__init__(
            "separation",
            "The classes show {kind} separation, so no finite maximum-likelihood fit exists. "
            "Use a penalty (l2) or fit_firth.",
            kind=kind,
        )
        self.kind = kind
        self.direction = direction  # One weight for each column, of a boundary that separates.


class CollinearityError(InputError):
    """A column says nothing that the intercept and the columns before it do not."""

    def __init__(self, column: int, name: str | None = None) -> None:
        super().__init__(
            "collinear",
            "Column {name} is redundant: it is constant, or collinear with the columns before it.",
            name=name or column,
        )
        self.column = column


class ConvergenceError(InputError):
    """The solver stopped short of the optimum, and its last numbers are no estimate."""

    def __init__(self) -> None:
        super().__init__("no_convergence", "The fit did not converge.")
