"""Every refusal is a ValueError that names its cause."""

from typing import Literal

type Separation = Literal["complete", "quasi"]


class InputError(ValueError):
    """Input that has no answer.

    Args:
        code: A short name for the cause, by which a page can say it in any language.
        message: The English message, with a placeholder for each detail.
        details: The values that the message quotes.

    Attributes:
        code: As given.
        details: As given, in a dict.

    Example:
        >>> error = InputError("constant", "Column {name!r} is constant.", name="age")
        >>> print(error)
        Column 'age' is constant.
        >>> error.code, error.details
        ('constant', {'name': 'age'})
    """

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message.format(**details))
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would call __init__ with the finished message; worker pools need the whole error.
        error_class = type(self)
        return error_class.__new__, (error_class, *self.args), self.__dict__


class SeparationError(InputError):
    """A boundary splits the classes, so the likelihood has no maximum.

    Args:
        kind: "complete" if every row is on its own side; "quasi" if some lie on the boundary.
        direction: The weights, one for each column, of a boundary that separates.

    Attributes:
        kind: As given.
        direction: As given.

    Example:
        >>> from logit_core import fit_logistic
        >>> try:
        ...     fit_logistic([1, 2, 2, 3], [0, 0, 1, 1])
        ... except SeparationError as error:
        ...     print(error.kind, error.direction[0] > 0)
        quasi True
    """

    def __init__(self, kind: Separation, direction: list[float]) -> None:
        super().__init__(
            "separation",
            "The classes show {kind} separation, so no finite maximum-likelihood fit exists. "
            "Use a penalty (l2) or fit_firth.",
            kind=kind,
        )
        self.kind = kind
        self.direction = direction


class CollinearityError(InputError):
    """A column says nothing that the intercept and the columns before it do not.

    Args:
        column: The redundant column's place, counting from 0.
        name: What the message calls it. By default, its place.

    Attributes:
        column: As given.

    Example:
        >>> from logit_core import fit_logistic
        >>> try:
        ...     fit_logistic([[1, 2], [2, 4], [3, 6], [4, 8]], [0, 1, 0, 1])
        ... except CollinearityError as error:
        ...     print(error.column)
        1
    """

    def __init__(self, column: int, name: str | None = None) -> None:
        super().__init__(
            "collinear",
            "Column {name} is redundant: it is constant, or collinear with the columns before it.",
            name=name or column,
        )
        self.column = column


class ConvergenceError(InputError):
    """The solver stopped short of the optimum, and its last numbers are no estimate.

    Example:
        >>> print(ConvergenceError())
        The fit did not converge.
    """

    def __init__(self) -> None:
        super().__init__("no_convergence", "The fit did not converge.")
