"""What the overfitting lesson says is true of what it shows."""

import numpy as np
import pytest

from logit_core.overfitting import HIGHEST_DEGREE, fit_polynomial
from logit_core.sampling import SOURCES, draw_sample
from logit_explorer.engine.links import Links, parse
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Line
from logit_explorer.scenes.overfit import OverfitScene
from logit_explorer.scenes.overfit.degrees import LOSSES
from logit_explorer.words import LANGUAGES, words
from tests.explorer.driver import Driver, numbers_in


def lesson(link=""):
    return Driver("overfit", link)


def lines(link):
    """Each named line in the picture."""
    scene = OverfitScene()
    picture = scene.draw(Links(scene).open(parse(link)).value, words("en", "overfit"), AT_REST)
    marks = [mark for plot in picture.drawings for mark in plot.marks]
    return {mark.name: mark for mark in marks if isinstance(mark, Line)}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "link", "readout", "shown"),
    [
        ("step_2_answer", "step=2", "standard-error", "1.17"),
        ("step_2_answer", "step=2&reveal=1", "standard-error", "0.59"),
        ("step_3_answer", "step=3&reveal=1", "held", "95"),
        ("step_4", "step=4", "p-value", "0.097"),
        ("step_5_answer", "step=5", "held-out-loss", "0.46"),
        ("step_5_answer", "step=5&reveal=1", "held-out-loss", "1.83"),
        ("step_6_answer", "step=6", "held-out-loss", "1.83"),
        ("step_6_answer", "step=6&reveal=1", "held-out-loss", "0.46"),
    ],
)
def test_a_step_quotes_the_number_in_its_picture(key, link, readout, shown, language):
    assert numbers_in(lesson(link).numbers[readout])[0] == shown
    assert shown in numbers_in(words(language, "overfit")(key))


@pytest.mark.parametrize("source", SOURCES)
def test_four_times_the_students_about_halve_the_standard_error_shown(source):
    links = [f"source={source}&samples=100&size={size}" for size in (22, 88, 352)]
    errors = np.array([float(lesson(link).numbers["standard-error"]) for link in links])
    assert errors[1:] / errors[:-1] == pytest.approx(0.5, abs=0.08)


def test_the_note_counts_the_stand_ins_and_the_weights_off_the_axis():
    samples = [draw_sample(SOURCES["strong"], 22, number) for number in range(1, 101)]
    separated = sum(sample.separated for sample in samples)
    beyond = sum(sample.weight > 7 for sample in samples)
    assert numbers_in(lesson("samples=100").note) == [str(separated), str(beyond)]
    assert sum(abs(sample.weight - 2) >= 1 for sample in samples) >= 25  # "Often", in step 1.
    assert not numbers_in(lesson("preset=large-classes").note)


def test_a_few_classes_give_no_standard_error():
    assert lesson("samples=9").numbers["standard-error"] == "–"
    assert float(lesson("samples=10").numbers["standard-error"]) > 0


def test_a_large_class_finds_the_effect_that_a_small_one_missed():
    small, large = lesson("step=4"), lesson("step=4&reveal=1")
    low, high = map(float, numbers_in(small.numbers["interval"]))
    assert low < 0 < high
    low, high = map(float, numbers_in(large.numbers["interval"]))
    assert 0 < low < 0.4 < high
    assert large.numbers["p-value"] == "< 0.001"


def test_an_open_question_keeps_its_answer_out_of_the_picture():
    assert "truth" not in lines("step=4")
    assert not any("0.4" in label for label in lesson("step=4").labels)
    assert "truth" in lines("step=4&reveal=1")
    assert max(lines("step=5")["Held-out loss"].x) == 2
    assert max(lines("step=5&reveal=1")["Held-out loss"].x) == HIGHEST_DEGREE


def test_each_view_has_something_to_drag():
    samples = lesson()
    assert float(samples.numbers["p"]) < float(samples.do("drag", "x", [6.5, 0]).numbers["p"])
    assert lesson("view=degree").do("drag", "degree", [4.3, 0]).numbers["weights"] == "14"


@pytest.mark.parametrize("ridge", [0, *np.logspace(-4, 2, 13).round(5)])
def test_the_verdict_on_a_degree_is_true_and_its_loss_is_in_view(ridge):
    fits = [fit_polynomial(degree, ridge) for degree in range(1, HIGHEST_DEGREE + 1)]
    best = min(fits, key=lambda fit: fit.held_out_loss)
    penalty = f"&penalised=1&ridge={ridge}" if ridge else ""
    for fit in fits:
        note = lesson(f"view=degree&degree={fit.degree}{penalty}").note
        assert fit.held_out_loss < LOSSES[1]
        if "overfitting" in note:
            assert fit.degree > best.degree
            assert fit.training_loss < best.training_loss
        elif "too stiff" in note:
            assert fit.degree < best.degree
            assert fit.training_loss > best.training_loss
        else:
            assert fit.held_out_loss == pytest.approx(best.held_out_loss, abs=0.02)
