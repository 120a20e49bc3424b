"""What a poll asks, counts and shows."""

import json

import pytest

from logit_core.quiz import TEMPLATES
from logit_explorer.classroom.lecture import built_in
from logit_explorer.classroom.poll import Subject
from logit_explorer.scenes.lecture import LectureScene
from logit_explorer.scenes.poll.from_lessons import POINTED_STEPS
from logit_explorer.scenes.poll.step_mistakes import STEP_MISTAKES
from logit_explorer.scenes.poll.subjects import question_of
from logit_explorer.words import words
from tests.explorer.driver import Driver
from tests.explorer.hall import ODDS, STEPS, Hall, quiz

SAY = words("en", "poll")


def test_votes_are_counted_but_hidden_until_both_rounds_are_revealed():
    hall = Hall(ODDS)
    before = hall.wall.text
    hall.vote("A", "A", "B", "C")
    assert (hall.wall.text, hall.wall.bars, hall.wall.numbers["votes"]) == (before, [], "4")
    assert hall.wall.press("close").bars == []
    hall.wall.press("again")
    hall.vote("C", "A", "C", "C")
    assert hall.wall.press("reveal").bars == [
        *("Round 1: 2 (50%)", "Round 2: 1 (25%)"),
        *("Round 1: 1 (25%)", "Round 2: 0 (0%)"),
        *("Round 1: 1 (25%)", "Round 2: 3 (75%)"),
    ]
    assert "Odds are a probability\nA. 0.75" in hall.wall.text
    assert "“Odds are a probability”" in hall.phone("1").text
    assert [row[2:] for row in hall.rows()[1:4]] == [
        ["1", "A. 0.75", "0", "Odds are a probability", "2"],
        ["1", "B. 4", "0", "Odds count all the cases", "1"],
        ["1", "C. 3", "1", "", "1"],
    ]


def test_a_phone_has_one_vote_which_it_can_change_until_the_round_closes():
    hall = Hall(ODDS)
    phone = hall.phone().press("vote", "A")
    hall.phone().press("vote", "B")
    ballot = phone.control("vote")
    assert "Your vote: B. 4" in phone.text
    hall.wall.press("close")
    assert "not counted" in phone.do("act", ballot, "C").effect("refusal")["text"]
    hall.wall.press("again")
    assert phone.do("act", ballot, "C").effect("refusal")
    assert (hall.room.polls[-1].tallies, hall.room.polls[-1].votes) == (({"B": 1},), {})


def test_a_repeated_click_steers_once():
    hall = Hall(ODDS)
    hall.vote("A")
    close = hall.wall.control("close")
    hall.wall.do("act", close, "").press("again")
    hall.vote("C")
    hall.wall.do("act", close, "")
    hall.ask(ODDS)
    assert (hall.room.polls[-1].phase, len(hall.room.polls[-1].votes)) == ("open", 1)


def test_phones_follow_the_question_and_an_earlier_one_comes_back_with_its_rounds():
    hall = Hall(ODDS)
    phone = hall.phone().press("vote", "A")
    hall.ask(STEPS["odds_3"])
    assert "What is it at 25%?" in phone.text
    hall.ask(ODDS)
    assert hall.wall.press("reveal").bars == ["1 (100%)", "0 (0%)", "0 (0%)"]


def test_what_a_phone_is_sent_does_not_depend_on_the_key_until_the_reveal():
    seen = []
    for right in "ab":
        hall = Hall(Subject("outliers", "far=9", "Which?", ("This", "That"), right))
        phone = hall.phone()
        frames = [phone.look().frame, phone.press("vote", "A").frame]
        hall.wall.press("close")
        frames.append(phone.look().frame)
        hall.wall.press("reveal")
        seen.append((frames, phone.text))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", TEMPLATES)
def test_each_kind_is_polled_with_its_mistakes_named_and_no_key_sent_early(kind, language):
    hall, asked = Hall(quiz(kind, 12345), language=language), TEMPLATES[kind].draw(12345)
    question, say = question_of(quiz(kind, 12345)), words(language, "poll")
    if asked.solves:
        answers = [""]
    elif asked.choices:
        answers = list(question.choices(say))
    else:
        answers = [f"{number:.4f}" for number in (asked.answer, *asked.mistakes.values())]
    hall.vote(*answers)
    sent = json.dumps(hall.phone("0").look().frame, ensure_ascii=False)
    secrets = [question.solution(say).splitlines()[-1], "draw=", kind + '"', *asked.choices]
    assert [each for each in secrets if len(each) > 12 and each in sent] == []
    assert {part["value"] for part in hall.phone().parts("button")} <= {"", *"ABCDEF"}
    hall.wall.press("reveal")
    names = say.within("mistake_names")
    assert all(names(mistake) in hall.wall.text for mistake in asked.mistakes)
    if asked.mistakes and not asked.choices:
        assert say.within("mistakes")(next(iter(asked.mistakes))) in hall.phone("1").text
    assert [bar[0] for bar in hall.wall.bars].count("1") == len(answers)


@pytest.mark.parametrize("name", STEPS)
def test_each_guided_question_is_polled(name):
    hall = Hall(STEPS[name])
    question = question_of(STEPS[name])
    [right] = [bar for bar in question.bars(SAY) if bar.right]
    assert set(STEP_MISTAKES.get(name, {})) <= set(question.choices(SAY)) - {right.key}
    hall.vote(right.key)
    assert question.solution(SAY) not in hall.phone("0").text + hall.wall.text
    assert f"✓ {right.answer}" in hall.wall.press("reveal").text
    assert "Right." in hall.phone("0").text


def test_only_real_steps_have_named_mistakes_or_a_guess_on_the_picture():
    assert {*STEP_MISTAKES, *POINTED_STEPS} <= set(STEPS)


def guess_dots(question, tallies):
    figure = question.with_guesses([question.guesses(tally) for tally in tallies], SAY)
    marks = [mark for sheet in figure.parts for plot in sheet.parts for mark in plot.marks]
    return {mark.name: sorted(mark.x) for mark in marks if "Round" in getattr(mark, "name", "")}


@pytest.mark.parametrize("name", POINTED_STEPS)
def test_a_step_can_be_guessed_on_its_picture(name):
    hall = Hall(STEPS[name])
    hall.wall.press("switch")
    question = question_of(hall.room.polls[-1].subject)
    near = round(question.truth, 1)
    hall.phone("a").do("drag", "guess", [near, 0]).press("vote")
    hall.phone("b").press("vote")
    assert hall.wall.press("reveal").bars == ["1 (50%)", "1 (50%)"]
    assert guess_dots(question, hall.room.polls[-1].tallies) == {
        "Round 1": sorted([near, question.start[0]])
    }
    assert hall.ask(STEPS[name]).bars  # The wall comes back to the guesses.


@pytest.mark.parametrize("kind", [name for name, kind in TEMPLATES.items() if kind.is_task])
def test_every_guess_at_a_task_is_drawn(kind):
    hall, question = Hall(quiz(kind)), question_of(quiz(kind))
    answer = [float(value) for value in question.answer]
    if question.slider:
        move = ("slide", question.slider.name, answer[0])
    else:
        move = ("drag", "any", [answer[0], answer[-1]])
    hall.vote("", "")
    hall.wall.press("close").press("again")
    hall.phone().do(*move).press("vote")
    assert "Counted" in hall.phone().text  # As after a reload.
    assert hall.wall.press("reveal").bars[:2] == ["Round 1: 0 (0%)", "Round 2: 1 (100%)"]
    assert guess_dots(question, hall.room.polls[-1].tallies) == {
        "Round 1": [question.start[0]] * 2,
        "Round 2": [pytest.approx(answer[0], abs=0.03)],
    }


@pytest.mark.parametrize("subject", [ODDS, quiz("saturate"), quiz("reach_recall")])
def test_a_slide_that_outlasts_its_question_moves_nothing(subject):
    assert Hall(subject).phone().do("slide", "b", 3).frame["state"] == ""


def test_an_unreadable_number_is_asked_for_again_and_the_vote_before_it_stays():
    hall = Hall(quiz("odds_from_probability"))
    phone = hall.phone().press("vote", "3/4")
    assert "not a number" in phone.press("vote", "many").effect("refusal")["text"]
    assert "Your vote: 3/4" in phone.text


def test_a_lecturers_words_stay_text_in_the_tallies():
    hall = Hall(Subject("odds", "", "=1+1", ("Yes", "No")))
    hall.vote("A")
    hall.wall.press("close")
    assert hall.rows()[1] == ["1", "'=1+1", "1", "A. Yes", "0", "", "1"]


def test_a_slide_without_choices_is_refused_by_cause():
    refusal = Hall().ask(Subject("odds", "", "Why?")).effect("refusal")
    assert "two or three choices" in refusal["text"]


def test_each_question_of_the_built_in_lecture_is_polled():
    hall, polled = Hall(), set()
    for slide in range(1, len(built_in().slides) + 1):
        shown = Driver(LectureScene(), f"v=2&lecture=built-in&slide={slide}")
        if question := shown.frame["question"]:
            hall.wall.do("act", "ask", json.dumps(question["subject"]))
            assert hall.wall.effect("refusal") is None
            assert hall.phone().control("vote")
            polled.add(hall.room.polls[-1].subject.page)
    assert {"quiz", "odds"} <= polled
