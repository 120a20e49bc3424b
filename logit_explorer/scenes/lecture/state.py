"""Which lecture is open, and where one is in it."""

from dataclasses import dataclass, field
from typing import Annotated

from logit_explorer.classroom.lecture import Lecture, built_in, unpacked
from logit_explorer.engine.scene import Browser
from logit_explorer.engine.slides import MOST_SLIDES
from logit_explorer.engine.state import CHOICES, Count, OneOf, OnOff, State, Text

BUILT_IN = "built-in"
IN_LINKS = ("lecture", "slide", "clicks", "handout")
MOST_CLICKS = 9


def lecture_in(source: str) -> Lecture:
    """The lecture that a link names or holds. Raises ValueError if it does neither."""
    return built_in() if source == BUILT_IN else unpacked(source)


class LectureInLink(Text):
    def read(self, text: str) -> str:
        lecture_in(text)
        return text


@dataclass(frozen=True)
class LectureState(State):
    lecture: Annotated[str, LectureInLink()] = ""  # Blank for the one that this browser keeps.
    slide: Annotated[int, Count(0, MOST_SLIDES)] = 0  # 0 for the list of them all.
    clicks: Annotated[int, Count(0, MOST_CLICKS)] = 0
    handout: Annotated[bool, OnOff()] = False

    # These travel with each request, but are in no link.
    choice: Annotated[str, OneOf(*CHOICES)] = ""  # Made at the slide's question.
    moved: Annotated[str, Text()] = ""  # The settings of the slide's picture, once it is changed.
    moved_on: Annotated[str, Text()] = ""  # The slide and the click at which it was changed.
    chosen: Annotated[str, Text()] = ""  # The id of the slide that is open in the list.

    browser: Browser = field(default_factory=Browser)
