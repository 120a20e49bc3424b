"""The quiz for someone studying alone: practice, a test, and their mastery by topic."""

from functools import partial

import streamlit as st

from logit_core.quiz import TOPICS
from logit_core.quiz.paper import MOST_QUESTIONS, MOST_SEED
from logit_explorer import markup
from logit_explorer.contents import script
from logit_explorer.quiz import card
from logit_explorer.quiz.desk import Desk, Place, new_seed
from logit_explorer.quiz.wording import Wording
from logit_explorer.words import Words


def practice(desk: Desk, say: Words) -> str:
    progress, topics = desk.progress, desk.place.topics
    attempt, move_on = progress.practise(topics), partial(progress.move_on, topics)
    text, key = Wording(attempt.question, say.language), f"{attempt.kind}-{attempt.seed}"
    card.pose(desk, text, key, text.heading)
    for given in attempt.answers:
        card.verdict(text, given)
    if attempt.over:
        card.solution(text)
        with st.container(key="onward"):
            st.button(say("next_question"), on_click=move_on, type="primary")
    else:
        if attempt.answers:
            markup.paragraph(say("try_again"))
        card.ask(desk, text, key, partial(progress.answer, topics=topics), attempt.answers)
        if attempt.hinted:
            markup.notice(text("hint"), "plain")
        with st.container(horizontal=True):
            hint = partial(setattr, attempt, "hinted", True)
            st.button(say("hint"), on_click=hint, disabled=attempt.hinted)
            st.button(say("skip"), on_click=move_on)
    return f"{key} {len(attempt.answers)}"


def test(desk: Desk, say: Words) -> str:
    paper, progress = desk.place.paper, desk.progress
    answers = progress.papers.get(paper.key, [])
    key = f"{paper.key}-{len(answers)}"
    if len(answers) < paper.count:
        text = Wording(paper.question(len(answers)), say.language)
        place = say("place", number=len(answers) + 1, count=paper.count)
        card.pose(desk, text, key, f"{place} · {text.heading}")
        card.ask(desk, text, key, partial(progress.answer_paper, paper), [])
        st.button(say("skip"), f"{key}-skip", on_click=progress.answer_paper, args=(paper, ""))
    else:
        right = sum(verdict.right for verdict in paper.verdicts(answers))
        st.subheader(say("result", right=right, count=paper.count), anchor=False)
        st.button(
            say("new_test"), on_click=setattr, args=(desk.place, "seed", new_seed()), type="primary"
        )
        for index, given in enumerate(answers):
            text = Wording(paper.question(index), say.language)
            with st.container(border=True):
                card.pose(desk, text, f"{key}-{index}", f"{index + 1} · {text.heading}", still=True)
                card.verdict(text, given)
                card.solution(text)
    _lecturers_tools(desk.place, say)
    return key


def mastery(desk: Desk, say: Words) -> str:
    progress = desk.progress
    advised = progress.next_topic()
    markup.paragraph(
        say("advice", count=progress.turn, topic=say.within(advised)("title")), "question"
    )
    for topic in TOPICS:
        with st.container(horizontal=True, vertical_alignment="center"):
            share = progress.mastery(topic)
            st.progress(share, f"{say.within(topic)('title')} · {share:.0%}")
            st.page_link(script(topic), label=say("lesson"))
            practise = partial(setattr, desk, "place", Place(topics=(topic,)))
            st.button(
                say("mode_practice"),
                f"practise-{topic}",
                on_click=practise,
                type="primary" if topic == advised else "secondary",
            )
    markup.paragraph(say("kept"), "small")
    with st.popover(say("reset_progress")):
        st.button(say("really_reset"), on_click=desk.start_afresh)
    return "progress"


def _lecturers_tools(place: Place, say: Words) -> None:
    with (
        st.expander(say("for_a_class")),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        markup.paragraph(say("same_for_all"))
        for name, low, high in (("seed", 0, MOST_SEED), ("count", 1, MOST_QUESTIONS)):
            value = getattr(place, name)
            key = f"{name}-{value}"
            st.number_input(
                say(name),
                low,
                high,
                value,
                key=key,
                width=160,
                on_change=lambda name=name, key=key: setattr(place, name, st.session_state[key]),
            )
        st.button(say("worksheet"), on_click=setattr, args=(place, "mode", "worksheet"))
