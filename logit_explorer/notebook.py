"""The lessons in a notebook: as a Plotly figure, or live."""

# Or inspect.signature, which a notebook's help calls, would fail on a name that is not imported.
from __future__ import annotations

from typing import TYPE_CHECKING

import plotly.graph_objects as go
from numpy.typing import ArrayLike

from logit_explorer.engine.scene import AT_REST
from logit_explorer.hosts.notebook.arguments import open_lesson
from logit_explorer.render.plotly.figure import to_figure
from logit_explorer.words import DEFAULT

if TYPE_CHECKING:
    from logit_explorer.hosts.notebook.widget import LessonWidget

__all__ = ["figure", "show"]


def figure(
    lesson: str,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    lang: str = DEFAULT,
    **settings: object,
) -> go.Figure:
    """Draw a lesson's picture as a Plotly figure.

    Args:
        lesson: The name of its page, such as "boundary".
        X: Your own features: one for "outliers" and "training", and up to three for "boundary".
        y: Their labels, 0 and 1.
        lang: The language of its words.
        settings: The parameters of the lesson's links, which docs/links.md lists.

    Returns:
        The figure, with a subplot for each panel.

    Raises:
        InputError: For a lesson, a setting or data that cannot be shown.

    Example:
        >>> figure("boundary", dims=3).data[0].type
        'scatter3d'
    """
    live = open_lesson(lesson, X, y, lang, settings)
    return to_figure(live.scene.draw(live.state, live.say, AT_REST))


def show(
    lesson: str,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    lang: str = DEFAULT,
    height: int = 520,
    **settings: object,
) -> LessonWidget:
    """Show a lesson live, with all that can be dragged.

    Args:
        lesson: The name of its page.
        X: Your own features, as for `figure`.
        y: Their labels, 0 and 1.
        lang: The language of its words.
        height: In pixels.
        settings: The parameters of the lesson's links.

    Returns:
        A widget, whose `state` follows the picture and whose `update` changes it.

    Raises:
        InputError: For a lesson, a setting or data that cannot be shown.
        ModuleNotFoundError: Without anywidget, which comes with the `notebook` extra.

    Example:
        >>> stage = show("outliers")
        >>> stage.update(far=14)
        >>> stage.state.far
        14.0
    """
    try:
        from logit_explorer.hosts.notebook.widget import LessonWidget
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("show() needs anywidget: pip install anywidget") from error

    return LessonWidget(open_lesson(lesson, X, y, lang, settings), height)
