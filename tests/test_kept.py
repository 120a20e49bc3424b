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
from logit_explorer.engine import links
from logit_explorer.engine.links import Links, parse, unparse
from logit_explorer.scenes.quiz import QuizScene
from logit_explorer.scenes.registry import lesson_scene
from logit_explorer.scenes.report.workspace import Workspace
from tests.explorer.driver import Driver, last_digit

KEPT = Path(__file__).parent / "kept"
LINKS, NUMBERS, QUESTIONS, PAPERS = (
    json.loads((KEPT / f"{name}.json").read_text("utf-8"))
    for name in ("links", "numbers-1", "questions", "papers-1")
)
NUMBERS |= json.loads((KEPT / "numbers-2.json").read_text("utf-8"))


def followed(link):
    """The page that a link leads to, and its settings in today's format."""
    page, _, query = link[1:].partition("?")
    opened = links.page_settings(page or "start", parse(query))
    assert not opened.damaged
    return page or "start", opened.value


def meaning(link):
    """Every setting that a link leads to, defaults included."""
    page, settings = followed(link)
    if page == "data":
        space = Workspace()
        assert not space.open(settings)
        state = space.fit().state
        return {
            "terms": ",".join(space.table.scene.report.terms),
            "view": state.view,
            "case": str(state.case),
        }
    scene = QuizScene() if page == "quiz" else lesson_scene(page)
    opened = Links(scene).open(settings)
    assert not opened.damaged
    if page == "quiz":
        return {"questions": ",".join(kind.name for kind in opened.value.paper.templates)}
    return {name: kind.write(getattr(opened.value, name)) for name, kind in scene.kinds.items()}


def rounded(value):
    return value if isinstance(value, str) else f"{value:z.5g}"


def digest(kind):
    questions = [TEMPLATES[kind].draw(seed) for seed in range(20)]
    text = str(
        [[*map(rounded, question.values.values()), question.choices] for question in questions]
    )
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize("link", LINKS)
def test_a_released_link_means_what_it_meant(link):
    assert parse(LINKS[link]).items() <= meaning(link).items()


@pytest.mark.parametrize(
    ("link", "settings"),
    [
        ("/outliers", {}),
        ("/outliers?lang=zh&igsh=abc", {"igsh": "abc"}),
        ("/outliers?v=1&lang=zh", {"preset": "own-side"}),
        ("/outliers?far=12", {"preset": "own-side", "far": "12"}),
        ("/outliers?v=2&far=12", {"far": "12"}),
        ("/outliers?v=1&step=6", {"preset": "own-side", "step": "5"}),
        ("/?v=1&step=2&reveal=1", {"preset": "likely", "x": "2"}),
        ("/?v=1&step=2&x=3", {"preset": "likely", "x": "3"}),
    ],
)
def test_format_1_is_migrated_and_a_bare_address_is_not(link, settings):
    assert followed(link)[1] == settings


def test_a_link_from_a_later_format_is_not_guessed_at():
    assert links.page_settings("odds", {"v": "99", "preset": "coin"}) == links.Opened({}, ["v"])


@pytest.mark.parametrize("link", NUMBERS)
def test_a_released_link_shows_the_numbers_that_it_showed(link):
    """To the digits of whichever has fewer."""
    page, settings = followed(link)
    shown = Driver(page, unparse(links.marked(settings))).numbers
    for name, text in (pair.split("=") for pair in NUMBERS[link].split("&")):
        if shown[name] != text:
            allowed = (last_digit(text) + min(last_digit(shown[name]), 0.01)) / 2
            assert abs(float(shown[name]) - float(text)) <= allowed * 1.0001, name


@pytest.mark.parametrize("key", PAPERS)
def test_a_released_paper_has_the_questions_that_it_had(key):
    paper = Paper.from_key(key)
    questions = [
        [q.kind, *map(rounded, q.values.values()), *map(rounded, q.mistakes.values()), q.choices]
        for q in map(paper.question, range(paper.count))
    ]
    assert hashlib.sha256(str(questions).encode()).hexdigest()[:12] == PAPERS[key]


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
