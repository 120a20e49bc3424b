"""A file, a pasted text or a bundled example, and the table that is read from it."""

from dataclasses import dataclass, field
from itertools import count

import pandas as pd

from logit_core import InputError, datasets
from logit_core.spelling import Decimal
from logit_core.tables import read_table, workbook
from logit_core.tables.reading import LEGACY
from logit_core.tables.suggestion import Columns, Model, example_model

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


class OpenTable:
    """A source once read, and the model that is chosen for it."""

    def __init__(self, source: Source) -> None:
        self.source, self.serial = source, next(_serial)
        self.sheets: list[str] = []
        self.error: InputError | None = None
        self.cells = pd.DataFrame()
        try:
            if workbook.is_workbook(source.data, source.name):
                self.sheets = workbook.sheet_names(source.data)
            self.cells = read_table(
                source.data,
                source.name,
                sheet=source.sheet,
                decimal=source.decimal,
                encodings=source.encodings,
            )
        except InputError as error:
            self.error = error.with_traceback(None)
        self.columns = Columns(self.cells)
        self.model = None if self.error else self.suggest()

    def suggest(self, target: str | None = None) -> Model:
        """A first model, of this outcome or of the likeliest."""
        if self.source.example:
            usual = example_model(self.source.name)
            if target in (None, usual.target):
                return usual
        return self.columns.suggest(target)
