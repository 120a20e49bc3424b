"""A wall and its phones, without a browser."""

import base64
import csv
import json

from logit_explorer.classroom import room_record
from logit_explorer.classroom.poll import Subject
from logit_explorer.classroom.room import (
    new_record,
)
from logit_explorer.classroom.rooms import Rooms
from logit_explorer.scenes.poll.phone import PhoneScene
from logit_explorer.scenes.poll.wall import WallScene
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from tests.explorer.driver import Driver

ODDS = Subject("odds", "step=2")
STEPS = {
    f"{lesson}_{number}": Subject(lesson, f"step={scene.step_names[number]}")
    for lesson in LESSONS
    for scene in [lesson_scene(lesson)]
    for number, step in enumerate(scene.steps, 1)
    if step.reveals
}


def quiz(kind, draw=1):
    return Subject("quiz", f"kind={kind}&draw={draw}")


class Side(Driver):
    def look(self):
        return self.do()

    def control(self, verb):
        names = [part["name"] for part in self.look().parts("button", "field")]
        return next((name for name in names if name.split()[0] == verb), None)

    def press(self, verb, value=""):
        return self.do("act", self.control(verb), value)

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.look().parts("paragraph"))

    @property
    def bars(self):
        return [part["label"] for part in self.look().parts("meter")]


class Hall:
    def __init__(self, subject=None, stored=None, language="en", rooms=None):
        self.rooms, self.language = rooms or Rooms(), language
        scene = WallScene(self.rooms, stored or room_record.dumps(new_record()))
        self.wall, self.code, self.room = Side(scene, language=language), scene.code, scene.room
        if subject:
            self.ask(subject)

    def ask(self, subject):
        return self.wall.do("act", "ask", json.dumps(subject._asdict()))

    def phone(self, member="a"):
        return Side(PhoneScene(self.rooms, self.code, member), language=self.language)

    def vote(self, *answers):
        for member, answer in enumerate(answers):
            self.phone(str(member)).press("vote", answer)

    def rows(self):
        file = self.wall.do("download", "tallies", "").effect("download")
        return list(csv.reader(base64.b64decode(file["base64"]).decode("utf-8-sig").splitlines()))
