"""Probability, odds and logit on linked scales; and what one weight does to each."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, cast, get_args

import numpy as np

from logit_core import logit, odds, sigmoid
from logit_core.functions import shift_odds
from logit_core.notation import MAX_LOGIT, Scale, read_logit
from logit_explorer.kit.blocks import Controls, chain, hint, readout, sheet, table
from logit_explorer.kit.formats import fixed, short, signed, snap, visible
from logit_explorer.kit.plot import NO_TICKS, Anchor, Plot, along, clamp, join, ticks, xy
from logit_explorer.kit.scene import Block, Picture, Scene, Step, Unreadable
from logit_explorer.kit.state import Number, OneOf, State
from logit_explorer.words import Words

LN_2, LN_3 = math.log(2), math.log(3)
# Each scale's height, range and colour, and the words at its two ends.
SCALES = {
    "probability": (2.45, (0.0, 1.0), "model", ("floor", "ceiling")),
    "odds": (1.45, (0.0, 10.0), "ink", ("floor", "no_ceiling")),
    "logit": (0.45, (-5.0, 5.0), "linear", ("no_floor", "no_ceiling")),
}
STARTS = ("p1", "p2", "p3")
START = Number(0.02, 0.98)
WEIGHT = Number(-2, 2)
LOGITS = (-6.0, 6.0)


@dataclass(frozen=True)
class Odds(State):
    view: Annotated[str, OneOf("scales", "weight")] = "scales"
    # The logit, since a probability cannot tell 40 from 400.
    logit: Annotated[float, Number(-math.inf, math.inf)] = LN_3
    w: Annotated[float, WEIGHT] = LN_2
    p1: Annotated[float, START] = 0.2
    p2: Annotated[float, START] = 0.5
    p3: Annotated[float, START] = 0.8


class OddsScene(Scene[Odds]):
    name = "odds"
    defaults = Odds()
    presets = {
        "team": "",
        "coin": "logit=0",
        "paper": f"logit={-LN_3}",
        "certain": "logit=inf",
        "doubling": "view=weight",
    }
    steps = (
        Step("preset=coin"),
        Step("preset=coin", "preset=team"),
        Step("preset=team", "preset=paper"),
        Step(f"logit={math.log(9)}", "logit=inf"),
        Step("view=weight&w=0", f"w={LN_2}"),
        Step("view=weight"),
    )

    def settle(self, state: Odds) -> Odds:
        if abs(state.logit) > MAX_LOGIT:
            return replace(state, logit=math.copysign(math.inf, state.logit))
        return state

    def drag(self, state: Odds, handle: str, x: float, y: float) -> Odds:
        if handle in SCALES:
            value = along(SCALES[handle][1], snap(x, 0.005, (0, 1)))
            return self.act(state, handle, f"{value:.3f}")
        if handle == "w":
            return replace(state, w=snap(x - logit(state.p2), 0.01, (WEIGHT.low, WEIGHT.high)))
        if handle in STARTS:
            return self.change(state, handle, snap(sigmoid(x), 0.01, (START.low, START.high)))
        raise Unreadable([handle])

    def act(self, state: Odds, action: str, text: str) -> Odds:
        if action not in get_args(Scale):
            raise Unreadable([action])
        return replace(state, logit=read_logit(text, cast(Scale, action)))

    def draw(self, state: Odds, say: Words) -> Picture:
        picture = _scales(state, say) if state.view == "scales" else _weight(state, say)
        picture.controls.insert(0, Controls(state, say).choice("view"))
        return picture


def _scales(state: Odds, say: Words) -> Picture:
    z = state.logit
    p = float(sigmoid(z))
    values = {"probability": p, "odds": math.exp(z), "logit": z}
    # More decimals near 1, so that only certainty reads as 1.
    places = 4 if z < 9 or math.isinf(z) else min(2 + int(z / math.log(10)), 12)
    texts = {
        "probability": visible(p, places),
        "odds": visible(values["odds"], 4),
        "logit": fixed(z, 4),
    }

    plot = Plot("scales", (-0.07, 1.07), (0, 3), xticks=NO_TICKS, yticks=NO_TICKS)
    heights = [height for height, *_ in SCALES.values()]
    tenths = np.arange(1, 10) / 10
    threads = zip(tenths, odds(tenths) / 10, logit(tenths) / 10 + 0.5, strict=True)
    plot.line(*xy(join([np.c_[thread, heights] for thread in threads])), "muted thin dotted ghost")
    places_now = [_place(name, value) for name, value in values.items()]
    plot.line(places_now, heights, "ink thin")
    plot.series += [(name, ([value], [p])) for name, value in values.items()]
    for (name, (height, span, style, ends)), at in zip(SCALES.items(), places_now, strict=True):
        plot.line((0, 1), (height, height), style)
        marks = ticks(span, 5 if name == "probability" else 10)
        plot.dots([_place(name, tick) for tick in marks], [height] * len(marks), style, 0.8)
        plot.text(-0.07, height, say(f"{name}_scale"), style, "start", 1.3)
        for end, beyond, word in zip((0, 1), (-0.05, 1.05), ends, strict=True):
            if word.startswith("no_"):
                plot.line((end, beyond), (height, height), f"{style} dotted")
        for tick, text in marks.items():
            plot.text(_place(name, tick), height, text, "muted spare", lift=-1.2)
        plot.text(-0.07, height, say(ends[0]), "muted", "start", -2.2)
        plot.text(1.07, height, say(ends[1]), "muted", "end", -2.2)
        reach = ((0.0, 1.0), plot.y)
        plot.handle(name, at, height, say(name), texts[name], style, step=(0.01, 0), within=reach)

    ratio = f"{short(math.exp(z), 3)} : 1" if z >= 0 else f"1 : {short(math.exp(-z), 3)}"
    wins = round(100 * p)
    note = say("limit_1" if z > 0 else "limit_0") if math.isinf(z) else ""
    controls = Controls(state, say)
    styles = {name: style for name, (_, _, style, _) in SCALES.items()}
    return Picture(
        '"scales icons" 1fr / 2.3fr 1fr',
        [plot, _icons(wins, say)],
        say("summary", **texts),
        chain(*(readout(name, say(name), texts[name], styles[name]) for name in SCALES)),
        [
            *(
                controls.field(name, short(values[name], places + 1), styles[name])
                for name in SCALES
            ),
            hint("typing", say("typing")),
        ],
        note or say("expected", ratio=ratio, wins=wins, losses=100 - wins),
    )


def _place(scale: str, value: float) -> float:
    low, high = SCALES[scale][1]
    # Values off the scale wait just beyond its end.
    return clamp((value - low) / (high - low), (-0.05, 1.05))


def _icons(wins: int, say: Words) -> Plot:
    plot = Plot("icons", (-0.6, 9.6), (-1.8, 10.8), xticks=NO_TICKS, yticks=NO_TICKS, aspect=0.81)
    rows, columns = np.divmod(np.arange(100.0), 10)
    plot.dots(columns[:wins], 9 - rows[:wins], "one", 1.35)
    plot.dots(columns[wins:], 9 - rows[wins:], "zero hollow", 1.2)
    plot.text(4.5, 9.5, say("wins", count=wins), "one", lift=0.7)
    plot.text(4.5, -0.5, say("losses", count=100 - wins), "zero", lift=-0.7)
    return plot


def _weight(state: Odds, say: Words) -> Picture:
    plot = Plot("curve", LOGITS, (-0.05, 1.05), say("logit"), say("probability"))
    scores = np.linspace(*LOGITS, 97)
    plot.line(scores, sigmoid(scores), "model ghost", "p")
    rows: list[list[str | Block]] = []
    for number, name in enumerate(STARTS, 1):
        p = getattr(state, name)
        z, after = float(logit(p)), float(shift_odds(p, state.w))
        plot.line((z, z + state.w), (p, p), "linear")
        plot.line((z + state.w, z + state.w), (p, after), "model")
        plot.dots([z + state.w], [after], "model", name=say("after"))
        side: Anchor = "start" if state.w >= 0 else "end"
        plot.text(z + state.w, (p + after) / 2, signed(after - p), "model", side)
        plot.handle(
            name,
            z,
            p,
            f"{say('before')} {number}",
            fixed(p, 2),
            "model",
            step=(0.3, 0),
            within=((-3.9, 3.9), plot.y),
        )
        cells = [
            ("after", fixed(after), "model"),
            ("odds-ratio", fixed(odds(after) / odds(p)), "linear"),
            ("risk-ratio", fixed(after / p), "ink"),
            ("change", signed(after - p), "model"),
        ]
        rows.append([fixed(p, 2), *(readout(f"{key}-{number}", "", *cell) for key, *cell in cells)])
    middle = float(logit(state.p2))
    reach = ((middle + WEIGHT.low, middle + WEIGHT.high), plot.y)
    label, factor = fixed(state.w), fixed(math.exp(state.w))
    plot.handle(
        "w", middle + state.w, state.p2, say("w"), label, "linear", step=(0.05, 0), within=reach
    )
    head = [say(key) for key in ("before", "after", "odds_ratio", "risk_ratio", "change")]
    note = say("multiplies", w=label, factor=factor)
    return Picture(
        '"curve" 1fr "effects" auto / 1fr',
        [plot, sheet("effects", table("effects", head, rows))],
        note,
        controls=[Controls(state, say).slider("w", "linear", shown=label)],
        note=note,
        lead=2,
    )
