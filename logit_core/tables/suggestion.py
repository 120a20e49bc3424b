"""Complete a model where the table makes the choice clear, and ask where it does not."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logit_core import datasets
from logit_core.class_names import event_of, label_key
from logit_core.errors import InputError
from logit_core.progress import counted
from logit_core.tables.contents import Columns
from logit_core.tables.counts import ask_about_frequencies, derived_columns, ways_to_count
from logit_core.tables.doubts import doubt_about
from logit_core.tables.labels import as_labels
from logit_core.tables.model import Model
from logit_core.tables.outcome import MOST_CLASSES, refuse_unless_classes
from logit_core.tables.questions import Excerpt, OfferedAnswer, Question, cell_text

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

_OUTCOME_NAMES = ("y", "outcome", "target", "label", "result", "结果")
_SEX_NAMES = ("sex", "gender", "male", "female", "性别")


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
    named = () if model.target is None else (model.target,)
    for name in (*named, *model.counts, *(model.features or ())):
        columns.require(name)
    if model.weights is None:
        if not model.is_grouped:
            ask_about_frequencies(columns, model)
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


def _usable_features(columns: Columns, model: Model) -> tuple[str, ...]:
    taken = (model.target, *model.counts, *derived_columns(columns, model))
    free = [name for name in columns.names if name not in taken]
    crossed = {name for pair in model.interactions for name in pair}
    usable = [name for name in counted(free) if name in crossed or not columns.flaw(name)]
    # If there is nothing else, days that count up are the feature, and so are the groups' names.
    like_ids = [
        name
        for name in free
        if columns.flaw(name) == "identifier" and (model.is_grouped or columns.is_number(name))
    ]
    return tuple(usable or like_ids[-1:])


def _clear_target(columns: Columns, model: Model) -> str:
    """Return the column that is named as an outcome, or that alone looks like one."""
    free = [name for name in columns.names if name not in (*model.counts, *(model.features or ()))]
    named = [name for name in free if label_key(name) in _OUTCOME_NAMES]
    if len(named) == 1 and 1 < len(columns.levels(named[0])) <= FEW_CLASSES:
        return named[0]
    usable = [name for name in free if not columns.flaw(name)] or free
    if not usable:
        raise InputError("features", "Choose at least one feature, and not the outcome itself.")
    most_classes = max(2, min(FEW_CLASSES, len(columns.dataframe) // 4))
    classed = [name for name in usable if 2 <= len(columns.levels(name)) <= most_classes]
    two_valued = [name for name in classed if len(columns.levels(name)) == 2]
    yes_or_no = [name for name in two_valued if event_of(columns.levels(name))]
    if len(usable) == 1:
        return usable[0]
    if usable[-1:] in (two_valued, yes_or_no) and _could_be_classes(columns, usable[-1]):
        return usable[-1]
    if (
        len(classed) == 1
        and classed in (yes_or_no, usable[-1:])
        and _could_be_classes(columns, classed[0])
    ):
        return classed[0]
    if not any(_could_be_classes(columns, name) for name in classed):
        classed += usable[::-1]
    likely = list(dict.fromkeys([*named, *yes_or_no, *two_valued, *classed]))
    # An outcome is most often the last column, and so is never cut from the list.
    likely = [name for name in usable if name in likely[: MOST_ANSWERS - 1] or name == usable[-1]]
    answers = [OfferedAnswer("column", {"target": name}, name) for name in likely]
    message = "Which column is the outcome? Pass target=, with one such as {names}."
    names = ", ".join(map(repr, likely))
    raise Question(
        "target",
        message,
        answers,
        Excerpt.of(columns.dataframe[list(dict.fromkeys([*likely, *columns.names]))]),
        names=names,
    )


def _clear_event(columns: Columns, target: str) -> str:
    """Return the class that plainly says yes, where the other says no."""
    levels = columns.levels(target)
    if not columns.is_number(target) or len(levels) == 1:
        refuse_unless_classes(columns.values(target))
    if event := event_of(levels):
        return event
    answers = []
    if columns.is_number(target) and (len(levels) != 2 or not _could_be_classes(columns, target)):
        answers += ways_to_count(columns, target)
    if columns.is_number(target) and len(levels) != 2:
        numbers = columns.numbers(target)
        lowest, middle = float(np.nanmin(numbers)), float(np.nanmedian(numbers))
        cuts = [lowest, middle] if levels and len(levels) <= MOST_CLASSES else [middle]
        cuts = [cut for cut in dict.fromkeys(cuts) if cut < np.nanmax(numbers)]
        answers += [OfferedAnswer("above", {"above": cut}, cell_text(cut)) for cut in cuts]
    if not answers or len(levels) <= FEW_CLASSES:
        answers += [
            OfferedAnswer("class", {"positive": level}, level) for level in levels[:MOST_CLASSES]
        ]
    message = (
        "Which values of {name!r} are the event? It has {levels}. Pass positive= with one or a list"
        " of them; for numbers, above= with a limit, or trials= with the column of group sizes."
    )
    listing = _with_their_rows(columns, target) if levels else "many numbers"
    excerpt = Excerpt.of(columns.dataframe, about=target)
    raise Question("event", message, answers, excerpt, name=target, levels=listing)


def _with_their_rows(columns: Columns, name: str) -> str:
    """List the first levels, each with its number of rows, by which a typing slip stands out."""
    rows = as_labels(columns.values(name)).value_counts().head(MOST_ANSWERS)
    listing = ", ".join(f"{level} ({count:,})" for level, count in rows.items())
    return f"{listing}, …" if len(columns.levels(name)) > MOST_ANSWERS else listing


def _could_be_classes(columns: Columns, name: str) -> bool:
    """Two numbers such as 19 and 20 are more likely sizes, and a sex is seldom predicted."""
    are_codes = not columns.is_number(name) or set(columns.levels(name)) <= {"-1", "0", "1", "2"}
    return are_codes and label_key(name) not in _SEX_NAMES
