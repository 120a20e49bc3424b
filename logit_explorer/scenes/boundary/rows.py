"""The data's rows as dots, and the names of their features and classes."""

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.metrics import predict
from logit_explorer.picture import CLASS_COLOURS, Axis, Detail, Dots, Symbol
from logit_explorer.scenes.boundary.state import SYNTHETIC, Boundary, FittedData
from logit_explorer.words import Words

MANY = 200  # From here on, dots are smaller.


def dots(state: Boundary, fitted: FittedData, model: LinearModel, say: Words) -> list[Dots]:
    """One mark for each class, hollow where the boundary is wrong.

    With one feature, a dot's height is its label. Under a surface, dots have no height yet.
    """
    drawn = fitted.drawn
    scores = model.score(fitted.terms(drawn.X))
    chances, wrong = sigmoid(scores), predict(scores, state.cut) != drawn.y
    places = np.vstack([drawn.X.T, drawn.y]) if state.dims == 1 else drawn.X.T
    size = 1.0 if len(drawn.y) < MANY else 0.8
    marks = []
    for label in (0, 1):
        chosen = drawn.y == label
        x, y, *z = places[:, chosen]
        details = [
            Detail(say("predicted"), chances[chosen]),
            Detail(say("row"), drawn.row_numbers[chosen]),
        ]
        marks.append(
            Dots(
                x,
                y,
                Symbol(CLASS_COLOURS[label], size),
                hollow=wrong[chosen],
                on_rows=state.dims == 1,
                z=z[0] if z else None,
                name=class_name(state, fitted, label, say),
                details=details,
            )
        )
    return marks


def axes(state: Boundary, fitted: FittedData, say: Words) -> list[Axis]:
    """Each feature's axis, labelled with its symbol, and with its meaning where it has one."""
    labels = list(state.symbols)
    if state.data not in SYNTHETIC:
        meanings = [name if state.data == "own" else say(name) for name in fitted.data.features]
        labels = [f"{symbol}: {name}" for symbol, name in zip(labels, meanings, strict=True)]
    return [Axis(label, span) for label, span in zip(labels, fitted.view, strict=True)]


def class_name(state: Boundary, fitted: FittedData, label: int, say: Words) -> str:
    name = fitted.data.classes[label]
    if state.data in SYNTHETIC or name == str(label):
        return say(f"class_{label}")
    return f"{label}: {name if state.data == 'own' else say(name)}"
