"""Puts the data page together."""

from collections.abc import Callable
from functools import partial
from weakref import ref

import streamlit as st

from logit_core import InputError
from logit_core.tables.rivals import Rivals
from logit_explorer.engine.live import LiveScene
from logit_explorer.hosts.streamlit import markup, shell, visit
from logit_explorer.hosts.streamlit.component import stage
from logit_explorer.hosts.streamlit.data import sources
from logit_explorer.hosts.streamlit.data.form import Form
from logit_explorer.hosts.streamlit.data.working import Working
from logit_explorer.hosts.streamlit.lesson import open_with
from logit_explorer.hosts.streamlit.socket import serve
from logit_explorer.render.document import table_html
from logit_explorer.scenes.report import actions, files, findings, folds, setup, titanic
from logit_explorer.scenes.report.document import document
from logit_explorer.scenes.report.lessons import LESSONS, lesson_data
from logit_explorer.scenes.report.scene import ReportScene
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.report.table import Job, OpenTable
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import Words


def show() -> None:
    visitor = visit.current()
    say = visitor.say("data")
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace()
    space: Workspace = st.session_state.workspace
    visitor.follow_link(space.open)
    shell.report_damaged_link()
    with st.container(key="sources"):
        if not visitor.present:
            sources.show(space, say)
    if space.table:
        _table(space, space.table, say, visitor)
    visitor.write_link(space.link())


def _table(space: Workspace, table: OpenTable, say: Words, visitor: visit.Visit) -> None:
    forms = {name: Form.named(name) for name in ("model", "titanic", "lessons")}
    is_another = st.session_state.get("forms_for") != ref(table)
    st.session_state.forms_for = ref(table)
    for form in forms.values():
        if is_another:
            form.refusal = None
        form.take_events(partial(_act, space, table, visitor), say)
    controls = st.container(key="setup")
    Working("working", table, say).run(table.first_jobs())
    if not visitor.present:
        with controls:
            forms["model"].show(setup.model_controls(table, say))
    live = space.staged()
    with st.container(key="picture"):
        if live and table.scene:
            _picture(table, table.scene, live, say, visitor)
        elif table.problem and table.is_current and (visitor.present or not table.question):
            markup.notice(say("answer_first") if table.question else say.error(table.problem))
    if not (live and table.scene) or visitor.present:
        if live and table.scene:
            _cross_validate(table, table.scene, live, say)
        return
    with st.container(key="findings"):
        if parts := titanic.lesson(table, say):
            forms["titanic"].show(parts)
        Working("testing", table, say).run(table.later_jobs())
        _downloads(table, table.scene, live, say)
        _findings(table, table.scene, say)
        forms["lessons"].show(setup.lesson_controls(table, say))
        markup.paragraph(say("credit"), "small")
    _cross_validate(table, table.scene, live, say)


def _act(space: Workspace, table: OpenTable, visitor: visit.Visit, name: str, text: str) -> None:
    if name == "cross":
        if (view := titanic.cross(table)) and (live := space.fit()):
            live.show(live.scene, view)
    elif name == "open" and text in LESSONS:
        _open_in_lesson(table, text, visitor)
    else:
        actions.act(table, name, text)


def _open_in_lesson(table: OpenTable, lesson: str, visitor: visit.Visit) -> None:
    _, chosen = actions.for_lessons(table)
    if table.scene and chosen:
        open_with(lesson, lesson_data(table.scene.report, chosen, lesson, visitor.say("data")))


def _picture(
    table: OpenTable,
    scene: ReportScene,
    live: LiveScene[ReportView],
    say: Words,
    visitor: visit.Visit,
) -> None:
    report = scene.report
    with st.container(key="headline"):
        markup.paragraph(findings.headline(report, say), "lead")
        if not visitor.present:
            if decided := [*folds.remarks(table, say), *findings.decided(report, say)]:
                markup.paragraph(say("space").join(decided), "small decided")
            if report.separation != "none":
                markup.notice(findings.separation(report, say))
    if "data" not in visitor.scenes:
        visitor.scenes["data"] = serve(live)
    stage(visitor.scenes["data"])


def _cross_validate(
    table: OpenTable, scene: ReportScene, live: LiveScene[ReportView], say: Words
) -> None:
    """Last of all, since only the threshold's view needs it."""
    if scene.is_validated:
        return
    Working("validating", table, say).run([Job("cross_validating", scene.cross_validate)])
    if scene.is_validated and live.state.view == "threshold":
        live.show(scene, live.state)
        st.rerun()


def _findings(table: OpenTable, scene: ReportScene, say: Words) -> None:
    report = scene.report
    if isinstance(table.rivals, Rivals):
        rows, verdict = findings.comparison(table.rivals, say)
        markup.paragraph(verdict, "comparison")
        markup.table(say("comparison"), table_html(*rows))
    elif isinstance(table.rivals, InputError):
        markup.notice(say.error(table.rivals))
    title = say("firth_fit" if report.separation != "none" else "plain_fit")
    st.subheader(title, anchor=False)
    markup.paragraph(findings.equation(report), "equation")
    markup.table(title, table_html(*findings.coefficients(report, say)))
    markup.paragraph(findings.figures(report, say), "figures")
    if table.is_tested:
        markup.paragraph(
            "\n\n".join([*findings.sentences(report, say), say("no_cause")]), "sentences"
        )


def _downloads(
    table: OpenTable, scene: ReportScene, live: LiveScene[ReportView], say: Words
) -> None:
    report = scene.report
    rivals = table.rivals if isinstance(table.rivals, Rivals) else None
    name, notes = table.source.name, folds.how_read(table, say)
    downloads: dict[str, Callable[[], str | bytes]] = {
        "report.html": lambda: document(name, scene, live.state, rivals, notes, say),
        "coefficients.csv": partial(files.coefficients_csv, report),
        "predictions.csv": partial(files.predictions_csv, report),
        "fit.py": partial(files.script, report),
    }
    with st.container(key="downloads", horizontal=True):
        for file, make in downloads.items():
            # These would go on with the work that was stopped.
            is_due = table.stopped and file in ("report.html", "coefficients.csv")
            label = say(f"download_{file.partition('.')[0]}")
            st.download_button(label, make, file, on_click="ignore", disabled=is_due)
