"""Choosing where to look at a space from."""

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture.panels import Viewpoint

HEIGHT = 0.8  # Of a space, whose floor has sides of 1.
USUAL = Viewpoint(turn=-30, tilt=22)
# No turn looks straight along an axis, which would then have no room for its numbers.
_TURNS = [turn for turn in range(-180, 180, 2) if 14 <= turn % 90 <= 76]
_CANDIDATES = np.array([(turn, tilt) for tilt in (22, 14, 8) for turn in _TURNS], dtype=float)


def direction_to_eye(turn: Array, tilt: Array) -> Array:
    """Unit vectors from the middle of a space, with a row for each coordinate."""
    around, up = np.radians(turn), np.radians(tilt)
    return np.array([-np.cos(up) * np.sin(around), -np.cos(up) * np.cos(around), np.sin(up)])


_EYES = direction_to_eye(*_CANDIDATES.T)
_RIGHTS = np.array([np.cos(np.radians(_CANDIDATES[:, 0])), -np.sin(np.radians(_CANDIDATES[:, 0]))])
# What it costs to leave the usual view, in degrees of the wrong angle.
_UNUSUAL = np.abs(_CANDIDATES - USUAL[:2]) @ [0.02, 0.2]
MIRRORED = 5  # Class 1 is on the right in the flat views too.


def view_across(normal: Array, degrees: float) -> Viewpoint:
    """A viewpoint from which a plane is seen this far off its edge, from its lower side.

    `normal` is the score's rise along each side of the space.
    """
    upright = normal / [1, 1, HEIGHT]
    length = float(np.linalg.norm(upright))
    if not length:
        return USUAL
    downhill = -upright / length
    sines = np.clip(downhill @ _EYES, -1, 1)  # Of the angle between the plane and each eye.
    seen_at = np.degrees(np.arcsin(sines))
    higher_side_on_left = upright[:2] @ _RIGHTS < 0
    cost = np.abs(seen_at - degrees) ** 1.5 + _UNUSUAL + MIRRORED * higher_side_on_left
    turn, tilt = _CANDIDATES[cost.argmin()].tolist()
    return Viewpoint(turn, tilt)
