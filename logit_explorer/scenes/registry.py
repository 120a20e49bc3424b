"""Every page, in order. A lesson's steps and presets are declared on its scene."""

from collections.abc import Callable, Iterable
from typing import Any

from logit_core.datasets import Dataset
from logit_explorer.engine.live import Destination, LiveScene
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


def _quiz_scene() -> Scene[Any]:
    from logit_explorer.scenes.quiz import QuizScene  # Its figures import this module.

    return QuizScene()


def _lecture_scene() -> Scene[Any]:
    from logit_explorer.scenes.lecture import LectureScene

    return LectureScene()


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
# The lessons that take one's own data, and how many features of it.
OWN_FEATURES = {"outliers": 1, "boundary": 3, "training": 1}
# The other pages that are one scene and nothing more, so that any host can show them.
ACTIVITIES: dict[str, Callable[[], Scene[Any]]] = {"quiz": _quiz_scene, "lecture": _lecture_scene}
PAGES = (*LESSONS, "data", *ACTIVITIES)
# Their libraries do not run in a browser, so the offline file leaves them out.
FULL_APP_ONLY = ("sklearn", "data")


def lesson_scene(lesson: str, own: Dataset | None = None) -> Scene[Any]:
    """A new copy of a lesson's scene, with the visitor's own data if they have sent some."""
    return LESSONS[lesson](own)


def live_scene(page: str, language: str, pages: Iterable[str] = PAGES) -> LiveScene[Any]:
    """A new copy of a lesson or an activity, for a host that has these pages."""
    if page in ACTIVITIES:
        return LiveScene(ACTIVITIES[page](), language)
    return LiveScene(lesson_scene(page), language, exits(page, pages))


def exits(lesson: str, pages: Iterable[str] = PAGES) -> dict[str, Destination]:
    """Where the clicker leads from either end of a lesson, among these pages."""
    lessons = [page for page in pages if page in LESSONS]
    place = lessons.index(lesson)
    is_last = place == len(lessons) - 1
    ways = {"next": Destination("quiz") if is_last else Destination(lessons[place + 1], "step=1")}
    if place:
        ways["previous"] = Destination(lessons[place - 1], "step=last")
    return ways
