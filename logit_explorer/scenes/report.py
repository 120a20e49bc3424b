"""A fitted table: its odds ratios, its threshold, and a what-if calculator."""

import math
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from logit_core import logit, sigmoid
from logit_core.functions import Array
from logit_core.metrics import Calibration, Ranking, calibration
from logit_core.notation import read_number
from logit_core.tables import Report
from logit_core.tables.validation import held_out_scores
from logit_explorer.kit.blocks import Controls, readout, sheet, table
from logit_explorer.kit.formats import fixed, odds_ratio, short, visible
from logit_explorer.kit.plot import Plot, around, ticks
from logit_explorer.kit.scene import Block, Picture, Scene, Unreadable
from logit_explorer.kit.state import Count, Number, OneOf, State
from logit_explorer.scenes import judging
from logit_explorer.words import Words

TERMS_A_PAGE = 10
LONGEST_NAME = 30


class Case:
    """The features that differ from a typical row, as place:value, with _ between them."""

    def read(self, text: str) -> tuple[tuple[int, float], ...]:
        pairs = (part.split(":") for part in text.split("_") if part)
        return tuple((Count(0, 999).read(place), Number().read(value)) for place, value in pairs)

    def write(self, value: tuple[tuple[int, float], ...]) -> str:
        return "_".join(f"{place}:{Number().write(number)}" for place, number in value)


@dataclass(frozen=True)
class Reading(State):
    view: Annotated[str, OneOf("effects", "threshold", "what-if")] = "effects"
    threshold: Annotated[float, Number(0.01, 0.99)] = 0.5
    page: Annotated[int, Count(1, 20)] = 1
    case: Annotated[tuple[tuple[int, float], ...], Case()] = ()


class ReportScene(Scene[Reading]):
    name = "data"
    defaults = Reading()

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        # Each feature's terms: one for a number, one for each other level of a category.
        self.features: dict[str, list[int]] = {}
        for place, term in enumerate(report.design):
            self.features.setdefault(term.column, []).append(place)
        self.lows, self.highs = report.X.min(axis=0), report.X.max(axis=0)
        self.typical = np.median(report.X[:: len(report.X) // 5000 + 1], axis=0)
        self.judged = {"in_sample": self._judge(report.fit.score(report.X))}
        if (held_out := held_out_scores(report.X, report.y)) is not None:
            self.judged["cross_validated"] = self._judge(held_out)

    def _judge(self, scores: Array) -> tuple[Ranking, Calibration]:
        ranking = Ranking.of(self.report.y, scores)
        _ = ranking.roc, ranking.auc  # Now, so that no frame waits for them.
        return ranking, calibration(self.report.y, sigmoid(scores))

    def settle(self, state: Reading) -> Reading:
        features = list(self.features.values())
        for place, value in state.case:
            if place >= len(features) or (
                self._is_category(features[place]) and value not in range(len(features[place]) + 1)
            ):
                raise Unreadable(["case"])
        return replace(
            state, page=min(state.page, math.ceil(len(self.report.design) / TERMS_A_PAGE))
        )

    def act(self, state: Reading, action: str, text: str) -> Reading:
        place = Count(0, len(self.features) - 1).read(action.removeprefix("feature-"))
        case = dict(state.case) | {place: Number().at(read_number(text).value)}
        return replace(state, case=tuple(sorted(case.items())))

    def draw(self, state: Reading, say: Words) -> Picture:
        views = {"effects": self._effects, "threshold": self._threshold, "what-if": self._what_if}
        picture = views[state.view](state, say)
        controls = Controls(state, say)
        picture.controls.insert(0, controls.choice("view"))
        if self.report.separation != "none":
            picture.note = say("firth_note") + say("space") + picture.note
        return picture

    def _effects(self, state: Reading, say: Words) -> Picture:
        fit, first = self.report.fit, (state.page - 1) * TERMS_A_PAGE
        names = [
            say("versus", name=term.column, level=term.level, reference=term.reference)
            if term.level
            else term.name
            for term in self.report.design[first : first + TERMS_A_PAGE]
        ]
        shown = slice(first + 1, first + 1 + len(names))
        weights, intervals = fit.parameters[shown], fit.intervals[shown]
        span, rows = around(np.r_[intervals.ravel(), 0], 0.1), -np.arange(len(names), dtype=float)
        plot = Plot(
            "forest",
            span,
            (0.4 - len(names), 0.75),
            say("ratio_axis"),
            xticks=_ratio_ticks(span),
            yticks=dict(zip(rows.tolist(), map(_clip, names), strict=True)),
        )
        plot.vline(0, "ink thin dashed")
        for name, row, weight, (low, high) in zip(
            names, rows.tolist(), weights.tolist(), intervals.tolist(), strict=True
        ):
            style = "muted" if low <= 0 <= high else "linear"
            plot.line((low, high), (row, row), style)
            plot.dots([weight], [row], style + " hollow" * (style == "muted"), 1.4)
            plot.text(weight, row, odds_ratio(weight), style, lift=0.9)
            plot.series.append((name, ([low, weight, high], [row] * 3)))
        pages = math.ceil(len(self.report.design) / TERMS_A_PAGE)
        paging = Controls(state, say).slider(
            "page", span=Number(1, pages, 1), shown=f"{state.page} / {pages}"
        )
        summary = say.listing(
            [f"{n}: {odds_ratio(w)}" for n, w in zip(names, weights.tolist(), strict=True)]
        )
        return Picture(
            '"forest" 1fr / 1fr', [plot], summary, [], [paging] if pages > 1 else [], say("forest")
        )

    def _threshold(self, state: Reading, say: Words) -> Picture:
        cut = float(logit(state.threshold))
        counts = {name: ranking.confusion(cut) for name, (ranking, _) in self.judged.items()}
        rows: list[list[str | Block]] = []
        for rate in ("accuracy", "precision", "recall", "auc"):
            cells = [
                readout(
                    rate if name == "in_sample" else f"cv-{rate}",
                    "",
                    fixed(getattr(ranking if rate == "auc" else counts[name], rate)),
                )
                for name, (ranking, _) in self.judged.items()
            ]
            rows.append([say(rate), *cells])
        styles = {"in_sample": "model", "cross_validated": "ink dashed"}
        curves = {say(name): (bins, styles[name]) for name, (_, bins) in self.judged.items()}
        roc = judging.roc(self.judged["in_sample"][0], counts["in_sample"], say)
        roc.spec["ylabel"] = say("roc_in_sample")
        figures = sheet(
            "figures",
            judging.matrix(counts["in_sample"], say, say("in_sample")),
            table("rates", ["", *map(say, self.judged)], rows),
        )
        note = say("honest" if len(counts) > 1 else "no_validation")
        summary = say.listing(
            [
                f"{say(rate)} {fixed(getattr(counts['in_sample'], rate))}"
                for rate in ("accuracy", "precision", "recall")
            ]
        )
        return Picture(
            '"figures roc calibration" 1fr / minmax(15em, 1fr) 1fr 1fr',
            [figures, roc, judging.calibration(curves, say)],
            summary,
            [],
            [Controls(state, say).slider("threshold")],
            note,
        )

    def _what_if(self, state: Reading, say: Words) -> Picture:
        row, changed, blocks = np.zeros(len(self.report.design)), dict(state.case), []
        for place, (name, terms) in enumerate(self.features.items()):
            block: Block = {"name": f"feature-{place}", "label": _clip(name)}
            if self._is_category(terms):
                design, level = self.report.design, int(changed.get(place, 0))
                levels = [design[terms[0]].reference, *(design[term].level for term in terms)]
                row[terms] = np.arange(1, len(levels)) == level
                options = [(str(index), text, None) for index, text in enumerate(levels)]
                blocks.append(block | {"kind": "menu", "value": str(level), "options": options})
            else:
                row[terms] = value = changed.get(place, float(self.typical[terms[0]]))
                blocks.append(block | {"kind": "field", "text": short(value, 14)})
        fit = self.report.fit
        z = float(fit.score(row[None])[0])
        p, (low, high) = float(sigmoid(z)), fit.predict_interval(row[None])[0].tolist()
        plot = Plot("case", (-6, 6), (-0.05, 1.05), say("score_z"), say("probability_p"))
        scores, at = np.linspace(-6, 6, 97), min(max(z, -6), 6)
        plot.box(plot.x, (low, high), "model")
        plot.line(scores, sigmoid(scores), "model ghost")
        plot.line((at, at), (low, high), "model", say("interval"))
        plot.dots([at], [p], "model", 1.8, say("probability_p"))
        texts = {"p": visible(p), "low": visible(low), "high": visible(high)}
        note = say("case", event=f"{self.report.target} = {self.report.positive}", **texts)
        if ((row < self.lows) | (row > self.highs)).any():
            note += say("space") + say("extrapolated")
        readouts = [
            readout("z", say("score_z"), fixed(z, 2), "linear"),
            readout("p", say("probability_p"), texts["p"], "model"),
            *(readout(end, say(end), texts[end], "muted") for end in ("low", "high")),
        ]
        return Picture('"case" 1fr / 1fr', [plot], note, readouts, blocks, note)

    def _is_category(self, terms: list[int]) -> bool:
        return self.report.design[terms[0]].level is not None


def _clip(name: str) -> str:
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _ratio_ticks(span: tuple[float, float]) -> dict[float, str]:
    """Round odds ratios, on an axis of their logarithms."""
    if 1.5 < span[1] - span[0] < 14:
        sizes = (1, 2, 5) if span[1] - span[0] < 7 else (1,)
        ratios = [size * 10.0**power for power in range(-7, 7) for size in sizes]
        return {
            math.log(ratio): short(ratio, 7)
            for ratio in ratios
            if span[0] < math.log(ratio) < span[1]
        }
    return {at: odds_ratio(at) for at in ticks(span, 6)}
