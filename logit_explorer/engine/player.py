"""A scene that shows other scenes, as a lecture shows its slides."""

from abc import abstractmethod

from logit_explorer.engine.guide import Guide
from logit_explorer.engine.request import Event
from logit_explorer.engine.scene import Scene
from logit_explorer.engine.state import State
from logit_explorer.words import Words


class Player[S: State](Scene[S]):
    """It is given every event whole, to pass on, and has words in place of guided steps."""

    @abstractmethod
    def respond(self, state: S, event: Event) -> S:
        """The state after an event. Raises InputError where the visitor should be told why not."""

    def stand_in(self, state: S) -> str | None:
        """A link to the picture on show, where the page's own would not give it to others."""
        return None

    @abstractmethod
    def guide(self, state: S, say: Words) -> Guide | None:
        """The words beside the picture, if it has any."""
