import math
from collections import Counter
from itertools import pairwise

import pytest

from logit_core import InputError
from logit_core.quiz import MISCONCEPTIONS, TEMPLATES, TOPICS
from logit_core.quiz.paper import Paper
from logit_core.quiz.progress import Attempt, Progress

SEEDS = range(200)


def as_given(answer):
    return answer if isinstance(answer, str | tuple) else f"{answer:.3f}"


def test_the_range_of_questions():
    assert len(TEMPLATES) >= 30
    assert {t.form for t in TEMPLATES.values()} == {"number", "choice", "plot", "stage"}
    assert {t.level for t in TEMPLATES.values()} == {1, 2, 3}
    caught = {
        name for t in TEMPLATES.values() for seed in range(20) for name in t.draw(seed).mistakes
    }
    assert len(set(MISCONCEPTIONS)) == 22
    assert set(MISCONCEPTIONS) <= caught


@pytest.mark.parametrize("kind", TEMPLATES)
def test_right_answers_pass_and_each_mistake_is_named(kind):
    drawn = set()
    for seed in SEEDS:
        question = TEMPLATES[kind].draw(seed)
        drawn.add(str([question.values, question.hidden, question.answer]))
        assert question == TEMPLATES[kind].draw(seed)
        assert question.mark(as_given(question.answer)) == (True, None)
        for mistake, wrong in question.mistakes.items():
            assert question.mark(as_given(wrong)) == (False, mistake)
        assert len(set(question.choices)) == len(question.choices)
    assert len(drawn) >= 3


# Worked by hand: some of a question's numbers, and the answer that goes with them.
WORKED = {
    "score": ({"x": 2}, 3),
    "probability": ({"x": 1}, 0.7311),
    "label": ({"z": 0}, "1"),
    "output_meaning": ({"p": 0.8}, "claim"),
    "odds_from_probability": ({"p": 0.75}, 3),
    "probability_from_odds": ({"wins": 1, "losses": 3}, 0.25),
    "read_icons": ({"wins": 80}, 4),
    "logit_from_probability": ({"p": 0.25}, -1.0986),
    "odds_ratio": ({"w": 1}, 2.7183),
    "weight_from_ratio": ({"ratio": 2}, 0.6931),
    "baseline_odds": ({"b": -1}, 0.3679),
    "shifted_probability": ({"p": 0.2, "ratio": 2}, 1 / 3),
    "interpretation": ({"ratio": 2}, "odds"),
    "sigmoid_value": ({"z": 3}, 0.9526),
    "slope_against_score": ({"p": 0.8}, 0.16),
    "slope_against_feature": ({"p": 0.5, "w": 3}, 0.75),
    "read_intercept": ({"w": 1.5, "middle": 2}, -3),
    "saturate": ({"low": 0.04, "side": "right"}, (3.0,)),  # σ′(3) = 0.045
    "slide_curve": ({"w": 2, "middle": 1.5}, (-3,)),
    "squared_error": ({"x": 10}, 81),
    "line_crossing": ({"w": 0.25, "b": -0.5}, 4),
    "wrong_side": ({"x": 20}, "both"),
    "separable": ({"x2": 2}, "none"),
    "pull_the_line": ({"goal": 6}, (20, 0)),  # The boundary is then 7.193.
    "boundary_point": ({"w": 2, "b": -1, "threshold": 0.8}, 1.19315),
    "inequality": ({"w": -2, "b": 2, "x": 1}, "below"),
    "boundary_shape": ({"threshold": 0.8}, "line"),
    "raise_threshold": ({"threshold": 0.9}, "recall"),
    "even_chance": ({"x": 2, "w": 3, "b": -6}, "score"),
    "precision": ({"tp": 40, "fp": 2}, 40 / 42),
    "read_boundary": ({"threshold": 0.75}, None),
    "reach_recall": ({"goal": 0.95}, (0.2,)),
    "posterior": ({"prior": 0.25, "ratio": 6}, 2 / 3),
    "gaussian_weight": ({"mean0": -1, "mean1": 3, "spread0": 2}, 1),
    "prior_effect": ({"prior": 0.1}, "b"),
    "move_the_prior": ({"goal": 0.7}, (0.2,)),  # w = 2, so x = ln 4 / 2 = 0.693.
    "likelihood": ({"first": 0.8, "second": 0.3}, 0.56),
    "row_loss": ({"p": 0.75, "y": 0}, 1.3863),
    "descent_step": ({"w": 1, "slope": -2.2, "rate": 0.05}, 1.11),
    "find_the_bottom": ({"goal": 5.5}, (1.43, -0.72)),  # The boundary 4.504, less 4, times −w.
    "better_model": ({"simple_held_out": 0.46, "flexible_held_out": 1.83}, "lower"),
    "large_p_value": ({"size": 22}, "unsettled"),
    "interval_end": ({"w": 0.407, "error": 0.246}, 0.8892),  # 0.407 + 0.4822.
    "rows_needed": ({"size": 22, "error": 0.24, "goal": 0.06}, 352),
    "price_of_penalty": ({"training_before": 0.27, "training_after": 0.42}, "rises"),
    "tame_the_boundary": ({"degree": 6, "goal": 0.48}, (0.5,)),
    "default_penalty": ({"call": "", "plain": 16, "shrunk": 2.5}, "less"),
    "stronger_penalty": ({"C": 1, "lower": 0.1}, "lower"),
    "zero_weights": ({"C": 0.01}, "l1"),
}


@pytest.mark.parametrize("kind", TEMPLATES)
def test_a_hand_worked_question(kind):
    numbers, answer = WORKED[kind]
    question = next(
        question
        for question in map(TEMPLATES[kind].draw, range(3000))
        if {name: question.values[name] for name in numbers} == pytest.approx(numbers)
    )
    if answer is None:  # Its numbers are in its picture: σ(ln 3) = 3/4.
        answer = (math.log(3) - question.hidden["b"]) / question.hidden["w"]
    if isinstance(answer, str | tuple):
        assert question.mark(answer).right
    else:
        assert question.answer == pytest.approx(answer, abs=2e-4)


# Worked by hand: some of a question's numbers, and what each of its mistakes makes of them.
WRONG = [
    ("score", {"x": 2}, {"no_intercept": 4, "probability_for_score": 0.9526}),
    ("probability", {"x": 1}, {"exponent_sign": 0.2689, "score_for_probability": 1}),
    ("label", {"z": 0}, {"tie": "0", "probability_for_label": "p"}),
    ("label", {"z": 0.2}, {"score_against_threshold": "0", "probability_for_label": "p"}),
    ("label", {"z": -2}, {"size_of_score": "1", "probability_for_label": "p"}),
    (
        "output_meaning",
        {},
        {"probability_for_accuracy": "accuracy", "always_calibrated": "guarantee"},
    ),
    (
        "odds_from_probability",
        {"p": 0.75},
        {"probability_for_odds": 0.75, "inverted_odds": 1 / 3, "logit_for_odds": 1.0986},
    ),
    (
        "probability_from_odds",
        {"wins": 1, "losses": 3},
        {"odds_for_probability": 1 / 3, "other_outcome": 0.75},
    ),
    ("read_icons", {"wins": 80}, {"probability_for_odds": 0.8, "inverted_odds": 0.25}),
    (
        "logit_from_probability",
        {"p": 0.25},
        {"log_ten": -0.4771, "odds_for_logit": 1 / 3, "log_of_probability": -1.3863},
    ),
    ("odds_ratio", {"w": 1}, {"weight_for_ratio": 1, "log_ten": 10}),
    ("weight_from_ratio", {"ratio": 2}, {"weight_for_ratio": 2, "log_ten": 0.3010}),
    ("baseline_odds", {"b": -1}, {"intercept_for_odds": -1, "probability_for_odds": 0.2689}),
    # Times 3 takes 0.5 to 0.75, and odds of 1/4 to 3/4.
    (
        "shifted_probability",
        {"p": 0.6, "ratio": 3},  # Odds of 1.5 become 4.5.
        {"risk_ratio": 1.8, "fixed_addition": 0.85, "odds_for_probability": 4.5},
    ),
    ("interpretation", {}, {"causal": "cause", "risk_ratio": "risk"}),
    ("sigmoid_value", {"z": 1}, {"exponent_sign": 0.2689, "odds_for_probability": 2.7183}),
    ("slope_against_score", {"p": 0.8}, {"probability_for_slope": 0.8}),
    (
        "slope_against_feature",
        {"p": 0.5, "w": 3},
        {"missing_weight": 0.25, "fixed_addition": 3, "probability_for_slope": 1.5},
    ),
    ("read_intercept", {"w": 1.5, "middle": 2}, {"crossing_for_intercept": 2, "crossing_sign": 3}),
    ("squared_error", {"x": 10}, {"unsquared": 9, "right_side_is_free": 0}),
    ("line_crossing", {"w": 0.25, "b": -0.5}, {"line_at_zero": 2}),
    ("wrong_side", {}, {"immune": "line", "one_point_is_harmless": "neither"}),
    ("separable", {}, {"separation_is_best": "best", "separation_is_flat": "zero"}),
    # 2x − 1 = 0.8, = 0, and = log₁₀ 4.
    (
        "boundary_point",
        {"w": 2, "b": -1, "threshold": 0.8},
        {"score_against_threshold": 0.9, "threshold_ignored": 0.5, "log_ten": 0.8010},
    ),
    ("inequality", {}, {"unflipped": "above", "crossing_sign": "opposite"}),
    ("boundary_shape", {}, {"curved_boundary": "curve", "graph_for_boundary": "plane"}),
    ("raise_threshold", {}, {"threshold_retrains": "weights", "threshold_helps": "accuracy"}),
    ("even_chance", {}, {"zero_parameters": "parameters", "score_against_threshold": "half"}),
    (
        "precision",
        {"tp": 40, "fp": 2},
        {"recall_for_precision": 40 / 60, "accuracy_for_precision": 98 / 120},
    ),
    # 0.5x + ln 3 − 0.5 is ln 3 at x = 1, and 0 at 1 − 2 ln 3.
    ("read_boundary", {"threshold": 0.75, "w": 0.5, "b": 0.5986}, {"threshold_ignored": -1.1972}),
    (
        "posterior",
        {"prior": 0.25, "ratio": 6},
        {"prior_ignored": 6 / 7, "odds_for_probability": 2, "risk_ratio": 1.5},
    ),
    (
        "gaussian_weight",
        {"mean0": -1, "mean1": 3, "spread0": 2},
        {"spread_unsquared": 2, "classes_swapped": -1},
    ),
    ("prior_effect", {}, {"prior_in_weight": "w", "prior_ignored": "neither"}),
    ("likelihood", {"first": 0.8, "second": 0.3}, {"other_label": 0.24, "summed": 1.5}),
    ("row_loss", {"p": 0.75, "y": 0}, {"other_label": 0.2877, "log_ten": 0.6021, "reciprocal": 4}),
    ("descent_step", {"w": 1, "slope": -2.2, "rate": 0.05}, {"uphill": 0.89, "no_rate": 3.2}),
    ("better_model", {}, {"training_loss_decides": "higher", "held_out_ignored": "unknown"}),
    ("large_p_value", {}, {"no_effect": "none", "p_value_for_belief": "chance"}),
    (
        "interval_end",
        {"w": 0.407, "error": 0.246},
        {"one_standard_error": 0.653, "margin_for_end": 0.4822},
    ),
    ("rows_needed", {"size": 88, "factor": 2}, {"error_in_proportion": 176, "fewer_rows": 22}),
    ("price_of_penalty", {}, {"penalty_helps_training": "falls", "penalty_is_free": "stays"}),
    ("default_penalty", {}, {"unpenalised_default": "same", "penalty_inflates": "more"}),
    ("stronger_penalty", {}, {"larger_c_penalises": "higher", "iterations_penalise": "iterations"}),
    ("zero_weights", {}, {"l2_zeroes": "l2", "solver_lacks_l1": "lbfgs"}),
]


@pytest.mark.parametrize(("kind", "numbers", "mistakes"), WRONG)
def test_a_hand_worked_mistake(kind, numbers, mistakes):
    question = next(
        question
        for question in map(TEMPLATES[kind].draw, range(3000))
        if {name: {**question.values, **question.hidden}[name] for name in numbers}
        == pytest.approx(numbers)
    )
    assert question.mistakes == pytest.approx(mistakes, abs=2e-4)


def test_every_mistake_of_every_kind_is_worked_by_hand():
    made = {
        (kind, name)
        for kind, t in TEMPLATES.items()
        for seed in range(40)
        for name in t.draw(seed).mistakes
    }
    assert made == {(kind, name) for kind, _, mistakes in WRONG for name in mistakes}


def test_unreadable_text_costs_no_try():
    progress = Progress(1)
    while TEMPLATES[progress.practise().kind].form != "number":
        progress.move_on()
    with pytest.raises(InputError):
        progress.answer("three-ish")
    assert progress.practise().answers == []


def study(progress, turns, knows, topics=TOPICS):
    asked = []
    for _ in range(turns):
        attempt = progress.practise(topics)
        asked.append((attempt.kind, attempt.seed))
        if knows(attempt.kind):
            progress.answer(as_given(attempt.question.answer), topics)
        progress.move_on(topics)
    return asked


def test_a_missed_idea_comes_back_later_with_new_numbers():
    asked = study(Progress(7), 60, lambda kind: kind != "odds_from_probability")
    turns = [turn for turn, (kind, _) in enumerate(asked) if kind == "odds_from_probability"]
    assert Counter(kind for kind, _ in asked).most_common(1)[0][0] == "odds_from_probability"
    assert turns[1] - turns[0] == 4
    numbers = [TEMPLATES[asked[turn][0]].draw(asked[turn][1]).values for turn in turns]
    assert all(one != other for one, other in pairwise(numbers))


@pytest.mark.parametrize("topic", TOPICS)
def test_practice_never_runs_out_or_repeats_at_once(topic):
    progress = Progress(3)
    kinds = [kind for kind, _ in study(progress, 40, lambda _: True, [topic])]
    assert all(one != other for one, other in pairwise(kinds))
    assert progress.mastery(topic) == 1
    assert progress.next_topic() != topic


def test_tabs_on_different_topics_leave_each_others_question_alone():
    progress = Progress(1)
    progress.practise(["odds"]).hinted = True
    progress.practise(["bayes"])
    settled = progress.dumps()
    assert progress.practise(["odds"]).hinted
    assert progress.dumps() == settled


def test_a_question_in_hand_for_all_topics_outlasts_a_new_topic():
    before = "start odds sigmoid outliers boundary bayes training sklearn"
    attempt = Attempt("odds_ratio", 4, hinted=True)
    progress = Progress(1, attempts={before: attempt})
    assert progress.has_in_hand(TOPICS)
    assert not progress.has_in_hand(["overfit"])
    assert progress.practise() is attempt
    progress.move_on()
    assert progress.practise() is not attempt
    assert list(progress.attempts) == [" ".join(TOPICS)]


def test_overfitting_is_asked_from_the_second_edition_on():
    assert "overfit" not in Paper(1).topics
    with pytest.raises(ValueError, match="No such paper"):
        Paper(1, ("overfit",))
    assert len({kind.name for kind in Paper(1, ("overfit",), 6, edition=2).templates}) == 6


def test_a_penalty_that_is_too_heavy_does_not_tame_the_boundary():
    for question in map(TEMPLATES["tame_the_boundary"].draw, range(30)):
        assert not question.mark((100,)).right


def test_the_right_number_on_the_wrong_scale_is_asked_again():
    draws = map(TEMPLATES["odds_from_probability"].draw, range(99))
    question = next(question for question in draws if question.values["p"] == 0.2)
    assert question.mark("1:4").right
    for text in ("20%", "25%", "1 in 5"):
        with pytest.raises(InputError, match="notation"):
            question.check(text)


def test_a_paper_spreads_over_its_topics():
    paper = Paper(5, ("odds", "bayes"), 8)
    assert Counter(kind.topic for kind in paper.templates) == {"odds": 4, "bayes": 4}
    assert len({kind.name for kind in paper.templates}) == 8


def test_a_long_paper_does_not_repeat_a_question():
    paper = Paper(3, ("sklearn",), 9)
    assert len({str(paper.question(index).values) for index in range(9)}) == 9


def test_progress_survives_storage():
    progress = Progress(2)
    study(progress, 50, lambda kind: len(kind) % 2)
    progress.practise()
    progress.answer_paper(Paper(9), "")
    assert Progress.loads(progress.dumps()) == progress


GOOD = Progress(1).dumps()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        GOOD[:-5],
        GOOD.replace('"version":1', '"version":2'),
        GOOD.replace('"turn":0', '"turn":"0"'),
        GOOD.replace('"attempts":{}', '"attempts":{"odds":{"kind":"none","seed":1}}'),
        GOOD.replace('"papers":{}', '"papers":{"1-5-odds":[7]}'),
        GOOD.replace('"records":{}', '"records":{"score":[]}'),
    ],
)
def test_damaged_progress_is_refused(text):
    with pytest.raises(InputError, match=r"damaged|not JSON|not the quiz|later version"):
        Progress.loads(text)
