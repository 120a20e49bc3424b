"""What each click does to the lecture, and which view is shown.

The browser's own lecture comes with each request and goes back with each frame, so the server
keeps none of it.
"""

from dataclasses import replace

from logit_core import InputError
from logit_explorer.classroom import lecture as forms
from logit_explorer.classroom.lecture import Lecture, SavedLectures
from logit_explorer.engine.guide import Guide
from logit_explorer.engine.links import Links
from logit_explorer.engine.memory import remember
from logit_explorer.engine.player import Player
from logit_explorer.engine.request import Event
from logit_explorer.engine.saving import opened_text
from logit_explorer.engine.scene import Asked, Browser, File, Motion, Unreadable
from logit_explorer.engine.slides import STORAGE_KEY, picture_link
from logit_explorer.picture import Paragraph, Part, Picture, Sheet
from logit_explorer.scenes.lecture import editing, overview
from logit_explorer.scenes.lecture.handout import handout
from logit_explorer.scenes.lecture.playing import Playing, at_slide
from logit_explorer.scenes.lecture.slides import Slides
from logit_explorer.scenes.lecture.state import BUILT_IN, IN_LINKS, LectureState, lecture_in
from logit_explorer.scenes.lecture.stills import Stills
from logit_explorer.words import Words


class LectureScene(Player[LectureState]):
    name = "lecture"
    defaults = LectureState()
    storage_key = STORAGE_KEY
    slow = True

    def __init__(self) -> None:
        super().__init__()
        self.slides = Slides()
        self.stills = Stills(self.slides)

    def meet(self, state: LectureState, browser: Browser) -> LectureState:
        return replace(state, browser=browser)

    def to_store(self, state: LectureState) -> str | None:
        return state.browser.stored.text if state.browser.stored else None

    def public(self, state: LectureState, settings: dict[str, str]) -> dict[str, str]:
        return {name: text for name, text in settings.items() if name in IN_LINKS}

    def question(self, state: LectureState) -> Asked | None:
        playing = self._playing(state)
        return playing.question() if playing else None

    def guide(self, state: LectureState, say: Words) -> Guide | None:
        playing = self._playing(state)
        return playing.guide(say) if playing else None

    def stand_in(self, state: LectureState) -> str | None:
        playing = self._playing(state)
        if state.lecture or not (playing and playing.view):
            return None
        return picture_link(*playing.view)

    def respond(self, state: LectureState, event: Event) -> LectureState:
        playing = self._playing(state)
        match event.verb, event.name, event.value:
            case "stage", "undo", str(earlier):
                return self.meet(Links(self).read(earlier), state.browser)
            case "open", "open-lecture", str(encoded):
                return self._take(state, forms.from_file(opened_text(encoded)))
            case "act" | "set", action, str(text) if acted := self._act(state, action, text):
                return acted
            case _ if playing:
                return playing.respond(event)
            case "stage", "next", _ if self._lecture(state).slides:
                return at_slide(state, 1)
        return state

    def download(self, state: LectureState, button: str, value: str, say: Words) -> File:
        if button == "save-lecture":
            return File("lecture.json", forms.to_file(self._lecture(state)))
        if button == "save-damaged":
            return File("damaged-lecture.txt", self.to_store(state) or "")
        raise Unreadable(button)

    def draw(self, state: LectureState, say: Words, motion: Motion) -> Picture:
        if playing := self._playing(state):
            return playing.picture(say, motion)
        view = "handout" if state.handout else "lecture"
        return Picture(None, [Sheet(view, self._whole(state, say))], summary=say("title"))

    def _whole(self, state: LectureState, say: Words) -> list[Part]:
        """The lecture as a list, or as a handout."""
        lecture, stored = self._lecture(state), state.browser.stored
        title = say("built_in") if state.lecture == BUILT_IN else lecture.title or say("untitled")
        if state.handout and lecture.slides:
            return handout(lecture, title, self.stills, say)
        if state.lecture:
            return overview.given_lecture(state, lecture, title, self.stills, say)
        if stored is None:
            return []
        saved = self._saved(state)
        if saved is None:
            return overview.damaged(say)
        warnings = [Paragraph("blocked", say("blocked"), "warning")] if stored.blocked else []
        return [*warnings, *overview.own_lecture(state, saved, self.stills, say)]

    def _act(self, state: LectureState, action: str, text: str) -> LectureState | None:
        """The state after one of the lecture's own controls. None for one of a slide's."""
        playing, saved = self._playing(state), self._saved(state)
        match action.split(" "):
            case ["list"]:
                return playing.left() if playing else at_slide(state, 0)
            case ["go"]:
                return at_slide(state, self.kinds["slide"].read(text))
            case ["choose"]:
                return replace(state, chosen=text)
            case ["handout"]:
                return replace(state, handout=True)
            case ["show"]:
                return LectureState(lecture=BUILT_IN if text else "", browser=state.browser)
            case ["as-link"]:
                return LectureState(
                    lecture=forms.packed(self._lecture(state)), browser=state.browser
                )
            case ["copy"]:
                return self._take(state, self._lecture(state))
            case ["new-lecture"]:
                return self._take(state, Lecture())
            case ["restore"]:
                return self._take(state, saved.earlier) if saved and saved.earlier else state
            case ["start-afresh"]:
                return state if saved else _storing(state, SavedLectures())
            case ["keep-picture" | "keep-reveal" as verb] if playing and playing.view:
                edit = f"{verb.removeprefix('keep-')} {playing.slide.id}"
                kept = self._edit(state, edit, picture_link(*playing.view))
                return at_slide(kept, playing.number, int(verb == "keep-reveal"))
            case ["no-reveal", slide_id]:
                return self._edit(state, f"reveal {slide_id}", "")
            case [_, slide_id]:
                return replace(self._edit(state, action, text), chosen=state.chosen or slide_id)
        return None

    def _edit(self, state: LectureState, action: str, text: str) -> LectureState:
        saved = self._saved(state)
        if saved is None:
            return state
        edited = editing.edited(saved, action, text)
        if len(edited.lecture.slides) == len(saved.lecture.slides):  # Removing is never refused.
            edited.lecture.check()
        return _storing(state, edited)

    def _take(self, state: LectureState, lecture: Lecture) -> LectureState:
        """Make a lecture the browser's own."""
        saved = self._saved(state)
        if saved is None:
            raise InputError("lecture_over_damaged", "The stored lecture cannot be read.")
        self.slides.check(lecture)
        return _storing(LectureState(browser=state.browser), editing.replaced(saved, lecture))

    def _playing(self, state: LectureState) -> Playing | None:
        """A projector always shows a slide."""
        lecture = self._lecture(state)
        wanted = state.slide or state.browser.projecting
        return Playing(state, lecture, self.slides) if wanted and lecture.slides else None

    def _lecture(self, state: LectureState) -> Lecture:
        if state.lecture:
            return self._given(state.lecture)
        saved = self._saved(state)
        return saved.lecture if saved else Lecture()

    def _saved(self, state: LectureState) -> SavedLectures | None:
        """None until the browser has said what it holds, and if that cannot be read."""
        stored = state.browser.stored
        return self._read(stored.text or "") if stored else None

    @remember(1)
    def _given(self, source: str) -> Lecture:
        return lecture_in(source)

    @remember(2)
    def _read(self, text: str) -> SavedLectures | None:
        try:
            return forms.from_stored(text)
        except InputError:
            return None


def _storing(state: LectureState, saved: SavedLectures) -> LectureState:
    stored = state.browser.stored
    if stored is None:
        return state
    kept = stored._replace(text=forms.to_stored(saved))
    return replace(state, browser=state.browser._replace(stored=kept))
