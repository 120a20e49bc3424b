"""What users have stored with a release must open, whole, in every later one.

The files in kept/ only grow. If a test here fails, write a migration; do not edit them.
"""

import hashlib
import json
from pathlib import Path

import pytest

from logit_core.quiz import TEMPLATES
from logit_core.quiz.paper import Paper
from logit_core.quiz.progress import Progress
from logit_explorer import links
from logit_explorer.data.workspace import Workspace
from logit_explorer.kit.scene import Unreadable, parse
from logit_explorer.quiz.desk import Place
from logit_explorer.scenes.exercise import lesson_scene

KEPT = Path(__file__).parent / "kept"
LINKS = json.loads((KEPT / "links.json").read_text("utf-8"))
QUESTIONS = json.loads((KEPT / "questions.json").read_text("utf-8"))


def meaning(link):
    """Every setting that a link leads to, defaults included."""
    page, _, query = link[1:].partition("?")
    settings = links.page_settings(parse(query))
    if page == "quiz":
        paper = Place.read(settings).paper
        return {"questions": ",".join(kind.name for kind in paper.templates)}
    if page == "data":
        space = Workspace()
        space.open(settings, "en")
        state = space.stage("en").state
        return {"terms": ",".join(space.result.terms), "view": state.view, "case": str(state.case)}
    scene = lesson_scene(page or "start")
    state = scene.read(settings)
    return {name: kind.write(getattr(state, name)) for name, kind in scene.kinds.items()}


def digest(kind):
    def rounded(value):
        return value if isinstance(value, str) else f"{value:z.5g}"

    questions = [TEMPLATES[kind].draw(seed) for seed in range(20)]
    text = str(
        [[*map(rounded, question.values.values()), question.choices] for question in questions]
    )
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize("link", LINKS)
def test_a_released_link_means_what_it_meant(link):
    assert parse(LINKS[link]).items() <= meaning(link).items()


def test_a_link_from_a_later_format_is_not_guessed_at():
    with pytest.raises(Unreadable, match="v"):
        meaning("/odds?v=2&preset=coin")


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_seed_gives_the_questions_that_it_gave(kind):
    assert digest(kind) == QUESTIONS[kind]


def test_released_progress_opens_whole():
    text = (KEPT / "progress-1.json").read_text("utf-8")
    progress = Progress.loads(text)
    assert json.loads(progress.dumps()) == json.loads(text)
    [(key, answers)] = progress.papers.items()
    assert [verdict.right for verdict in Paper.from_key(key).verdicts(answers)] == [True] * 9 + [
        False
    ]
