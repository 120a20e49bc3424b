"""A bank as a QTI 1.2 package for Canvas: one quiz, which draws one variant from each group."""

import io
import zipfile
from collections.abc import Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element

from logit_explorer.classroom.bank import Bank, Item, add, fingerprint, xml_file
from logit_explorer.picture import Paragraph, Part
from logit_explorer.picture.formats import short
from logit_explorer.render.document import html_of
from logit_explorer.words import words

QUIZ_FILE = "quiz.xml"
RESPONSE = "response1"
# Canvas tells what a feedback is for by the words in its name.
SOLUTION, IF_WRONG = "general_fb", "general_incorrect_fb"


def qti_package(bank: Bank) -> bytes:
    """A zip file of the quiz, its images and their manifest."""
    writer = QuizWriter(bank)
    files = {QUIZ_FILE: xml_file(writer.quiz())} | writer.images
    files["imsmanifest.xml"] = xml_file(_manifest(writer.identifier, list(writer.images)))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return package.getvalue()


class QuizWriter:
    def __init__(self, bank: Bank) -> None:
        self.bank, self.say = bank, words(bank.language, "homework")
        self.images: dict[str, bytes] = {}
        # Canvas may replace what has the same identifier, so other questions must get another.
        items = [item for category in bank.categories for item in category.items]
        self.identifier = "quiz_" + fingerprint(repr([(one.name, one.replies) for one in items]))

    def quiz(self) -> Element:
        root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        assessment = add(root, "assessment", ident=self.identifier, title=self.bank.title)
        groups = add(assessment, "section", ident="root_section")
        for category in self.bank.categories:
            identifier = f"{self.identifier}_{category.kind}"
            group = add(groups, "section", ident=identifier, title=category.title)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", 1)
            add(selection, "selection_extension/points_per_item", 1)
            for number, item in enumerate(category.items, 1):
                element = add(group, "item", ident=f"{identifier}_{number}", title=item.name)
                self._fill_item(element, item)
        return root

    def _fill_item(self, element: Element, item: Item) -> None:
        form = "multiple_choice_question" if item.tolerance is None else "numerical_question"
        metadata = add(element, "itemmetadata/qtimetadata")
        for label, entry in (("question_type", form), ("points_possible", "1")):
            field = add(metadata, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)
        presentation = add(element, "presentation")
        self._add_html(presentation, item.asked, item.description)

        marking = add(element, "resprocessing")
        score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
        add(marking, "outcomes/decvar", **score)
        _show_to_the_rest(marking, SOLUTION)
        if item.tolerance is None:
            feedback = _add_choices(presentation, marking, item)
        else:
            _add_number(presentation, marking, item, item.tolerance)
            _show_to_the_rest(marking, IF_WRONG)
            feedback = {IF_WRONG: self._mistakes(item)}
        for name, parts in {SOLUTION: item.solution, **feedback}.items():
            self._add_html(add(add(element, "itemfeedback", ident=name), "flow_mat"), parts)

    def _mistakes(self, item: Item) -> Sequence[Part]:
        """Canvas gives full marks to every number that is listed, so wrong ones are only told."""
        return [
            Paragraph("mistake", self.say("if_about", given=short(float(answer), 4), feedback=text))
            for answer, right, text in item.replies
            if not right
        ]

    def _add_html(self, parent: Element, parts: Sequence[Part], description: str = "") -> None:
        html = f"<div>{html_of(parts, self._store, description)}</div>"
        add(parent, "material/mattext", html, texttype="text/html")

    def _store(self, image: str) -> str:
        name = f"images/{fingerprint(image)}.svg"
        self.images[name] = image.encode()
        return name


def _add_choices(presentation: Element, marking: Element, item: Item) -> dict[str, Sequence[Part]]:
    """Returns each choice's feedback, by the name under which the marking shows it."""
    response = add(presentation, "response_lid", ident=RESPONSE, rcardinality="Single")
    choices = add(response, "render_choice")
    feedback: dict[str, Sequence[Part]] = {}
    for number, reply in enumerate(item.replies, 1):
        choice = add(choices, "response_label", ident=f"choice{number}")
        add(choice, "material/mattext", reply.answer, texttype="text/plain")
        rule = _rule(marking, goes_on=True)
        add(rule, "conditionvar/varequal", f"choice{number}", respident=RESPONSE)
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=f"choice{number}_fb")
        feedback[f"choice{number}_fb"] = [Paragraph("feedback", reply.feedback)]
    # Canvas takes a choice's mark from the last rule that names it.
    right = next(number for number, reply in enumerate(item.replies, 1) if reply.right)
    rule = _rule(marking, goes_on=False)
    add(rule, "conditionvar/varequal", f"choice{right}", respident=RESPONSE)
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return feedback


def _add_number(presentation: Element, marking: Element, item: Item, tolerance: Decimal) -> None:
    response = add(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    exact = next(Decimal(reply.answer) for reply in item.replies if reply.right)
    rule = _rule(marking, goes_on=False)
    either = add(rule, "conditionvar/or")
    add(either, "varequal", exact, respident=RESPONSE)
    within = add(either, "and")
    add(within, "vargte", exact - tolerance, respident=RESPONSE)
    add(within, "varlte", exact + tolerance, respident=RESPONSE)
    add(rule, "setvar", 100, action="Set", varname="SCORE")


def _show_to_the_rest(marking: Element, feedback: str) -> None:
    """Show a feedback to all whom no earlier rule has stopped."""
    rule = _rule(marking, goes_on=True)
    add(rule, "conditionvar/other")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _rule(marking: Element, goes_on: bool) -> Element:
    rule = add(marking, "respcondition")
    rule.set("continue", "Yes" if goes_on else "No")
    return rule


def _manifest(identifier: str, images: Sequence[str]) -> Element:
    manifest = Element("manifest", xmlns="http://www.imsglobal.org/xsd/imscp_v1p1")
    manifest.set("identifier", f"{identifier}_package")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    quiz = add(resources, "resource", identifier=identifier, type="imsqti_xmlv1p2", href=QUIZ_FILE)
    for name in (QUIZ_FILE, *images):
        add(quiz, "file", href=name)
    return manifest
