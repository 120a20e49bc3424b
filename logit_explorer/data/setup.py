"""The widgets that choose a table and a model. Names go in options only, which are plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from logit_core import datasets
from logit_core.tables.reading import LEGACY
from logit_explorer import markup
from logit_explorer.data.table import Model, Source, Table
from logit_explorer.data.workspace import Shelf, Workspace
from logit_explorer.kit.formats import short
from logit_explorer.words import Words

ORIGINS = ("example", "upload", "paste")
PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 40
SEPARATOR_NAMES = {"\t": "tab_character", " ": "spaces"}


def choose_table(space: Workspace, say: Words) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        space.origin = st.segmented_control(
            say("origin"),
            ORIGINS,
            default=space.origin,
            required=True,
            key=f"origin-{say.language}",
            format_func=lambda name: say(f"origin_{name}"),
            label_visibility="collapsed",
        )
        if space.origin == "example":
            names, shown = list(datasets.BUNDLED), space.shelves["example"].table.source.name
            name = _select(
                say, "example", names, shown, lambda name: say(f"example_{name}"), hidden=True
            )
            source = None if name == shown else Source.bundled(name)
        else:
            source = (_upload if space.origin == "upload" else _paste)(say)
    if source:
        with st.spinner(say("reading"), show_time=True):
            space.load(replace(source, encodings=tuple(say("encodings").split())))
            st.session_state.uploaded = getattr(st.session_state.get("upload"), "file_id", None)


def _upload(say: Words) -> Source | None:
    """Only a file that has just come: the widget forgets its file when the page is left."""
    file = st.file_uploader(say("origin_upload"), key="upload", label_visibility="collapsed")
    if file is None or st.session_state.get("uploaded") == file.file_id:
        return None
    return Source(file.getvalue(), file.name)


def _paste(say: Words) -> Source | None:
    with st.form("paste", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area(
            say("origin_paste"),
            key="pasted",
            placeholder=say("paste_here"),
            label_visibility="collapsed",
            height=68,
            persist_state="session",
        )
        return (
            Source(text.encode(errors="replace"), say("pasted"))
            if st.form_submit_button(say("read"))
            else None
        )


def show_reading(space: Workspace, shelf: Shelf, say: Words) -> None:
    """How the file was read, with the means to read it otherwise."""
    table = shelf.table
    source, serial = table.source, table.serial
    trouble = bool(table.error or table.broken)
    with st.expander(say("how_read"), expanded=trouble or not source.example):
        with st.container(horizontal=True):
            wanted = source
            if len(table.sheets) > 1:
                sheet = _select(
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
                mark = _select(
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
                named = _select(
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


def choose_model(shelf: Shelf, say: Words) -> None:
    table, model = shelf.table, shelf.model
    if model is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = _select(say, "outcome", table.columns, model.target, str, table.serial)
        if target != model.target:
            model = replace(table.suggest(target), reference=model.reference)
        scope = f"{table.serial}-{table.columns.index(target)}"
        positive = _select(
            say, "positive", table.levels(target) or [""], model.positive, str, scope
        )
        others = [name for name in table.columns if name != target]
        features = st.multiselect(
            say("features"),
            others,
            model.features,
            key=f"features-{scope}",
            placeholder=say("none"),
        )
        reference = _choose_references(table, features, model.reference, say)
    shelf.model = Model(target, positive, tuple(features), reference)
    for flaw in ("constant", "identifier"):
        if names := [
            name for name in others if table.flaws.get(name) == flaw and name not in features
        ]:
            markup.paragraph(say(f"unused_{flaw}", names=say.listing(names[:20])), "small")


def _choose_references(
    table: Table, features: list[str], known: Mapping[str, str | None], say: Words
) -> dict[str, str | None]:
    reference = dict(known)
    categories = [name for name in features if name in known or not table.is_number(name)]
    with st.popover(say("references"), disabled=not categories):
        for name in filter(table.levels, categories):
            levels = table.levels(name)
            level = reference.get(name) or levels[0]
            key = f"{table.serial}-{table.columns.index(name)}"
            chosen = _select(say, "reference", levels, level, partial("{} = {}".format, name), key)
            if chosen != level:
                reference[name] = chosen
    return reference


def _select(
    say: Words,
    label: str,
    options: Sequence[Any],
    value: Any,
    show: Callable[..., str],
    scope: object = "",
    *,
    hidden: bool = False,
) -> Any:
    return st.selectbox(
        say(label),
        options,
        options.index(value),
        show,
        f"{label}-{scope}-{say.language}",
        width=170,
        label_visibility="collapsed" if hidden else "visible",
    )
