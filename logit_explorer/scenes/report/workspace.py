"""One visitor's tables and choices. Held by their session alone, and never cached or logged."""

from weakref import ref

from logit_explorer.engine import links
from logit_explorer.engine.links import Links, Settings
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.state import kinds_of
from logit_explorer.scenes.report.example_links import (
    LinkedExample,
    LinkedModel,
    read_model,
)
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.report.table import OpenTable, Reader
from logit_explorer.words import DEFAULT

ORIGINS = ("example", "upload", "paste")
PARAMETERS = {*kinds_of(LinkedExample()), *kinds_of(LinkedModel()), *kinds_of(ReportView())}


class Workspace:
    """Each way in keeps its own table, so that a look at an example loses no upload."""

    def __init__(self) -> None:
        self.origin = "example"
        self.tables = {"example": OpenTable(Source.bundled(LinkedExample().example))}
        self._live: LiveScene[ReportView] | None = None
        self._on_stage: ref[OpenTable] | None = None

    @property
    def table(self) -> OpenTable | None:
        return self.tables.get(self.origin)

    def load(self, source: Source, reader: Reader = Source.read) -> None:
        """Put a new table in place of the one that came the same way."""
        self.tables[self.origin] = OpenTable(source, reader)

    def fit(self) -> LiveScene[ReportView] | None:
        """Do all that is due before the picture, and return what shows it."""
        for job in self.table.first_jobs() if self.table else ():
            job.run()
        return self.staged()

    def staged(self) -> LiveScene[ReportView] | None:
        """The stage, showing the present table's fit. None if it has none."""
        table = self.table
        if not (table and table.scene and table.is_current):
            return None
        scene, shown = table.scene, self._on_stage and self._on_stage()
        if self._live is None:
            self._live = LiveScene(scene, DEFAULT)
        elif self._live.scene is not scene:
            if shown:
                shown.view = self._live.state
            self._live.show(scene, scene.carried_over(table.view, table.shown_features))
        table.shown_features, self._on_stage = scene.cases.features, ref(table)
        return self._live

    def link(self) -> dict[str, str]:
        """Only a bundled example is ever described."""
        if self.origin != "example":
            return {}
        table = self.tables["example"]
        settings = table.settings(table.model) or {}
        if self._live and self._live.scene is table.scene:
            settings |= self._live.link()
        return {} if settings == {"example": LinkedExample().example} else settings

    def open(self, settings: Settings) -> list[str]:
        """Follow a link, and return the names of its parameters that could not be used."""
        if not PARAMETERS & settings.keys() or settings == self.link():
            return []
        chosen = links.read_fields(LinkedExample(), settings)
        self.origin = "example"
        table = self.tables["example"] = OpenTable(Source.bundled(chosen.value.example))
        next(table.first_jobs()).run()
        assert table.columns
        model = read_model(table.columns, table.model, settings)
        table.model = model.value
        damaged = chosen.damaged + model.damaged
        if live := self.fit():
            view = Links(live.scene).open(settings)
            live.show(live.scene, view.value)
            damaged += view.damaged
        return damaged
