"""What dragging and typing do to the chance and the weight."""

import math
from dataclasses import replace

from logit_core import logit, sigmoid
from logit_core.notation import MAX_LOGIT, read_logit
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.picture import Picture
from logit_explorer.picture.axes import along
from logit_explorer.picture.formats import snap
from logit_explorer.scenes import story
from logit_explorer.scenes.odds import hours, scales, weight
from logit_explorer.scenes.odds.state import LN_2, LN_3, START, STARTS, WEIGHT, Odds
from logit_explorer.words import Words

VIEWS = {"hours": hours.picture, "scales": scales.picture, "weight": weight.picture}


class OddsScene(Scene[Odds]):
    name = "odds"
    defaults = Odds()
    presets = {
        "class": "view=hours",
        "team": "",
        "coin": "logit=0",
        "paper": f"logit={-LN_3}",
        "certain": "logit=inf",
        "doubling": "view=weight",
    }
    steps = (
        Step("preset=coin"),
        Step("preset=coin", "preset=team", right="c"),
        Step("preset=team", "preset=paper", right="a"),
        Step("preset=team&logit=1"),
        Step(f"preset=team&logit={math.log(9)}", "logit=inf", right="c"),
        Step("preset=class", "", right="c", hides=("odds", "logit")),
        Step("preset=doubling&w=0", f"w={LN_2}", right="b"),
        Step("preset=doubling"),
    )

    def settle(self, state: Odds) -> Odds:
        if abs(state.logit) > MAX_LOGIT:
            return replace(state, logit=math.copysign(math.inf, state.logit))
        return state

    def drag(self, state: Odds, handle: str, x: float, y: float) -> Odds:
        for scale in scales.SCALES:
            if handle == scale.name:
                value = along(scale.span, snap(x, 0.005, (0, 1)))
                return replace(state, logit=read_logit(f"{value:.3f}", scale.name))
        if handle in hours.HANDLES:
            return replace(state, hours=snap(x, 0.05, story.HOURS))
        if handle == "w":
            return replace(state, w=snap(x - logit(state.p2), 0.01, WEIGHT.span))
        if handle in STARTS:
            return self.change(state, handle, snap(sigmoid(x), 0.01, START.span))
        raise Unreadable(handle)

    def act(self, state: Odds, action: str, text: str) -> Odds:
        for scale in scales.SCALES:
            if action == scale.name:
                return replace(state, logit=read_logit(text, scale.name))
        raise Unreadable(action)

    def caption(self, state: Odds) -> str:
        return "caption_weight" if state.view == "weight" else "caption"

    def draw(self, state: Odds, say: Words, motion: Motion) -> Picture:
        return VIEWS[state.view](state, say, motion)
