"""The migration of links from format 1, whose pages opened elsewhere and had other steps.

The tables describe that format, and so never change, except for the numbers of today's steps.
"""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

VERSION = "1"
OVERLAP = "1a1.5a2a2.5a3a3.5a4.5a5.5a3.75b4.75b5.25b5.75b6.25b6.75b7.25b7.75b"

# The number that a step has today; or, for one that has gone, its settings and then each click's.
type OldStep = int | tuple[str, ...]


class OldPage(NamedTuple):
    first_preset: str
    parameters: str
    steps: tuple[OldStep, ...]


PAGES = {
    "start": OldPage(
        "likely", "x", (("x=1",), ("x=1", "x=2"), ("x=0", "x=0.5"), ("x=1.193147", ""))
    ),
    "odds": OldPage("team", "view logit w p1 p2 p3", (1, 2, 3, 5, 7, 8)),
    "sigmoid": OldPage(
        "standard",
        "x w b unit bare view line",
        (
            ("view=negate&x=1.0986122886681098", "line=1", "line=2", "line=3", "line=4", "line=5"),
            5,
            6,
            7,
            ("x=1", "w=-1"),
            8,
        ),
    ),
    "outliers": OldPage(
        "own-side",
        "points cluster far far_class residuals left right room",
        (
            ("preset=leaves",),
            3,
            ("preset=overlap",),
            ("preset=overlap&cluster=1&far=11", "far=19.5"),
            (f"preset=wrong-side&points={OVERLAP}2a", f"points={OVERLAP}20a"),
            5,
        ),
    ),
    "boundary": OldPage(
        "clouds",
        "turn tilt zoom dims data threshold weights b w1 w2 w3 squares view"
        " probe_x probe_y pivot_x pivot_y",
        (4, 5, 6, 7, 9, 10, ("preset=plane", "threshold=0.95")),
    ),
    "bayes": OldPage(
        "equal",
        "mean0 mean1 spread0 spread1 equal prior x view line",
        (("preset=equal",), 4, 5, 6, 7),
    ),
    "training": OldPage(
        "downhill",
        "turn tilt zoom data loss ridge w b rate method t view p1 y1 pair p2",
        (
            ("", "w=1.4&b=-0.7"),
            ("", "t=60"),
            ("method=newton", "t=1", "t=2", "t=6"),
            6,
            7,
            8,
            ("preset=squared&view=surface", "t=60"),
        ),
    ),
    "sklearn": OldPage(
        "penalty",
        "C l1_ratio class_weight fit_intercept intercept_scaling solver dual tol max_iter"
        " random_state warm_start standardise scheme",
        (1, 2, 3, 4, ("preset=weights", "solver=liblinear"), 5, ("preset=classes",)),
    ),
}


def names_a_setting(page: str, settings: Mapping[str, str]) -> bool:
    """Whether a link with no format's number is of format 1, and not a bare address."""
    if page not in PAGES:
        return False
    ours = {"preset", "step", "reveal", *PAGES[page].parameters.split()}
    return not ours.isdisjoint(settings)


def migrate(page: str, settings: Mapping[str, str]) -> dict[str, str]:
    """Today's settings for the same numbers. What is damaged is passed on, to be reported."""
    if page not in PAGES:
        return dict(settings)
    old = PAGES[page]
    rest = {"preset": old.first_preset, **settings}
    numbered = {str(number): step for number, step in enumerate(old.steps, 1)}
    step = {**numbered, "last": old.steps[-1]}.get(rest.get("step", ""))
    if step is None:
        return rest
    if isinstance(step, int):
        is_last = settings["step"] == "last"
        return rest if is_last else rest | {"step": str(step)}
    return {"preset": old.first_preset, **in_free_play(step, settings)}


def in_free_play(step: tuple[str, ...], settings: Mapping[str, str]) -> dict[str, str]:
    """The settings of a link to a step that has gone, given that step's and each click's."""
    rest = {name: text for name, text in settings.items() if name not in ("step", "preset")}
    reveals = {str(count): count for count in range(len(step))}
    clicks = len(step) - 1 if settings["step"] == "last" else 0
    if rest.get("reveal") in reveals:
        clicks = reveals[rest.pop("reveal")]
    start = dict(parse_qsl("&".join(step[: clicks + 1])))
    return start | rest
