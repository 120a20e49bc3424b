"""Which picture goes with each kind of question: while it is open, and with its answer."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from logit_core import logit
from logit_core.quiz import Question
from logit_explorer.scenes.outliers.state import OVERLAP, POINTS
from logit_explorer.scenes.quiz.views import Illustration, LessonView, Task

type QuestionValues = Mapping[str, Any]  # A question's values, with its hidden numbers.

SCORE = LessonView("start", {"preset": "likely"}, ("score",), ("x", "z"))
CHANCE = LessonView("start", {"preset": "likely"}, ("chance",), ("z", "p", "label"))
SCALES = LessonView("odds", {"preset": "team"}, ("scales",), ("probability", "odds", "logit"))
ICONS = LessonView("odds", {"preset": "team"}, ("icons",), ("odds",))
WEIGHT = LessonView("odds", {"preset": "doubling"}, ("curve", "effects"))
CURVE = LessonView("sigmoid", {"preset": "standard", "view": "slope"}, ("curve",), ("z", "p"))
SLOPES = replace(CURVE, readouts=("p", "dp-dz", "dp-dx"))
BOUNDARIES = ("least-squares-boundary", "logistic-boundary")
FEW_POINTS = LessonView("outliers", {"preset": "three-points"}, ("points",), BOUNDARIES)
MANY_POINTS = FEW_POINTS.at(preset="overlap")
POINT = LessonView("boundary", {"preset": "running"}, ("main",), ("threshold", "cut", "boundary"))
CLOUDS = LessonView("boundary", {"preset": "clouds"}, ("main", "scorecard"))
BELLS = LessonView("bayes", {"preset": "equal"}, ("densities",), ("w", "b"))
COST = LessonView(
    "training", {"preset": "downhill", "view": "cost"}, ("cost",), ("likelihood", "loss")
)
MAP = LessonView("training", {"preset": "downhill"}, ("loss",), ("w", "b", "loss"))
INTERVAL = LessonView("overfit", {"preset": "weak-effect"}, ("weights",), ("w", "interval"))
SCATTER = LessonView(
    "overfit", {"source": "weak", "samples": 100}, ("weights",), ("standard-error",)
)
LOSSES = ("training-loss", "held-out-loss")
BENDS = LessonView("overfit", {"preset": "good-fit"}, ("students", "losses"), LOSSES)
# scikit-learn is slow to load, so its questions borrow another lesson's picture of a penalty.
PENALTY = LessonView("training", {"preset": "ridge"}, ("loss",), labelled=False, general=True)


def illustrate(question: Question) -> Illustration:
    """The pictures for one question."""
    numbers = {**question.values, **question.hidden}
    return BY_TOPIC[question.topic](question.kind, numbers)


def _start(kind: str, n: QuestionValues) -> Illustration:
    if kind == "score":
        return Illustration(SCORE.at(x=n["x"]))
    z = logit(n["p"]) if kind == "output_meaning" else n["z"]
    return Illustration(CHANCE.at(x=(z + 1) / 2))


def _odds(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "odds_from_probability":
            return Illustration(SCALES.at(logit=logit(n["p"])), ICONS.at(logit=logit(n["p"])))
        case "logit_from_probability":
            return Illustration(SCALES.at(logit=logit(n["p"])))
        case "probability_from_odds":
            return Illustration(SCALES.at(logit=math.log(n["wins"] / n["losses"])))
        case "read_icons":
            return Illustration(ICONS.at(logit=math.log(n["wins"] / n["losses"])), needed=True)
        case "baseline_odds":
            return Illustration(SCALES.at(logit=n["b"]))
    view = WEIGHT.at(w=n["w"] if kind == "odds_ratio" else math.log(n["ratio"]))
    if kind == "shifted_probability":
        view = view.at(p1=n["p"])
    return Illustration(view, replace(view.at(w=0), panels=("curve",), labelled=False))


def _sigmoid(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "sigmoid_value":
            return Illustration(CURVE.at(x=n["z"]))
        case "slope_against_score":
            return Illustration(SLOPES.at(x=logit(n["p"])))
        case "slope_against_feature":
            return Illustration(SLOPES.at(w=n["w"], x=logit(n["p"]) / n["w"]))
        case "saturate":
            view = replace(CURVE.at(x=n["x"]), readouts=("p", "dp-dz"))
            return Illustration(view, task=Task(("x",), "x"), needed=True)
    view = CURVE.at(w=n["w"], b=-n["w"] * n["middle"], x=n["middle"])
    return Illustration(view, task=Task(("b",)) if kind == "slide_curve" else None, needed=True)


def _outliers(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "squared_error":
            two = FEW_POINTS.at(points="0a1b")
            return Illustration(two.at(points=f"0a1b{n['x']:g}b", residuals=1), _bare(two))
        case "line_crossing":
            view = FEW_POINTS.at(points=POINTS.write(((n["zero"], 0), (n["one"], 1))))
            return Illustration(view, replace(_bare(MANY_POINTS), general=True))
        case "separable":
            points = ((n["x1"], 0), (n["x2"], 0), (n["x3"], 1), (n["x4"], 1))
            view = FEW_POINTS.at(points=POINTS.write(points))
            return Illustration(view, _bare(view))
    view = MANY_POINTS.at(points=f"{OVERLAP}{n['x']:g}a")
    if kind == "wrong_side":
        return Illustration(view, MANY_POINTS)
    view = replace(view, readouts=BOUNDARIES[:1])
    return Illustration(view, task=Task(("points",), "point"), needed=True)


def _boundary(kind: str, n: QuestionValues) -> Illustration:
    threshold = n.get("threshold", 0.5)
    match kind:
        case "boundary_shape":
            flat = CLOUDS.at(weights="hand", w1=n["w1"], w2=n["w2"], b=n["b"], threshold=threshold)
            asked = replace(POINT, general=True)
            return Illustration(flat, asked, in_lesson=flat.at(view="probability"))
        case "raise_threshold":
            return Illustration(CLOUDS.at(threshold=threshold), CLOUDS)
        case "precision":
            view = CLOUDS.at(threshold=threshold)
            return Illustration(view, replace(view, panels=("main",)))
        case "reach_recall":
            return Illustration(
                CLOUDS.at(threshold=threshold), task=Task(("threshold",)), needed=True
            )
    view = POINT.at(w1=n["w"], b=n["b"], threshold=threshold)
    if kind in ("inequality", "even_chance"):
        return Illustration(view, replace(CURVE, general=True))
    # The plain curve, so that no drawn boundary gives the answer away.
    return Illustration(view, CURVE.at(w=n["w"], b=n["b"]), needed=kind == "read_boundary")


def _bayes(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "posterior":
            half = math.log(n["ratio"]) / 2  # These means have that likelihood ratio at x = 0.
            bells = BELLS.at(prior=n["prior"], mean0=-half - 1, mean1=1 - half, x=0)
            return Illustration(replace(bells, readouts=("posterior",)), _bare(bells))
        case "gaussian_weight":
            return Illustration(BELLS.at(mean0=n["mean0"], mean1=n["mean1"], spread0=n["spread0"]))
        case "prior_effect":
            return Illustration(BELLS.at(prior=n["prior"]), BELLS)
    view = BELLS.at(mean0=-1, mean1=1, prior=n["prior"])
    view = replace(view, panels=("densities", "posterior"), readouts=("boundary",))
    return Illustration(view, task=Task(("prior",)), needed=True)


def _training(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "likelihood":
            return Illustration(COST.at(p1=n["first"], y1=1, pair=1, p2=n["second"]))
        case "row_loss":
            return Illustration(COST.at(p1=n["p"], y1=n["y"]))
        case "descent_step":
            view = MAP.at(w=n["w"], b=n["b"], rate=n["rate"], t=1)
            return Illustration(view, view.at(t=0))
    view = replace(MAP.at(w=n["w"], b=n["b"]), panels=("loss", "data"))
    descent = view.at(w=n["start_w"], b=n["start_b"], t=60)
    return Illustration(view, in_lesson=descent, task=Task(("w", "b"), "start"), needed=True)


def _overfit(kind: str, n: QuestionValues) -> Illustration:
    match kind:
        case "better_model":
            flexible = replace(BENDS.at(degree=n["flexible"]), panels=("students",))
            return Illustration(BENDS.at(degree=n["simple"]), flexible)
        case "large_p_value" | "interval_end":
            view = INTERVAL.at(size=n["size"], samples=n["number"])
            one_class = replace(INTERVAL.at(truth=0), panels=("curves",), general=True)
            return Illustration(view, one_class)
        case "rows_needed":
            enough = n["size"] * n["factor"] ** 2
            return Illustration(SCATTER.at(size=enough), SCATTER.at(size=n["size"]))
    plain = BENDS.at(degree=n["degree"])
    view = plain.at(penalised=1, ridge=n["ridge"])
    if kind == "price_of_penalty":
        return Illustration(view, plain)
    return Illustration(view, task=Task(("ridge",)), needed=True)


def _sklearn(kind: str, n: QuestionValues) -> Illustration:
    settings: dict[str, float | str] = {"preset": "penalty", "C": n["C"]}
    if kind == "default_penalty":
        settings["preset"] = "default"
    elif kind == "stronger_penalty":
        settings |= {"l1_ratio": 0, "C": n["lower"]}
    return Illustration(PENALTY, in_lesson=LessonView("sklearn", settings, ()))


def _bare(view: LessonView) -> LessonView:
    return replace(view, labelled=False)


BY_TOPIC: dict[str, Callable[[str, QuestionValues], Illustration]] = {
    "start": _start,
    "odds": _odds,
    "sigmoid": _sigmoid,
    "outliers": _outliers,
    "boundary": _boundary,
    "bayes": _bayes,
    "training": _training,
    "overfit": _overfit,
    "sklearn": _sklearn,
}
