"""A 3D view, projected here onto a Plot. The camera is part of the state, so it never resets."""

from dataclasses import replace
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from logit_core.functions import Array
from logit_explorer.kit.formats import snap
from logit_explorer.kit.plot import NO_TICKS, Plot, Range, join, ticks
from logit_explorer.kit.state import Camera
from logit_explorer.words import Words

C = TypeVar("C", bound=Camera)
TURNS, TILTS = (-360.0, 360.0), (5.0, 85.0)
HEIGHT = 0.8  # Of the box, whose floor has sides of 1.


class Space:
    """Draw from the back to the front. Points are arrays with one row a coordinate."""

    def __init__(
        self, name: str, view: list[Range], labels: list[str], camera: Camera, say: Words
    ) -> None:
        self.view = np.array(view)
        turn, tilt = np.radians([camera.turn, camera.tilt])
        right = np.array([np.cos(turn), -np.sin(turn), 0])
        away = np.array([np.sin(turn), np.cos(turn), 0])
        upright = np.array([0, 0, 1.0])
        up = away * np.sin(tilt) + upright * np.cos(tilt)
        towards = upright * np.sin(tilt) - away * np.cos(tilt)
        shrink = np.array([1, 1, HEIGHT]) / (self.view[:, 1] - self.view[:, 0])
        self.centre = self.view.mean(axis=1, keepdims=True)
        self.lens = np.array([right, up]) * shrink
        self.towards_eye = towards / shrink  # In the data's units.
        tall = HEIGHT / 2 * np.cos(tilt) + 0.71 * np.sin(tilt) + 0.06
        self.plot = Plot(
            name, (-0.86, 0.86), (-tall, tall), xticks=NO_TICKS, yticks=NO_TICKS, aspect=0.86 / tall
        )
        self._walls(labels, right)
        self.plot.handle(
            "camera",
            camera.turn,
            camera.tilt,
            say("camera"),
            f"{camera.turn:.0f}°, {camera.tilt:.0f}°",
            "muted",
            step=(5, 5),
            within=(TURNS, TILTS),
            gain=(240, -120),
        )

    def flatten(self, points: ArrayLike) -> tuple[Array, Array]:
        x, y = self.lens @ (np.asarray(points, dtype=float).reshape(3, -1) - self.centre)
        return x, y

    def line(self, points: Array, style: str) -> None:
        self.plot.line(*self.flatten(points), style)

    def area(self, points: Array, style: str, opacity: float) -> None:
        self.plot.area(*self.flatten(points), style, opacity)

    def dots(self, points: Array, style: str, size: float = 1, name: str = "") -> None:
        self.plot.dots(*self.flatten(points), style, size)
        if name:
            self.plot.series.append((name, tuple(points)))

    def text(self, point: ArrayLike, text: str, style: str, lift: float = 0) -> None:
        x, y = self.flatten(point)
        self.plot.text(x[0], y[0], text, style, lift=lift)

    def _walls(self, labels: list[str], right: Array) -> None:
        """The three far walls, and a scale along a near edge for each axis."""
        near = (self.towards_eye > 0).astype(int)
        sides = []
        for axis in range(3):
            wall = list(self.view.tolist())
            wall[axis] = [wall[axis][1 - near[axis]]]
            sides.append(np.array(list(product(*wall)))[[0, 1, 3, 2, 0]])
        self.area(sides[2].T, "muted", 0.07)
        self.line(join(sides, 3), "muted thin ghost")
        leftmost = (right < 0).astype(int)
        for axis, label in enumerate(labels):
            edge = self.view[range(3), [*(leftmost if axis == 2 else near)[:2], 0]]
            outwards = (edge - self.centre[:, 0]) * [axis != 0, axis != 1, 0]
            edge[axis] = self.centre[axis, 0]
            if axis == 2:
                self.text([*edge[:2], self.view[2, 1]], label, "ink", lift=1.2)
            else:
                self.text(edge + 0.5 * outwards, label, "ink", lift=-0.4)
            for tick, text in ticks(tuple(self.view[axis]), 4).items():
                edge[axis] = tick
                self.text(edge + 0.13 * outwards, text, "muted spare")


def orbit(state: C, turn: float, tilt: float) -> C:
    return replace(state, turn=snap(turn, 1, TURNS), tilt=snap(tilt, 1, TILTS))
