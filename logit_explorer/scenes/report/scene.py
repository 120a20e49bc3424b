"""What the controls do to a report's view."""

from dataclasses import replace

from logit_core import InputError
from logit_core.notation import read_number
from logit_core.tables import Report
from logit_core.tables.cases import Cases
from logit_core.tables.validation import assess
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion, Scene
from logit_explorer.engine.state import Count, Number
from logit_explorer.picture import Picture
from logit_explorer.scenes.report import effects, threshold, what_if
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import Words


class ReportScene(Scene[ReportView]):
    name = "data"
    defaults = ReportView()

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report, self.cases, self.assessments = report, Cases(report), assess(report)

    def settle(self, state: ReportView) -> ReportView:
        if not self.cases.accepts(dict(state.case)):
            raise InputError("no_case", "The model has no such feature, level or value.")
        return replace(state, page=min(state.page, effects.pages(self.report)))

    def act(self, state: ReportView, action: str, text: str) -> ReportView:
        place = Count(0, len(self.cases.features) - 1).read(action.removeprefix("feature-"))
        case = dict(state.case) | {place: Number().nearest(read_number(text).value)}
        return replace(state, case=tuple(sorted(case.items())))

    def draw(self, state: ReportView, say: Words, motion: Motion) -> Picture:
        if state.view == "effects":
            picture = effects.picture(state, self.report, say)
        elif state.view == "threshold":
            picture = threshold.picture(state, self.assessments, say)
        else:
            picture = what_if.picture(state, self.report, self.cases, say)
        firth = "" if self.report.separation == "none" else say("firth_note") + say("space")
        controls = [Controls(state, say).choice("view"), *picture.controls]
        return replace(picture, controls=controls, note=firth + picture.note)
