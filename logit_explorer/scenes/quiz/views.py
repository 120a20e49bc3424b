"""How a question names a part of a lesson's picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from logit_explorer.scenes.outliers.state import OVERLAPPING, POINTS

type LessonSettings = Mapping[str, float | str]


@dataclass(frozen=True)
class LessonView:
    """Some of a lesson's panels and readouts, at some settings."""

    lesson: str
    settings: LessonSettings
    panels: tuple[str, ...]
    readouts: tuple[str, ...] = ()
    labelled: bool = True  # While the question is open.
    general: bool = False  # It shows the topic, and not this question's numbers.

    def at(self, **settings: float | str) -> LessonView:
        return replace(self, settings={**self.settings, **settings})

    @property
    def query(self) -> dict[str, str]:
        return {
            name: value if isinstance(value, str) else f"{value:z.8g}"
            for name, value in self.settings.items()
        }


@dataclass(frozen=True)
class Task:
    """What the learner moves: a handle, or else the slider of the one setting named."""

    settings: tuple[str, ...]
    handle: str | None = None


@dataclass(frozen=True)
class Illustration:
    answered: LessonView  # Which "Show me in the lesson" opens too, unless there is an `in_lesson`.
    # None for the answered view, with all that it reads off left out.
    asked: LessonView | None = None
    in_lesson: LessonView | None = None
    task: Task | None = None
    needed: bool = False  # The question cannot be answered without it.


def with_setting(view: LessonView, task: Task, setting: Sequence[float]) -> LessonView:
    """A task's view, with what the learner moves at this setting."""
    if task.settings == ("points",):
        x, label = setting
        return view.at(points=POINTS.write((*OVERLAPPING, (x, int(label >= 0.5)))))
    return view.at(**dict(zip(task.settings, setting, strict=True)))


def setting_of(task: Task, state: Any) -> tuple[float, ...]:
    """The reverse of `with_setting`, from the lesson's state."""
    if task.settings == ("points",):
        return tuple(state.points[-1])
    return tuple(getattr(state, name) for name in task.settings)
