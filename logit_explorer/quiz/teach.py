"""The quiz for a class: one large question on the wall, or all of them on paper."""

import streamlit as st

from logit_explorer import markup
from logit_explorer.quiz import card
from logit_explorer.quiz.desk import Desk
from logit_explorer.quiz.wording import Wording
from logit_explorer.words import Words


def turn(desk: Desk, way: str) -> None:
    """A click reveals the answer, and the next one moves on."""
    place = desk.place
    beat = 2 * place.question + desk.revealed + (1 if way == "next" else -1)
    place.question, revealed = divmod(min(max(beat, 2), 2 * place.count + 1), 2)
    desk.revealed = bool(revealed)


def wall(desk: Desk, say: Words) -> str:
    place = desk.place
    place.mode, place.question = "test", min(place.question, place.count)
    paper = place.paper
    text = Wording(paper.question(place.question - 1), say.language)
    with st.container(horizontal=True, horizontal_alignment="right", key="turn"):
        st.button("‹", on_click=turn, args=(desk, "previous"))
        onward = say("next_question" if desk.revealed else "reveal")
        last = desk.revealed and place.question == place.count
        st.button(
            onward, "turn-next", on_click=turn, args=(desk, "next"), type="primary", disabled=last
        )
    heading = f"{say('place', number=place.question, count=paper.count)} · {text.heading}"
    card.pose(
        desk,
        text,
        f"wall-{paper.key}-{place.question}",
        heading,
        solved=desk.revealed,
    )
    card.list_choices(text)
    if desk.revealed:
        card.solution(text, link=False)
    return "wall"


def worksheet(desk: Desk, say: Words) -> str:
    paper = desk.place.paper
    texts = [Wording(paper.question(index), say.language) for index in range(paper.count)]
    with st.container(horizontal=True, key="unprinted"):
        st.button(say("print"), "print", type="primary")
        st.button(say("back_to_test"), on_click=setattr, args=(desk.place, "mode", "test"))
    with st.container(key="sheet"):
        st.subheader(say("sheet_title", seed=paper.seed), anchor=False)
        markup.paragraph(say("name_line"))
        for number, text in enumerate(texts, 1):
            with st.container(key=f"printed-{number}", gap="xsmall"):
                key = f"sheet-{paper.key}-{number}"
                card.pose(desk, text, key, f"{number} · {text.heading}", still=True)
                card.list_choices(text)
                markup.paragraph(say("estimate_line" if text.question.solves else "answer_line"))
    with st.container(key="answers"):
        st.subheader(say("key_title", seed=paper.seed), anchor=False)
        for number, text in enumerate(texts, 1):
            question = text.question
            answer = "" if question.solves else say("answer_is", answer=text.answer)
            if isinstance(question.answer, str):
                answer = f"({card.LETTERS[question.choices.index(question.answer)]}) {answer}"
            markup.paragraph(f"{number}. {answer}\n{text('solution')}".replace(". \n", ". "))
    return "worksheet"
