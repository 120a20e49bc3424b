"""A table's fit, and the figures by which a course project judges it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from logit_core.errors import Separation
from logit_core.functions import Array
from logit_core.models import LogisticFit
from logit_core.profile import Profile, RatioTest
from logit_core.progress import counted
from logit_core.tables import summary
from logit_core.tables.contents import Flaw
from logit_core.tables.model import Model
from logit_core.tables.questions import Decision
from logit_core.tables.terms import Encoding, Term


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """A table's fit, with the names of its terms and the rows that it used.

    Every figure is what it would be if each case had a row of its own.

    Attributes:
        fit: The fitted model, with Wald's tests. It is Firth's unless `separation` is "none".
        separation: Whether a boundary splits the classes: "none", "quasi" or "complete".
        separated_by: The features that between them do the separating.
        target: The column that holds the outcome.
        positive: What counts as 1, as the table spells it.
        event: The same with the column's name, such as "cured = y".
        others: The classes that count as 0, with the number of cases of each.
        model: Every choice, whether it was given or made.
        encoding: How the features' values become the columns of X.
        values: For each feature, its value in each row of X.
        X: The rows that were fitted, shape (rows, terms). A group has one for each class.
        y: Their outcomes, as 0 and 1.
        weight: How many cases each stands for, or None if just one.
        rows: Their labels in the frame's index.
        rows_used: How many of the frame's rows were fitted.
        left_out: How many rows were left out, by the first chosen column where they have a gap.
        unused: The columns that were not suggested as features, with the reason.
        decisions: What was done without asking to the cells of the columns used.

    Example:
        >>> from logit_core.tables import fit_table, read_table
        >>> report = fit_table(read_table(b"drug,cured\\na,n\\na,y\\nb,n\\nb,y\\nNA,y", ""))
        >>> report.positive, report.others, report.rows_used, report.left_out
        ('y', {'n': 2}, 4, {'drug': 1})
    """

    fit: LogisticFit
    separation: Literal["none"] | Separation
    separated_by: list[str]
    target: str
    positive: str
    event: str
    others: dict[str, int]
    model: Model
    encoding: Encoding
    values: list[Array]
    X: Array
    y: Array
    weight: Array | None
    rows: NDArray[np.int64]
    rows_used: int
    left_out: dict[str, int]
    unused: dict[str, Flaw]
    decisions: list[Decision]

    @property
    def design(self) -> list[Term]:
        """The term of each column of X.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().design[0].reference
            'a'
        """
        return self.encoding.terms

    @property
    def terms(self) -> list[str]:
        """The name of each of `fit.coef`.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().terms
            ['drug = b']
        """
        return [term.name for term in self.design]

    @property
    def redundant(self) -> list[str]:
        """The names of the terms that were dropped, as they follow from those before them.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().redundant
            []
        """
        one_level = [feature.name for feature in self.encoding.features if not feature.terms]
        return one_level + [term.name for term in self.encoding.dropped]

    @property
    def method(self) -> Literal["maximum likelihood", "Firth"]:
        """How the fit was found: "maximum likelihood", or "Firth" under separation.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().method
            'maximum likelihood'
        """
        return "maximum likelihood" if self.separation == "none" else "Firth"

    @property
    def cases(self) -> float:
        """How many cases the rows stand for.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().cases
            8.0
        """
        return float(len(self.y) if self.weight is None else self.weight.sum())

    @property
    def events(self) -> float:
        """How many of the cases are of class 1.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().events
            4.0
        """
        return float(self.y.sum() if self.weight is None else self.weight @ self.y)

    @property
    def deviance(self) -> float:
        """Minus twice the log-likelihood.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().deviance, 3)
            8.997
        """
        return -2 * self.fit.log_likelihood

    @property
    def null_deviance(self) -> float:
        """The deviance of a model with no features.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().null_deviance, 3)
            11.09
        """
        classes = (self.events, self.cases - self.events)
        return -2 * sum(count * math.log(count / self.cases) for count in classes)

    @property
    def aic(self) -> float:
        """Akaike's criterion: the deviance, and 2 for each parameter. Lower is better.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().aic, 3)
            12.997
        """
        return self.deviance + 2 * len(self.fit.parameters)

    @property
    def bic(self) -> float:
        """The Bayesian criterion: the deviance, and ln(cases) for each parameter.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().bic, 3)
            13.156
        """
        return self.deviance + math.log(self.cases) * len(self.fit.parameters)

    @property
    def pseudo_r_squared(self) -> float:
        """McFadden's: the share of the null deviance that the features remove.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().pseudo_r_squared, 3)
            0.189
        """
        return 1 - self.deviance / self.null_deviance

    @cached_property
    def profile(self) -> Profile:
        """The likelihood around the fit, which is the penalised one under separation.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().profile.affords(2)
            True
        """
        return Profile(self.X, self.y, self.weight, self.fit, firth=self.separation != "none")

    @property
    def interval_method(self) -> Literal["profile", "Wald"]:
        """How `intervals` are found: "profile", or "Wald" for a large table.

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().interval_method
            'profile'
        """
        return "profile" if self.profile.affords(len(self.fit.parameters)) else "Wald"

    @cached_property
    def intervals(self) -> Array:
        """The 95% interval of each of `fit.parameters`, shape (terms + 1, 2).

        Example:
            >>> from logit_core.tables import example_report
            >>> example_report().intervals[1].round(2)
            array([-0.74,  6.04])
        """
        return self.profile.intervals(np.eye(len(self.fit.parameters)))

    @cached_property
    def tests(self) -> dict[tuple[str, ...], RatioTest]:
        """A likelihood-ratio test of each feature, with its interactions, and of each interaction.

        The keys hold the name of one feature, or those of a pair.

        Example:
            >>> from logit_core.tables import example_report
            >>> round(example_report().tests["drug",].p_value, 3)
            0.148
        """
        tests = {}
        for names in counted(list(dict.fromkeys(term.features for term in self.design))):
            places = [at for at, term in enumerate(self.design) if set(names) <= set(term.features)]
            tests[names] = self.profile.test(places)
        return tests

    def summary(self) -> str:
        """Describe the fit in plain text.

        Returns:
            What is predicted, what was decided, the terms, the tests and the figures of fit.

        Example:
            >>> from logit_core.tables import example_report
            >>> print(example_report().summary().splitlines()[0])
            P(cured = y) by maximum likelihood: 4 events in 8 cases, from 8 rows.
        """
        return summary.as_text(self)

    def __repr__(self) -> str:
        return f"<Report of {self.event} on {', '.join(self.terms)}>"

    def _repr_html_(self) -> str:
        return summary.as_html(self)
