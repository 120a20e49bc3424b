"""Complete a model where the table makes the choice clear, and ask where it does not."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logit_core import datasets
from logit_core.errors import InputError
from logit_core.progress import counted
from logit_core.tables.cells import label_key
from logit_core.tables.contents import Columns
from logit_core.tables.doubts import doubt_about
from logit_core.tables.labels import NO_AND_YES
from logit_core.tables.model import Model
from logit_core.tables.outcome import MOST_CLASSES, refuse_unless_classes
from logit_core.tables.questions import Answer, Excerpt, Question, cell_text

EXAMPLE_FEATURES = {
    "titanic": ("class", "sex", "age"),
    "penguins": ("bill_depth_mm", "body_mass_g"),
    "challenger": ("temperature_f",),
    "iris": ("petal_length", "petal_width"),
    "wdbc": ("mean_radius", "mean_texture"),
}
MOST_ANSWERS = 12
# A column with no more values than this may be a graded outcome.
FEW_CLASSES = 6
# A table of counts has a row for at least this share of its categories' combinations.
LEAST_COMBINED_SHARE = 0.6
# A table of groups is short. In a longer one, only its name marks a column as the groups' sizes.
MOST_GROUPS = 30

_OUTCOME_NAMES = ("y", "outcome", "target", "label", "result", "结果")
_COUNT_NAME = re.compile(r"n|counts?|freq|frequency|total|trials|频数|人数|例数|总数")
_NEGATION = re.compile(r"(?:not|non|no|un)[ _-]?|[未不无非没]")


def example_model(name: str) -> Model:
    """Return the model with which a bundled example opens.

    >>> example_model("challenger").features
    ('temperature_f',)
    """
    target, positive = datasets.BUNDLED[name]
    return Model(target, (positive,), EXAMPLE_FEATURES[name], weights=False)


def complete(columns: Columns, model: Model) -> Model:
    """Return the model with every choice made. Raises a Question for the first that is unclear.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"id": [7, 8, 9], "hours": [2, 5, 2], "won": ["no", "yes", "no"]})
    >>> model = complete(Columns(frame), Model())
    >>> model.target, model.positive, model.features
    ('won', ('yes',), ('hours',))
    """
    *_, completed = completions(columns, model)
    return completed


def completions(columns: Columns, model: Model) -> Iterator[Model]:
    """Yield the model as its outcome, its event and its features are chosen, up to a Question."""
    for name in (*model.counts, *(model.features or ())):
        columns.require(name)
    if model.weights is None:
        if not model.is_grouped:
            _ask_about_counts(columns, model)
        model = replace(model, weights=False)
    target = _clear_target(columns, model) if model.target is None else model.target
    model = replace(model, target=target)
    yield model
    for name in (target, *model.counts):
        if doubt := doubt_about(columns, name, model.is_category(name)):
            raise doubt
    if model.positive is None and model.above is None and not model.is_grouped:
        model = replace(model, positive=(_clear_event(columns, target),))
    features = _usable_features(columns, model) if model.features is None else model.features
    yield replace(model, features=features)
    for name in counted(features):
        if doubt := doubt_about(columns, name, model.is_category(name)):
            raise doubt


def count_columns(columns: Columns) -> list[str]:
    """Return the columns that hold whole numbers, none of them negative."""
    return [name for name in columns.names if _is_count(columns, name)]


def _is_count(columns: Columns, name: str) -> bool:
    if not columns.is_number(name):
        return False
    numbers = columns.numbers(name)
    return not ((numbers < 0).any() or (numbers % 1 > 0).any()) and bool(np.nansum(numbers) > 0)


def _usable_features(columns: Columns, model: Model) -> tuple[str, ...]:
    # In a table of groups each label stands once, and is no ID for that.
    allowed = (None, "identifier") if model.is_grouped and len(columns.names) <= 3 else (None,)
    crossed = {name for pair in model.interactions for name in pair}
    return tuple(
        name
        for name in counted(columns.names)
        if name not in (model.target, *model.counts)
        and (name in crossed or columns.flaw(name) in allowed)
    )


def _ask_about_counts(columns: Columns, model: Model) -> None:
    """Ask if the rows seem to be the cells of a table of counts."""
    many_valued = [name for name in columns.names if not columns.levels(name)]
    used = (model.target, *(model.features or ()))
    if len(many_valued) > 2:  # One may be the count, and one the rows' numbers.
        return
    for name in reversed(columns.names):
        if name not in used and _is_count(columns, name) and _counts_cells(columns, name):
            answers = [
                Answer("weights", {"weights": name}, name),
                Answer("rows", {"weights": False}),
            ]
            message = (
                "Column {name!r} may say how many cases each row stands for."
                " Pass weights={name!r}, or weights=False if each row is one case."
            )
            raise Question(
                "counts", message, answers, Excerpt.of(columns.frame, about=name), name=name
            )


def _counts_cells(columns: Columns, count: str) -> bool:
    """Return whether the other columns name each row's cell, and no cell comes twice."""
    rows = len(columns.frame)
    is_named = _COUNT_NAME.fullmatch(label_key(count)) is not None
    if len(columns.levels(count)) in (1, 2) and not is_named:
        return False
    if columns.flaw(count) == "identifier":
        return False
    others = [name for name in columns.names if name != count]
    sizes = {name: len(columns.levels(name)) for name in others}
    # A column in which every row differs is an ID or a measurement, and names no cell.
    keys = [name for name in others if 1 < sizes[name] <= 0.6 * rows]
    loose = [name for name in others if name not in keys and sizes[name] != 1]
    if len(keys) < 2 or any(
        columns.flaw(name) != "identifier" and not _numbers_rows(columns, name) for name in loose
    ):
        return False
    is_full = rows >= LEAST_COMBINED_SHARE * math.prod(sizes[name] for name in keys)
    return (is_named or is_full) and not columns.frame.duplicated(keys).any()


def _numbers_rows(columns: Columns, name: str) -> bool:
    return columns.is_number(name) and bool((np.diff(columns.numbers(name)) == 1).all())


def _clear_target(columns: Columns, model: Model) -> str:
    """Return the column that is named as an outcome, or that alone looks like one."""
    free = [name for name in columns.names if name not in (*model.counts, *(model.features or ()))]
    named = [name for name in free if label_key(name) in _OUTCOME_NAMES]
    if len(named) == 1 and 1 < len(columns.levels(named[0])) <= FEW_CLASSES:
        return named[0]
    usable = [name for name in free if not columns.flaw(name)] or free
    if not usable:
        raise InputError("features", "Choose at least one feature, and not the outcome itself.")
    most_classes = max(2, min(FEW_CLASSES, len(columns.frame) // 4))
    classed = [name for name in usable if 2 <= len(columns.levels(name)) <= most_classes]
    two_valued = [name for name in classed if len(columns.levels(name)) == 2]
    yes_or_no = [name for name in two_valued if _event_of(columns.levels(name))]
    if len(usable) == 1 or usable[-1:] in (two_valued, yes_or_no):
        return usable[-1]
    if len(classed) == 1 and classed in (yes_or_no, usable[-1:]):
        return classed[0]
    likely = list(dict.fromkeys([*named, *yes_or_no, *two_valued, *classed])) or usable[::-1]
    # An outcome is most often the last column, and so is never cut from the list.
    likely = [name for name in usable if name in likely[: MOST_ANSWERS - 1] or name == usable[-1]]
    answers = [Answer("column", {"target": name}, name) for name in likely]
    message = "Which column is the outcome? Pass target=, with one such as {names}."
    names = ", ".join(map(repr, likely))
    raise Question(
        "target",
        message,
        answers,
        Excerpt.of(columns.frame[list(dict.fromkeys([*likely, *columns.names]))]),
        names=names,
    )


def _clear_event(columns: Columns, target: str) -> str:
    """Return the class that plainly says yes, where the other says no."""
    levels = columns.levels(target)
    if not columns.is_number(target) or len(levels) == 1:
        refuse_unless_classes(columns.values(target))
    if event := _event_of(levels):
        return event
    answers = []
    if columns.is_number(target) and len(levels) != 2:
        answers += _ways_to_count(columns, target)
        numbers = columns.numbers(target)
        lowest, middle = float(np.nanmin(numbers)), float(np.nanmedian(numbers))
        cuts = [lowest, middle] if levels and len(levels) <= MOST_CLASSES else [middle]
        cuts = [cut for cut in dict.fromkeys(cuts) if cut < np.nanmax(numbers)]
        answers += [Answer("above", {"above": cut}, cell_text(cut)) for cut in cuts]
    if not answers or len(levels) <= FEW_CLASSES:
        answers += [Answer("class", {"positive": level}, level) for level in levels[:MOST_CLASSES]]
    message = (
        "Which values of {name!r} are the event? It has {levels}. Pass positive= with one or a list"
        " of them; for numbers, above= with a limit, or trials= with the column of group sizes."
    )
    listing = ", ".join(levels[:MOST_ANSWERS]) if levels else "many numbers"
    excerpt = Excerpt.of(columns.frame, about=target)
    raise Question("event", message, answers, excerpt, name=target, levels=listing)


def _ways_to_count(columns: Columns, target: str) -> list[Answer]:
    """Return the answers by which the outcome counts the successes in a group."""
    successes, is_short = columns.numbers(target), len(columns.frame) <= MOST_GROUPS
    are_shares = np.nanmin(successes) >= 0 and np.nanmax(successes) <= 1
    if not (_is_count(columns, target) or are_shares):
        return []
    answers = []
    place = columns.names.index(target)
    for name in count_columns(columns):
        is_named = _COUNT_NAME.fullmatch(label_key(name)) is not None
        if name == target or not (is_short or is_named) or _numbers_rows(columns, name):
            continue
        if not (successes > columns.numbers(name)).any():
            answers.append(Answer("trials", {"trials": name}, name))
        if abs(columns.names.index(name) - place) == 1 and not is_named and not are_shares:
            answers.append(Answer("failures", {"failures": name}, name))
    return answers[:4]


def _event_of(levels: list[str]) -> str | None:
    """Return which of two labels says yes, if it is plain that the other says no."""
    if len(levels) != 2:
        return None
    for no, yes in (levels, levels[::-1]):
        no_key, yes_key = label_key(no), label_key(yes)
        denies = no_key.endswith(yes_key) and _NEGATION.fullmatch(no_key.removesuffix(yes_key))
        if (no_key, yes_key) in NO_AND_YES or denies:
            return yes
    return None
