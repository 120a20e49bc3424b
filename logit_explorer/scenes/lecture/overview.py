"""The list of a lecture's slides, beside the one that is chosen and the means to change it."""

from logit_explorer.classroom.lecture import Lecture, SavedLectures, Slide
from logit_explorer.picture import (
    Button,
    Choice,
    Link,
    Opener,
    Option,
    Paragraph,
    Part,
    Sheet,
    TextBox,
)
from logit_explorer.scenes.lecture.editing import choices_of
from logit_explorer.scenes.lecture.handout import slide_words
from logit_explorer.scenes.lecture.slides import Slides, page_of
from logit_explorer.scenes.lecture.state import BUILT_IN, LectureState
from logit_explorer.scenes.lecture.stills import Stills
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words


def own_lecture(
    state: LectureState, saved: SavedLectures, stills: Stills, say: Words
) -> list[Part]:
    lecture = saved.lecture
    others: list[Part] = [
        Opener("open-lecture", say("open")),
        Button("show", say("see_built_in"), BUILT_IN, once=True),
    ]
    if lecture.slides:
        others.append(Button("new-lecture", say("clear"), once=True))
    if saved.earlier:
        others.append(Button("restore", say("restore", count=len(saved.earlier.slides)), once=True))
    if not lecture.slides:
        return [
            Paragraph("empty", say("empty"), "question"),
            Paragraph("how", say("how")),
            Sheet("others", [*others, Link("start", say("to_lessons"), "outliers")], "row"),
        ]
    uses = [*_uses(say), Button("as-link", say("as_link"), once=True)]
    return [
        Sheet("uses", [*uses, *others], "row"),
        TextBox("title lecture", say("lecture_title"), lecture.title),
        _slides(state, lecture, stills, say),
    ]


def given_lecture(
    state: LectureState, lecture: Lecture, title: str, stills: Stills, say: Words
) -> list[Part]:
    """The built-in lecture, or one from a link, which must be copied to be changed."""
    ways = [Button("copy", say("copy"), once=True), Button("show", say("back_to_own"), once=True)]
    parts: list[Part] = [
        Sheet("uses", [*_uses(say), *ways], "row"),
        Paragraph("title", title, "heading"),
        Paragraph("about", say("about_built_in" if state.lecture == BUILT_IN else "about_link")),
    ]
    return [*parts, _slides(state, lecture, stills, say)] if lecture.slides else parts


def damaged(say: Words) -> list[Part]:
    ways = [
        Button("save-damaged", say("keep_copy"), command="download"),
        Button("start-afresh", say("start_afresh"), once=True),
    ]
    return [Paragraph("damaged", say("damaged"), "warning"), Sheet("ways", ways, "row")]


def _uses(say: Words) -> list[Part]:
    return [
        Button("play", say("play"), command="next", primary=True, once=True),
        Button("handout", say("handout"), once=True),
        Button("save-lecture", say("save"), command="download", once=True),
    ]


def _slides(state: LectureState, lecture: Lecture, stills: Stills, say: Words) -> Sheet:
    ids = [slide.id for slide in lecture.slides]
    place = ids.index(state.chosen) if state.chosen in ids else 0
    options = [
        Option(slide.id, f"{number}. {_name(slide, stills.slides, say)}")
        for number, slide in enumerate(lecture.slides, 1)
    ]
    slide = lecture.slides[place]
    buttons: list[Part] = [Button("go", say("go"), str(place + 1), once=True)]
    form: list[Part] = []
    if not state.lecture:
        buttons += _arranging(slide, place, len(ids), say)
        form = _form(slide, say)
    parts = [
        Sheet("arranging", buttons, "row"),
        *slide_words(slide, stills.slides, say),
        stills.of(slide, 1, say),
        *form,
    ]
    listed = Sheet("slide-list", [Choice("choose", "", [slide.id], options)])
    chosen = Sheet("chosen", parts, "card", replaced_by="choose")
    return Sheet("slides", [listed, chosen], "split")


def _name(slide: Slide, slides: Slides, say: Words) -> str:
    view, page = slides.view(slide, 0), page_of(slide.link)
    words = slides.words(slide, 0, view, "", say).caption.partition("\n")[0]
    if view and page == "quiz" and not words:
        words = Wording(view.state.asked, say.language).heading
    tab = say.within(page)("tab") if page else ""
    return words if words.startswith(tab) else f"{tab} · {words}".removesuffix(" · ")


def _arranging(slide: Slide, place: int, count: int, say: Words) -> list[Part]:
    move = f"move {slide.id}"
    return [
        Button(move, say("earlier"), str(place - 1), disabled=place == 0),
        Button(move, say("later"), str(place + 1), disabled=place == count - 1),
        Button(f"drop {slide.id}", say("remove"), once=True),
    ]


def _form(slide: Slide, say: Words) -> list[Part]:
    caption = TextBox(f"caption {slide.id}", say("caption_label"), slide.caption, lines=2)
    if page_of(slide.link) == "quiz":
        return [caption]
    choices = choices_of(slide)
    boxes = [
        TextBox(f"choice-{letter} {slide.id}", say("choice", letter=letter.upper()), text)
        for letter, text in choices.items()
    ]
    rights = [Option("", say("no_right")), *(Option(letter, letter.upper()) for letter in choices)]
    question: list[Part] = [
        TextBox(f"question {slide.id}", say("question"), slide.question, lines=2),
        Sheet("own-choices", boxes, "row"),
        Choice(f"right {slide.id}", say("right"), [slide.right], rights),
        TextBox(f"answer {slide.id}", say("answer"), slide.answer, lines=2),
        Paragraph("reveal", say("has_reveal" if slide.reveal else "how_to_reveal"), "small"),
    ]
    if slide.reveal:
        forget = Button(f"no-reveal {slide.id}", say("no_reveal"), once=True)
        question.append(Sheet("no-reveal", [forget], "row"))
    return [caption, Sheet("own-question", question, folded=say("own_question"))]
