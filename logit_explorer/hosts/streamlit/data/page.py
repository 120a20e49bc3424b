"""Puts the data page together."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from logit_core import InputError
from logit_core.datasets import Dataset
from logit_core.tables import Report
from logit_explorer.engine.links import marked
from logit_explorer.engine.live import LiveScene
from logit_explorer.hosts.streamlit import markup, shell, visit
from logit_explorer.hosts.streamlit.component import script, stage
from logit_explorer.hosts.streamlit.data import preview, setup
from logit_explorer.hosts.streamlit.socket import serve
from logit_explorer.scenes.report import findings
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import Words

SLOTS = ("setup", "working", "picture", "preview")
HEADINGS = ("term", "coefficient", "std_error", "p_value", "odds_ratio", "interval")


def show() -> None:
    visitor = visit.current()
    say = visitor.say("data")
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace()
    space: Workspace = st.session_state.workspace
    visitor.follow_link(space.open)
    shell.report_damaged_link()
    # The preview is shown below the picture, but its choices are needed before the fit.
    choices, working, picture, reading = (st.container(key=key) for key in SLOTS)
    if not visitor.present:
        with choices:
            setup.choose_table(space, say)
            if not space.table:
                markup.paragraph(say("private"))
        if space.table:
            with reading:
                preview.show(space, space.table, say)
            with choices:
                setup.choose_model(space.table, say)
    with working, st.spinner(say("fitting"), show_time=True):
        live = space.fit()
    if live and isinstance(space.result, Report):
        with picture:
            _picture(space.result, live, say, visitor)
        if not visitor.present:
            _findings(space.result, say, visitor)
    elif space.table and isinstance(space.result, InputError):
        with picture:
            markup.notice(say.error(space.result))
    visitor.write_link(space.link())


def _picture(report: Report, live: LiveScene[ReportView], say: Words, visitor: visit.Visit) -> None:
    with st.container(key="headline"):
        markup.paragraph(findings.headline(report, say), "lead")
        if report.separation != "none" and not visitor.present:
            markup.notice(findings.separation(report, say))
    if "data" not in visitor.scenes:
        visitor.scenes["data"] = serve(live)
    stage(visitor.scenes["data"])


def _findings(report: Report, say: Words, visitor: visit.Visit) -> None:
    with st.container(key="findings"):
        st.subheader(say("firth_fit" if report.separation != "none" else "plain_fit"), anchor=False)
        markup.paragraph(findings.equation(report), "equation")
        markup.table(
            say("plain_fit"), [say(key) for key in HEADINGS], findings.coefficient_rows(report, say)
        )
        markup.paragraph(
            "\n".join([*findings.sentences(report, say), say("no_cause")]), "sentences"
        )
        with st.container(horizontal=True):
            files: dict[str, Callable[[Report], str | bytes]] = {
                "coefficients.csv": findings.coefficients_csv,
                "predictions.csv": findings.predictions_csv,
            }
            if report.separation == "none":
                files["fit.py"] = findings.script
            for name, make in files.items():
                st.download_button(
                    say(f"download_{name.partition('.')[0]}"),
                    partial(make, report),
                    name,
                    on_click="ignore",
                )
        _into_lessons(report, say, visitor)
        markup.paragraph(say("credit"), "small")


def _into_lessons(report: Report, say: Words, visitor: visit.Visit) -> None:
    numeric = [term.column for term in report.design if term.level is None]
    if not numeric:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.multiselect(
            say("into_lessons"),
            numeric,
            numeric[:2],
            max_selections=3,
            placeholder=say("none"),
            select_all=False,
        )
        for lesson, most in (("boundary", 3), ("outliers", 1)):
            if st.button(say(f"open_{lesson}"), disabled=not chosen):
                names = chosen[:most]
                X = report.X[:, [report.terms.index(name) for name in names]]
                rest = next(iter(report.others)) if len(report.others) == 1 else say("rest")
                visitor.own_data[lesson] = Dataset(
                    X, report.y, tuple(names), (rest, report.positive), report.rows.astype(float)
                )
                visitor.scenes.pop(lesson, None)
                st.switch_page(script(lesson), query_params=marked({"preset": "own"}))
