"""What each of the data page's own controls does to a table.

A click may come from a page that is out of date, so one that names nothing there is ignored.
"""

from dataclasses import replace

from logit_core import InputError
from logit_core.class_names import label_key
from logit_core.notation import read_number
from logit_core.tables import Question
from logit_core.tables.contents import Columns
from logit_core.tables.doubts import number_in
from logit_core.tables.header import MOST_HEADER_ROWS
from logit_core.tables.model import SHAPES, Model
from logit_core.tables.questions import Meaning, OfferedAnswer
from logit_core.tables.suggestion import example_model
from logit_core.tables.text import LEGACY
from logit_explorer.engine.events import typed_value
from logit_explorer.engine.state import Count
from logit_explorer.scenes.registry import OWN_FEATURES
from logit_explorer.scenes.report.table import OpenTable

ENCODINGS = (*LEGACY, "cp1250", "mac-roman")
NO_EVENT = {"positive": None, "above": None, "trials": None, "failures": None}
MOST_FOR_LESSONS = max(OWN_FEATURES.values())


def act(table: OpenTable, action: str, text: str) -> None:
    """Raises InputError for a typed text that cannot be used."""
    table.go_on()
    if action == "answer":
        _answer(table, text)
    elif not table.source.example:
        _change_reading(table, action, text)
    if columns := table.columns:
        _change_outcome(table, columns, action, text)
        _change_features(table, columns, action, text)
        _change_column(table, columns, action, text)


def answers(table: OpenTable, question: Question) -> dict[str, OfferedAnswer]:
    """Each answer, by a key that no other question's answers have."""
    offered, features = list(question.answers), table.model.features or ()
    if (name := question.details.get("name")) in features:
        rest = tuple(other for other in features if other != name)
        offered.append(OfferedAnswer("leave_out", {"features": rest}))
    return {f"{hash(str(question)):x} {place}": answer for place, answer in enumerate(offered)}


def event_classes(model: Model, levels: list[str]) -> tuple[str, ...]:
    """Those of the outcome's levels that count as the event."""
    if model.above is None:
        return tuple(map(str, model.positive or ()))
    return tuple(level for level in levels if (number_in(level) or 0) > model.above)


def column_in_hand(table: OpenTable) -> str | None:
    features = table.model.features or ()
    return table.in_hand if table.in_hand in features else next(iter(features), None)


def level_order(table: OpenTable, name: str) -> list[str]:
    """A category's levels in order: those that the fit uses, where there is a fit."""
    assert table.columns
    for feature in table.scene.cases.features if table.scene and table.is_current else ():
        if feature.name == name and feature.levels:
            return [feature.levels[place] for place in feature.order]
    return list(
        dict.fromkeys([*map(str, table.model.order.get(name, ())), *table.columns.levels(name)])
    )


def as_numbers(levels: list[str]) -> dict[str, Meaning] | None:
    """The number in each of a category's levels, if each has one of its own."""
    numbers = {level: number_in(level) for level in levels}
    is_clear = levels and None not in numbers.values() and len(set(numbers.values())) == len(levels)
    return {**numbers} if is_clear else None


def for_lessons(table: OpenTable) -> tuple[list[str], list[str]]:
    """The features that a lesson could show, and those of them that are chosen."""
    features = table.scene.cases.features if table.scene else ()
    numbers = [feature.name for feature in features if not feature.levels]
    chosen = numbers[:2] if table.for_lessons is None else table.for_lessons
    return numbers, [name for name in chosen if name in numbers]


def _answer(table: OpenTable, key: str) -> None:
    if table.question and table.is_current and (answer := answers(table, table.question).get(key)):
        table.choose(**answer.keywords)


def _change_reading(table: OpenTable, action: str, text: str) -> None:
    source = table.source
    match action:
        case "sheet" if text in table.sheets:
            table.source = replace(source, sheet=text, header=None, keep_rows={})
        case "header":
            table.choose(header=Count(0, MOST_HEADER_ROWS).read(text))
        case "decimal" if text in ("", ".", ","):
            table.choose(decimal=text or None)
        case "encoding" if text in ("", *ENCODINGS):
            table.choose(encodings=(text,) if text else LEGACY)
        case "put_back":
            table.choose(keep_rows={int(text): True})
        case "leave_out_row" if table.columns:
            rows = table.columns.dataframe.index
            row = typed_value(Count(int(rows[0]), int(rows[-1])), text)
            table.choose(keep_rows={int(row): False})
        case "keep_text":
            name, _, cell = text.partition("\n")
            table.choose(recode={name: {cell: cell}})
        case "forget_meanings":
            rest = {name: meanings for name, meanings in source.recode.items() if name != text}
            table.source = replace(source, recode=rest)


def _change_outcome(table: OpenTable, columns: Columns, action: str, text: str) -> None:
    model, is_column = table.model, text in columns.names
    levels = columns.levels(model.target) if model.target else []
    match action:
        case "outcome" if is_column and text != model.target:
            usual = example_model(table.source.name) if table.source.example else Model()
            weights = False if model.weights == text else model.weights
            table.change_outcome(usual if usual.target == text else Model(text, weights=weights))
        case "positive" if text in levels:
            table.choose(**NO_EVENT | {"positive": text})
        case "classes" if text in levels:
            chosen = _toggled(event_classes(model, levels), text, levels)
            if 0 < len(chosen) < len(levels):
                table.choose(**NO_EVENT | {"positive": chosen})
        case "above" if model.target and columns.is_number(model.target):
            table.choose(**NO_EVENT | {"above": read_number(text).value})
        case "trials" | "failures" if is_column or not text:
            table.choose(**NO_EVENT | {action: text or None})
        case "weights" if is_column or not text:
            table.choose(weights=text or False)


def _change_features(table: OpenTable, columns: Columns, action: str, text: str) -> None:
    features = table.model.features or ()
    match action:
        case "features" if text in columns.names:
            table.choose(features=_toggled(features, text, [*features, text]))
        case "all_features":
            table.choose(features=None if text else ())
        case "keep" if table.scene and table.is_current:
            table.keep(table.model if text else None)
        case "in_hand":
            table.in_hand = text
        case "for_lessons":
            _, chosen = for_lessons(table)
            toggled = _toggled(tuple(chosen), text, [*chosen, text])
            table.for_lessons = toggled[-MOST_FOR_LESSONS:]


def _change_column(table: OpenTable, columns: Columns, action: str, text: str) -> None:
    name, model = column_in_hand(table), table.model
    if name is None:
        return
    match action:
        case "kind":
            _change_kind(table, columns, name, text)
        case "shape" if text in ("", *SHAPES):
            table.choose(shapes={name: text})
        case "unit":
            unit = read_number(text).value
            if not 1e-50 < unit < 1e50:
                raise InputError("unit", "The unit of {name!r} must be above 0.", name=name)
            table.choose(units={name: unit})
        case "reference" if text in level_order(table, name):
            table.choose(reference={name: text})
        case "order" if text in (levels := level_order(table, name)):
            place = levels.index(text)
            levels.insert(place - 1 if place else len(levels), levels.pop(place))
            table.choose(order={name: levels})
        case "interacts" if text in (model.features or ()) and text != name:
            others = tuple(pair for pair in model.interactions if set(pair) != {name, text})
            is_new = len(others) == len(model.interactions)
            table.choose(interactions=(*others, (name, text)) if is_new else others)
        case "gap" if text.strip() and not table.source.example:
            table.choose(recode={name: {_cell_named(columns, name, text): None}})


def _change_kind(table: OpenTable, columns: Columns, name: str, kind: str) -> None:
    model = table.model
    if kind == "category":
        table.choose(reference={name: model.reference.get(name)})
        return
    reference = {other: level for other, level in model.reference.items() if other != name}
    order = {other: levels for other, levels in model.order.items() if other != name}
    table.model = replace(model, reference=reference, order=order)
    is_labels = not (columns.is_number(name) or columns.strays(name) or table.source.example)
    if is_labels and (numbers := as_numbers(columns.levels(name))):
        table.choose(recode={name: numbers})


def _cell_named(columns: Columns, name: str, text: str) -> str | float:
    """The value in a column that a typed text means. Raises InputError if there is none."""
    if columns.is_number(name):
        number = read_number(text).value
        if (columns.numbers(name) == number).any():
            return number
    for level in columns.levels(name):
        if label_key(level) == label_key(text):
            return level
    raise InputError("no_cell", "Column {name!r} has no value {text!r}.", name=name, text=text)


def _toggled(chosen: tuple[str, ...], item: str, order: list[str]) -> tuple[str, ...]:
    return tuple(one for one in dict.fromkeys(order) if (one in chosen) != (one == item))
