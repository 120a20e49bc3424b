"""A table once read, and a first model for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

import pandas as pd

from logit_core import InputError, datasets
from logit_core.tables import read_table, terms, workbook
from logit_core.tables.cells import Decimal, label_key
from logit_core.tables.limits import MOST_TERMS
from logit_core.tables.reading import LEGACY

EXAMPLE_FEATURES = {
    "titanic": ["class", "sex", "age"],
    "penguins": ["bill_depth_mm", "body_mass_g"],
    "challenger": ["temperature_f"],
    "iris": ["petal_length", "petal_width"],
    "wdbc": ["mean_radius", "mean_texture"],
}
MOST_SUGGESTED = 30
_USUAL_OUTCOMES = ("y", "outcome", "target", "label", "result", "结果")
_USUAL_EVENTS = (
    "1",
    "yes",
    "true",
    "y",
    "pass",
    "passed",
    "positive",
    "是",
    "通过",
    "及格",
    "阳性",
)
_serial = count()


@dataclass(frozen=True)
class Source:
    data: bytes = field(repr=False)
    name: str
    example: bool = False
    sheet: str | None = None
    decimal: Decimal | None = None
    encodings: tuple[str, ...] = LEGACY

    @classmethod
    def bundled(cls, name: str) -> "Source":
        return cls(datasets.bundled_file(name), name, example=True)


@dataclass(frozen=True)
class Model:
    target: str
    positive: str
    features: tuple[str, ...]
    # Text columns that the visitor has left alone are not here. None is the first level.
    reference: Mapping[str, str | None] = field(default_factory=dict)


class Table:
    """A source once read, with what is known of each column."""

    def __init__(self, source: Source) -> None:
        self.source, self.serial = source, next(_serial)
        self.sheets: list[str] = []
        self.error: InputError | None = None
        self.frame = pd.DataFrame()
        try:
            if workbook.is_workbook(source.data, source.name):
                self.sheets = workbook.sheet_names(source.data)
            self.frame = read_table(
                source.data,
                source.name,
                sheet=source.sheet,
                decimal=source.decimal,
                encodings=source.encodings,
            )
        except InputError as error:
            self.error = error.with_traceback(None)
        self.columns: list[str] = list(self.frame.columns)
        sparse = {name: "sparse" for name in self.columns if self.frame[name].isna().mean() > 0.5}
        self.flaws = sparse | {
            name: flaw for name in self.columns if (flaw := terms.flaw(self.frame[name]))
        }
        self.broken = {
            name: e for name in self.columns if (e := terms.broken_number(self.frame[name]))
        }
        self._levels: dict[str, list[str]] = {}

    def is_number(self, name: str) -> bool:
        return terms.is_number(self.frame[name]) or name in self.broken

    def levels(self, name: str) -> list[str]:
        """A column's values, in order; none if they are too many to choose from."""
        if name not in self._levels:
            values = self.frame[name]
            few = all(part.nunique() <= MOST_TERMS + 1 for part in (values.head(5000), values))
            self._levels[name] = list(terms.as_labels(values).categories) if few else []
        return self._levels[name]

    def suggest(self, target: str | None = None) -> Model:
        """A first model, so that a new table shows a result at once."""
        if self.source.example and target in (None, datasets.BUNDLED[self.source.name][0]):
            return Model(
                *datasets.BUNDLED[self.source.name], tuple(EXAMPLE_FEATURES[self.source.name])
            )
        if target is None:
            named = [name for name in self.columns if label_key(name) in _USUAL_OUTCOMES]
            full = [name for name in self.columns if name not in self.flaws]
            binary = (name for name in full[::-1] if self.frame[name].head(5000).nunique() == 2)
            target = named[0] if named else next(binary, self.columns[-1])
        levels = self.levels(target) or [""]
        commonest = self.frame[target].head(5000).value_counts().index[:2]
        main = [
            level for level in levels if label_key(level) in map(label_key, commonest)
        ] or levels
        # From the two main classes, so that a stray label is never the event.
        positive = next((level for level in main if label_key(level) in _USUAL_EVENTS), main[-1])
        usable = [name for name in self.columns if name != target and name not in self.flaws]
        return Model(target, positive, tuple(usable[:MOST_SUGGESTED]))
