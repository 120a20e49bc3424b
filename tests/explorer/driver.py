"""Drives a scene as the stage does, without a browser."""

import json
import re

from logit_explorer.engine.links import page_settings, parse
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.request import Request
from logit_explorer.render.wire import dumps
from logit_explorer.scenes.registry import exits, lesson_scene


class Driver:
    def __init__(self, scene, link="", language="en", stored=None, projecting=False):
        ways = exits(scene) if isinstance(scene, str) else None
        self.live = LiveScene(lesson_scene(scene) if ways else scene, language, ways)
        self.live.browser = self.live.browser._replace(projecting=projecting)
        # As in an address: settings with no `v` are of format 1.
        self.damaged = self.live.open(page_settings(self.live.scene.name, parse(link)).value)
        self.frame, self.stored = json.loads(dumps(self.live.current())), stored
        if self.frame["storage"]:
            self.do()

    def request(self, *event, dragged=None):
        seq = self.frame["seq"] + 1
        request = {"seq": seq, "state": self.frame["state"], "dragged": dragged}
        request["events"] = [[seq, *event]] if event else []
        if self.frame["storage"]:
            request["stored"] = {"text": self.stored, "blocked": False}
        return Request.read(json.dumps(request))

    def do(self, *event, dragged=None):
        return self.send(self.request(*event, dragged=dragged))

    def send(self, request):
        self.frame = json.loads(dumps(self.live.reply(request)))
        self.stored = self.frame["store"] or self.stored
        return self

    def parts(self, *kinds):
        return [part for part in walk(self.frame) if part.get("kind") in kinds]

    def effect(self, kind):
        return next((effect for effect in self.frame["effects"] if effect["kind"] == kind), None)

    def saved(self, extension):
        return self.do("save", extension, "").effect("download")["text"]

    @property
    def numbers(self):
        return {part["name"]: part["text"].replace("−", "-") for part in self.parts("readout")}

    @property
    def sliders(self):
        return {part["name"]: part["text"].replace("−", "-") for part in self.parts("slider")}

    @property
    def note(self):
        return self.frame["note"]

    @property
    def labels(self):
        return [label["text"] for plot in self.parts("plot") for label in plot["labels"]]

    @property
    def handles(self):
        return [handle for plot in self.parts("plot") for handle in plot["handles"]]

    def gestures(self, rng, typed=()):
        """One event for each control and handle, at random or to one of its ends."""

        def within(low, high):
            return rng.choice(
                [low, high, (low + high) / 2, *(rng.uniform(low, high) for _ in "ab")]
            )

        for plot in self.parts("plot"):
            for handle in plot["handles"]:
                x, y = (within(*span) for span in handle["within"])
                yield "drag", handle["key"], [10**x if plot["x"]["log"] else x, y]
            for group in plot["points"]:
                place = [within(*span) for span in group["within"]]
                yield "add", "", place
                if group["members"]:
                    member = f"point-{rng.choice(group['members'])[0]}"
                    yield from [("drag", member, place), ("act", "remove", member)]
        for part in walk(self.frame):
            kind, name = part.get("kind"), part.get("name")
            if kind == "slider":
                position = round(within(part["low"], part["high"]) / part["step"]) * part["step"]
                yield "slide", name, 10**position if part["log"] else position
                yield from [("type", name, rng.choice(typed))] if typed else []
            elif kind in ("choice", "menu"):
                yield "set", name, rng.choice([value for value, _, _ in part["options"] if value])
            elif kind == "switch":
                yield "set", name, str(int(not part["on"]))
            elif kind == "field" and typed:
                yield "act", name, rng.choice(typed)
            elif kind == "button" and part["command"] == "act":
                yield "act", name, part["value"]
            elif kind == "chart" and part["camera"]:
                yield (
                    "camera",
                    "",
                    [rng.uniform(-900, 900), rng.uniform(-99, 99), rng.uniform(0, 9)],
                )


def walk(node):
    """Every dict inside a frame."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            if isinstance(child, dict | list):
                yield from walk(child)


NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"


def plain(text):
    return text.replace("−", "-")


def numbers_in(text):
    """Each number in a sentence. A minus that stands between two terms goes with the second."""
    return re.findall(NUMBER, plain(text).replace("- ", "-"))


def last_digit(text):
    """What 1 in a printed number's last place is worth."""
    digits, _, exponent = plain(text).partition("e")
    return 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))


def rounds_to(value, text):
    return abs(value - float(plain(text))) <= last_digit(text) * 0.50001
