"""One of a visitor's tables: what they have chosen for it, and what has been worked out."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple, cast

import pandas as pd

from logit_core import InputError
from logit_core.tables import Question, Report
from logit_core.tables.contents import Columns
from logit_core.tables.fitting import classes_in, fit_model
from logit_core.tables.model import Model
from logit_core.tables.rivals import Rivals, compare
from logit_core.tables.suggestion import completions, example_model
from logit_core.tables.terms import Feature
from logit_explorer.scenes.report.example_links import write_model
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.state import ReportView

type Reader = Callable[[Source], pd.DataFrame]
NO_ROOM = "budget_full"
SOURCE_KEYWORDS = {one.name for one in fields(Source)}


class Job(NamedTuple):
    """A piece of work that may be long. If it is ended early, it is simply due again."""

    name: str  # The catalogue's key for what is being done.
    run: Callable[[], object]


class OpenTable:
    """A change only marks work as due. `first_jobs` and `later_jobs` then list that work."""

    def __init__(self, source: Source, reader: Reader = Source.read) -> None:
        self.source, self._reader = source, reader
        self.model = example_model(source.name) if source.example else Model()
        self.kept: Model | None = None  # To compare with.
        self._set_aside: dict[str | None, Model] = {}  # The last model of each earlier outcome.
        self.view: ReportView | None = None  # While another table is on the stage.
        self.shown_features: tuple[Feature, ...] = ()  # Those that the view speaks of.
        self.in_hand = ""  # The column whose own settings are shown.
        self.for_lessons: tuple[str, ...] | None = None
        self.stopped = False
        self.busy = threading.Lock()  # Held by whoever runs its jobs.

        self.columns: Columns | None = None
        self.sheets: list[str] = []
        self.problem: InputError | None = None  # A refusal or a question, in place of a fit.
        self.scene: ReportScene | None = None
        self.rivals: Rivals | InputError | None = None
        self._dataframe_size, self._was_read = 0, False
        self._read_as: Source | None = None
        self._fitted_as: Model | None = None

    @property
    def question(self) -> Question | None:
        return self.problem if isinstance(self.problem, Question) else None

    @property
    def is_current(self) -> bool:
        """Whether `problem` or `scene` is the result of what is now chosen."""
        return self._read_as == self.source and (not self.columns or self._fitted_as == self.model)

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        fitted = self.scene.report.X.nbytes if self.scene else 0
        return len(self.source.data) + self._dataframe_size + fitted

    @property
    def lacks_room(self) -> bool:
        """Whether the fit may yet be made, once other visitors have left."""
        return bool(self._was_read and self.problem and self.problem.code == NO_ROOM)

    @property
    def is_tested(self) -> bool:
        return self.scene is not None and "tests" in vars(self.scene.report)

    def choose(self, **keywords: Any) -> None:
        """Take keywords of `read_table` and `fit_table`. A mapping adds to the one there."""
        for name, value in keywords.items():
            if name in SOURCE_KEYWORDS:
                merged = _merged(getattr(self.source, name), value)
                self.source = replace(self.source, **{name: merged})
            else:
                value = classes_in(value) if name == "positive" and value is not None else value
                self.model = replace(
                    self.model, **{name: _merged(getattr(self.model, name), value)}
                )
        self.model = _consistent(self.model)

    def settings(self, model: Model) -> dict[str, str] | None:
        """What a link says of this table with a model. None for a visitor's own."""
        if not self.source.example:
            return None
        return {"example": self.source.name, **write_model(model, example_model(self.source.name))}

    def stop(self) -> None:
        self.stopped = True

    def go_on(self) -> None:
        """Take up work that was stopped, or that the server had no room for."""
        self.stopped = False
        if self.lacks_room and self.columns:
            self._fitted_as = None
        elif self.lacks_room:
            self._read_as = None

    def keep(self, model: Model | None) -> None:
        self.kept, self.rivals = model, None

    def first_jobs(self) -> Iterator[Job]:
        """The work that is due before a picture can be shown."""
        if self._read_as != self.source:
            yield Job("reading", self._read)
        if self.columns and self._fitted_as != self.model:
            yield Job("fitting", self._fit)

    def later_jobs(self) -> Iterator[Job]:
        """The work that is due once the picture is shown."""
        if not (self.scene and self.is_current):
            return
        report = self.scene.report
        if not self.is_tested:
            yield Job("testing", lambda: report.tests)
        if self.kept and self.rivals is None:
            yield Job("comparing", self._compare)

    def change_outcome(self, fresh: Model) -> None:
        """Take a model of another outcome, or the one that was made for that outcome before."""
        assert self.columns
        now, earlier = self.model, self._set_aside.get(fresh.target)
        self._set_aside[now.target] = now
        restored = _as_far_as_it_applies(earlier, self.columns) if earlier else None
        chosen = replace(restored or fresh, reference=now.reference, order=now.order)
        self.model = _consistent(chosen) if restored else chosen

    def _read(self) -> None:
        source = self.source
        self.columns = self.scene = self.problem = self._read_as = self._fitted_as = None
        self._dataframe_size = 0
        try:
            self.columns = Columns(self._reader(source))
        except InputError as error:
            self.problem = error.with_traceback(None)
            # Nor is there room to keep a new file. One that was read before has its room already.
            if error.code in (NO_ROOM, "over_budget", "too_large") and not self._was_read:
                self.source = source = replace(source, data=b"")
            self.sheets = cast(list[str], error.details.get("sheets", self.sheets))
        else:
            self.sheets = self.columns.dataframe.attrs.get("sheets", [])
            self._dataframe_size = int(self.columns.dataframe.memory_usage().sum())
            self._was_read = True
            self._carry_over(self.columns)
        self._read_as = source

    def _carry_over(self, columns: Columns) -> None:
        """Where the same file is only being read another way, what still applies is kept."""
        if model := _as_far_as_it_applies(self.model, columns):
            self.model = model
        else:
            self.model, self.kept = Model(), None

    def _fit(self) -> None:
        assert self.columns
        self.scene = self.problem = self.rivals = self._fitted_as = None
        chosen = model = self.model
        try:
            for further in completions(self.columns, chosen):
                model = further
            report = _fitted(self.columns, model)
            self.scene, model = ReportScene(report, self.settings(report.model)), report.model
        except InputError as error:
            self.problem = error.with_traceback(None)
        if self.model is chosen:  # A click may have come meanwhile.
            self.model = self._fitted_as = model

    def _compare(self) -> None:
        assert self.columns
        assert self.kept
        assert self.scene
        try:
            self.rivals = compare(self.columns, self.kept, self.scene.report)
        except InputError as error:
            self.rivals = error.with_traceback(None)


def _fitted(columns: Columns, model: Model) -> Report:
    """A reference level whose rows are all left out gives way to the first that is used."""
    try:
        return fit_model(columns, model)
    except InputError as error:
        name = str(error.details.get("name"))
        if error.code != "no_level" or model.reference.get(name) is None:
            raise
        return _fitted(columns, replace(model, reference={**model.reference, name: None}))


def _as_far_as_it_applies(model: Model, columns: Columns) -> Model | None:
    """The model without levels that have gone. None if one of its columns has."""
    named = (model.target, *model.counts, *(model.features or ()), *model.reference)
    if not {name for name in named if name} <= set(columns.names):
        return None
    if model.target and not set(model.positive or ()) <= set(columns.levels(model.target)):
        model = replace(model, positive=None)
    reference = {
        name: level if level in columns.levels(name) else None
        for name, level in model.reference.items()
    }
    order = {
        name: [level for level in levels if level in columns.levels(name)]
        for name, levels in model.order.items()
    }
    return replace(model, reference=reference, order=order)


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return new
    return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}


def _consistent(model: Model) -> Model:
    """The model without what is said of columns that are no longer its features."""
    if model.features is None:
        return replace(model, interactions=(), shapes={}, units={})
    features = tuple(name for name in model.features if name not in (model.target, *model.counts))
    numbers = [name for name in features if not model.is_category(name)]
    return replace(
        model,
        features=features,
        interactions=tuple(pair for pair in model.interactions if set(pair) <= set(features)),
        shapes={name: shape for name, shape in model.shapes.items() if shape and name in numbers},
        units={name: unit for name, unit in model.units.items() if name in numbers},
    )
