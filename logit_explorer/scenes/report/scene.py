"""What the controls do to a report's view."""

from dataclasses import replace
from functools import cached_property

from logit_core import InputError
from logit_core.notation import read_near
from logit_core.tables import Report, validation
from logit_core.tables.cases import Cases, Prediction
from logit_core.tables.terms import Feature
from logit_core.tables.validation import Assessment
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.links import Settings
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene
from logit_explorer.engine.state import Count, Number
from logit_explorer.picture import Picture
from logit_explorer.scenes.report import checks, effects, threshold, what_if
from logit_explorer.scenes.report.state import NO_SPLIT, Changes, ReportView
from logit_explorer.words import Words

# Rows × terms. A larger fit is shown before it is cross-validated.
QUICK_CELLS = 100_000


class ReportScene(Scene[ReportView]):
    name = "data"
    defaults = ReportView()
    slow = True

    def __init__(self, report: Report, example: Settings | None = None) -> None:
        """`example` names the table and the model, if the table is a bundled one."""
        super().__init__()
        self.example = example
        self.report, self.cases = report, Cases(report)
        self.defaults = what_if.first_view(report)
        self.is_validated = False
        self.cross_validated: Assessment | None = None
        _ = report.intervals  # Now, while the page can show its progress.
        if report.X.size <= QUICK_CELLS and report.separation == "none":
            self.cross_validate()

    def cross_validate(self) -> None:
        _ = self.in_sample
        self.cross_validated = validation.cross_validated(self.report)
        self.is_validated = True

    def carried_over(self, state: ReportView | None, features: tuple[Feature, ...]) -> ReportView:
        """A view of an earlier fit, which had these features, as a view of this one."""
        if state is None:
            return self.defaults
        places = {feature.name: place for place, feature in enumerate(self.cases.features)}
        case = {}
        for place, value in state.case:
            old = features[place]
            if (new := places.get(old.name)) is None:
                continue
            levels = self.cases.features[new].levels
            if old.levels and old.levels[int(value)] in levels:
                case[new] = float(levels.index(old.levels[int(value)]))
            elif not old.levels and not levels and self.cases.accepts({new: value}):
                case[new] = value
        along, split = self.defaults.along, self.defaults.split
        if not self.report.encoding.interactions:
            along = places.get(features[state.along].name, along)
            split = (
                split if state.split == NO_SPLIT else places.get(features[state.split].name, split)
            )
        return self.settle(
            replace(state, case=tuple(sorted(case.items())), along=along, split=split)
        )

    def public(self, state: ReportView, settings: dict[str, str]) -> dict[str, str]:
        return {} if self.example is None else {**self.example, **settings}

    def is_linked(self) -> bool:
        return self.example is not None

    def settle(self, state: ReportView) -> ReportView:
        if not self.cases.accepts(dict(state.case)) or state.along >= len(self.cases.features):
            raise InputError("no_case", "The model has no such feature, level or value.")
        split = state.split if state.split in what_if.splits(self.report, state.along) else NO_SPLIT
        return replace(state, page=min(state.page, effects.pages(self.report)), split=split)

    def act(self, state: ReportView, action: str, text: str) -> ReportView:
        place = Count(0, len(self.cases.features) - 1).read(action.removeprefix("feature-"))
        feature = self.cases.features[place]
        value = Number().nearest(self._typed_value(feature, text))
        if feature.shape == "log" and value <= 0:
            raise InputError("no_logarithm", "Only a number above 0 has a logarithm.")
        return replace(state, case=tuple(sorted({**dict(state.case), place: value}.items())))

    def draw(self, state: ReportView, say: Words, motion: Motion) -> Picture:
        if state.view == "effects":
            picture = effects.picture(state, self.report, say)
        elif state.view == "threshold":
            held_out = self.cross_validated
            picture = threshold.picture(state, self.in_sample, held_out, self.is_validated, say)
        elif state.view == "checks":
            picture = checks.picture(self._checks, self.report, say)
        else:
            predicted = self._prediction(state.case)
            curves = self._curves(state.case, state.along, state.split)
            picture = what_if.picture(state, self.report, predicted, curves, say)
        firth = "" if self.report.separation == "none" else say("firth_note") + say("space")
        controls = [Controls(state, say).choice("view"), *picture.controls]
        return replace(picture, controls=controls, note=firth + picture.note)

    @cached_property
    def in_sample(self) -> Assessment:
        return validation.in_sample(self.report)

    @cached_property
    def _checks(self) -> checks.Checks:
        return checks.Checks.of(self.report)

    @remember(1)
    def _prediction(self, case: Changes) -> Prediction:
        return self.cases.predict(dict(case))

    def _curves(self, case: Changes, along: int, split: int) -> list[what_if.LevelCurve]:
        others = tuple(change for change in case if change[0] not in (along, split))
        return self._strands(others, along, split)

    @remember(1)
    def _strands(self, others: Changes, along: int, split: int) -> list[what_if.LevelCurve]:
        return what_if.strands(self.report, self.cases, dict(others), along, split)

    def _typed_value(self, feature: Feature, text: str) -> float:
        """A value may be typed as the table has it: with its currency, thousands mark or unit."""
        for decision in self.report.decisions:
            if (decision.kind, decision.column) == ("unit", feature.name):
                text = text.strip().removesuffix(decision.text)
        return read_near(text, *feature.span)
