"""One small table, saved in many ways."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from logit_core import InputError
from logit_core.tables import fit_table, limits, read_table

DOSES = [0.5, 1250.25, -3, 12000, 7.125, 80]
ANSWERS = ["no", "yes", "no", "yes", "yes", "no"]
ROWS = [[f"{dose}", answer] for dose, answer in zip(DOSES, ANSWERS, strict=True)]


def text(separator=",", rows=ROWS, header=("dose", "cured"), end="\n"):
    return "".join(separator.join(row) + end for row in [header, *rows] if row is not None)


def spelt(*doses):
    return [[dose, answer] for dose, answer in zip(doses, ANSWERS, strict=True)]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


CLEAN = text()
SAVED = {
    "tabs": text("\t"),
    "semicolons": text(";"),
    "bars": text("|"),
    "aligned with spaces": text("    "),
    "full-width commas": text("，"),
    "Windows line ends": text(end="\r\n"),
    "old Mac line ends": text(end="\r"),
    "no last line end": CLEAN.rstrip(),
    "padding": text(" , "),
    "quotes after spaces": text(", ", [[f'"{cell}"' for cell in row] for row in ROWS]),
    "trailing separators": text(end=",,\n"),
    "trailing separators on data only": "dose,cured\n" + text(header=None, end=",\n"),
    "an empty first column": text(rows=[["", *row] for row in ROWS], header=("", "dose", "cured")),
    "empty rows": text(end="\n\n,\n"),
    "a title": "Trial of March\n\n" + CLEAN,
    "a title with a comma": "Trial, March\n\n" + CLEAN,
    "a title with values": "Exported,2026\nSite,7\n" + CLEAN,
    "a padded title": "Trial,\n,\n" + CLEAN,
    "a separator hint": "sep=;\n" + text(";"),
    "a total and a note": CLEAN + "Total,6\n\nSource: the ward's book\n",
    "a mean": CLEAN + "Mean,0.5\n",
    "an unlabelled sum": CLEAN + "\n13334.875,\n",
    "two files joined": text(rows=ROWS[:3]) + text(rows=ROWS[3:]),
    "decimal commas": text(";", spelt("0,5", "1250,25", "-3", "12000", "7,125", "80")),
    "German thousands": text(";", spelt("0,5", "1.250,25", "-3", "12.000", "7,125", "80")),
    "French thousands": text(";", spelt("0,5", "1\u202f250,25", "-3", "12 000", "7,125", "80")),
    "Swiss thousands": text(";", spelt("0.5", "1'250.25", "-3", "12'000", "7.125", "80")),
    "money": text(",", spelt("$0.5", '"$1,250.25"', "($3)", '"$12,000"', "$7.125", "$80")),
    "typography": text(",", spelt("0.50", "１２５０．２５", "−3", "1.2E+04", "+7.125", "80.")),
    "loose labels": CLEAN.replace("-3,no", "-3, NO ").replace("12000,yes", "12000,Yes."),
}


def assert_clean(frame, names=("dose", "cured"), answers=ANSWERS):
    assert list(frame) == list(names)
    assert frame[names[0]].tolist() == DOSES
    assert [label.lower() for label in frame[names[1]]] == answers
    assert frame[names[1]].nunique() == 2


@pytest.mark.parametrize("form", SAVED)
def test_reads_like_the_clean_file(form):
    assert_clean(read_table(SAVED[form].encode(), "trial.csv"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_encodings(encoding):
    chinese = (
        CLEAN.replace("dose,cured", "剂量,结果").replace("yes", "治愈").replace("no", "未治愈")
    )
    frame = read_table(chinese.encode(encoding), "试验.csv")
    assert_clean(frame, ("剂量", "结果"), ["治愈" if a == "yes" else "未治愈" for a in ANSWERS])


def test_a_western_code_page_and_a_late_accent():
    assert list(read_table(text(";", header=("Größe", "réussi")).encode("cp1252"), "")) == [
        "Größe",
        "réussi",
    ]
    late = text(rows=ROWS * 9000) + "1,sí\n"
    assert read_table(late.encode(), "")["cured"].iloc[-1] == "sí"


def test_workbooks():
    table = [
        ["Trial"],
        [],
        [None, "dose", "cured"],
        *([None, *pair] for pair in zip(DOSES, ANSWERS, strict=True)),
    ]
    data = xlsx(cover=[["About"]], trial=table, other=[["a", "b"], [1e-12, True]])
    frame = read_table(data, "trial.xlsx")
    assert (frame.attrs["sheet"], frame.attrs["sheets"]) == ("trial", ["cover", "trial", "other"])
    assert_clean(frame)
    assert frame.index[0] == 4
    assert read_table(data, "trial.xlsx", sheet="other")["a"].tolist() == [1e-12]


def test_a_file_without_a_header_loses_no_row():
    assert_clean(read_table(text(header=None).encode(), ""), ("column 1", "column 2"))


@pytest.mark.parametrize("header", ['"dose" "cured"', '"" "" "dose" "cured"'])
def test_row_names_do_not_shift_the_header(header):
    names = ["a"] * (header.count('""') // 2)
    rows = [[*names, f'"{number}"', *row] for number, row in enumerate(ROWS, 1)]
    frame = read_table((header + "\n" + text(" ", rows, None)).encode(), "")
    assert_clean(frame[["dose", "cured"]])


def test_rows_that_only_look_like_clutter_stay():
    rated = b'rating,note\naverage,a\ngood,b\npoor,c\naverage,"one, two\nthree\nfour"\n'
    assert len(read_table(rated, "")) == 4


def test_percentages_and_a_forgotten_sign():
    shares = ["40%", "0.25", "12.5%", "0", "80%", "5%"]
    assert read_table(text(rows=spelt(*shares)).encode(), "")["dose"].tolist()[:3] == [
        0.4,
        0.25,
        0.125,
    ]
    frame = read_table(text(rows=spelt("30", *shares[1:])).encode(), "")
    with pytest.raises(InputError, match="row 2 has '30'"):
        fit_table(frame, "cured", "yes", ["dose"])


def test_years_as_names_are_a_header():
    frame = read_table(b"town,2019,2020,grew\nA,5.5,6,yes\nB,7,3,no\nC,1,2,yes\n", "")
    assert (list(frame), len(frame)) == (["town", "2019", "2020", "grew"], 3)


@pytest.mark.parametrize(
    "mark", ["", "NA", "n/a", "NaN", "null", "-", "?", "#N/A", "#DIV/0!", "缺失"]
)
def test_marks_for_missing(mark):
    frame = read_table(f"{CLEAN}{mark},yes\n5,{mark}\n".encode(), "")
    report = fit_table(frame, "cured", "yes", ["dose"])
    assert (report.rows_used, report.left_out) == (6, {"cured": 1, "dose": 1})


def test_signs_and_none_can_be_labels():
    frame = read_table(b"test,drug\n+,None\n-,aspirin\n", "")
    assert frame.to_numpy().tolist() == [["+", "None"], ["-", "aspirin"]]


@pytest.mark.parametrize("mark", [",", "."])
def test_an_unclear_mark_is_asked_about(mark):
    data = text(";", spelt(*(f"{n}{mark}250" for n in range(1, 7)))).encode()
    with pytest.raises(InputError, match=rf"'dose', row 2, '1\{mark}250' could have a decimal"):
        fit_table(read_table(data, ""), "cured", "yes", ["dose"])
    other = "." if mark == "," else ","
    assert read_table(data, "", decimal=mark)["dose"].iloc[0] == 1.25
    assert read_table(data, "", decimal=other)["dose"].iloc[0] == 1250


def test_another_column_settles_the_mark():
    frame = read_table(b"a;b\n1.250;0,5\n2.500;7\n", "")
    assert frame["a"].tolist() == [1250, 2500]


@pytest.mark.parametrize("typo", ["8o", "inf", "1.2.3", "about 80"])
def test_a_typo_is_reported_with_its_row(typo):
    frame = read_table(("Trial\n\n" + CLEAN.replace("80", typo)).encode(), "")
    with pytest.raises(InputError, match=f"row 9 has '{typo}'"):
        fit_table(frame, "cured", "yes", ["dose"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"dose,cured\n", "no rows"),
        (b"dose\n1\n2\n", "one column"),
        (CLEAN.replace("12000", "12,000").encode(), "Row 5 has 3 cells"),
        (CLEAN.replace("-3,no", '-3,"no').encode(), "never closed"),
        (b"PK\x03\x04 and no more", "workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        (b"x,y\n" + b"1,0\n" * 1_000_001, "1,000,000 rows"),
        (b"x,y\n" + b"1,0\n" * 9_000_000, "1,000,000 rows"),
        (b"x," * 3000 + b"\n" + b"1," * 3000, "2,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "trial.csv")


def test_size_counts_once_unpacked():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.MOST_UNPACKED_BYTES + 1))
    for data, limit in ((file.getvalue(), "300 MB"), (bytes(limits.MOST_BYTES + 1), "100 MB")):
        with pytest.raises(InputError, match=limit):
            read_table(data, "big")


def test_any_damage_is_read_or_refused():
    rng = random.Random(0)
    for _ in range(400):
        data = bytearray(rng.choice(list(SAVED.values())).encode())
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 12)] = rng.choice(
                [b"", b'"', b",", b"\n", b"\0", b"\xff", b"1e999"]
            )
        try:
            frame = read_table(bytes(data), "")
            report = fit_table(frame, frame.columns[-1], "yes", list(frame.columns[:-1]))
        except InputError:
            continue
        assert np.isfinite(report.fit.parameters).all()
