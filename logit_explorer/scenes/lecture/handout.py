"""A lecture on paper: each slide's words and picture, and the answers on a page of their own."""

from logit_explorer.classroom.lecture import Lecture, Slide
from logit_explorer.picture import Button, Paragraph, Part, Sheet
from logit_explorer.scenes.lecture.slides import Slides
from logit_explorer.scenes.lecture.stills import Stills
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words

MOST_PLOTS = 3


def handout(lecture: Lecture, title: str, stills: Stills, say: Words) -> list[Part]:
    buttons = [
        Button("print", say("print"), command="print", primary=True),
        Button("list", say("all_slides"), once=True),
    ]
    pages: list[Part] = [Paragraph("title", title, "heading")]
    key: list[Part] = []
    for number, slide in enumerate(lecture.slides, 1):
        parts = [
            Paragraph("number", str(number), "small"),
            *slide_words(slide, stills.slides, say),
            stills.of(slide, MOST_PLOTS, say),
        ]
        pages.append(Sheet(f"slide-{number}", parts, "card"))
        if answer := _answer(slide, stills.slides, say):
            key.append(Paragraph(f"key-{number}", f"{number}. {answer}"))
    if key:
        pages.append(Sheet("key", [Paragraph("title", say("answers"), "heading"), *key], "page"))
    return [Sheet("tools", buttons, "row", printed=False), Sheet("worksheet", pages)]


def slide_words(slide: Slide, slides: Slides, say: Words) -> list[Part]:
    """All that a slide says before its first click."""
    view = slides.view(slide, 0)
    guide = slides.words(slide, 0, view, "", say)
    parts: list[Part] = [Paragraph("caption", guide.caption, "question")] if guide.caption else []
    if view and view.page == "quiz":
        text = Wording(view.state.asked, say.language)
        return [*parts, *cards.posed(text), *cards.listed_choices(text)]
    for letter, choice, _ in guide.choices:
        parts.append(Paragraph(f"choice-{letter}", f"{letter.upper()}.  {choice}", "choice"))
    return [*parts, Paragraph("text", guide.text)] if guide.text else parts


def _answer(slide: Slide, slides: Slides, say: Words) -> str:
    clicks = slides.clicks(slide)
    view = slides.view(slide, clicks)
    if view and view.page == "quiz":
        return cards.solution(Wording(view.state.asked, say.language)).text
    guide = slides.words(slide, clicks, view, "", say)
    right = [f"({letter.upper()})" for letter, _, verdict in guide.choices if verdict == "right"]
    return " ".join([*right, guide.answer]).strip()
