"""Typing, clicking and dragging lose nothing that was set before."""

import pytest

from tests.explorer.driver import Driver


@pytest.mark.parametrize(
    ("text", "odds"), [("1 in 4", 1 / 3), ("75 percent", 3), ("3:1", 3), ("50:50", 1)]
)
def test_chances_as_people_say_them(text, odds):
    shown = Driver("odds", "preset=team").do("act", "probability", text).numbers["odds"]
    assert float(shown) == pytest.approx(odds, abs=1e-4)


def test_odds_of_a_million():
    assert Driver("odds", "preset=team").do("act", "odds", "1,000,000").numbers["odds"] == "1000000"


def test_fifty_fifty_is_asked_about():
    driver = Driver("odds", "preset=team").do("act", "probability", "50/50")
    assert "the odds 50:50 or the number 1" in driver.effect("refusal")["text"]
    assert driver.frame["state"] == "preset=team"


@pytest.mark.parametrize(
    ("name", "value"), [("dims", "1"), ("weights", "hand"), ("data", "clouds")]
)
def test_choosing_what_is_chosen_keeps_weights_that_were_set_by_hand(name, value):
    assert (
        Driver("boundary", "preset=running").do("set", name, value).frame["state"]
        == "preset=running"
    )


def test_flipping_a_point_leaves_its_x():
    driver = Driver("outliers", "preset=overlap&points=1.234567a5b").do(
        "drag", "point-0", [1.234567, 1]
    )
    assert driver.live.state.points == ((1.234567, 1), (5, 1))


def test_any_sliders_value_can_be_typed():
    driver = (
        Driver("boundary", "data=penguins").do("type", "b", "−57,125").do("type", "b", "-57.125")
    )
    assert driver.live.state.b == -57.125
    assert driver.do("type", "threshold", "55.5%").sliders["threshold"] == "0.555"
    assert (
        driver.do("type", "threshold", "2").effect("refusal")["text"]
        == "Type a number from 0.01 to 0.99."
    )
    assert (
        Driver("training").do("type", "t", "2.5").effect("refusal")["text"]
        == "Type a whole number."
    )


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("data", ["clouds", "penguins", "iris", "cancer"])
def test_one_pixel_of_a_weights_slider_moves_few_rows(data, dims):
    pixels = 150
    for slider in Driver("boundary", f"data={data}&dims={dims}").parts("slider"):
        driver = Driver("boundary", f"data={data}&dims={dims}")
        before = {cell: int(driver.numbers[cell]) for cell in ("tp", "fp", "fn", "tn")}
        driver.do(
            "slide", slider["name"], slider["value"] + (slider["high"] - slider["low"]) / pixels
        )
        moved = sum(abs(int(driver.numbers[cell]) - before[cell]) for cell in ("tp", "fp"))
        assert moved <= 0.04 * sum(before.values()), slider["name"]


def test_an_axis_holds_still_during_a_drag_and_fits_at_its_end():
    def top(driver):
        return driver.parts("plot")[1]["y"]["span"][1]

    driver = Driver("sigmoid", "view=slope")
    assert top(driver.do("slide", "w", 8, dragged="w")) < 0.5
    assert top(driver.do()) > 2


def test_the_camera_turns_without_a_stop_and_survives_every_change():
    driver = Driver("boundary", "dims=3").do("camera", "", [725, 30, 1.5])
    for event in [
        ("slide", "threshold", 0.7),
        ("set", "data", "iris"),
        ("set", "preset", "surface"),
        ("stage", "reset", ""),
    ]:
        [chart] = driver.do(*event).parts("chart")
        assert chart["camera"]["viewpoint"] == {"turn": 5, "tilt": 30, "zoom": 1.5}
    assert driver.do("camera", "", None).frame["state"] == "preset=surface"


def test_points_from_a_link_have_no_earlier_boundary_to_compare_with():
    driver = Driver("outliers", "points=1a2b3a4b&cluster=0")
    assert {readout["aside"] for readout in driver.frame["readouts"]} == {""}
