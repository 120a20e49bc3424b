"""Work each printed formula from its printed inputs, and get its printed result."""

import math
import random
import re

import numpy as np
import pytest
from scipy.special import expit, logit

from logit_core.quiz import TEMPLATES
from logit_explorer.scenes.quiz.wording import Wording
from tests.explorer.driver import NUMBER, Driver, numbers_in, plain, rounds_to
from tests.explorer.test_every_scene import report


def floats(texts):
    return [float(plain(text)) for text in texts]


def terms(formula):
    """The weights and the intercept of a printed w x + b."""
    return floats(numbers_in(formula))


def start(shown, driver):
    if "z" in shown:
        [score] = [plot for plot in driver.parts("plot") if plot["name"] == "score"]
        w, b = terms(score["y"]["label"])
        yield w * float(shown["x"]) + b, shown["z"]
        if "p" in shown:
            yield expit(float(shown["z"])), shown["p"]


def odds(shown, driver):
    if "hours" in shown:
        yield float(shown["probability"]) / (1 - float(shown["probability"])), shown["odds"]
        yield math.log(float(shown["odds"])), shown["logit"]
    elif "odds" in shown and "∞" not in shown["logit"]:
        p, ratio = floats([shown["probability"], shown["odds"]])
        if ratio < 1e8:  # Beyond this, p would need more digits than a float has.
            yield p / (1 - p), shown["odds"]
        yield math.log(ratio), shown["logit"]
    for table in driver.parts("table"):
        w = float(driver.sliders["w"])
        for before, after, ratio, risk, change in table["rows"]:
            yield math.exp(w), ratio["text"]
            yield float(after["text"]) / float(before), risk["text"]
            yield float(after["text"]) - float(before), change["text"]


def sigmoid(shown, driver):
    w, b, x, z, p = floats([driver.sliders["w"], driver.sliders["b"], *map(shown.get, "xzp")])
    yield w * x + b, shown["z"]
    yield expit(z), shown["p"]
    if "dp-dz" in shown:
        yield w * float(shown["dp-dz"]), shown["dp-dx"]
        if z < 20:  # Beyond this, p would need more digits than a float has.
            yield p * (1 - p), shown["dp-dz"]


def outliers(shown, driver):
    if (line := re.search(r"y = (\S+x . \S+)\.", driver.note)) and shown[
        "least-squares-boundary"
    ] != "–":
        w, b = terms(line[1])
        yield (0.5 - b) / w, shown["least-squares-boundary"]
    if slope := re.search(r"= (\S+) / (\S+) = (\S+)\. The line", driver.note):
        above, below = floats(slope.groups()[:2])
        yield above / below, slope[3]
    if worst := re.search(r"gives (\S+), a squared error of (\S+)\.", driver.note):
        value, error = floats(worst.groups())
        yield min(value**2, (value - 1) ** 2, key=lambda square: abs(square - error)), worst[2]


def boundary(shown, driver):
    if not driver.note:  # A step's question is open.
        return
    chance, score, *place = driver.note.partition("\n")[0].split("⇔")
    *weights, b, cut = numbers_in(re.sub("x[₁₂₃]?²?", "", score))
    yield logit(float(numbers_in(chance)[-1])), cut
    if place:
        yield (float(cut) - float(b)) / float(weights[0]), numbers_in(place[0])[0]
        assert (shown["cut"], shown["boundary"]) == (cut, numbers_in(place[0])[0])
    if "product" in shown:
        row, parameters = (floats(numbers_in(side)) for side in shown["product"].split("·"))
        assert parameters == floats([b, *weights])
        yield np.dot(row, parameters), shown["z"]
        yield expit(float(shown["z"])), shown["p"]
    tp, fp, fn, tn = (int(shown[cell]) for cell in ("tp", "fp", "fn", "tn"))
    yield (tp + tn) / (tp + fp + fn + tn), shown["accuracy"]
    yield tp / (tp + fn), shown["recall"]


def bayes(shown, driver):
    if shown.get("boundary", "–") != "–":
        yield -float(shown["b"]) / float(shown["w"]), shown["boundary"]
    if rule := re.search(
        r"odds (\S+) × likelihood ratio (\S+) = posterior odds (\S+),", driver.note
    ):
        prior, ratio, after = floats(rule.groups())
        yield prior * ratio, rule[3]
        yield after / (1 + after), shown["posterior"]


def training(shown, driver):
    state = driver.live.state
    chance = float(shown.get("likelihood") or shown.get("own") or 0)
    if chance > 1e-300 and float(shown["loss"]) > 1e-9 and state.loss == "log" and not state.ridge:
        yield -math.log(chance), shown["loss"]
    for one, sign, other, result in re.findall(
        f"({NUMBER}) ([×+-]) ({NUMBER}) = ({NUMBER})", plain(driver.note)
    ):
        one, other = float(one), float(other)
        yield {"×": one * other, "+": one + other, "-": one - other}[sign], result


def sklearn(shown, driver):
    if "odds-ratio" in shown:
        yield math.exp(float(shown["coef-0-0"])), shown["odds-ratio"]
        yield math.exp(float(shown["plain-0"])), shown["plain-odds-ratio"]


def what_if(shown, driver):
    if "z" in shown:
        yield expit(float(shown["z"])), shown["p"]


WALKS = {
    "start": (start, lambda: Driver("start")),
    "odds": (odds, lambda: Driver("odds")),
    "sigmoid": (sigmoid, lambda: Driver("sigmoid")),
    "outliers": (outliers, lambda: Driver("outliers", "preset=three-points")),
    "boundary": (boundary, lambda: Driver("boundary")),
    "penguins": (boundary, lambda: Driver("boundary", "data=penguins&squares=1")),
    "bayes": (bayes, lambda: Driver("bayes")),
    "training": (training, lambda: Driver("training")),
    "sklearn": (sklearn, lambda: Driver("sklearn", "preset=default")),
    "what-if": (what_if, lambda: Driver(report("penguins", ["bill_depth_mm"]), "view=what-if")),
}


@pytest.mark.parametrize("name", WALKS)
def test_printed_results_follow_from_printed_inputs(name):
    formulas, opened = WALKS[name]
    rng, driver, worked = random.Random(name), opened(), 0
    for _ in range(400):
        for value, printed in formulas(driver.numbers, driver):
            worked += 1
            assert rounds_to(value, printed), (value, printed, driver.frame["state"])
        events = list(
            driver.gestures(rng, [f"{rng.uniform(0, 1):.3f}", f"{rng.uniform(14, 20):.1f}"])
        )
        if name in ("sklearn", "what-if") or (name == "penguins" and rng.random() < 0.98):
            events = [event for event in events if event[0] != "set"]
        driver.do(*rng.choice([*events, ("stage", "next", "")] if len(events) > 9 else events))
    assert worked > 200


def evaluate(side):
    """The value of one side of an equation, if it is arithmetic and nothing else."""
    side = plain(side).replace("×", "*").replace("²", "**2")
    side = re.sub(rf"ln ({NUMBER})", r"log(\1)", side)
    side = re.sub(rf"e\^(\(?{NUMBER}\)?)", r"exp(\1)", side)
    functions = {"log": math.log, "exp": math.exp, "σ": expit, "logit": logit}
    if side.startswith(("+ ", "- ")):  # The end of a sum that began with a letter.
        return None
    if re.fullmatch(r"([-+*/(). \d]|logit|log|exp|σ)+", side) and re.search(r"\d", side):
        try:
            return eval(side, functions)
        except SyntaxError:
            return None
    return None


SUM = re.compile(
    r"(x?(?:logit|ln |e\^|σ|[−+×/()²\d. ])+) = (−?\d+(?:\.\d+)?)(?![\d.]*\s*[×/+−(]|\.?\d)"
)


def test_the_sums_in_worked_solutions_are_right_as_printed():
    sums = 0
    for kind, template in TEMPLATES.items():
        for seed in range(200):
            solution = Wording(template.draw(seed), "en")("solution")
            for side, result in SUM.findall(solution):
                if (value := evaluate(side.rpartition(". ")[2].strip())) is not None:
                    sums += 1
                    assert rounds_to(value, result), (kind, solution)
    assert sums > 4000


@pytest.mark.parametrize(
    ("lesson", "link", "name"),
    [
        ("start", "v=2&x=8.3", "p"),
        ("odds", "hours=9", "probability"),
        ("sigmoid", "preset=standard&w=2&x=7", "p"),
        ("boundary", "preset=origin&probe_x=1&probe_y=1", "p"),
        ("bayes", "x=5", "posterior"),
    ],
)
def test_no_probability_is_rounded_to_certainty(lesson, link, name):
    assert 0.999 <= float(Driver(lesson, link).numbers[name]) < 1
