"""What the engine adds to a lesson's picture: the step's words, and the menu of presets."""

from dataclasses import replace
from typing import Literal, NamedTuple

from logit_explorer.engine.own_table import WithTable, table_controls, table_of
from logit_explorer.engine.scene import Scene
from logit_explorer.engine.state import CHOICES, State
from logit_explorer.picture import Axis, Choice, Label, Option, Picture, Plot, Sheet, Space
from logit_explorer.words import Words

type ChoiceStatus = Literal["open", "right", "wrong", "other"]


class Guide(NamedTuple):
    caption: str  # A step's question or statement.
    choices: list[tuple[str, str, ChoiceStatus]]  # Each one's letter, its words, and how it stands.
    answer: str
    text: str  # The paragraph beside the picture.
    place: str  # Such as 2 / 6; empty in free play.
    onward: str  # The words on the button that leads on.
    finished: bool  # The lesson's last step has been reached, and answered.


def guide_for[S: State](scene: Scene[S], state: S, untouched: bool, say: Words) -> Guide:
    if not state.step:
        return Guide(say(scene.caption(state)), [], "", say("intro"), "", say("guide_me"), False)
    finished = (state.step, state.reveal) == scene.clicker_stops()[-1]
    after_the_answer = "next_lesson" if finished else "next"
    onward = say("reveal" if scene.asks(state) else after_the_answer)
    key, choices = f"step_{state.step}", _choices(scene, state, say)
    caption, answer = say(key), _answer(scene, state, say)
    if not untouched:  # An answer or a statement quotes numbers that the picture no longer shows.
        caption, answer = (caption, say("step_changed")) if choices else (say("step_changed"), "")
    place = f"{state.step} / {len(scene.steps)}"
    return Guide(caption, choices, answer, say(f"{key}_text"), place, onward, finished)


def guided[S: State](
    picture: Picture, scene: Scene[S], state: S, untouched: bool, say: Words
) -> Picture:
    """The picture with the controls that every lesson has, and no answer to an open question."""
    menus = [_preset_menu(scene, state, untouched, say)] if len(scene.presets) > 1 else []
    tables = [table_controls(state, scene.set_aside, say)] if isinstance(state, WithTable) else []
    picture = replace(picture, controls=[*menus, *picture.controls, *tables])
    return unanswered(picture, scene, state, untouched)


def unanswered[S: State](picture: Picture, scene: Scene[S], state: S, untouched: bool) -> Picture:
    """The picture with nothing that answers a step's open question."""
    if not (untouched and scene.asks(state)):
        return picture
    hidden = () if state.reveal else scene.steps[state.step - 1].hides
    panels = [_emptied(panel) if panel.name in hidden else panel for panel in picture.panels]
    return replace(picture, panels=panels, note="")


def verdict(letter: str, right: str, guess: str) -> ChoiceStatus:
    """How a choice stands once the answer is out. A question may have no right one."""
    if letter == right:
        return "right"
    return "wrong" if right and letter == guess else "other"


def _choices[S: State](
    scene: Scene[S], state: S, say: Words
) -> list[tuple[str, str, ChoiceStatus]]:
    right = scene.steps[state.step - 1].right
    keys = {letter: f"step_{state.step}_{letter}" for letter in CHOICES}
    return [
        (letter, say(key), verdict(letter, right, state.guess) if state.reveal else "open")
        for letter, key in keys.items()
        if key in say.entries
    ]


def _answer[S: State](scene: Scene[S], state: S, say: Words) -> str:
    if not state.reveal:
        return ""
    if not scene.asks(state):
        return say(f"step_{state.step}_answer")
    return say(f"step_{state.step}_during") if scene.steps[state.step - 1].narrated else ""


def _emptied(panel: Plot | Space | Sheet) -> Plot:
    """A plot's axes, with a question mark in place of its marks."""
    assert isinstance(panel, Plot)
    mark = Label(_middle(panel.x), _middle(panel.y), "?", "muted")
    return replace(panel, marks=[mark], handles=())


def _middle(axis: Axis) -> float:
    halfway = sum(axis.ends) / 2
    return 10**halfway if axis.log else halfway


def _preset_menu[S: State](scene: Scene[S], state: S, untouched: bool, say: Words) -> Choice:
    options = [Option(name, say(f"preset_{name}")) for name in scene.presets_with(table_of(state))]
    if untouched and not state.step:
        return Choice("preset", say("preset"), [state.preset], options, menu=True)
    name = say("guided" if state.step else "custom")
    return Choice("preset", say("preset"), [""], [Option("", name, name), *options], menu=True)
