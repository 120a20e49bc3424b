"""Every page, in order. A lesson's steps and presets are declared on its scene."""

from collections.abc import Callable
from typing import Any

from logit_core.datasets import Dataset
from logit_explorer.engine.live import Destination
from logit_explorer.engine.scene import Scene
from logit_explorer.scenes.bayes import BayesScene
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.odds import OddsScene
from logit_explorer.scenes.outliers import OutliersScene
from logit_explorer.scenes.overfit import OverfitScene
from logit_explorer.scenes.sigmoid import SigmoidScene
from logit_explorer.scenes.start import StartScene
from logit_explorer.scenes.training import TrainingScene


def _sklearn_scene(own: Dataset | None) -> Scene[Any]:
    from logit_explorer.scenes.sklearn import SklearnScene  # scikit-learn is slow to import.

    return SklearnScene(own)


# Each name is also that of a script in pages/, and of a section in each catalogue.
LESSONS: dict[str, Callable[[Dataset | None], Scene[Any]]] = {
    "start": StartScene,
    "outliers": OutliersScene,
    "odds": OddsScene,
    "sigmoid": SigmoidScene,
    "boundary": BoundaryScene,
    "training": TrainingScene,
    "overfit": OverfitScene,
    "bayes": BayesScene,
    "sklearn": _sklearn_scene,
}
PAGES = (*LESSONS, "data", "quiz")


def lesson_scene(lesson: str, own: Dataset | None = None) -> Scene[Any]:
    """A new copy of a lesson's scene, with the visitor's own data if they have sent some."""
    return LESSONS[lesson](own)


def exits(lesson: str) -> dict[str, Destination]:
    """Where the clicker leads from either end of a lesson."""
    lessons = list(LESSONS)
    place = lessons.index(lesson)
    is_last = place == len(lessons) - 1
    ways = {"next": Destination("quiz") if is_last else Destination(lessons[place + 1], "step=1")}
    if place:
        ways["previous"] = Destination(lessons[place - 1], "step=last")
    return ways
