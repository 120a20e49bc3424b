"""From features to the matrix that is fitted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logit_core.functions import Array
from logit_core.tables.model import Transform
from logit_core.tables.questions import cell_text


@dataclass(frozen=True)
class Term:
    """One column of the fitted matrix: a number, one level of a category, or a product of two.

    Attributes:
        column: The name of the table's column that it comes from.
        level: For a category, the level at which the term is 1; it is 0 at the others.
            None for a number.
        reference: For a category, the level that has no term. None for a number.
        form: How a number enters, with {} in place of it, such as "ln {}".
        times: For an interaction, the term by which this one is multiplied.

    Example:
        >>> term = Term("class", level="2nd", reference="1st")
        >>> term.column, term.level, term.reference
        ('class', '2nd', '1st')
    """

    column: str
    level: str | None = None
    reference: str | None = None
    form: str = "{}"
    times: Term | None = None

    @property
    def name(self) -> str:
        """The term's name in a report.

        Example:
            >>> Term("age", form="{}²").name, Term("class", "2nd", "1st", times=Term("age")).name
            ('age²', 'class = 2nd × age')
        """
        own = (
            self.form.format(self.column) if self.level is None else f"{self.column} = {self.level}"
        )
        return f"{own} × {self.times.name}" if self.times else own

    @property
    def factors(self) -> tuple[Term, ...]:
        """The two terms of which it is the product, or else itself alone.

        Example:
            >>> [factor.name for factor in Term("dose", times=Term("age")).factors]
            ['dose', 'age']
        """
        return (replace(self, times=None), self.times) if self.times else (self,)

    @property
    def features(self) -> tuple[str, ...]:
        """The names of the one or two columns that it depends on.

        Example:
            >>> Term("dose", times=Term("age")).features
            ('dose', 'age')
        """
        return (self.column, self.times.column) if self.times else (self.column,)


@dataclass(frozen=True)
class Feature:
    """One of the columns that the model predicts from. A category's value is its level's place.

    Attributes:
        name: The column's name.
        levels: A category's levels, with the reference first. Empty for a number.
        order: The places of those levels, in the order in which they are shown.
        typical: A number's median. For a category it is 0, the place of the reference.
        span: The least and the greatest value.
        shape: How a number bends, if it does.
        knots: A spline's knots, or the value from which a square is taken.
    """

    name: str
    levels: tuple[str, ...] = ()
    order: tuple[int, ...] = ()
    typical: float = 0.0
    span: tuple[float, float] = (0.0, 0.0)
    shape: Transform | None = None
    knots: tuple[float, ...] = ()

    @property
    def terms(self) -> list[Term]:
        """The terms that it brings."""
        if self.levels:
            return [Term(self.name, level, self.levels[0]) for level in self.levels[1:]]
        forms = ["{}"]
        if self.shape == "log":
            forms = ["ln {}"]
        elif self.shape == "square":
            [origin] = self.knots
            shift = f"{'−' if origin > 0 else '+'} {cell_text(abs(origin))}"
            forms.append(f"({{}} {shift})²" if origin else "{}²")
        elif self.shape == "spline":
            forms += ["{}" + "′" * number for number in range(1, len(self.knots) - 1)]
        return [Term(self.name, form=form) for form in forms]

    def encode(self, values: Array) -> list[NDArray[Any]]:
        """Return a column for each of `terms`: booleans for a level, and otherwise floats."""
        if self.levels:
            return [values == place for place in range(1, len(self.levels))]
        if self.shape == "log":
            return [np.log(values)]
        if self.shape == "square":
            return [values, np.square(values - self.knots[0])]
        if self.shape == "spline":
            return [values, *_bends(values, self.knots)]
        return [values]


@dataclass(frozen=True)
class Encoding:
    """Turns the features' values into rows of the fitted matrix.

    Attributes:
        features: The features, in order.
        interactions: Pairs of their places.
        dropped: The terms that are left out as redundant.

    Example:
        >>> encoding = Encoding((Feature("dose"), Feature("site", ("a", "b"))), ((0, 1),))
        >>> [term.name for term in encoding.terms]
        ['dose', 'site = b', 'dose × site = b']
        >>> encoding.matrix([np.array([2.0, 3.0]), np.array([0.0, 1.0])]).tolist()
        [[2.0, 0.0, 0.0], [3.0, 1.0, 3.0]]
    """

    features: tuple[Feature, ...]
    interactions: tuple[tuple[int, int], ...] = ()
    dropped: tuple[Term, ...] = ()

    @property
    def term_count(self) -> int:
        """How many terms there are before any is dropped. They may be too many to list."""
        counts = [len(feature.terms) for feature in self.features]
        return sum(counts) + sum(counts[one] * counts[other] for one, other in self.interactions)

    @cached_property
    def terms(self) -> list[Term]:
        """The term of each column."""
        return [term for term in self._all_terms() if term not in self.dropped]

    def without(self, term: Term) -> Encoding:
        """Return the encoding with one more term dropped."""
        return replace(self, dropped=(*self.dropped, term))

    def matrix(self, values: Sequence[Array]) -> Array:
        """Return the rows for these values, of which there is an array for each feature."""
        X = np.empty((len(values[0]), len(self.terms)), order="F")
        pairs = zip(self._all_terms(), self._all_columns(values), strict=True)
        for place, column in enumerate(
            column for term, column in pairs if term not in self.dropped
        ):
            X[:, place] = column
        return X

    def _all_terms(self) -> Iterator[Term]:
        for feature in self.features:
            yield from feature.terms
        for one, other in self.interactions:
            for first, second in product(self.features[one].terms, self.features[other].terms):
                yield replace(first, times=second)

    def _all_columns(self, values: Sequence[Array]) -> Iterator[Array]:
        def encoded(place: int) -> list[Array]:
            return self.features[place].encode(values[place])

        for place in range(len(self.features)):
            yield from encoded(place)
        for one, other in self.interactions:
            for first, second in product(encoded(one), encoded(other)):
                yield first * second


def _bends(values: Array, knots: tuple[float, ...]) -> list[Array]:
    """Return the columns that with the values make a cubic spline, straight beyond its ends."""
    *inner, before_last, last = knots

    def cube(knot: float) -> Array:
        beyond: Array = np.maximum(values - knot, 0)
        return beyond * beyond * beyond

    bends = []
    for knot in inner:
        # These two cancel the cube's and the square's growth past the last knot.
        share = (last - knot) / (last - before_last)
        bend = cube(knot) - share * cube(before_last) + (share - 1) * cube(last)
        bends.append(bend / (last - knots[0]) ** 2)  # In the feature's own unit.
    return bends
