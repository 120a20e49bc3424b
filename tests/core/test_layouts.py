"""Headers, totals, and the files of other programs."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

from logit_core import InputError
from logit_core.tables import Question, fit_table, limits, read_table
from tests.core.test_reading import xlsx

RNG = np.random.default_rng(4)
CLASS = pd.DataFrame(
    {
        "name": [f"pupil {letter}" for letter in "abcdefghijklmnopqrstuvwx"],
        "age": RNG.integers(18, 60, 24),
        "hours": RNG.uniform(0, 9, 24).round(1),
        "passed": RNG.integers(0, 2, 24),
    }
)
HEADER, BODY = CLASS.to_csv(index=False).split("\n", 1)
NUMBERS = CLASS.drop(columns="name")


def read(text, **keywords):
    return read_table(text.encode(), "", **keywords)


def foot(title, values):
    return ",".join([title, *(f"{value:.6g}" for value in values)]) + "\n"


@pytest.mark.parametrize(
    "more",
    [
        ",years,h,\n",
        "Your name,How old are you?,Hours a week,Did you pass?\n",
        'Your name,Age,Hours,Passed?\n"{""id"":1}","{""id"":2}","{""id"":3}","{""id"":4}"\n',
    ],
)
def test_rows_that_describe_the_columns_belong_to_the_header(more):
    frame = read(f"{HEADER}\n{more}{BODY}")
    assert (list(frame), frame.hours.tolist()) == (list(CLASS), CLASS.hours.tolist())
    assert frame.attrs["header"] == 1 + more.count("\n")


def test_a_typo_in_the_first_row_is_no_header():
    assert len(read("dose,cured\n4o,no\n1,yes\n2,no\n3,yes\n")) == 4
    assert len(read(f"{HEADER}\nAnn,?,absent,1\n{BODY}")) == 25


def test_merged_headings_name_the_columns_below_them():
    frame = read(f"name,term,,passed\n,age,hours,\n{BODY}")
    assert list(frame) == ["name", "term age", "term hours", "passed"]
    frame = read(f",Maths,,Art,\nid,pre,post,pre,post\n{BODY.replace(chr(10), ',1' + chr(10))}")
    assert list(frame) == ["id", "Maths pre", "Maths post", "Art pre", "Art post"]


def test_a_cell_merged_over_rows_belongs_to_each():
    book = openpyxl.Workbook()
    for row in [["Trial"], ["site", "y"], ["a", 0], [None, 1], ["b", 1], [None, 0], [None, 1]]:
        book.active.append([None, *row])
    for cells in ("B1:C1", "B3:B4", "B5:B7"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue(), "").site.tolist() == list("aabbb")


def test_words_alone_with_and_without_a_header():
    rows = "female,city,yes\nmale,city,no\nfemale,town,no\nmale,town,yes\n" * 3
    assert [len(read(text)) for text in (rows, f"sex,home,y\n{rows}")] == [12, 12]
    with pytest.raises(Question, match="header=1 or header=0"):
        read(f"other,city,yes\n{rows}")
    assert len(read(f"other,city,yes\n{rows}", header=0)) == 13


def test_a_numbered_header():
    body = NUMBERS.to_csv(index=False, header=False)
    assert list(read(f"0,1,2\n{body}")) == ["0", "1", "2"]
    with pytest.raises(Question, match="Row 1"):
        read("1,2,3\n4,5,6\n7,8,9\n")
    assert len(read("1,2,3\n4,5,6\n7,8,9\n", header=1)) == 2


@pytest.mark.parametrize(
    "rows",
    [
        foot("总分", NUMBERS.sum()),
        foot("", NUMBERS.sum()),
        foot("Class", NUMBERS.mean().round(2)),
        foot("All", [NUMBERS.age.mean().round(1), NUMBERS.hours.sum(), NUMBERS.passed.sum()]),
        foot("Max", NUMBERS.max()) + foot("SD", NUMBERS.std()) + "Source: the register\n",
    ],
)
def test_a_total_is_known_by_its_arithmetic(rows):
    frame = read(f"{HEADER}\n{BODY}{rows}")
    assert (len(frame), frame.attrs["notes"][0]) == (24, 26)
    assert len(read(f"{HEADER}\n{BODY}{rows}", keep_rows={26: True})) > 24


def test_a_total_may_come_first():
    assert read(f"{HEADER}\n{foot('全国', NUMBERS.sum())}{BODY}").attrs["notes"] == [2]


@pytest.mark.parametrize("name", ["Max", "Min", "Sum", "Total"])
def test_a_pupil_is_no_total_for_their_name(name):
    assert len(read(f"{HEADER}\n{BODY}{name},59,4.4,1\n")) == 25


@pytest.mark.parametrize("values", [NUMBERS.max(), NUMBERS.sum() + np.array([40, 0, 0])])
def test_a_row_that_may_be_either_is_asked_about(values):
    text = f"{HEADER}\n{BODY}{foot('Max', values)}"
    with pytest.raises(Question, match=r"Row 26 \('Max'\)") as caught:
        read(text)
    assert [len(read(text, **answer.keywords)) for answer in caught.value.answers] == [24, 25]


def test_no_row_of_random_data_is_taken_for_a_total():
    rng = np.random.default_rng(0)
    for _ in range(150):
        rows = rng.integers(6, 40)
        columns = {"a": rng.integers(1, 6, rows), "b": rng.normal(size=rows).round(1)}
        frame = pd.DataFrame(columns | {"y": rng.integers(0, 2, rows)}).iloc[:, rng.integers(2) :]
        assert len(read(frame.to_csv(index=False))) == rows


def test_a_workbooks_numbers_keep_their_type_beside_text():
    rows = [["a", "b", "c"], [1.234, 1.234, 1.234], [2.345, "1,5", "1,5"], [3.456, 2, "oops"]]
    frame = read_table(xlsx(data=rows), "")
    assert (frame.a.tolist(), frame.b.tolist()) == ([1.234, 2.345, 3.456], [1.234, 1.5, 2])
    assert frame.c.tolist() == [1.234, 1.5, "oops"]


def test_the_visible_sheet_is_read_and_a_formatted_cell_is_no_data():
    book = openpyxl.load_workbook(
        io.BytesIO(xlsx(draft=[["a", "b"], [0, 0]], marks=[["x", "y"], [1, 2]]))
    )
    book["draft"].sheet_state = "hidden"
    book["marks"]["XFD1048576"].number_format = "0.00"
    book.save(file := io.BytesIO())
    frame = read_table(file.getvalue(), "")
    assert (frame.attrs["sheet"], frame.to_numpy().tolist()) == ("marks", [[1, 2]])

    book["marks"]["AU1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="AU1048576 lies far"):
        read_table(file.getvalue(), "")


def test_an_open_document_sheet():
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = row(*map(word.format, "xy")) + row(number.format(1.234), word.format("yes"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="s">{rows}</table:table>')
    assert read_table(file.getvalue(), "a.ods").to_numpy().tolist() == [[1.234, "yes"]]


@pytest.mark.parametrize("ending", ["sav", "dta"])
def test_labels_and_declared_gaps_of_spss_and_stata(ending, tmp_path):
    gap = 999 if ending == "sav" else "a"
    frame = pd.DataFrame(
        {
            "age": [20, 30, 40, 50, 60, 25, gap],
            "size": [1, 2, 1, 2, 2, 1, 1],
            "y": [0, 0, 1, 1, 0, 1, 1],
        }
    )
    path = tmp_path / f"a.{ending}"
    labels = {"size": {1: "small", 2: "large"}, "y": {0: "stayed", 1: "left"}}
    if ending == "sav":
        pyreadstat.write_sav(
            frame, path, variable_value_labels=labels, missing_ranges={"age": [gap]}
        )
    else:
        pyreadstat.write_dta(
            frame, path, variable_value_labels=labels, missing_user_values={"age": [gap]}
        )
    report = fit_table(read_table(path.read_bytes(), path.name), "y", 1)
    assert (report.event, report.terms) == ("y = left", ["age", "size = large"])
    assert report.left_out == {"age": 1}
    with pytest.raises(InputError, match="cannot be read"):
        read_table(path.read_bytes()[:150], path.name)


def test_text_with_a_workbooks_name_is_read_as_text():
    assert len(read_table(f"{HEADER}\n{BODY}".encode(), "export.xls")) == 24


@pytest.mark.parametrize(
    "line", [b"1," * 45_000_000, b"a" * 99_000_000, b'x,y\n1,"' + b"a" * 200_000], ids=len
)
def test_a_huge_line_is_refused_as_that(line):
    with pytest.raises(InputError, match=f"limit of {limits.MOST_LINE_CHARACTERS:,} characters"):
        read_table(line, "")


def test_a_control_character_in_a_heading_becomes_a_space():
    assert list(read("a\x01b,y\x0b\n" + "1,2\n3,4\n" * 50)) == ["a b", "y"]


def test_a_first_row_with_a_rare_band_is_no_header():
    assert (
        len(read("39, State-gov, <=50K\n" + "50, Private, >50K\n38, State-gov, >50K\n" * 6)) == 13
    )
