"""One visitor's tables and choices. Held by their session alone, and never cached or logged."""

from dataclasses import dataclass, replace
from typing import Annotated

from logit_core import InputError, datasets
from logit_core.tables import Report, fit_table
from logit_core.tables.suggestion import Columns, Model
from logit_explorer.engine import links
from logit_explorer.engine.links import Links, Opened, Settings
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.state import OneOf, Several, Text, kinds_of
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.source import OpenTable, Source
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import DEFAULT


class Reference:
    """A column and its reference level, as column:level. No level is the first."""

    def read(self, text: str) -> tuple[str, str | None]:
        column, _, level = text.partition(":")
        return column, level or None

    def write(self, value: tuple[str, str | None]) -> str:
        return f"{value[0]}:{value[1] or ''}"


@dataclass(frozen=True)
class LinkedExample:
    example: Annotated[str, OneOf(*datasets.BUNDLED)] = "titanic"


@dataclass(frozen=True)
class LinkedModel:
    """A model, under the names that it has in a link."""

    outcome: Annotated[str, Text()] = ""
    positive: Annotated[str, Text()] = ""
    features: Annotated[tuple[str, ...], Several(Text())] = ()
    reference: Annotated[tuple[tuple[str, str | None], ...], Several(Reference())] = ()

    @classmethod
    def of(cls, model: Model) -> "LinkedModel":
        return cls(model.target, model.positive, model.features, tuple(model.reference.items()))


PARAMETERS = {*kinds_of(LinkedExample()), *kinds_of(LinkedModel()), *kinds_of(ReportView())}


class Workspace:
    """Each way in keeps its own table, so that a look at an example loses no upload."""

    def __init__(self) -> None:
        self.origin = "example"
        self.tables = {"example": OpenTable(Source.bundled(LinkedExample().example))}
        self.result: Report | InputError | None = None
        self._fitted: tuple[OpenTable, Model | None] | None = None
        self._live: LiveScene[ReportView] | None = None

    @property
    def table(self) -> OpenTable | None:
        return self.tables.get(self.origin)

    def load(self, source: Source) -> None:
        """Read a source. Where the same file is only being read another way, its model stays."""
        old, new = self.table, OpenTable(source)
        if old and old.model and source.data is old.source.data:
            model, columns = old.model, new.columns
            if columns.names == old.columns.names and model.positive in columns.levels(
                model.target
            ):
                known = {
                    name: level if level in columns.levels(name) else None
                    for name, level in model.reference.items()
                }
                new.model = replace(model, reference=known)
        self.tables[self.origin] = new

    def fit(self) -> LiveScene[ReportView] | None:
        """Fit, if the table or the model has changed. `result` is then a report or a refusal."""
        table = self.table
        if table is None:
            return None
        if self._fitted != (table, table.model):
            self.result = _fit(table)
            if isinstance(self.result, Report):
                self._show(ReportScene(self.result))
            self._fitted = (table, table.model)
        return self._live if isinstance(self.result, Report) else None

    def link(self) -> dict[str, str]:
        """Only a bundled example is ever described."""
        if self.origin != "example":
            return {}
        table = self.tables["example"]
        assert table.model
        settings = links.write_fields(LinkedModel.of(table.model), LinkedModel.of(table.suggest()))
        if self._live and isinstance(self.result, Report):
            settings |= self._live.link()
        name = table.source.name
        return {"example": name, **settings} if settings or name != LinkedExample().example else {}

    def open(self, settings: Settings) -> list[str]:
        """Follow a link, and return the names of its parameters that could not be used."""
        if not PARAMETERS & settings.keys() or settings == self.link():
            return []
        chosen = links.read_fields(LinkedExample(), settings)
        self.origin = "example"
        table = self.tables["example"] = OpenTable(Source.bundled(chosen.value.example))
        model = _linked_model(table, settings)
        table.model = model.value
        damaged = chosen.damaged + model.damaged
        if live := self.fit():
            view = Links(live.scene).open(settings)
            live.show(live.scene, view.value)
            damaged += view.damaged
        return damaged

    def _show(self, scene: ReportScene) -> None:
        if self._live is None:
            self._live = LiveScene(scene, DEFAULT)
        else:  # A what-if case belongs to the model that it was typed for.
            self._live.show(scene, scene.settle(replace(self._live.state, case=())))


def _fit(table: OpenTable) -> Report | InputError | None:
    model = table.model
    if model is None:
        return table.error
    try:
        return fit_table(table.cells, model.target, model.positive, model.features, model.reference)
    except InputError as error:
        return error.with_traceback(None)


def _linked_model(table: OpenTable, settings: Settings) -> Opened[Model]:
    """The model that a link names, with the suggested choice in place of any that is not there."""
    columns, damaged = table.columns, []
    linked = links.read_fields(LinkedModel.of(table.suggest()), settings).value
    if linked.outcome not in columns.names:
        damaged.append("outcome")
    usual = table.suggest(None if damaged else linked.outcome)
    positive, features = linked.positive, tuple(dict.fromkeys(linked.features))
    if positive not in (columns.levels(usual.target) or [""]):
        positive = usual.positive
        damaged.append("positive")
    if not set(features) <= set(columns.names) - {usual.target}:
        features = tuple(
            name for name in features if name in columns.names and name != usual.target
        )
        features = features or usual.features
        damaged.append("features")
    reference = {
        name: level for name, level in linked.reference if _has_level(columns, name, level)
    }
    if len(reference) < len(dict(linked.reference)):
        damaged.append("reference")
    named = [name for name in damaged if name in settings]
    return Opened(Model(usual.target, positive, features, reference), named)


def _has_level(columns: Columns, name: str, level: str | None) -> bool:
    return name in columns.names and level in (None, *columns.levels(name))
