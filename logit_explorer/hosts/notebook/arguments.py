"""A scene and its state from a caller's arguments. Unlike a link, a mistake here is refused."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logit_core import InputError, checks
from logit_core.datasets import Dataset
from logit_core.datasets.typed import TypedTable
from logit_explorer.engine.links import Links
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.own_table import OWN, table_of
from logit_explorer.engine.state import CHOICES, HUGE, Count, Kind, Number, OneOf, State
from logit_explorer.scenes.registry import LESSONS, OWN_FEATURES, lesson_scene
from logit_explorer.words import LANGUAGES

REFUSED = "argument"
ROOM_AROUND = 10  # The axes reach beyond the data.


def open_lesson(
    lesson: str,
    X: ArrayLike | None,
    y: ArrayLike | None,
    language: str,
    settings: Mapping[str, object],
) -> LiveScene[Any]:
    _require_among(lesson, LESSONS, "lesson")
    _require_among(language, LANGUAGES, "language")
    own = None if X is None and y is None else _dataset(lesson, X, y)
    live = LiveScene(lesson_scene(lesson, own), language)
    if own and lesson == "training":  # Which takes only what could have been typed.
        start = live.links.take_table(live.state, _typed(own))
    else:
        start = live.links.start(OWN if own else None)
    live.show(live.scene, changed(live.links, start, settings))
    return live


def changed[S: State](links: Links[S], state: S, settings: Mapping[str, object]) -> S:
    """The state with these settings. A preset or a step starts afresh."""
    kinds, texts = _kinds(links, state), links.write(state)
    if settings.keys() & {"preset", "step"}:
        texts = {name: text for name, text in texts.items() if name == "table"}
    for name, value in settings.items():
        _require_among(name, kinds, "setting")
        texts.pop(name, None)  # Of settings that clash, the last is blamed.
        texts[name] = _text(name, value, kinds[name])
    opened = links.open(texts)
    if opened.damaged:
        name = opened.damaged[0]
        raise refusal(f"{name}={texts[name]} cannot go with the other settings, or the data.")
    return opened.value


def refusal(message: str) -> InputError:
    """For programmers, and so not in the catalogues."""
    return InputError(REFUSED, "{cause}", cause=message)


def _kinds[S: State](links: Links[S], state: S) -> dict[str, Kind]:
    scene = links.scene
    most_reveals = max((len(step.reveals) for step in scene.steps), default=0)
    return {
        "preset": OneOf(*scene.presets_with(table_of(state))),
        "step": OneOf(*scene.step_names, "last"),
        "reveal": Count(0, most_reveals),
        "guess": OneOf(*CHOICES),
        **scene.kinds,
    }


def _text(name: str, value: object, kind: Kind) -> str:
    """The value as a link would have it."""
    try:
        text = value if isinstance(value, str) else kind.write(value)
        kind.read(text)
    except AttributeError, TypeError, ValueError:
        raise refusal(f"{name} cannot be {value!r}.{_advice(kind)}") from None
    return text


def _advice(kind: Kind) -> str:
    match kind:
        case OneOf():
            return f" Choose from: {', '.join(kind.options)}."
        case Number():
            return f" Give a number from {kind.low:g} to {kind.high:g}."
        case Count():
            return f" Give a whole number from {kind.low} to {kind.high}."
    return ""


def _require_among(name: str, known: Iterable[str], what: str) -> None:
    if name not in known:
        raise refusal(f"There is no {what} {name!r}. Choose from: {', '.join(known)}.")


def _dataset(lesson: str, X: ArrayLike | None, y: ArrayLike | None) -> Dataset:
    if lesson not in OWN_FEATURES:
        raise refusal(f"Only these lessons take X and y: {', '.join(OWN_FEATURES)}.")
    if X is None or y is None:
        raise refusal("Give both X and y.")
    values, labels, _ = checks.two_classes(X, y)
    checks.require_finite(values, "X")
    if np.abs(values).max(initial=0) > HUGE / ROOM_AROUND:
        raise refusal("X has values that are too large to draw. Give it in larger units.")
    count, most = values.shape[1], OWN_FEATURES[lesson]
    if not 1 <= count <= most:
        raise refusal(f"X has {count} columns, and {lesson} can show from 1 to {most}.")
    return Dataset(values, labels, _names(X, count))


def _typed(data: Dataset) -> TypedTable:
    values, labels = tuple(map(tuple, data.X.tolist())), tuple(map(int, data.y))
    return TypedTable((*data.features, "y"), data.classes, values, labels)


def _names(X: object, count: int) -> tuple[str, ...]:
    """Those of a pandas table or column, or else x1, x2, …"""
    given = getattr(X, "columns", [getattr(X, "name", None)] * count)
    return tuple(
        name if isinstance(name, str) else f"x{place}" for place, name in enumerate(given, 1)
    )
