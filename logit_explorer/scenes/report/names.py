"""Names that fit beside a control or an axis, and still tell things apart."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from unicodedata import east_asian_width

from logit_core.tables import Report
from logit_core.tables.terms import Term
from logit_explorer.picture.formats import clipped
from logit_explorer.words import Words

LONGEST_NAME, LONGEST_LEVEL = 28, 18
ONE_LINE = 20
BESIDE_AXIS = 24  # Letters. A longer line would leave a phone no room for the plot.
CONTEXT = 4  # Characters kept before the place at which two names part.


def shortened(names: Sequence[str], longest: int = LONGEST_NAME) -> dict[str, str]:
    """Each name within so many characters. Where two would be alike, what differs is shown."""
    clips = {name: clipped(name, longest) for name in names}
    short, alike_clips = {}, defaultdict(list)
    for name, clip in clips.items():
        alike_clips[clip].append(name)
    for name, clip in clips.items():
        twins = alike_clips[clip]
        if len(twins) > 1:
            alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*twins, strict=False))
            start = max(len(list(alike)) - CONTEXT, 0)
            clip = f"…{name[start : start + longest - 2]}…"
        short[name] = clip
    return short


def wrapped(name: str) -> str:
    """Each line that is too wide to stand beside an axis, broken at its most central space."""
    return "\n".join(map(_halved, name.split("\n")))


def _halved(line: str) -> str:
    spaces = [place for place, letter in enumerate(line) if letter == " "]
    if _width(line) <= BESIDE_AXIS or not spaces:
        return line
    best = min(spaces, key=lambda place: abs(_width(line[:place]) - _width(line[place + 1 :])))
    return f"{line[:best]}\n{line[best + 1 :]}"


def _width(text: str) -> int:
    """A Chinese character takes the room of two letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


class TermNames:
    """Short names for a report's features, levels and terms."""

    def __init__(self, report: Report, say: Words) -> None:
        features = report.encoding.features
        self.say = say
        self.features = shortened([feature.name for feature in features])
        self.levels = {one.name: shortened(one.levels, LONGEST_LEVEL) for one in features}

    def term(self, term: Term) -> str:
        """On two lines, if it is long."""
        if term.times:
            return f"{self._plain(term)}\n× {self._plain(term.times)}"
        if term.level is None or term.reference is None:
            return self._plain(term)
        levels = self.levels[term.column]
        versus = self.say("versus", level=levels[term.level], reference=levels[term.reference])
        name = self.features[term.column]
        return f"{name}: {versus}" if len(name + versus) <= ONE_LINE else f"{name}\n{versus}"

    def on_one_line(self, term: Term) -> str:
        return self.term(term).replace("\n", " " if term.times else ": ")

    def _plain(self, term: Term) -> str:
        name = self.features[term.column]
        if term.level is None:
            return term.form.format(name)
        return f"{name} = {self.levels[term.column][term.level]}"
