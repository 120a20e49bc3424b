"""One question on the page: its words, its picture, the way to answer, and what follows."""

from collections.abc import Callable

import streamlit as st

from logit_core import InputError
from logit_core.quiz import Answer
from logit_explorer import markup
from logit_explorer.contents import script
from logit_explorer.quiz.desk import Desk
from logit_explorer.quiz.wording import Wording
from logit_explorer.scenes.exercise import ExerciseScene, link_settings
from logit_explorer.stage.component import stage
from logit_explorer.stage.live import Live

LETTERS = "ABCDEF"
KEPT_STAGES = 8


def pose(
    desk: Desk, text: Wording, key: str, heading: str, *, solved: bool = False, still: bool = False
) -> None:
    """The question and its picture. `key` names this asking of it."""
    markup.paragraph(heading, "small")
    markup.paragraph(text("ask") + text.say("space") + text.precision, "question")
    if text.question.figure:
        key = f"{key}-solved" if solved else key
        live = desk.stages.pop(key, None) or Live(ExerciseScene(text.question, solved=solved), "")
        live.language = text.say.language
        desk.stages = dict([*desk.stages.items(), (key, live)][-KEPT_STAGES:])
        stage(live, f"figure-{key}", still=still or not text.question.solves)


def list_choices(text: Wording) -> None:
    """For the wall and for paper, where nobody clicks."""
    for letter, choice in zip(LETTERS, text.question.choices, strict=False):
        markup.paragraph(f"{letter}.  {text(choice)}", "question choice")


def ask(
    desk: Desk, text: Wording, key: str, accept: Callable[[Answer], None], tried: list[Answer]
) -> None:
    """The means to answer. Text that cannot be read is asked for again, and costs no try."""
    question, say = text.question, text.say

    def submit(read: Callable[[], Answer]) -> None:
        try:
            given = read()
            question.mark(given)
        except InputError as error:
            desk.complaint = say.error(error) if given else say("type_something")
        else:
            desk.complaint = ""
            accept(given)

    with st.container(key="answer"):
        for choice in question.choices:
            label = markup.literal(text(choice))
            chosen = (lambda choice=choice: choice,)
            st.button(
                label,
                f"{key}-{choice}",
                on_click=submit,
                args=chosen,
                disabled=choice in tried,
                width="stretch",
                wrap=True,
            )
        if question.solves:
            live = desk.stages[key]
            scene = live.scene
            assert isinstance(scene, ExerciseScene)
            set_on_stage = (lambda: list(scene.answer(live.state)),)
            st.button(
                say("check"), f"{key}-check", on_click=submit, args=set_on_stage, type="primary"
            )
        elif not question.choices:
            box = f"{key}-typed-{len(tried)}"
            with (
                st.form(f"{key}-form", border=False),
                st.container(horizontal=True, vertical_alignment="bottom"),
            ):
                st.text_input(
                    say("your_answer"),
                    key=box,
                    autocomplete="off",
                    placeholder=say("forms"),
                    width=300,
                )
                typed = (lambda: st.session_state[box].strip(),)
                st.form_submit_button(say("check"), on_click=submit, args=typed, type="primary")
    if desk.complaint:
        markup.notice(desk.complaint)
        desk.complaint = ""


def verdict(text: Wording, given: Answer) -> None:
    if not given:
        markup.notice(text.say("passed"))
        return
    marked = text.question.mark(given)
    said = "" if text.question.solves else text.say("you_said", given=text.given(given))
    markup.notice(said + text.diagnosis(marked), "right" if marked.right else "warning")


def solution(text: Wording, *, link: bool = True) -> None:
    answer = "" if text.question.solves else text.say("answer_is", answer=text.answer) + "\n"
    markup.notice(answer + text("solution"), "plain")
    if link:
        settings = link_settings(text.question.show)
        label = text.say("show_me") + " →"
        st.page_link(script(text.question.topic), label=label, query_params=settings)
