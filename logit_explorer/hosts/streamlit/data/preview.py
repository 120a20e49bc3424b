"""How a table was read, with the means to read it otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from logit_core.tables.reading import LEGACY
from logit_core.tables.suggestion import Model
from logit_explorer.hosts.streamlit import markup
from logit_explorer.hosts.streamlit.data.setup import select
from logit_explorer.picture.formats import short
from logit_explorer.scenes.report.source import OpenTable, Source
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import Words

PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 40
SEPARATOR_NAMES = {"\t": "tab_character", " ": "spaces"}
ENCODINGS = (*LEGACY, "cp1250", "mac-roman")


def show(space: Workspace, table: OpenTable, say: Words) -> None:
    trouble = bool(table.error or table.columns.broken)
    with st.expander(say("how_read"), expanded=trouble or not table.source.example):
        with st.container(horizontal=True):
            wanted = table.source if table.source.example else _choose_reading(table, say)
            if table.model:
                table.model = _choose_kinds(table, table.model, say)
        if wanted != table.source:
            with st.spinner(say("reading"), show_time=True):
                space.load(wanted)
            st.rerun()
        if table.model:
            _preview(table, table.model, say)


def _choose_reading(table: OpenTable, say: Words) -> Source:
    """The table's source, with the sheet, decimal mark and encoding that are now chosen."""
    source, serial = table.source, table.serial

    def name_sheet(sheet: str | None) -> str:
        return sheet or say("first_table")

    def name_mark(mark: str | None) -> str:
        return f"1{mark}5" if mark else say("automatic")

    def name_encodings(encodings: Sequence[str]) -> str:
        return encodings[0] if len(encodings) == 1 else say("automatic")

    sheet, encodings = source.sheet, source.encodings
    if len(table.sheets) > 1:
        sheet = select(say, "sheet", [None, *table.sheets], sheet, name_sheet, serial)
    mark = select(say, "decimal", [None, ".", ","], source.decimal, name_mark, serial)
    if not table.sheets:
        offered = dict.fromkeys([encodings, LEGACY, *((name,) for name in ENCODINGS)])
        encodings = select(say, "encoding", list(offered), encodings, name_encodings, serial)
    return replace(source, sheet=sheet, decimal=mark, encodings=encodings)


def _choose_kinds(table: OpenTable, model: Model, say: Words) -> Model:
    numbers = [name for name in table.columns.names if table.columns.is_number(name)]
    chosen = st.multiselect(
        say("as_categories"),
        numbers,
        [name for name in numbers if name in model.reference],
        key=f"kinds-{table.serial}",
        placeholder=say("none"),
        select_all=False,
    )
    kept = {name: level for name, level in model.reference.items() if name not in numbers}
    return replace(model, reference=kept | {name: model.reference.get(name) for name in chosen})


def _preview(table: OpenTable, model: Model, say: Words) -> None:
    cells, how = table.cells, table.cells.attrs
    separator = (
        say(SEPARATOR_NAMES[how["separator"]])
        if how["separator"] in SEPARATOR_NAMES
        else f"“{how['separator']}”"
    )
    lines = [
        say("shape", name=table.source.name, rows=len(cells), columns=len(table.columns.names))
    ]
    if not table.sheets:
        lines.append(say("read_as", encoding=how["encoding"], separator=separator))
    if how["notes"]:
        lines.append(say("clutter", rows=say.listing([str(row) for row in how["notes"][:10]])))
    markup.paragraph(say("space").join(lines))
    shown = table.columns.names[:PREVIEW_COLUMNS]
    kinds = [
        say(
            "number"
            if table.columns.is_number(name) and name not in model.reference
            else "category"
        )
        for name in shown
    ]
    head = cells[shown].head(PREVIEW_ROWS)
    rows = [[str(number), *map(_cell, values)] for number, *values in head.itertuples()]
    markup.table(say("how_read"), [say("row"), *shown], [[say("kind"), *kinds], *rows])
    for error in list(table.columns.broken.values())[:5]:
        markup.notice(say.error(error))


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    return short(value, 15) if isinstance(value, float) else str(value)[:40]
