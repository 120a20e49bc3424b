"""A bundled example's model, to and from a link. A visitor's own table is never in one."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from logit_core import datasets
from logit_core.tables.contents import Columns
from logit_core.tables.model import SHAPES, Model
from logit_explorer.engine import links
from logit_explorer.engine.links import Opened, Settings
from logit_explorer.engine.state import TINY, Kind, Number, OneOf, Several, Text

type Pairs = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Pair:
    """A column and something about it, as column:value."""

    value: Kind

    def read(self, text: str) -> tuple[str, Any]:
        column, _, value = text.partition(":")
        return column, self.value.read(value)

    def write(self, value: tuple[str, Any]) -> str:
        return f"{value[0]}:{self.value.write(value[1])}"


@dataclass(frozen=True)
class LinkedExample:
    example: Annotated[str, OneOf(*datasets.BUNDLED)] = "titanic"


@dataclass(frozen=True)
class LinkedModel:
    """A model, under the names that it has in a link."""

    outcome: Annotated[str, Text()] = ""
    positive: Annotated[tuple[Any, ...], Several(Text())] = ()
    above: Annotated[float | None, Number()] = None
    features: Annotated[tuple[str, ...], Several(Text())] = ()
    reference: Annotated[Pairs, Several(Pair(Text()))] = ()  # No level is the first.
    order: Annotated[Pairs, Several(Pair(Text()))] = ()
    interactions: Annotated[Pairs, Several(Pair(Text()))] = ()
    shapes: Annotated[Pairs, Several(Pair(OneOf(*SHAPES)))] = ()
    units: Annotated[Pairs, Several(Pair(Number(10 * TINY)))] = ()

    @classmethod
    def of(cls, model: Model) -> LinkedModel:
        return cls(
            model.target or "",
            model.positive or (),
            model.above,
            model.features or (),
            tuple((name, level or "") for name, level in model.reference.items()),
            tuple((name, level) for name, levels in model.order.items() for level in levels),
            model.interactions,
            tuple(model.shapes.items()),
            tuple(model.units.items()),
        )


def write_model(model: Model, usual: Model) -> dict[str, str]:
    """The settings from which `read_model` gives this model."""
    if model.features is None:  # They are yet to be suggested.
        model = replace(model, features=tuple(set(usual.features or ()) - {model.target}))
    return links.write_fields(LinkedModel.of(model), LinkedModel.of(usual))


def read_model(columns: Columns, usual: Model, settings: Settings) -> Opened[Model]:
    """The model that a link names, with the usual choice in place of any that is not there."""
    opened = links.read_fields(LinkedModel.of(usual), settings)
    linked, damaged = opened.value, list(opened.damaged)

    def those(name: str, given: tuple[Any, ...], usable: list[Any]) -> tuple[Any, ...]:
        """What can be used of a parameter's items. It is named if that is not all of them."""
        kept = tuple(dict.fromkeys(item for item in given if item in usable))
        if set(given) - set(kept) and name in settings:
            damaged.append(name)
        return kept

    [target] = those("outcome", (linked.outcome,), columns.names) or [str(usual.target)]
    is_usual = target == usual.target
    classes = those("positive", linked.positive, columns.levels(target))
    positive = classes or (usual.positive if is_usual else None)
    above = linked.above
    if above is not None and not columns.is_number(target):
        above = None
        damaged.append("above")
    others = [name for name in columns.names if name != target]
    features = those("features", linked.features, others) or (usual.features if is_usual else None)

    levels = [(name, level) for name in columns.names for level in ("", *columns.levels(name))]
    reference = {
        name: level or None for name, level in those("reference", linked.reference, levels)
    }
    order: dict[str, list[str]] = {}
    for name, level in those("order", linked.order, [pair for pair in levels if pair[1]]):
        order.setdefault(name, []).append(level)
    chosen = features or ()
    numbers = [
        name for name in chosen if columns.is_number(name) and name not in (*reference, *order)
    ]
    pairs = [(one, other) for one in chosen for other in chosen if one != other]
    model = Model(
        target,
        None if above is not None else positive,
        features,
        reference,
        weights=False,
        above=above,
        interactions=those("interactions", linked.interactions, pairs),
        shapes=dict(those("shapes", linked.shapes, _about(numbers, linked.shapes))),
        units=dict(those("units", linked.units, _about(numbers, linked.units))),
        order=order,
    )
    return Opened(model, damaged)


def _about(names: list[str], pairs: Pairs) -> list[tuple[str, Any]]:
    return [pair for pair in pairs if pair[0] in names]
