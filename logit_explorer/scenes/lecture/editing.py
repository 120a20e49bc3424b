"""What each edit does to a lecture.

An edit names its slide by id, and says where it should end up. So it does the same when another tab
has changed the lecture meanwhile, and no harm when it is sent twice.
"""

from dataclasses import replace

from logit_explorer.classroom.lecture import Lecture, SavedLectures, Slide
from logit_explorer.engine.scene import Unreadable
from logit_explorer.engine.slides import MOST_SLIDES
from logit_explorer.engine.state import CHOICES, Count, OneOf


def edited(saved: SavedLectures, action: str, text: str) -> SavedLectures:
    """What is saved after an action, whose name is a verb and then the id of its slide."""
    verb, _, slide_id = action.partition(" ")
    lecture = saved.lecture
    if verb == "title":
        return saved._replace(lecture=replace(lecture, title=_one_line(text)))
    slides = list(lecture.slides)
    place = next((at for at, slide in enumerate(slides) if slide.id == slide_id), None)
    if place is None:  # It has been removed.
        return saved
    slide = slides.pop(place)
    if verb == "drop":
        return replaced(saved, replace(lecture, slides=tuple(slides)))
    if verb == "move":
        slides.insert(Count(0, MOST_SLIDES).read(text), slide)
    else:
        slides.insert(place, _rewritten(slide, verb, text))
    return saved._replace(lecture=replace(lecture, slides=tuple(slides)))


def replaced(saved: SavedLectures, lecture: Lecture) -> SavedLectures:
    """Another lecture in this one's place, from which there is a way back."""
    has_work_to_lose = saved.lecture.slides and lecture != saved.lecture
    return SavedLectures(lecture, saved.lecture if has_work_to_lose else saved.earlier)


def choices_of(slide: Slide) -> dict[str, str]:
    """Each letter's words, which are blank where there is no such choice."""
    return dict.fromkeys(CHOICES, "") | dict(zip(CHOICES, slide.choices, strict=False))


def _rewritten(slide: Slide, verb: str, text: str) -> Slide:
    match verb.split("-"):
        case ["caption"]:
            return replace(slide, caption=_one_line(text))
        case ["question"]:
            return replace(slide, question=_one_line(text))
        case ["answer"]:
            return replace(slide, answer=_one_line(text))
        case ["right"]:
            return replace(slide, right=str(OneOf("", *CHOICES).read(text)))
        case ["choice", letter] if letter in CHOICES:
            choices = list((choices_of(slide) | {letter: _one_line(text)}).values())
            while choices and not choices[-1]:
                choices.pop()
            return replace(slide, choices=tuple(choices))
        case ["picture"]:
            return replace(slide, link=text)
        case ["reveal"]:
            return replace(slide, reveal=text)
    raise Unreadable(verb)


def _one_line(text: str) -> str:
    return " ".join(text.split())
