"""Drives a scene as the stage does, without a browser."""

import json

from logit_explorer.kit.scene import parse
from logit_explorer.scenes.exercise import lesson_scene
from logit_explorer.stage.live import Live, Request


class Driver:
    def __init__(self, scene, link="", language="en"):
        self.live = Live(lesson_scene(scene) if isinstance(scene, str) else scene, language)
        self.live.state = self.live.scene.read(parse(link))
        self.frame = json.loads(self.live.reply())

    def do(self, *event):
        request = {"seq": self.frame["seq"] + 1, "state": self.frame["state"], "events": [event]}
        self.frame = json.loads(self.live.reply(Request.read(json.dumps(request))))
        return self

    @property
    def numbers(self):
        return {b["name"]: b["text"] for b in walk(self.frame) if b.get("kind") == "readout"}

    @property
    def labels(self):
        return [mark["text"] for mark in walk(self.frame) if mark.get("kind") == "text"]

    @property
    def handles(self):
        return [handle for panel in self.frame["panels"] for handle in panel.get("handles", [])]


def walk(node):
    """Every dict inside a frame."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            if isinstance(child, dict | list):
                yield from walk(child)
