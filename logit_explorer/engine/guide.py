"""What the engine adds to a lesson's picture: the step's caption, and the menu of presets."""

from dataclasses import replace
from typing import NamedTuple

from logit_explorer.engine.scene import S, Scene
from logit_explorer.picture import Choice, Option, Picture
from logit_explorer.words import Words


class Guide(NamedTuple):
    caption: str
    place: str  # Such as 2 / 6; empty in free play.
    onward: str  # The words on the button that leads on.


def guide_for(scene: Scene[S], state: S, untouched: bool, say: Words) -> Guide:
    if not state.step:
        return Guide(say("caption"), "", say("guide_me"))
    if scene.asks(state):
        onward = say("reveal")
    else:
        onward = say("next" if state.step < len(scene.steps) else "next_lesson")
    # A step's words quote its numbers, which a changed picture no longer shows.
    caption = say(_caption_key(scene, state) if untouched else "step_changed")
    return Guide(caption, f"{state.step} / {len(scene.steps)}", onward)


def guided(picture: Picture, scene: Scene[S], state: S, untouched: bool, say: Words) -> Picture:
    """The picture with its menu of presets, and with no note that would answer an open question."""
    menus = [_preset_menu(scene, state, untouched, say)] if len(scene.presets) > 1 else []
    note = "" if untouched and scene.asks(state) else picture.note
    return replace(picture, controls=[*menus, *picture.controls], note=note)


def _caption_key(scene: Scene[S], state: S) -> str:
    question = f"step_{state.step}"
    if not state.reveal:
        return question
    if not scene.asks(state):
        return f"{question}_answer"
    return f"{question}_during" if scene.steps[state.step - 1].narrated else question


def _preset_menu(scene: Scene[S], state: S, untouched: bool, say: Words) -> Choice:
    options = [Option(name, say(f"preset_{name}")) for name in scene.presets]
    if untouched and not state.step:
        return Choice("preset", say("preset"), [state.preset], options, menu=True)
    name = say("guided") if state.step else say(f"preset_{state.preset}")
    name = name if untouched else say("changed", name=name)
    return Choice("preset", say("preset"), [""], [Option("", name, name), *options], menu=True)
