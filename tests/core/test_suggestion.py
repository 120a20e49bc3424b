"""A first fit is the right one, or a question."""

import numpy as np
import pandas as pd
import pytest

from logit_core import InputError, datasets
from logit_core.tables import Question, fit_table, read_table
from logit_core.tables.contents import Columns
from logit_core.tables.fitting import fit_model
from logit_core.tables.suggestion import example_model


def table(rows=60, **patterns):
    """A table in which each column repeats its pattern. x is a measurement."""
    x = np.random.default_rng(0).normal(size=rows).round(2)
    cycles = {name: np.resize(np.array(cycle, object), rows) for name, cycle in patterns.items()}
    return pd.DataFrame({"x": x, **cycles}).infer_objects()


def read(frame, **keywords):
    return read_table(frame.to_csv(index=False).encode(), "", **keywords)


def asked(frame, **choices):
    with pytest.raises(Question) as caught:
        fit_table(frame, **choices)
    question = caught.value
    # The message names a keyword that settles it, and the cells are there to show.
    assert any(f"{name}=" in str(question) for one in question.answers for name in one.keywords)
    assert question.excerpt.rows
    return question


def answered(frame, code, **choices):
    """The fit after the answer with this code."""
    answer = next(one for one in asked(frame, **choices).answers if one.code == code)
    return fit_table(frame, **choices, **answer.keywords)


WON = [0, 1, 1, 0, 1, 0, 0]


@pytest.mark.parametrize("name", datasets.BUNDLED)
def test_every_example_has_an_ordinary_fit_and_no_question(name):
    model = example_model(name)
    report = fit_model(Columns(read_table(datasets.bundled_file(name), name)), model)
    assert (report.separation, (report.positive,)) == ("none", model.positive)


@pytest.mark.parametrize(
    ("columns", "event"),
    [
        ({"won": WON}, "won = 1"),
        ({"sex": ["f", "m"], "sick": ["yes", "no", "no"]}, "sick = yes"),
        ({"Outcome": ["Pass", "Fail", "Fail"], "smokes": [0, 1]}, "Outcome = Pass"),
        ({"status": ["Not Fraud", "Fraud", "Fraud"]}, "status = Fraud"),
        ({"考试": ["通过", "未通过", "通过"]}, "考试 = 通过"),
        ({"won": WON, "notes": ["late", "ill", *[None] * 6]}, "won = 1"),
    ],
)
def test_a_clear_table_gets_no_question(columns, event):
    assert fit_table(table(**columns)).event == event


@pytest.mark.parametrize(
    ("columns", "offered"),
    [
        (
            {"survived": WON, "sex": ["f", "m"], "fare": range(60, 0, -1)},
            ["survived", "sex", "fare"],
        ),
        ({"default": ["No", "Yes", "No"], "student": ["No", "Yes"]}, ["default", "student"]),
        ({"sex": [0, 1], "grade": [0, 1, 2]}, ["sex", "grade"]),
        ({"female": [0, 1]}, ["x", "female"]),
    ],
)
def test_an_unclear_outcome_is_asked_about(columns, offered):
    assert [answer.subject for answer in asked(table(**columns)).answers] == offered


@pytest.mark.parametrize("classes", [[1, 2], ["alive", "dead"], ["no", "yes"] * 9 + ["yse"]])
def test_an_unclear_event_is_asked_about(classes):
    question = asked(table(y=classes))
    assert {answer.subject for answer in question.answers} == set(map(str, classes))


def test_a_slip_among_the_classes_shows_by_its_few_rows():
    question = asked(table(y=["no", "yes"] * 9 + ["yse"]))
    assert "It has no (29), yes (28), yse (3)." in str(question)


def test_a_graded_or_numeric_outcome():
    frame = table(target=[0, 0, 1, 2, 3, 0, 1])
    above = answered(frame, "above")
    assert (above.event, above.events) == ("target > 0", 34)
    np.testing.assert_array_equal(fit_table(frame, positive=[1, 2, 3]).y, above.y)
    assert answered(frame, "above", target="x").events == 30


BERKELEY = pd.DataFrame(
    {
        "admit": ["yes", "no", "yes", "no"],
        "sex": ["male", "male", "female", "female"],
        "people": [1198, 1493, 557, 1278],
    }
)


@pytest.mark.parametrize("choices", [{}, {"features": ["sex"]}])
def test_a_table_of_counts(choices):
    report = answered(BERKELEY, "weights", target="admit", **choices)
    assert np.exp(report.fit.coef) == pytest.approx([1198 * 1278 / 1493 / 557])
    assert (report.cases, report.rows_used) == (4526, 4)


def test_successes_out_of_n_in_each_of_its_forms():
    groups = pd.DataFrame({"dose": [1, 2, 3, 4], "n": [20, 25, 20, 10], "dead": [0, 5, 9, 10]})
    report = answered(groups, "trials", target="dead")
    rows = groups.loc[groups.index.repeat(groups.n)]
    one_each = rows.assign(y=rows.groupby("dose").cumcount() < rows.dead)[["dose", "y"]]
    others = [
        fit_table(one_each),
        fit_table(groups.assign(dead=groups.dead / groups.n), "dead", trials="n"),
        fit_table(groups.assign(n=groups.n - groups.dead), "dead", failures="n"),
    ]
    for other in others:
        assert report.fit.parameters == pytest.approx(other.fit.parameters)
    assert (report.rows_used, report.cases) == (4, 75)
    with pytest.raises(InputError, match="row 0, 'n' is more than 'dead'"):
        fit_table(groups, "n", trials="dead")
    with pytest.raises(InputError, match="negative"):
        fit_table(BERKELEY.assign(people=[1, 2, -3, 4]), "admit", weights="people")


@pytest.mark.parametrize("code", [999, -99, 9999, -1, -3, 998])
def test_a_code_for_missing(code):
    frame = table(age=[20, 35, 51, 64, 70, 44, 38, 29, 57, code], won=WON)
    assert str(code) in str(asked(frame))
    assert answered(frame, "gap").left_out == {"age": 6}
    assert answered(frame, "real").rows_used == 60


@pytest.mark.parametrize("values", [[20, 45, 70, 99], [-1, 0, 1], [100, 650, 999], [-9, -4, 4, 8]])
def test_a_number_that_belongs_with_the_others_is_no_code(values):
    assert fit_table(table(v=values, won=WON)).rows_used == 60


@pytest.mark.parametrize(
    ("cells", "answer", "terms", "rows"),
    [
        (["NA", "EU", "APAC"], "value", ["v = EU", "v = NA"], 60),
        (["NA", "EU", "APAC"], "gap", ["v = EU"], 40),
        (["-", "mild", "severe"], "value", ["v = mild", "v = severe"], 60),
        (["AA", "Aa", "aa"], "different", ["v = Aa", "v = aa"], 60),
        (["none", 1, 2, 3, 4], "zero", ["v"], 60),
        (["无", 1, 2, 3, 4], "gap", ["v"], 48),
        (["-", 120, 340, 95, 60], "zero", ["v"], 60),
        (["absent"] * 40 + list(range(20, 0, -1)), "gap", None, 20),
        (["10%", "25%", "40%", "42"], "alike", ["v"], 60),
        ([*range(30, 50), "90+"], "bound", ["v"], 60),
        ([1, 2, 3, "other"], "categories", ["v = 2", "v = 3", "v = other"], 60),
    ],
)
def test_a_cell_in_doubt(cells, answer, terms, rows):
    frame = read(table(v=cells, won=WON))
    report = answered(frame, answer, features=["v"], target="won")
    assert (sorted(report.terms), report.rows_used) == (terms or ["v"], rows)


def test_a_doubt_in_a_column_that_is_not_used_is_no_question():
    assert fit_table(read(table(v=["AA", "Aa"], won=WON)), "won", 1, ["x"]).rows_used == 60


@pytest.mark.parametrize(
    ("cells", "terms", "rows"),
    [
        (["2+", "-", "±", "1+"], ["v = ±", "v = 1+", "v = 2+"], 60),
        ([0, 1, 2, "3+"], ["v = 1", "v = 2", "v = 3+"], 60),
        (["10-14", "5-9", "<5", "15+"], ["v = 5-9", "v = 10-14", "v = 15+"], 60),
        (["1万-2万", "5千-1万", "5千以下"], ["v = 5千-1万", "v = 1万-2万"], 60),
        (["none", "some"], ["v = some"], 60),
        (["Yes", "No"] * 14 + ["Y", "n"], ["v = Yes"], 60),
        (["TRUE", "FALSE"] * 14 + ["T", "N/A"], ["v = TRUE"], 58),
        (["M", "F", "False"], ["v = False", "v = M"], 60),
        (["Male", "female", "male", "Female"], ["v = Male"], 60),
        ([1.5, 2, 4, ".a", 3], ["v"], 48),
        (["2.8 mg", "3 mg", "10.5 mg"], ["v"], 60),
        (["1A", "2A", "3A"], ["v = 2A", "v = 3A"], 60),
        (["red", "blue"] * 14 + ["NA", "red"], ["v = red"], 58),
    ],
)
def test_cells_that_are_clear(cells, terms, rows):
    report = fit_table(read(table(v=cells, won=WON)), "won", 1, ["v"])
    assert (report.terms, report.rows_used) == (terms, rows)


@pytest.mark.parametrize(
    ("cells", "positive"),
    [
        (["Yes", "No", "No", "Y", "Yes"], None),
        (["Y", "No", "No", "Y", "Yes"], None),
        (["Yes", "No", "No", "Y", "Yes"], "Yes"),
        (["Y", "N", "no", "Y", "Yes"], "Yes"),
        (["Yes", "No", "No", "Y", "Yes"], ["Y", "Yes"]),
        (["T", "F", "false", "T", "TRUE"], True),
    ],
)
def test_an_initial_among_yes_and_no_gives_the_clean_files_fit(cells, positive):
    clean = fit_table(table(won=[1, 0, 0, 1, 1]), "won", 1)
    report = fit_table(read(table(won=cells)), "won", positive)
    assert report.fit.parameters == pytest.approx(clean.fit.parameters)


def test_an_initial_can_be_kept_apart():
    frame = read(table(v=["Yes", "No", "Y"]), recode={"v": {"Y": "Y"}})
    assert Columns(frame).levels("v") == ["No", "Y", "Yes"]


def test_decisions_are_reported_and_can_be_overruled():
    frame = table(v=["red", "blue"] * 14 + ["N/A", "Red"], dose=["2.5 mg", "3 mg", "7 mg"], won=WON)
    decisions = {one[:4] for one in fit_table(read(frame)).decisions}
    assert decisions == {
        ("gap", "v", "N/A", 2),
        ("merged", "v", "Red", 2),
        ("unit", "dose", "mg", 60),
    }
    overruled = read(frame, recode={"v": {"N/A": "N/A", "Red": "Red"}})
    assert Columns(overruled).levels("v") == ["blue", "N/A", "red", "Red"]
    assert fit_table(overruled).rows_used == 60


def test_flawed_columns_are_not_suggested_and_are_named():
    frame = table(
        rows=400,
        serial=[number for number in range(405) if number % 100 != 50],
        same=[7],
        gaps=[1, 2, None, None, None],
        name=[f"n{number}" for number in range(400)],
        town=[f"t{number}" for number in range(120)],
        won=WON,
    )
    report = fit_table(frame)
    flaws = ["identifier", "constant", "sparse", "identifier", "many_levels"]
    assert (report.terms, list(report.unused.values())) == (["x"], flaws)


def test_every_feature_is_used():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(400, 45))).add_prefix("x").assign(y=np.resize(WON, 400))
    assert len(fit_table(frame).terms) == 45


def test_a_redundant_term_is_dropped_by_name_unless_it_was_asked_for():
    frame = table(
        net=["cable", "none", "cable"], backup=["no", "no net", "yes", "yes", "no net", "no"], y=WON
    )
    assert fit_table(frame).redundant == ["backup = no net"]
    with pytest.raises(InputError, match="backup = no net is redundant"):
        fit_table(frame, features=["net", "backup"])


def test_levels_can_be_put_in_order():
    frame = table(size=["small", "large", "medium"], won=WON)
    report = fit_table(frame, features=["size"], order={"size": ["small", "medium"]})
    assert report.terms == ["size = medium", "size = large"]


def as_its_owner_answers(text, *subjects):
    """The fit after choosing, at each question, the last answer about the next of these."""
    frame, choices = read_table(text.encode(), ""), {}
    for subject in subjects:
        answers = asked(frame, **choices).answers
        choices |= next(one for one in answers[::-1] if one.subject == subject).keywords
    return fit_table(frame, **choices)


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        (",ill,well\nB,30,70\nA,10,90", ["ill", "well"]),
        ("group,ill,well,Total\nB,30,70,100\nA,10,90,100\nTotal,40,160,200", ["ill", "Total"]),
        ("group,ill,n,rate\nB,30,100,30.0\nA,20,200,10.0", ["ill", "n"]),
        ("smokes,y,n,share\nyes,1,30,15%\nyes,0,70,35%\nno,1,10,5%\nno,0,90,45%", ["n"]),
    ],
)
def test_one_two_by_two_table_in_each_of_its_forms(text, subjects):
    assert as_its_owner_answers(text, *subjects).fit.coef == pytest.approx([np.log(27 / 7)])


def test_counts_with_empty_cells_and_groups_of_two_sizes():
    cells = "dose,dead,count\n0,0,20\n1,0,15\n1,1,5\n2,0,8\n2,1,12\n4,1,19"
    groups = "dose,dead,n\n0,0,20\n1,5,20\n2,12,20\n4,19,19"
    one, other = as_its_owner_answers(cells, "count"), as_its_owner_answers(groups, "dead", "n")
    assert one.fit.parameters == pytest.approx(other.fit.parameters)


def test_days_that_count_up_are_the_feature_if_nothing_else_is():
    assert fit_table(pd.DataFrame({"day": range(35), "rain": WON * 5})).terms == ["day"]


def test_two_units_in_a_column_are_asked_about():
    heights = [f"1.{5 + place}m" for place in range(8)] + [f"{160 + place}cm" for place in range(8)]
    assert "more than one unit" in str(asked(read(table(height=heights, won=WON))))


def test_columns_may_have_numbers_as_names_and_are_not_passed_as_values():
    frame = pd.DataFrame([[9, 1, 0], [1, 2, 0], [7, 3, 1], [1, 4, 0], [20, 5, 1]])
    report = fit_table(frame, 2, weights=0)
    assert (report.cases, len(report.terms)) == (38, 1)
    for choices in ({"weights": frame[0]}, {"weights": True}, {"target": frame[2]}):
        with pytest.raises(InputError, match="Name a column"):
            fit_table(frame, **choices)


@pytest.mark.parametrize("form", ["2026-03-{:02}", "{}/3/2026", "2026年3月{}日", "{}.03.26"])
@pytest.mark.parametrize(("days", "used"), [(3, ("day", "x")), (15, ("x",))])
def test_many_dates_are_left_out_and_named(form, days, used):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"day": [form.format(1 + row % days) for row in range(120)]})
    frame["x"], frame["y"] = rng.normal(size=120), rng.integers(0, 2, 120)
    report = fit_table(frame)
    assert report.model.features == used
    assert report.unused == ({} if "day" in used else {"day": "dates"})
