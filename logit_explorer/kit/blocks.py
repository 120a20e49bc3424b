"""The parts of a picture that are not plots: controls, readouts, tables and lines of algebra."""

from collections.abc import Iterable, Mapping, Sequence

from logit_explorer.kit.formats import fixed, short
from logit_explorer.kit.scene import Block
from logit_explorer.kit.state import Count, Number, OneOf, State, kinds
from logit_explorer.words import Words


class Controls:
    """Controls for a state's fields. The catalogue labels field `f`, and its option `f_o`."""

    def __init__(self, state: State, say: Words) -> None:
        self.state, self.say = state, say
        self.kinds = kinds(state)

    def slider(
        self, name: str, style: str = "ink", *, span: Number | None = None, shown: str = ""
    ) -> Block:
        """`span` narrows a field whose useful range depends on the data."""
        kind = span or self.kinds[name]
        assert isinstance(kind, Number)
        value = getattr(self.state, name)
        return self._block("slider", name) | {
            "style": style,
            "min": kind.position(kind.low),
            "max": kind.position(kind.high),
            "step": kind.step,
            "value": kind.position(value),
            "text": shown or (short(value) if kind.log else fixed(value, 2)),
        }

    def player(self, name: str, *, plays: bool = True) -> Block:
        """A slider over whole steps, with buttons to step and to play."""
        kind = self.kinds[name]
        assert isinstance(kind, Count)
        value = getattr(self.state, name)
        buttons = ("back", "play", "pause", "forward") if plays else ("back", "forward")
        return self.slider(name, span=Number(kind.low, kind.high, 1), shown=str(value)) | {
            "player": {button: self.say(button) for button in buttons}
        }

    def choice(
        self,
        name: str,
        *,
        menu: bool = False,
        only: Iterable[str] | None = None,
        refused: Mapping[str, str] | None = None,
    ) -> Block:
        """Buttons side by side, or a menu. `refused` gives the reason against an option."""
        kind = self.kinds[name]
        assert isinstance(kind, OneOf)
        options = [
            (text, self.say.entries.get(f"{name}_{text}", text), (refused or {}).get(text))
            for text in only or kind.options
        ]
        value = kind.write(getattr(self.state, name))
        return self._block("menu" if menu else "choice", name) | {
            "value": value,
            "options": options,
        }

    def switch(self, name: str, refused: str | None = None) -> Block:
        return self._block("switch", name) | {
            "value": getattr(self.state, name),
            "refused": refused,
        }

    def buttons(self, *actions: str) -> Block:
        labelled = [("act", action, self.say(action)) for action in actions]
        return {"kind": "buttons", "name": actions[0], "buttons": labelled}

    def field(self, name: str, text: str, style: str) -> Block:
        """A box to type in; the scene's `act` reads it."""
        return self._block("field", name) | {"text": text, "style": style}

    def _block(self, kind: str, name: str) -> Block:
        return {"kind": kind, "name": name, "label": self.say(name)}


def readout(name: str, label: str, text: str, style: str = "ink") -> Block:
    # A plain minus, so that the number can be pasted into a calculator.
    text = text.replace("−", "-")
    return {"kind": "readout", "name": name, "label": label, "text": text, "style": style}


def chain(*readouts: Block) -> list[Block]:
    """Readouts of which each follows from the one before."""
    return [readouts[0], *(link | {"style": f"{link['style']} follows"} for link in readouts[1:])]


def hint(name: str, text: str) -> Block:
    return {"kind": "hint", "name": name, "text": text}


def table(name: str, head: Sequence[str], rows: Sequence[Sequence[str | Block]]) -> Block:
    """Each row starts with its heading. A cell is text or a readout."""
    return {"kind": "table", "name": name, "rows": [head, *rows] if head else rows, "head": head}


def derivation(lines: Sequence[tuple[str, str, str]], shown: int) -> Block:
    """Lines of (reason, algebra, check). Algebra writes a fraction {a|b} and a power ^{n}."""
    return {"kind": "derivation", "name": "derivation", "lines": lines, "shown": shown}


def sheet(name: str, *blocks: Block) -> Block:
    """A panel of blocks, beside the plots."""
    return {"kind": "sheet", "name": name, "blocks": blocks}
