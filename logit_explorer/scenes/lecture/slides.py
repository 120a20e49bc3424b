"""A slide as a live picture: the scene behind it, its state at each click, and its words."""

from dataclasses import replace
from typing import Any, NamedTuple

from logit_core import InputError
from logit_explorer.classroom.lecture import Lecture, Slide
from logit_explorer.engine.guide import Guide, guide_for, unanswered, verdict
from logit_explorer.engine.links import Links, Settings, page_and_query, page_settings, parse
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion
from logit_explorer.engine.state import CHOICES
from logit_explorer.picture import Picture
from logit_explorer.scenes.lecture.quiz_question import QuestionScene
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.words import Words


class SlideView(NamedTuple):
    """A scene in one state."""

    links: Links[Any]
    state: Any

    @property
    def page(self) -> str:
        return self.links.scene.name

    @property
    def untouched(self) -> bool:
        return self.links.untouched(self.state)

    @property
    def is_step(self) -> bool:
        return bool(self.state.step) and self.untouched


def page_of(link: str) -> str:
    """Blank for a link to no page that a slide can show."""
    page, _ = page_and_query(link)
    return page if page in (*LESSONS, "quiz", "data") else ""


class Slides:
    """Opens slides, with a copy of each page's scene. None stands for one that cannot be shown."""

    def view(self, slide: Slide, clicks: int) -> SlideView | None:
        """The picture with which a click begins."""
        view = self._opened(slide.link)[0]
        if view and view.page == "quiz":
            return view._replace(state=replace(view.state, revealed=bool(clicks)))
        if slide.has_reveal:
            return self._opened(slide.reveal)[0] if clicks and slide.reveal else view
        if view and view.is_step:
            reveal = min(clicks, self.clicks(slide))
            return view._replace(
                state=view.links.restart(view.state, None, view.state.step, reveal)
            )
        return view

    def clicks(self, slide: Slide) -> int:
        """How many clicks reveal all of it."""
        view = self._opened(slide.link)[0]
        if view is None:
            return 0
        if slide.has_reveal or view.page == "quiz":
            return 1
        return len(view.links.scene.steps[view.state.step - 1].reveals) if view.is_step else 0

    def is_guided(self, slide: Slide) -> bool:
        """Whether it has the words and the clicks of a lesson's step."""
        view = self._opened(slide.link)[0]
        return view is not None and view.is_step and not slide.has_reveal

    def picture(
        self, slide: Slide, clicks: int, view: SlideView, say: Words, motion: Motion
    ) -> Picture:
        """With nothing that answers a question which is still open."""
        scene = view.links.scene
        picture = scene.draw(view.state, say.within(view.page), motion)
        if self.is_guided(slide):
            return unanswered(picture, scene, view.state, view.untouched)
        return replace(picture, note="") if slide.has_reveal and not clicks else picture

    def words(
        self, slide: Slide, clicks: int, view: SlideView | None, choice: str, say: Words
    ) -> Guide:
        """Its caption, question and answer. The lecture adds its place, and the way on."""
        if view and self.is_guided(slide):
            state = replace(view.state, guess=choice)
            guide = guide_for(view.links.scene, state, view.untouched, say.within(view.page))
            return guide._replace(caption=_lines(slide.caption, guide.caption), finished=False)
        choices = [
            (letter, text, verdict(letter, slide.right, choice) if clicks else "open")
            for letter, text in zip(CHOICES, slide.choices, strict=False)
            if text
        ]
        is_lesson = view is not None and view.page != "quiz"
        title = say.within(view.page)("title") if view and is_lesson else ""
        caption = _lines(slide.caption, slide.question) or title
        return Guide(caption, choices, slide.answer if clicks else "", "", "", "", False)

    def why_not(self, slide: Slide, say: Words) -> str:
        """Why a slide has no view."""
        page = page_of(slide.link)
        if page and page_of(slide.reveal or slide.link):
            return say("needs_full_app")
        return say("unknown_page")

    def check(self, lecture: Lecture) -> None:
        """Raise InputError for the first slide whose link cannot be read whole."""
        for number, slide in enumerate(lecture.slides, 1):
            for link in filter(None, (slide.link, slide.reveal)):
                if not page_of(link):
                    message = "Slide {number} leads to no lesson."
                    raise InputError("slide_page", message, number=number)
                if damaged := self._opened(link)[1]:
                    message = "The link of slide {number} is damaged at {name}."
                    raise InputError("slide_link", message, number=number, name=damaged[0])

    @remember(256)
    def _opened(self, link: str) -> tuple[SlideView | None, list[str]]:
        """What a link gives, and the names of its parameters that could not be used."""
        page = page_of(link)
        if not page:
            return None, []
        _, query = page_and_query(link)
        settings = page_settings(page, parse(query))
        try:
            if page == "data":
                view, damaged = _example(settings.value)
                return view, settings.damaged + damaged
            links = self._links(page)
        except ModuleNotFoundError:  # The offline file has no scikit-learn, and no pandas.
            return None, []
        opened = links.open(settings.value)
        return SlideView(links, opened.value), settings.damaged + opened.damaged

    @remember(len(LESSONS) + 1)
    def _links(self, page: str) -> Links[Any]:
        return Links(QuestionScene() if page == "quiz" else lesson_scene(page))


def _example(settings: Settings) -> tuple[SlideView | None, list[str]]:
    """A view of one of the data page's examples, and the parameters that could not be used."""
    from logit_explorer.scenes.report.workspace import Workspace  # pandas is slow to import.

    space = Workspace()
    damaged = space.open(settings)
    live = space.fit()
    return (SlideView(live.links, live.state), damaged) if live else (None, [*damaged, "features"])


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
