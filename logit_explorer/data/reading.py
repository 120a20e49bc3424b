"""How a table was read, with the means to read it otherwise."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from logit_core.tables.reading import LEGACY
from logit_explorer import markup
from logit_explorer.data.setup import select
from logit_explorer.data.table import Model, Table
from logit_explorer.data.workspace import Shelf, Workspace
from logit_explorer.kit.formats import short
from logit_explorer.words import Words

PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 40
SEPARATOR_NAMES = {"\t": "tab_character", " ": "spaces"}


def show(space: Workspace, shelf: Shelf, say: Words) -> None:
    table = shelf.table
    source, serial = table.source, table.serial
    trouble = bool(table.error or table.broken)
    with st.expander(say("how_read"), expanded=trouble or not source.example):
        with st.container(horizontal=True):
            wanted = source
            if len(table.sheets) > 1:
                sheet = select(
                    say,
                    "sheet",
                    [None, *table.sheets],
                    source.sheet,
                    lambda s: s or say("first_table"),
                    serial,
                )
                wanted = replace(wanted, sheet=sheet)
            if not source.example:
                marks = [None, ".", ","]
                mark = select(
                    say,
                    "decimal",
                    marks,
                    source.decimal,
                    lambda m: f"1{m}5" if m else say("automatic"),
                    serial,
                )
                wanted = replace(wanted, decimal=mark)
            if not source.example and not table.sheets:
                sets = list(
                    dict.fromkeys(
                        [
                            source.encodings,
                            LEGACY,
                            *((name,) for name in (*LEGACY, "cp1250", "mac-roman")),
                        ]
                    )
                )
                named = select(
                    say,
                    "encoding",
                    sets,
                    source.encodings,
                    lambda s: s[0] if len(s) == 1 else say("automatic"),
                    serial,
                )
                wanted = replace(wanted, encodings=named)
            if shelf.model:
                shelf.model = _choose_kinds(table, shelf.model, say)
        if (wanted.sheet, wanted.decimal, wanted.encodings) != (
            source.sheet,
            source.decimal,
            source.encodings,
        ):
            with st.spinner(say("reading"), show_time=True):
                space.load(wanted)
            st.rerun()
        if shelf.model:
            _preview(table, shelf.model, say)


def _choose_kinds(table: Table, model: Model, say: Words) -> Model:
    numbers = [name for name in table.columns if table.is_number(name)]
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


def _preview(table: Table, model: Model, say: Words) -> None:
    frame, how = table.frame, table.frame.attrs
    separator = (
        say(SEPARATOR_NAMES[how["separator"]])
        if how["separator"] in SEPARATOR_NAMES
        else f"“{how['separator']}”"
    )
    lines = [say("shape", name=table.source.name, rows=len(frame), columns=len(table.columns))]
    if not table.sheets:
        lines.append(say("read_as", encoding=how["encoding"], separator=separator))
    if how["notes"]:
        lines.append(say("clutter", rows=say.listing([str(row) for row in how["notes"][:10]])))
    markup.paragraph(say("space").join(lines))
    shown = table.columns[:PREVIEW_COLUMNS]
    kinds = [
        say("number" if table.is_number(name) and name not in model.reference else "category")
        for name in shown
    ]
    head = frame[shown].head(PREVIEW_ROWS)
    rows = [[str(number), *map(_cell, cells)] for number, *cells in head.itertuples()]
    markup.table(say("how_read"), [say("row"), *shown], [[say("kind"), *kinds], *rows])
    for error in list(table.broken.values())[:5]:
        markup.notice(say.error(error))


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    return short(value, 15) if isinstance(value, float) else str(value)[:40]
