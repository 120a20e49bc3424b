"""The widgets that choose a table and a model. Names go in options only, which are plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logit_core import datasets
from logit_core.tables.suggestion import Model
from logit_explorer.hosts.streamlit import markup
from logit_explorer.scenes.report.source import OpenTable, Source
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import Words

ORIGINS = ("example", "upload", "paste")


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
            names, shown = list(datasets.BUNDLED), space.tables["example"].source.name
            name = select(
                say, "example", names, shown, lambda name: say(f"example_{name}"), hidden=True
            )
            source = None if name == shown else Source.bundled(name)
        else:
            source = (_upload if space.origin == "upload" else _paste)(say)
            forgotten = space.origin == "upload" and not st.session_state.upload
            if space.table and forgotten:
                markup.paragraph(say("in_use", name=space.table.source.name))
    if source:
        with st.spinner(say("reading"), show_time=True):
            space.load(replace(source, encodings=tuple(say("encodings").split())))
            st.session_state.uploaded = getattr(st.session_state.get("upload"), "file_id", None)


def _upload(say: Words) -> Source | None:
    """Only a file that has just come: the widget forgets its file when the page is left."""
    # The widget has only English words of its own; data.css shows these in their place.
    st.html(f'<style>.st-key-upload {{ --choose: "{say("choose_file")}" }}</style>')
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
        if st.form_submit_button(say("read")):
            return Source(text.encode(errors="replace"), say("pasted"))
    return None


def choose_model(table: OpenTable, say: Words) -> None:
    model = table.model
    if model is None:
        return
    with st.container(key="model", horizontal=True, vertical_alignment="bottom"):
        target = select(say, "outcome", table.columns.names, model.target, str, table.serial)
        if target != model.target:
            model = replace(table.suggest(target), reference=model.reference)
        scope = f"{table.serial}-{table.columns.names.index(target)}"
        positive = select(
            say, "positive", table.columns.levels(target) or [""], model.positive, str, scope
        )
        others = [name for name in table.columns.names if name != target]
        features = st.multiselect(
            say("features"),
            others,
            model.features,
            key=f"features-{scope}",
            placeholder=say("none"),
        )
        reference = _choose_references(table, features, model.reference, say)
    table.model = Model(target, positive, tuple(features), reference)
    for flaw in ("constant", "identifier", "sparse"):
        unused = [name for name in others if name not in features]
        if names := [name for name in unused if table.columns.flaws.get(name) == flaw]:
            markup.paragraph(say(f"unused_{flaw}", names=say.listing(names[:20])), "small")


def _choose_references(
    table: OpenTable, features: list[str], known: Mapping[str, str | None], say: Words
) -> dict[str, str | None]:
    reference = dict(known)
    categories = [name for name in features if name in known or not table.columns.is_number(name)]
    with st.popover(say("references"), disabled=not categories):
        for name in filter(table.columns.levels, categories):
            levels = table.columns.levels(name)
            level = reference.get(name) or levels[0]
            key = f"{table.serial}-{table.columns.names.index(name)}"
            chosen = select(say, "reference", levels, level, partial("{} = {}".format, name), key)
            if chosen != level:
                reference[name] = chosen
    return reference


def select(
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
