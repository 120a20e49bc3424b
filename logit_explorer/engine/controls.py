"""Controls for a state's fields."""

from collections.abc import Iterable, Mapping

from logit_explorer.engine.state import Count, Number, OneOf, State, kinds_of
from logit_explorer.picture import Choice, Colour, Option, PlayButtons, Slider, Switch
from logit_explorer.picture.formats import short
from logit_explorer.picture.printed import as_set
from logit_explorer.words import Words


class Controls:
    """The catalogue labels a field `f`, and its option `o` as `f_o`."""

    def __init__(self, state: State, say: Words) -> None:
        self.state, self.say = state, say
        self.kinds = kinds_of(state)

    def slider(
        self,
        name: str,
        colour: Colour = "ink",
        *,
        span: Number | None = None,
        shown: object = None,
        player: PlayButtons | None = None,
    ) -> Slider:
        """`span` narrows a field whose useful range depends on the data."""
        kind = span or self.kinds[name]
        assert isinstance(kind, Number)
        value = getattr(self.state, name)
        if shown is None:
            shown = short(value) if kind.log else as_set(value)
        return Slider(
            name,
            self.say(name),
            value=value,
            text=str(shown),
            low=kind.low,
            high=kind.high,
            step=kind.step,
            log=kind.log,
            colour=colour,
            player=player,
        )

    def player(self, name: str, *, plays: bool = True) -> Slider:
        """A slider over whole steps, with buttons to step and to play."""
        kind = self.kinds[name]
        assert isinstance(kind, Count)
        buttons = ("back", "forward", "play", "pause") if plays else ("back", "forward")
        return self.slider(
            name,
            span=Number(kind.low, kind.high, 1),
            shown=getattr(self.state, name),
            player=PlayButtons(*map(self.say, buttons)),
        )

    def choice(
        self,
        name: str,
        *,
        menu: bool = False,
        only: Iterable[str] | None = None,
        refusals: Mapping[str, str] | None = None,
    ) -> Choice:
        """`refusals` gives the reason against each option that cannot be chosen now."""
        kind = self.kinds[name]
        assert isinstance(kind, OneOf)
        refusals = refusals or {}
        options = [
            Option(value, self.say.entries.get(f"{name}_{value}", value), refusals.get(value, ""))
            for value in only or kind.options
        ]
        chosen = kind.write(getattr(self.state, name))
        return Choice(name, self.say(name), [chosen], options, menu)

    def switch(self, name: str, refusal: str = "") -> Switch:
        return Switch(name, self.say(name), getattr(self.state, name), refusal)
