"""Puts the quiz page together."""

import streamlit as st

from logit_core.quiz import TOPICS
from logit_explorer import frame, markup, visit
from logit_explorer.quiz import study, teach
from logit_explorer.quiz.desk import MODES, Desk, Place
from logit_explorer.words import Words

VIEWS = {
    "practice": study.practice,
    "test": study.test,
    "progress": study.mastery,
    "worksheet": teach.worksheet,
}


def show() -> None:
    visitor = visit.current()
    say = visitor.say("quiz")
    if "desk" not in st.session_state:
        st.session_state.desk = Desk()
    desk: Desk = st.session_state.desk
    desk.take_report()
    visitor.follow_link(desk.open)
    frame.report_damaged_link()
    focus = ""
    with st.container(key="quiz"):
        if visitor.present:
            if way := st.session_state.get("storage", {}).get("click"):
                teach.turn(desk, way)
            focus = teach.wall(desk, say)
        elif desk.reading is not None:
            if desk.place.mode != "worksheet":
                _choose_mode(desk.place, say)
                _report_storage(desk, say)
            focus = VIEWS[desk.place.mode](desk, say)
    desk.store(focus)
    visitor.write_link(desk.place.write())


def _choose_mode(place: Place, say: Words) -> None:
    """Keys include the values, so that a change made elsewhere shows in the widgets."""
    mode_key, topics_key = f"mode-{place.mode}", f"topics-{'-'.join(place.topics)}"

    def take_topics() -> None:
        place.topics = tuple(t for t in TOPICS if t in st.session_state[topics_key]) or TOPICS

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            say("mode"),
            MODES,
            default=place.mode,
            required=True,
            format_func=lambda mode: say(f"mode_{mode}"),
            key=mode_key,
            on_change=lambda: setattr(place, "mode", st.session_state[mode_key]),
            label_visibility="collapsed",
        )
        if place.mode != "progress":
            st.multiselect(
                say("topics"),
                TOPICS,
                [] if place.topics == TOPICS else place.topics,
                format_func=lambda topic: say.within(topic)("tab"),
                key=topics_key,
                on_change=take_topics,
                placeholder=say("all_topics"),
                label_visibility="collapsed",
                select_all=False,
            )


def _report_storage(desk: Desk, say: Words) -> None:
    if desk.blocked:
        markup.notice(say("blocked"))
    if desk.unreadable is not None:
        markup.notice(say("unreadable"))
        with st.container(horizontal=True):
            st.download_button(say("keep_copy"), desk.unreadable, "progress.json")
            st.button(say("start_afresh"), on_click=desk.start_afresh)
