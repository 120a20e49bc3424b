"""The exported files, read by the rules that Moodle's and Canvas's importers follow."""

import base64
import html
import io
import re
import zipfile
from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest

from logit_core.quiz import TEMPLATES
from logit_explorer.classroom.moodle import moodle_xml
from logit_explorer.classroom.qti import qti_package
from logit_explorer.hosts import export_quiz
from logit_explorer.picture import Axis, Dots, Label, Line, Paragraph, Plot, Stroke, Symbol
from logit_explorer.render.document import document_of
from logit_explorer.render.image import plot_image
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.homework import bank_of
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import LANGUAGES, words
from tests.test_architecture import loaded_by

SEED, VARIANTS = 1, 2
EXPORTED = [template for template in TEMPLATES.values() if template.form != "stage"]
QUESTIONS = [question for kind in EXPORTED for question in kind.variants(SEED, VARIANTS)]


@pytest.fixture(scope="module", params=LANGUAGES)
def bank(request):
    return bank_of(
        list(TEMPLATES.values()), VARIANTS, SEED, QuestionPictures(), words(request.param)
    )


def read_xml(content):
    root = fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def shown(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br>", "\n")))


def sources(markup):
    return re.findall(r'<img src="([^"]*)" alt="[^"]+"', markup)


def told(mistake, language):
    return words(language, "mistakes")(mistake)


def assert_worded(question, asked, solution, language):
    text = Wording(question, language)
    assert text.asked in shown(asked)
    assert text("solution") in shown(solution)
    assert bool(sources(asked)) == illustrate(question).needed
    assert bool(sources(solution)) == (question.topic != "sklearn")


def moodle_questions(bank):
    """Each question, with the category that was last named before it."""
    for question in read_xml(moodle_xml(bank)).findall("question"):
        if question.get("type") == "category":
            category = question.findtext("category/text")
        else:
            yield category, question


def moodle_marks(question, given):
    """The first answer that matches decides."""
    for answer in question.findall("answer"):
        listed = answer.findtext("text")
        if question.get("type") == "multichoice":
            matches = shown(listed) == given
        else:
            matches = abs(float(listed) - given) <= float(answer.findtext("tolerance"))
        if matches:
            return answer.get("fraction"), shown(answer.findtext("feedback/text"))
    return "0", ""


def test_moodle_marks_and_diagnoses_as_the_quiz_does(bank):
    for question, (_, node) in zip(QUESTIONS, moodle_questions(bank), strict=True):
        given = Wording(question, bank.language) if question.choices else float
        assert moodle_marks(node, given(question.answer))[0] == "100"
        for mistake, wrong in question.mistakes.items():
            assert moodle_marks(node, given(wrong)) == ("0", told(mistake, bank.language))
        for off, mark in {} if question.choices else {-1.1: "0", 0.9: "100", 1.1: "0"}.items():
            assert moodle_marks(node, question.answer + off * question.tolerance)[0] == mark
        asked, solution = node.findtext("questiontext/text"), node.findtext("generalfeedback/text")
        assert_worded(question, asked, solution, bank.language)
        assert node.findtext("name/text")


def test_moodle_gets_a_category_for_each_kind(bank):
    categories = [category for category, _ in moodle_questions(bank)]
    assert [categories.count(one) for one in set(categories)] == [VARIANTS] * len(EXPORTED)
    assert {len(re.split(r"(?<!/)/(?!/)", one)) for one in categories} == {5}


def test_moodle_finds_each_image_in_the_field_that_shows_it(bank):
    for field in read_xml(moodle_xml(bank)).iterfind(".//*[@format='html']"):
        files = field.findall("file")
        addresses = [f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}" for file in files]
        assert sources(field.findtext("text")) == addresses
        assert all(read_xml(base64.b64decode(file.text)).tag == "svg" for file in files)


def canvas_item(item):
    """Each answer's mark and comment, and the comments that are for the whole question."""
    feedback = {one.get("ident"): one.findtext(".//mattext") for one in item.iter("itemfeedback")}
    for_wrong = [name for name in feedback if re.search("wrong|incorrect", name)]
    for_all = [name for name in feedback if re.search("general|all", name)]
    choices = {one.get("ident"): one.findtext(".//mattext") for one in item.iter("response_label")}
    marks, comments = {}, {}
    for rule in item.iter("respcondition"):
        if (either := rule.find("conditionvar/or")) is not None:
            exact = Decimal(either.findtext("varequal"))
            # Whatever the rule scores, a listed number is taken to be right.
            marks[float(exact), float(Decimal(either.findtext("and/varlte")) - exact)] = 100
        elif named := rule.findtext("conditionvar/varequal"):
            marks[choices[named]] = float(rule.findtext("setvar", "0"))
            for link in rule.findall("displayfeedback"):
                assert link.get("linkrefid") not in for_wrong + for_all
                comments[choices[named]] = shown(feedback[link.get("linkrefid")])
    [solution] = set(for_all) - set(for_wrong)
    return marks, comments, feedback[solution], "".join(feedback[name] for name in for_wrong)


def test_canvas_gives_marks_for_the_right_answer_alone(bank):
    quiz = read_xml(zipfile.ZipFile(io.BytesIO(qti_package(bank))).read("quiz.xml"))
    for question, item in zip(QUESTIONS, quiz.iter("item"), strict=True):
        marks, comments, solution, if_wrong = canvas_item(item)
        [right] = [answer for answer, mark in marks.items() if mark > 0]
        form = item.findtext(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")
        text = Wording(question, bank.language)
        if question.choices:
            assert (form, right) == ("multiple_choice_question", text(question.answer))
        else:
            assert form == "numerical_question"
            assert right == pytest.approx((question.answer, question.tolerance), abs=1e-4)
        for mistake, wrong in question.mistakes.items():
            comment = comments[text(wrong)] if question.choices else shown(if_wrong)
            assert told(mistake, bank.language) in comment
        asked = item.findtext("presentation/material/mattext[@texttype='text/html']")
        assert_worded(question, asked, solution, bank.language)


def test_canvas_knows_the_package_and_finds_its_groups_and_images(bank):
    package = zipfile.ZipFile(io.BytesIO(qti_package(bank)))
    manifest, quiz = (read_xml(package.read(name)) for name in ("imsmanifest.xml", "quiz.xml"))
    assert manifest.find("resources/resource").get("type").startswith("imsqti")
    listed = {file.get("href") for file in manifest.iter("file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    used = {source for text in quiz.iter("mattext") for source in sources(text.text)}
    assert used == listed - {"quiz.xml"}
    groups = quiz.findall("assessment/section/section")
    drawn = [(one.findtext(".//selection_number"), len(one.findall("item"))) for one in groups]
    assert drawn == [("1", VARIANTS)] * len(EXPORTED)
    names = [one.get("ident") for one in (*quiz.iter("item"), *groups)]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"[a-z]\w*", name, re.ASCII) for name in names)


def test_an_image_puts_marks_where_the_axes_say():
    line = Line([1, 100, float("nan"), 10, 100], [0, 1, 0, 0, 0], Stroke("model"))
    marks = [line, Dots([10], [0.5], Symbol("one")), Label(10, 0.5, "<b>&")]
    x = Axis("x", (1, 100), ((1, "1"), (100, "100")), log=True)
    image = read_xml(plot_image(Plot("p", x, Axis("y", (0, 1)), marks)))
    curve, dot = (path.get("d") for path in image.findall("g/path"))
    left, bottom, right, top, *_ = map(float, re.findall(r"[\d.]+", curve))
    middle = [float(number) for number in re.findall(r"[\d.]+", dot)[:2]]
    assert (curve.count("M"), top < bottom) == (2, True)
    assert middle == pytest.approx([(left + right) / 2, (top + bottom) / 2], abs=0.1)
    assert "<b>&" in [text.text for text in image.iter("text")]


def test_text_stays_text_in_a_saved_page():
    assert "<script>" not in document_of([Paragraph("typed", "<script>")], "<script>", words("en"))


def test_the_command_names_what_it_left_out(tmp_path, capsys):
    file = tmp_path / "bank.xml"
    flags = "--format moodle --variants 9 --kinds score,saturate odds_from_probability"
    export_quiz.main([*flags.split(), "-o", str(file)])
    asked = [text.text for text in read_xml(file.read_bytes()).iterfind(".//questiontext/text")]
    assert len(set(asked)) == len(asked) == 9 + 8
    output = capsys.readouterr().out
    assert "need dragging: saturate." in output
    assert "variants: odds_from_probability (8)." in output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--topics od", "no topic 'od'"),
        ("--kinds odds", "no kind 'odds'"),
        ("--kinds saturate", "needs dragging"),
        ("--variants 21", "from 1 to 20"),
        ("--kinds score -o .", "cannot write"),
    ],
)
def test_the_command_refuses_by_cause(flags, cause, tmp_path, capsys):
    with pytest.raises(SystemExit):
        export_quiz.main(["--format", "qti", "-o", str(tmp_path / "bank.zip"), *flags.split()])
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_command_loads_no_heavy_library(tmp_path):
    file = tmp_path / "bank.zip"
    program = f"""
import contextlib, io, sys
from logit_explorer.hosts.streamlit.launcher import main
sys.argv = ["", "export-quiz", "--format", "qti", "--variants", "1", "-o", {str(file)!r}]
with contextlib.redirect_stdout(io.StringIO()):
    main()
"""
    assert loaded_by(program) == set()
    assert zipfile.is_zipfile(file)
