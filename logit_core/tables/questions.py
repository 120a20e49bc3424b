"""What is asked where a table is not clear, and what is decided where it is."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import pandas as pd

from logit_core.errors import InputError

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CHARACTERS = 5, 12, 40

# What a cell stands for: a number, a label, or None for a gap. By column, then by the cell's text.
type Meaning = float | str | None
type Recode = Mapping[str, Mapping[Any, Meaning]]


class OfferedAnswer(NamedTuple):
    """One answer to a question.

    Attributes:
        code: A short name, by which a page can say it in any language.
        keywords: The arguments of `read_table` or `fit_table` that give this answer.
        subject: The column or value that it names, if any.
    """

    code: str
    keywords: Mapping[str, Any]
    subject: str = ""


class Excerpt(NamedTuple):
    """A few of a table's cells, as text. Each row starts with its number."""

    head: list[str]
    rows: list[list[str]]

    @classmethod
    def of(cls, frame: pd.DataFrame, places: Sequence[int] = (), about: str = "") -> Excerpt:
        """Take the rows at these places, or the first ones, with the column `about` first."""
        names = list(dict.fromkeys([about, *frame.columns] if about else frame.columns))
        names = names[:SHOWN_COLUMNS]
        rows = frame.iloc[list(places)[:SHOWN_ROWS]] if len(places) else frame.head(SHOWN_ROWS)
        cells = [list(map(cell_text, row)) for row in rows[names].itertuples(name=None)]
        return cls(list(map(cell_text, names)), cells)


class Question(InputError):
    """The table can be read in more than one way, and only its owner knows which is meant.

    Args:
        code: A short name for the doubt.
        message: The English message, which names the keyword that settles it.
        answers: The likely answers.
        excerpt: The cells in doubt.
        details: The values that the message quotes.

    Attributes:
        answers: As given. Each has the `keywords` that give it.
        excerpt: As given.

    Example:
        >>> from logit_core.tables import fit_table
        >>> frame = pd.DataFrame({"dose": [1, 2, 3, 4], "state": ["up", "down", "up", "down"]})
        >>> try:
        ...     fit_table(frame)
        ... except Question as question:
        ...     print([answer.keywords for answer in question.answers])
        [{'positive': 'down'}, {'positive': 'up'}]
    """

    def __init__(
        self,
        code: str,
        message: str,
        answers: Sequence[OfferedAnswer],
        excerpt: Excerpt,
        **details: object,
    ) -> None:
        super().__init__(code, message, **details)
        self.answers = list(answers)
        self.excerpt = excerpt


class Decision(NamedTuple):
    """Something that was done to a column without asking.

    Attributes:
        kind: "gap" where `text` was taken for a missing value, "merged" where it was taken for
            the label `into`, "unit" where it was dropped from after each number, and "per_cent"
            where numbers with that sign were divided by 100.
        column: The column's name.
        text: As the file has it.
        rows: How many rows hold it.
        into: The label that it became, if merged.
    """

    kind: Literal["gap", "merged", "unit", "per_cent"]
    column: str
    text: str
    rows: int
    into: str = ""


class Decisions(tuple[Decision, ...]):
    """Kept in a frame's `attrs`, which pandas would otherwise copy at every look at a column."""

    def __deepcopy__(self, _: object) -> Decisions:
        return self


def cell_text(value: Any) -> str:
    """Return a cell as a question or a preview shows it."""
    if pd.isna(value):
        return ""
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return text[:SHOWN_CHARACTERS]
