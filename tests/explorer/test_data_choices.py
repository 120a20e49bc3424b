"""The data page's own controls, driven without a browser."""

import contextlib
import random

import pytest

from logit_core import InputError, progress
from logit_explorer.picture import Button, Choice, Field, Paragraph
from logit_explorer.picture.panels import walk
from logit_explorer.scenes.report import actions, findings, folds, setup, titanic
from logit_explorer.scenes.report.document import document
from logit_explorer.scenes.report.names import shortened
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import LANGUAGES, words
from tests.core.test_reading import xlsx
from tests.core.test_suggestion import WON, table
from tests.explorer.driver import Driver

SAY = words("en", "data")
MESSY = table(
    age=[20, 35, 51, 64, 999, 44],
    region=["NA", "EU", "APAC", "EU"],
    kids=[0, 1, 2, "3+", 1],
    pay=["$52,000", "$31,000", "$78,500"] * 3 + ["N/A", "$9,000"],
    smokes=["yes", "no", "Yes", "no", "no", "no", "yes", "no"],
    grade=[0, 1, 1, 2, 0, 1, 0, 0, 2],
)


class Page:
    def __init__(self, data=None, say=SAY):
        self.space, self.say = Workspace(), say
        if data is not None:
            self.space.origin = "upload"
            self.space.load(
                Source(data if isinstance(data, bytes) else data.to_csv(index=False).encode(), "t")
            )
        self.work()

    def work(self):
        self.table, self.live = self.space.table, self.space.fit()
        for job in self.table.later_jobs():
            job.run()
        self.parts = list(walk(setup.model_controls(self.table, self.say)))
        return self

    def do(self, name, text=""):
        actions.act(self.table, name, text)
        return self.work()

    def press(self, text):
        [button] = [one for one in self.parts if isinstance(one, Button) and one.text == text]
        return self.do(button.name, button.value)

    def part(self, name):
        return next(
            part
            for part in self.parts
            if part.name == name and isinstance(part, Choice | Paragraph)
        )

    @property
    def report(self):
        return self.table.scene.report


def answered():
    page = Page(MESSY)
    for question, answer in [
        ("Which column", "grade"),
        ("Which event", "Above 0"),
        ("999", "It is missing"),
        ("“NA”", "A value"),
    ]:
        assert page.live is None
        assert question in page.part("question").text
        page.press(answer)
    return page


def test_questions_come_one_at_a_time_and_before_any_number():
    page = answered()
    assert page.report.event == "grade > 0"
    assert page.report.left_out == {"age": 10, "pay": 5}
    assert "In age: 999 → missing." in folds.remarks(page.table, SAY)


def test_a_second_click_on_an_answer_does_not_answer_the_next_question():
    page = Page(MESSY)
    [button] = [one for one in page.parts if isinstance(one, Button) and one.text == "grade"]
    page.do("answer", button.value).do("answer", button.value)
    assert "Which event" in page.part("question").text


def test_decisions_and_answers_can_be_changed():
    page = answered().press("Keep it apart")
    assert "smokes = Yes" in page.report.terms
    page.do("in_hand", "kids").do("kind", "number")
    assert "kids" in page.report.terms
    page.do("leave_out_row", "3")
    assert 3 not in page.report.rows
    assert 3 in page.press("Put back row 3").report.rows
    assert "999" in page.do("forget_meanings", "age").part("question").text
    assert "age" not in page.press("Leave this column out").report.terms


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.timeout(900)  # One walk refits 78 separable terms again and again.
def test_no_control_breaks_the_page_or_its_link(seed):
    rng, say = random.Random(seed), words(LANGUAGES[seed % 2], "data")
    page = Page(MESSY if seed > 1 else None, say)
    if seed == 1:
        page.space.load(Source.bundled("penguins"))
        page.work()
    for _ in range(45):
        part = rng.choice([one for one in page.parts if isinstance(one, Button | Choice | Field)])
        if isinstance(part, Choice):
            text = rng.choice(part.options).value
        else:
            text = (
                part.value if isinstance(part, Button) else rng.choice(["2", "0", "EU", "", "1e9"])
            )
        with contextlib.suppress(InputError):
            page.do(part.name, text)
        if page.table.problem and not page.table.question:
            assert say.error(page.table.problem)
        if page.live:
            view = rng.choice(["effects", "what-if", "threshold", "checks"])
            assert Driver(page.table.scene, f"view={view}", say.language).frame["summary"]
            assert findings.sentences(page.report, say)
            if page.table.source.example:
                other = Workspace()
                assert not other.open(page.space.link())
                other.fit()
                assert other.table.scene.report.terms == page.report.terms


def test_the_titanic_lesson():
    page = Page()
    said = next(walk(titanic.lesson(page.table, SAY)[0].parts)).text
    assert "0.566, yet only 0.46" in said
    titanic.cross(page.table)
    _, verdict = findings.comparison(page.work().table.rivals, SAY)
    assert "AIC falls from 2222.061 to 2161.394" in verdict
    assert page.space.link() == {"example": "titanic", "interactions": "class:sex"}


def test_what_if_values_and_lesson_picks_outlast_a_look_at_an_example_and_a_refit():
    page = answered().do("for_lessons", "x")
    page.live.open({"view": "what-if", "case": "1:77"})
    for origin in ("example", "upload"):
        page.space.origin = origin
        page.work()
    assert (page.live.state.case, actions.for_lessons(page.table)[1]) == (((1, 77),), ["age"])
    assert page.do("features", "x").live.state.case == ((0, 77),)


@pytest.mark.parametrize("typed", ["$52000", "$52,000", "52,000", "52000 元"])
def test_what_if_takes_a_value_as_the_table_has_it(typed):
    driver = Driver(answered().table.scene, "view=what-if").do("act", "feature-4", typed)
    assert driver.live.state.case == ((4, 52000),)


def test_the_reference_named_is_the_one_used():
    frame = table(site=["a", "b", "c"], dose=[None, 1, 2, None, 3, 1], won=WON)
    page = Page(frame).do("features", "dose").do("in_hand", "site").do("reference", "a")
    assert page.do("features", "dose").part("reference").chosen == ("b",)
    assert page.report.design[1].reference == "b"


def test_another_sheet_may_lack_the_reference_level():
    first, second = (
        [["g", "y"], *([g, y] for g in groups for y in (0, 1))] for groups in ("abc", "ab")
    )
    page = Page(xlsx(first=first, second=second)).do("reference", "c").do("sheet", "second")
    assert page.report.terms == ["g = b"]


def test_long_names_keep_what_tells_them_apart():
    names = [
        f"How satisfied were you with the {what} at our annual meeting"
        for what in ("food", "talks")
    ]
    food, talks = shortened(names).values()
    assert ("food" in food, "talks" in talks, len(talks) <= 28) == (True, True, True)


def test_a_table_of_one_number_opens_on_its_curve():
    assert Page(table(won=WON)).live.state.view == "what-if"


def test_work_that_is_ended_is_due_again():
    def end(_):
        raise KeyboardInterrupt

    page = answered()
    actions.act(page.table, "features", "x")
    with pytest.raises(KeyboardInterrupt), progress.watched(end):
        page.space.fit()
    assert page.space.staged() is None
    assert "x" not in page.work().report.terms


def test_the_html_report_holds_everything_and_the_tables_text_stays_text():
    page = Page(table(**{"</script><i>": ["<u>", "b", "b"], "won": WON})).do("keep", "1")
    text = document("<s>", page.table.scene, page.live.state, page.table.rivals, [], SAY)
    assert all(f'<th scope="col">{head}</th>' in text for head in ("says 1", "VIF"))
    content = text.partition("<body>")[2]
    assert not any(tag in content for tag in ("<i>", "<u>", "<s>", "src="))
    for wanted in (
        "likelihood-ratio p",
        "Kept model",
        "Binned residuals",
        "VIF",
        "Cross-validated",
    ):
        assert wanted in content


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("kind", "cells"),
    {
        "gap": [1, 2, 3, "N/A", 5, 6, 7],
        "merged": ["red", "blue", "Red", "blue", "red"],
        "unit": ["1.8 mg", "2.5 mg", "3 mg"],
        "per_cent": ["41%", "57%", "99%"],
    }.items(),
)
def test_the_page_tells_of_each_kind_of_decision(kind, cells, language):
    page = Page(table(x=cells, won=[0, 1]), words(language, "data"))
    [made] = page.report.decisions
    assert made.kind == kind
    said = [part.text for part in page.parts if isinstance(part, Paragraph)]
    assert findings.decision(made, page.say) in said


def test_an_odds_ratio_is_for_a_rise_that_the_rows_have():
    report = Page(table(x=["41%", "57%", "99%"], won=[0, 1, 1, 0, 1])).report
    assert "higher by 0.1," in findings.sentences(report, SAY)[0]


def test_a_model_comes_back_with_its_outcome():
    page = Page(
        table(age=[20, 35, 51, 64, 70, 44, 38], dose=[1, 3, 2], won=[0, 1], ill=[0, 0, 1, 1, 0])
    )
    page.do("outcome", "won").do("features", "ill").do("in_hand", "age").do("shape", "log")
    made = page.table.model
    assert page.do("outcome", "ill").table.model.shapes == {}
    assert page.do("outcome", "won").table.model == made
    assert made.shapes == {"age": "log"}
