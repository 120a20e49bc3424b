"""One question put to a hall, and its rounds of votes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

MOST_ROUNDS = 3

type Phase = Literal["open", "closed", "revealed"]
type Tally = Mapping[str, int]  # A closed round: how many votes had each outcome.


class Subject(NamedTuple):
    """What a poll asks: a page at some settings, and the words of a slide's own question."""

    page: str
    query: str
    text: str = ""
    choices: tuple[str, ...] = ()
    right: str = ""
    on_picture: bool = False  # A guided step is answered by pointing, in place of its choices.


class Vote(NamedTuple):
    given: str  # As the voter put it.
    outcome: str  # What it is counted as.


@dataclass(frozen=True)
class Poll:
    """A change makes a new one, so a picture can be drawn from it while votes arrive."""

    subject: Subject
    phase: Phase = "open"
    tallies: tuple[Tally, ...] = ()
    votes: Mapping[str, Vote] = field(default_factory=dict)  # The latest round's, by member.

    @property
    def round(self) -> int:
        """The number of the round that is open, or else of the last that closed."""
        return len(self.tallies) + (self.phase == "open")

    @property
    def has_rounds_left(self) -> bool:
        return len(self.tallies) < MOST_ROUNDS

    def with_vote(self, member: str, vote: Vote) -> Poll:
        return replace(self, votes={**self.votes, member: vote})

    def closed(self) -> Poll:
        """A round in which nobody voted leaves no tally."""
        if self.phase != "open":
            return self
        tally = Counter(vote.outcome for vote in self.votes.values())
        tallies = (*self.tallies, dict(tally)) if tally else self.tallies
        return replace(self, phase="closed", tallies=tallies)

    def revealed(self) -> Poll:
        return replace(self.closed(), phase="revealed")

    def again(self) -> Poll:
        """With a new round open, if there may be one."""
        if self.phase == "open" or not self.has_rounds_left:
            return self
        return replace(self, phase="open", votes={})
