"""A picture as a Plotly figure, as CSV, and as the changes between two frames."""

import csv
import json
import math
import random
import tomllib

import numpy as np
import plotly.graph_objects as go
import pytest

from logit_core import fit_logistic
from logit_core.datasets import Dataset
from logit_core.sampling import SOURCES, draw_sample
from logit_explorer.engine.links import Links
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import CLASS_COLOURS, Dots, Label, Symbol
from logit_explorer.render.plotly.figure import to_figure
from logit_explorer.render.plotly.look import PaperLook
from logit_explorer.render.series import series_of
from logit_explorer.render.wire import Integers, changes, dumps
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.scenes.report.names import wrapped
from logit_explorer.words import words
from tests.explorer.driver import Driver
from tests.explorer.test_every_scene import own_data, report
from tests.harness import ROOT
from tests.patches import patched

PRESETS = [(lesson, preset) for lesson in LESSONS for preset in lesson_scene(lesson).presets]


def table(driver):
    return list(csv.DictReader(driver.saved("csv").removeprefix("\ufeff").splitlines()))


@pytest.mark.parametrize(("lesson", "preset"), PRESETS)
def test_every_preset_is_a_plotly_figure(lesson, preset):
    scene = lesson_scene(lesson)
    picture = scene.draw(Links(scene).start(preset), words("zh", lesson), AT_REST)
    figure = to_figure(picture)
    assert isinstance(figure, go.Figure)  # Which has checked each of its properties.
    owners = {trace.xaxis if trace.type == "scatter" else trace.scene for trace in figure.data}
    assert len(owners) == len(picture.drawings)


@pytest.mark.parametrize(("lesson", "preset"), PRESETS)
def test_no_tip_gives_a_rows_class_as_a_value_of_the_upright_axis(lesson, preset):
    scene = lesson_scene(lesson)
    picture = scene.draw(Links(scene).start(preset), words("en", lesson), AT_REST)
    stated = [
        tip
        for plot in picture.drawings
        for mark in plot.marks
        if isinstance(mark, Dots) and mark.name and mark.symbol.colour in CLASS_COLOURS
        if set(np.ravel(mark.y)) <= {0, 1}
        for tip in series_of(mark, plot).tips()
        if f"\n{plot.y.value_name}: " in tip
    ]
    assert stated == []


def test_a_figure_keeps_the_label_of_a_boundary_that_is_out_of_view():
    scene = lesson_scene("outliers")
    state = Links(scene).read("preset=overlap&points=0a1a2b3a4a5b6a&left=0&right=6")
    figure = to_figure(scene.draw(state, words("en", "outliers"), AT_REST))
    beyond = [label for label in figure.layout.annotations if label.text.endswith("→")]
    assert [(label.x, label.xanchor, label.yanchor) for label in beyond] == [
        (6, "right", "bottom"),
        (6, "right", "top"),
    ]


def test_a_saved_page_keeps_each_count_apart_from_its_heading():
    page = Driver("boundary", "view=probability").saved("html")
    assert "<p>is 1, says 1: 52 · is 1, says 0: 8</p>" in page
    assert "<p>Accuracy: 0.850</p>" in page


@pytest.mark.parametrize(
    ("lesson", "link"),
    [("training", f"v=2&view=surface&preset={name}") for name in lesson_scene("training").presets]
    + [("boundary", f"v=2&dims=3&data={data}") for data in ("clouds", "penguins", "cancer")],
)
def test_each_axis_of_a_space_has_a_scale(lesson, link):
    [chart] = Driver(lesson, link).parts("chart")
    for axis in ("xaxis", "yaxis", "zaxis"):
        assert 2 <= len(chart["layout"]["scene"][axis]["tickvals"]) <= 5


def test_a_figure_holds_the_data_in_their_own_units():
    scene = lesson_scene("boundary")
    state = Links(scene).read(
        "preset=plane&threshold=0.8&weights=hand&w1=1&w2=2&w3=3&b=0.5&turn=90&tilt=0"
    )
    figure = to_figure(scene.draw(state, words("en", "boundary"), AT_REST))
    [plane] = [trace for trace in figure.data if trace.type == "mesh3d"]
    scores = np.array([1, 2, 3]) @ np.array([plane.x, plane.y, plane.z]) + 0.5
    np.testing.assert_allclose(scores, math.log(4), atol=1e-4)
    eye = figure.layout.scene.camera.eye
    assert (eye.x < -1, round(eye.y, 9)) == (True, 0)


@pytest.mark.parametrize("data", ["clouds", "penguins", "iris", "cancer"])
def test_the_first_view_in_3d_looks_along_the_plane(data):
    driver = Driver("boundary", f"dims=3&data={data}")
    [chart] = driver.parts("chart")
    turn, tilt = np.radians([chart["camera"]["viewpoint"][name] for name in ("turn", "tilt")])
    eye = [-np.cos(tilt) * np.sin(turn), -np.cos(tilt) * np.cos(turn), np.sin(tilt)]
    scene = chart["layout"]["scene"]
    normal = [
        float(driver.sliders[f"w{place}"])
        * np.ptp(scene[f"{axis}axis"]["range"])
        / scene["aspectratio"][axis]
        for place, axis in enumerate("xyz", 1)
    ]
    assert 2 < abs(np.degrees(np.arcsin(np.dot(eye, normal) / np.linalg.norm(normal)))) < 12


def test_a_link_that_names_an_angle_keeps_it():
    def viewpoint(settings):
        [chart] = Driver("boundary", f"dims=3{settings}").parts("chart")
        return chart["camera"]["viewpoint"]

    assert viewpoint("&turn=10&tilt=60") == {"turn": 10, "tilt": 60, "zoom": 1}
    assert viewpoint("&tilt=60") == viewpoint("") | {"tilt": 60}
    assert viewpoint("&zoom=2") == viewpoint("") | {"zoom": 2}


def test_users_text_is_no_markup_to_plotly():
    driver = Driver(BoundaryScene(own_data(3)), "preset=own")
    charts = json.dumps(driver.parts("chart"))
    assert "&lt;b&gt;" in charts
    assert "<b>" not in charts + driver.saved("html")
    # WebGL draws a space's titles, and reads no TeX. All else is SVG, in which Plotly would.
    [chart] = driver.parts("chart")
    assert chart["layout"]["scene"]["zaxis"].pop("title")["text"] == "x₃: $c$"
    assert "$c$" not in json.dumps(chart)


def test_the_figures_palette_is_the_light_theme():
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]["light"]
    assert set(PaperLook.PALETTE.values()) <= set(theme.values())


def test_csv_gives_odds_ratios_under_their_name():
    driver = Driver(report("titanic", ["class", "sex", "age"]))
    rows = {row["Series"]: row for row in table(driver)}
    male = rows["sex: Male vs Female"]
    # From statsmodels: exp(−2.420060), and its interval.
    assert float(male["Odds ratio"]) == pytest.approx(0.088916, abs=1e-6)
    assert float(male["95% from"]) < 0.0889 < float(male["95% to"])


def test_csv_gives_c_and_not_its_logarithm():
    strengths = [row["C (smaller penalises more)"] for row in table(Driver("sklearn"))]
    strengths = [float(text) for text in strengths if text]
    assert (min(strengths), max(strengths)) == (0.001, 100)


def test_csv_gives_each_iris_once():
    rows = table(Driver("sklearn", "preset=classes"))
    assert sorted(int(row["Row"]) for row in rows if row["Row"]) == list(range(2, 152))


def test_csv_gives_paths_and_planes():
    for view in ("map", "surface"):
        rows = table(Driver("training", f"preset=downhill&view={view}"))
        steps = [row for row in rows if row["Series"] == "Descent" and row["Weight w"]]
        assert [int(row["Step"]) for row in steps] == list(range(61))
        assert float(steps[-1]["Loss"]) == pytest.approx(5.260, abs=1e-3)
    rows = table(Driver("boundary", "dims=3&weights=hand&w3=1&b=-2"))
    assert [row["x₃"] for row in rows if row["Series"] == "boundary"] == ["2"] * 4


def tips(driver, plot):
    """Those of all its dots and steps, each as its lines."""
    [drawn] = [one for one in driver.parts("plot") if one["name"] == plot]
    lists = [mark["tips"] for mark in drawn["marks"] if isinstance(mark["tips"], list)]
    return [tip.splitlines() for listed in lists for tip in listed]


def test_a_line_of_whole_steps_is_read_only_at_them():
    driver = Driver("overfit", "v=2&preset=overfitted")
    held_out = [tip for tip in tips(driver, "losses") if tip[0] == "Held-out loss"]
    assert [tip[1] for tip in held_out] == [f"Degree: {degree}" for degree in range(1, 7)]
    assert f"{float(held_out[-1][2].split()[-1]):.2f}" == driver.numbers["held-out-loss"]

    driver = Driver("training", "v=2&t=10")
    [tip] = [tip for tip in tips(driver, "loss") if (tip[0], tip[-1]) == ("Descent", "Step: 10")]
    w, b, loss = (driver.numbers[name] for name in ("w", "b", "loss"))
    assert tip[1:4] == [f"Weight w: {w}", f"Intercept b: {b}", f"Loss: {loss}"]


def test_each_classs_weight_is_saved_as_it_is_and_not_where_it_is_drawn():
    rows = table(Driver("overfit", "v=2&samples=100&intervals=1"))
    fits = [row for row in rows if row["Series"] == "One class's fit"]
    expected = [draw_sample(SOURCES["strong"], 22, number).weight for number in range(1, 101)]
    assert max(expected) > 7  # Beyond the axis.
    assert [float(row["Weight w"]) for row in fits] == pytest.approx(expected)
    assert all(float(row["95% from"]) < float(row["Weight w"]) for row in fits)


def test_a_category_is_saved_by_its_name():
    driver = Driver(report("titanic", ["class", "sex"]), "v=2&view=what-if&along=0&split=1")
    shares = {
        (row["Series"], row["class"]): float(row["Probability p"])
        for row in table(driver)
        if "observed" in row["Series"]
    }
    assert len(shares) == 8
    assert shares["sex = Female, Share observed", "1st"] == pytest.approx(141 / 145)
    assert shares["sex = Male, Share observed", "Crew"] == pytest.approx(192 / 862)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("class: 2nd vs 1st", ["class: 2nd vs 1st"]),
        ("方案\n高剂量联合治疗方案 对 低剂量", ["方案", "高剂量联合治疗方案", "对 低剂量"]),
        ("flipper_length_in_millimetres", ["flipper_length_in_millimetres"]),
    ],
)
def test_a_wide_name_is_broken_to_stand_beside_its_axis(name, lines):
    assert wrapped(name).splitlines() == lines


def test_odds_ratios_near_1_have_round_ticks():
    [chart] = Driver(report("challenger", ["temperature_f"]), "v=2&view=effects").parts("chart")
    assert chart["layout"]["xaxis"]["ticktext"] == ["0.6", "0.7", "0.8", "0.9", "1"]


def test_hovering_a_point_gives_its_class_values_probability_and_row():
    [main, _] = Driver("boundary", "data=penguins").parts("plot")
    tips = next(mark["tips"] for mark in main["marks"] if mark["colour"] == "one" and mark["tips"])
    name, *values, p, row = tips[0].splitlines()
    assert (name, row) == ("1: male", "Row: 2")  # The first bird in the file.
    assert values == ["x₁: bill depth (mm): 18.7", "x₂: body mass (g): 3750"]
    assert p.startswith("Predicted p: 0.7")


@pytest.mark.parametrize(
    "link", ["dims=1&data=penguins", "dims=3&data=penguins", "data=penguins&view=score"]
)
def test_real_classes_are_named_in_every_view(link):
    driver = Driver("boundary", link)
    texts = driver.labels + [
        label["text"]
        for chart in driver.parts("chart")
        for label in chart["layout"]["scene"]["annotations"]
    ]
    assert {"0: female", "1: male"} <= set(texts)


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson != "sklearn"])
def test_a_frames_changes_give_the_frame(lesson):
    rng, driver = random.Random(0), Driver(lesson)
    sent = received = None
    for _ in range(60):
        request = driver.request(*rng.choice(list(driver.gestures(rng))))
        frame = driver.live.reply(request)
        received = patched(received, json.loads(dumps(changes(sent, frame))))
        sent = frame
        assert received == driver.send(request).frame  # Which also repeats the request.


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        (Integers([5, 6]), Integers([5, 7, 9]), {"+": [0, 1, 9]}),
        (Integers([5, 6, 7]), Integers([5, 6]), {"+": [0, 0]}),
        ("a" * 200 + "1.5b", "a" * 200 + "1.25b", {"~": (202, "2", 2)}),
        ("a" * 300, "a" * 250, {"~": (250, "", 0)}),
        (
            "points=1" + "a" * 300 + "&gap=1&left=0",
            "points=2" + "a" * 300 + "&gap=1&left=-3",
            {"&": {"0": {"~": (7, "2", 300)}, "2": {"=": "left=-3"}}},
        ),
    ],
)
def test_what_grows_or_changes_in_one_place_is_not_sent_again(old, new, patch):
    assert changes(old, new) == patch
    assert patched(old, patch) == new


def test_the_rocs_dot_gives_its_threshold():
    scene = lesson_scene("boundary")
    state = Links(scene).read("threshold=0.35")
    roc = scene.draw(state, words("en", "boundary"), AT_REST).drawings[-1]
    [tip] = series_of(roc.marks[-1], roc).tips()
    assert tip.endswith("τ: 0.35")


def test_a_mark_does_not_change_with_the_array_that_it_was_made_from():
    values = np.zeros(2)
    dots = Dots(values, values, Symbol("one"))
    values[0] = 5
    assert dots.x.tolist() == [0, 0]


@pytest.mark.parametrize(("lesson", "preset"), PRESETS)
def test_every_case_has_a_tip_with_its_row_and_its_probability(lesson, preset):
    scene, say = lesson_scene(lesson), words("en", lesson)
    for plot in scene.draw(Links(scene).start(preset), say, AT_REST).drawings:
        for mark in plot.marks:
            is_class = isinstance(mark, Dots) and mark.symbol.colour in CLASS_COLOURS
            if is_class and len(mark.x) > 2 and plot.name != "icons":
                labels = [detail.label for detail in mark.details]
                assert "Row" in labels, plot.name
                chances = {"Predicted p", "Posterior P(1 | x)", "Multinomial, p of its class"}
                assert chances & set(labels), plot.name


@pytest.mark.parametrize(("view", "height"), [("probability", "p"), ("score", "Score z")])
def test_csv_gives_no_height_to_what_lies_on_a_spaces_floor(view, height):
    rows = table(Driver("boundary", f"v=2&preset=class-2d&view={view}"))
    on_floor = [row for row in rows if row["Row"] or row["Series"] == "boundary"]
    assert len(on_floor) > 22
    assert {row[height] for row in on_floor} == {""}


def test_a_class_is_named_on_its_own_side_though_a_stray_lies_beyond_the_other():
    zeros, ones = [[0, 3], [1, 7], [2, 5], [1, 6], [8, 2]], [[7, 3], [8, 1], [9, 5], [8, 6], [0, 8]]
    X = np.array(zeros + ones, float)
    data = Dataset(X, np.repeat([0.0, 1.0], 5), ("a", "b"), ("no", "yes"))
    scene = lesson_scene("boundary", data)
    plot = scene.draw(Links(scene).start("own"), words("en", "boundary"), AT_REST).drawings[0]
    names = {mark.text: (mark.x, mark.y) for mark in plot.marks if isinstance(mark, Label)}
    low, high = fit_logistic(data.X, data.y).score([names["0: no"], names["1: yes"]])
    assert low < 0 < high
