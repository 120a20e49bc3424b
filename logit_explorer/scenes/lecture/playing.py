"""The slide on show, and what the clicker and the pointer do to it."""

from dataclasses import replace

from logit_core import InputError
from logit_explorer.classroom.lecture import Lecture, Slide
from logit_explorer.engine import events
from logit_explorer.engine.guide import Guide
from logit_explorer.engine.links import page_and_query, parse, unparse, with_camera_of
from logit_explorer.engine.request import Event
from logit_explorer.engine.scene import Asked, Motion
from logit_explorer.engine.slides import picture_link
from logit_explorer.engine.state import CHOICES, Camera
from logit_explorer.picture import Button, Paragraph, Part, Picture, Sheet
from logit_explorer.scenes.lecture.slides import Slides, SlideView
from logit_explorer.scenes.lecture.state import LectureState
from logit_explorer.words import Words


def at_slide(state: LectureState, number: int, clicks: int = 0) -> LectureState:
    """A slide as it begins; the list, for 0."""
    return replace(
        state, slide=number, clicks=clicks, handout=False, choice="", moved="", moved_on=""
    )


class Playing:
    """A lecture at one of its slides. Another tab may have shortened it, or the slide's clicks."""

    def __init__(self, state: LectureState, lecture: Lecture, slides: Slides) -> None:
        self.state, self.lecture, self.slides = state, lecture, slides
        self.number = min(max(state.slide, 1), len(lecture.slides))
        self.slide: Slide = lecture.slides[self.number - 1]
        self.all_clicks = slides.clicks(self.slide)
        self.clicks = min(state.clicks, self.all_clicks)
        self.beginning = self.view = slides.view(self.slide, self.clicks)
        if self.view and state.moved_on == self._moment(self.clicks):
            self.view = self.view._replace(state=self.view.links.open(parse(state.moved)).value)

    def clicked(self, forward: bool) -> LectureState:
        """The next or the previous click, of this slide or its neighbour."""
        way = 1 if forward else -1
        if 0 <= self.clicks + way <= self.all_clicks:
            return self._at_click(self.clicks + way, self.state.choice if self.clicks + way else "")
        number = self.number + way
        if not 1 <= number <= len(self.lecture.slides):
            if self.state.browser.projecting:
                return self.state
            return self.left()
        clicks = 0 if forward else self.slides.clicks(self.lecture.slides[number - 1])
        return at_slide(self.state, number, clicks)

    def left(self) -> LectureState:
        """The list, open at this slide."""
        return replace(at_slide(self.state, 0), chosen=self.slide.id)

    def respond(self, event: Event) -> LectureState:
        """The state after an event that is meant for the slide."""
        match event.verb, event.name, event.value:
            case "stage", "next" | "previous" as way, _:
                return self.clicked(forward=way == "next")
            case "stage", "guess", str(choice) if choice in CHOICES:
                is_open = self.all_clicks and not self.clicks
                return self._at_click(1, choice) if is_open else self.state
            case "stage", "reset", _:
                return replace(self.state, moved="", moved_on="")
        if self.view is None:
            return self.state
        links = self.view.links
        try:
            moved = links.scene.settle(events.apply(links, self.view.state, event))
        except InputError:
            raise
        except ValueError:  # It was meant for a slide that has since given way to this one.
            return self.state
        return self._showing(self.state, SlideView(links, moved))

    def picture(self, say: Words, motion: Motion) -> Picture:
        if self.view is None:
            why_not = self.slides.why_not(self.slide, say)
            picture = Picture(
                None, [Sheet("absent", [Paragraph("why", why_not, "remark")])], summary=why_not
            )
        else:
            picture = self.slides.picture(self.slide, self.clicks, self.view, say, motion)
        if self.state.browser.projecting:
            return picture
        tools = Sheet("lecture-tools", self._tools(picture, say), "row")
        if picture.layout is None:  # It has no panel of controls.
            return replace(picture, panels=[*picture.panels, tools])
        return replace(picture, controls=[*picture.controls, tools])

    def guide(self, say: Words) -> Guide:
        guide = self.slides.words(self.slide, self.clicks, self.view, self.state.choice, say)
        count = len(self.lecture.slides)
        after_the_answer = "the_end" if self.number == count else "next"
        onward = say("reveal" if self.clicks < self.all_clicks else after_the_answer)
        return guide._replace(place=f"{self.number} / {count}", onward=onward)

    def question(self) -> Asked | None:
        view, slide = self.slides.view(self.slide, 0), self.slide
        if view is None or view.page == "data":  # A poll draws only lessons and the quiz.
            return None
        if self.slides.is_guided(slide):
            asked = view.links.scene.question(view.state)
            return asked._replace(revealed=bool(self.clicks)) if asked else None
        _, query = page_and_query(picture_link(*view))
        settings = parse(query)
        del settings["v"]
        asked = Asked(view.page, settings, bool(self.clicks))
        if view.page == "quiz":
            return asked
        own = asked._replace(text=slide.question, choices=slide.choices, right=slide.right)
        return own if slide.question else None

    def _tools(self, picture: Picture, say: Words) -> list[Part]:
        tools: list[Part] = [Button("list", say("all_slides"), once=True)]
        if picture.layout and not self.state.lecture:
            unchanged = self.view == self.beginning
            for name in ("keep-picture", "keep-reveal"):
                tools.append(Button(name, say(name), disabled=unchanged, once=True))
        return tools

    def _at_click(self, clicks: int, choice: str) -> LectureState:
        """Another click of this slide, seen from where the camera is now."""
        state = replace(at_slide(self.state, self.number, clicks), choice=choice)
        view = self.slides.view(self.slide, clicks)
        if view and self.view and isinstance(view.state, Camera) and self.view != self.beginning:
            turned = with_camera_of(self.view.state, view.state)
            return self._showing(state, view._replace(state=turned), clicks)
        return state

    def _showing(
        self, state: LectureState, view: SlideView, clicks: int | None = None
    ) -> LectureState:
        moment = self._moment(self.clicks if clicks is None else clicks)
        return replace(state, moved=unparse(view.links.write(view.state)), moved_on=moment)

    def _moment(self, clicks: int) -> str:
        return f"{self.slide.id} {clicks}"
