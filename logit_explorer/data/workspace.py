"""One visitor's table and choices. Held by their session alone, and never cached or logged."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from logit_core import InputError, datasets
from logit_core.tables import Report, fit_table
from logit_explorer.data.table import Model, Source, Table
from logit_explorer.kit.scene import Unreadable
from logit_explorer.scenes.report import ReportScene
from logit_explorer.stage.live import Live


@dataclass
class Shelf:
    """A table and the model chosen for it."""

    table: Table
    model: Model | None

    @classmethod
    def of(cls, source: Source) -> "Shelf":
        table = Table(source)
        return cls(table, None if table.error else table.suggest())


class Workspace:
    """Each way in keeps its own table, so that a look at an example loses no upload."""

    def __init__(self) -> None:
        self.origin = "example"
        self.shelves = {"example": Shelf.of(Source.bundled("titanic"))}
        self.result: Report | InputError | None = None
        self._fitted: tuple[Table, Model | None] | None = None
        self._live: Live | None = None

    @property
    def shelf(self) -> Shelf | None:
        return self.shelves.get(self.origin)

    def load(self, source: Source) -> None:
        """Keeps the model where the same file is only being read another way."""
        old, new = self.shelf, Shelf.of(source)
        if old and old.model and source.data is old.table.source.data:
            model, table = old.model, new.table
            if table.columns == old.table.columns and model.positive in table.levels(model.target):
                known = {
                    name: level if level in table.levels(name) else None
                    for name, level in model.reference.items()
                }
                new.model = replace(model, reference=known)
        self.shelves[self.origin] = new

    def stage(self, language: str) -> Live | None:
        """Fit, if the table or the model has changed. `result` is then a report or a refusal."""
        if self.shelf is None:
            return None
        table, model = self.shelf.table, self.shelf.model
        if self._fitted != (table, model):
            try:
                self.result = table.error
                if model:
                    self.result = fit_table(
                        table.frame, model.target, model.positive, model.features, model.reference
                    )
            except InputError as error:
                self.result = error.with_traceback(None)
            if isinstance(self.result, Report):
                scene = ReportScene(self.result)
                if self._live:
                    self._live.replace(scene, scene.settle(replace(self._live.state, case=())))
                self._live = self._live or Live(scene, language)
            self._fitted = (table, model)
        if self._live is None or not isinstance(self.result, Report):
            return None
        self._live.language = language
        return self._live

    def link(self) -> dict[str, str]:
        """Only a bundled example is ever described."""
        if self.origin != "example":
            return {}
        shelf = self.shelves["example"]
        model, usual = shelf.model, shelf.table.suggest()
        assert model
        chosen, defaults = (_describe(one) for one in (model, usual))
        settings = {name: text for name, text in chosen.items() if text != defaults[name]}
        if self._live and isinstance(self.result, Report):
            settings |= self._live.scene.write(self._live.state)
        name = shelf.table.source.name
        return {"example": name, **settings} if settings or name != "titanic" else {}

    def open(self, link: Mapping[str, str], language: str) -> None:
        """Raises Unreadable, leaving the example at its defaults."""
        if link == self.link():
            return
        settings = dict(link)
        name = settings.pop("example", "titanic")
        if name not in datasets.BUNDLED:
            raise Unreadable(["example"])
        self.origin = "example"
        shelf = self.shelves["example"] = Shelf.of(Source.bundled(name))
        table = shelf.table
        chosen = {key: settings.pop(key, text) for key, text in _describe(table.suggest()).items()}
        features = tuple(dict.fromkeys(filter(None, chosen["features"].split(","))))
        pairs = [pair.partition(":") for pair in chosen["reference"].split(",") if pair]
        reference = {column: level or None for column, _, level in pairs}
        target = chosen["outcome"]
        understood = {
            "outcome": target in table.columns,
            "positive": target in table.columns
            and chosen["positive"] in (table.levels(target) or [""]),
            "features": set(features) <= set(table.columns) - {target},
            "reference": all(
                c in table.columns and v in (None, *table.levels(c)) for c, v in reference.items()
            ),
        }
        if not all(understood.values()):
            raise Unreadable([key for key, fine in understood.items() if not fine])
        shelf.model = Model(target, chosen["positive"], features, reference)
        if live := self.stage(language):
            live.state = live.scene.read(settings)


def _describe(model: Model) -> dict[str, str]:
    return {
        "outcome": model.target,
        "positive": model.positive,
        "features": ",".join(model.features),
        "reference": ",".join(f"{name}:{level or ''}" for name, level in model.reference.items()),
    }
