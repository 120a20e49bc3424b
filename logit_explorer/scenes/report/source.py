"""A file, a pasted text or a bundled example, and how it is to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from logit_core import datasets
from logit_core.spelling import Decimal
from logit_core.tables import read_table
from logit_core.tables.questions import Recode
from logit_core.tables.text import LEGACY


@dataclass(frozen=True)
class Source:
    """Its last fields are the keywords of `read_table`."""

    data: bytes = field(repr=False)
    name: str
    example: bool = False
    sheet: str | None = None
    decimal: Decimal | None = None
    encodings: tuple[str, ...] = LEGACY
    header: int | None = None
    keep_rows: Mapping[int, bool] = field(default_factory=dict)
    recode: Recode = field(default_factory=dict)

    @classmethod
    def bundled(cls, name: str) -> Source:
        return cls(datasets.bundled_file(name), name, example=True)

    def read(self) -> pd.DataFrame:
        return read_table(
            self.data,
            self.name,
            sheet=self.sheet,
            decimal=self.decimal,
            encodings=self.encodings,
            header=self.header,
            keep_rows=self.keep_rows,
            recode=self.recode,
        )
