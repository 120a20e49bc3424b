"""The lecturer's side of a poll. It reaches a room only by that room's secret."""

import json
from collections.abc import Callable
from itertools import chain

from logit_core import InputError
from logit_explorer.classroom import room_record
from logit_explorer.classroom.poll import Poll, Subject
from logit_explorer.classroom.room import IDLE_HOURS, Room, RoomRecord, code_of, turn_of
from logit_explorer.classroom.rooms import Rooms
from logit_explorer.engine.events import PastTheSteps
from logit_explorer.engine.memory import remember
from logit_explorer.engine.player import Player
from logit_explorer.engine.request import Event
from logit_explorer.engine.scene import File, Motion
from logit_explorer.engine.state import State
from logit_explorer.picture import Button, Paragraph, Part, Picture, Readout, Sheet
from logit_explorer.scenes.poll import results
from logit_explorer.scenes.poll.question import Guessed, Polled, Setting
from logit_explorer.scenes.poll.subjects import can_be_pointed, question_of
from logit_explorer.scenes.quiz.cards import action, beside
from logit_explorer.words import Words

STEERING: dict[str, Callable[[Poll], Poll]] = {
    "close": Poll.closed,
    "again": Poll.again,
    "reveal": Poll.revealed,
}


class WallScene(Player[State]):
    name = "poll"
    defaults = State()
    slow = True

    def __init__(self, rooms: Rooms, stored: str) -> None:
        super().__init__()
        self.rooms, self.stored, self.code = rooms, stored, ""
        self.room: Room | None = None
        self.kept: RoomRecord | None = None  # What was stored, if it can be read.
        self.trouble: InputError | None = None  # Why there is no room.
        self.ended = False
        try:
            self.kept = _checked(room_record.loads(stored))
            self.code = code_of(self.kept.secret)
            if self.rooms.find(self.code) or not self.kept.expired:
                self.room = rooms.open(self.kept)
        except InputError as error:
            self.trouble = error

    @property
    def record(self) -> RoomRecord | None:
        return self.room.record if self.room else self.kept

    @property
    def open_room(self) -> Room | None:
        return self.room if self.room is self.rooms.find(self.code) else None

    def to_store(self, state: State) -> str | None:
        """Blank once the room has been ended."""
        if self.ended:
            return ""
        return room_record.dumps(self.room.record) if self.room else None

    def guide(self, state: State, say: Words) -> None:
        return None

    def respond(self, state: State, event: Event) -> State:
        room = self.open_room
        match event.verb, event.name.split(" "), event.value:
            case "act", ["end"], _:
                self.ended = True
                if room:
                    self.rooms.end(self.code)
                    question_of.cache_clear()  # A slide's question may hold its owner's data.
            case "stage", ["next" | "previous"], _:
                if room:  # Away from the wall, the lecturer may show the answer.
                    room.steer(turn_of(room.polls), Poll.closed)
                raise PastTheSteps
            case "act", ["ask"], str(text) if room:
                subject = room_record.read_subject(json.loads(text))
                question_of(subject)
                room.ask(_as_last_asked(subject, room))
            case "act", ["switch", turn], _ if room and room.polls and turn == turn_of(room.polls):
                subject = room.polls[-1].subject
                if can_be_pointed(question_of(subject)):
                    room.ask(subject._replace(on_picture=not subject.on_picture))
            case "act", [verb, turn], _ if room and verb in STEERING:
                room.steer(turn, STEERING[verb])
        return state

    def download(self, state: State, button: str, value: str, say: Words) -> File:
        polls = self.record.polls if self.record else ()
        return File(f"poll-{self.code}.csv", results.tallies_csv(polls, say))

    def draw(self, state: State, say: Words, motion: Motion) -> Picture:
        room = self.open_room
        polls = room.polls if room else ()
        if not polls:
            words = self._without_poll(say)
            return Picture(None, [Sheet("no-poll", words), self._tools(say)], summary=say("title"))
        poll, question = polls[-1], question_of(polls[-1].subject)
        body = self._results if poll.phase == "revealed" else _asking
        top = Sheet("top", [self._counts(poll, say), _steering(polls, say)], "row")
        panels = [top, body(poll, question, say), self._tools(say)]
        return Picture(None, panels, summary=question.text(say))

    def _without_poll(self, say: Words) -> list[Part]:
        if self.open_room or self.ended:
            return []
        why = say.error(self.trouble) if self.trouble else say("expired", hours=IDLE_HOURS)
        afresh = Button("end", say("new_room"), primary=True, once=True)
        return [Paragraph("why", why, "warning"), Sheet("afresh", [afresh], "row")]

    def _counts(self, poll: Poll, say: Words) -> Sheet:
        is_open = poll.phase == "open"
        votes = len(poll.votes) if is_open or not poll.tallies else sum(poll.tallies[-1].values())
        counts = [
            Readout("round", say("round_label"), str(max(poll.round, 1))),
            Readout("votes", say("votes"), str(votes), "model"),
            Readout("joined", say("joined"), str(self.rooms.members(self.code))),
        ]
        return Sheet("counts", counts, "readouts")

    def _tools(self, say: Words) -> Sheet:
        tallied = any(poll.tallies for poll in self.record.polls) if self.record else False
        tools: list[Part] = [
            Button("leave", say("leave"), command="previous", once=True),
            Button("tallies", say("tallies"), command="download", disabled=not tallied, once=True),
        ]
        if self.open_room:
            really = Sheet("really", [Button("end", say("really_end"), once=True)], "row")
            tools.append(Sheet("ending", [really], folded=say("end")))
        return Sheet("tools", tools, "row")

    def _results(self, poll: Poll, question: Polled, say: Words) -> Sheet:
        words: list[Part] = [Paragraph("question", question.text(say), "question")]
        if solution := question.solution(say):
            words.append(Paragraph("solution", solution, "remark"))
        if not poll.tallies:
            return beside(words, Sheet("bars", [Paragraph("none", say("no_votes"))]), "results")
        bars = results.bars(question, poll.tallies, say)
        if not isinstance(question, Guessed):
            return beside(words, bars, "results")
        rounds = tuple(tuple(question.guesses(tally)) for tally in poll.tallies)
        return beside([*words, bars], self._guesses(question, rounds, say), "results")

    @remember(1)
    def _guesses(
        self, question: Guessed, rounds: tuple[tuple[Setting, ...], ...], say: Words
    ) -> Sheet:
        figure = question.with_guesses(rounds, say)
        key = say("guess_key" if len(rounds) == 1 else "guess_key_rounds", number=len(rounds))
        return Sheet("figure", [*figure.parts, Paragraph("key", key, "small")])


def _asking(poll: Poll, question: Polled, say: Words) -> Sheet:
    """The question, with nothing of the votes."""
    words: list[Part] = [Paragraph("question", question.text(say), "question")]
    words += [
        Paragraph(f"choice-{letter}", f"{letter}.  {text}", "choice")
        for letter, text in question.choices(say).items()
    ]
    if poll.phase == "closed":
        words.append(Paragraph("discuss", say("discuss"), "remark"))
    return beside(words, question.picture(say))


def _steering(polls: tuple[Poll, ...], say: Words) -> Sheet:
    """The clicker presses the primary button."""
    poll, turn = polls[-1], turn_of(polls)
    buttons: list[Part] = []
    if poll.phase == "open":
        if not (poll.votes or poll.tallies) and can_be_pointed(question_of(poll.subject)):
            other_way = say("by_choices" if poll.subject.on_picture else "on_picture")
            buttons.append(Button(action("switch", turn), other_way, once=True))
        buttons.append(Button(action("close", turn), say("close"), once=True))
    elif poll.has_rounds_left:
        buttons.append(Button(action("again", turn), say("again"), once=True))
    if poll.phase == "revealed":
        buttons.append(Button("onward", say("onward"), command="next", primary=True, once=True))
    else:
        buttons.append(Button(action("reveal", turn), say("reveal"), primary=True, once=True))
    return Sheet("steering", buttons, "row")


def _as_last_asked(subject: Subject, room: Room) -> Subject:
    """A step that was polled on its picture comes back that way."""
    asked = [poll.subject for poll in reversed(room.polls)]
    return next((each for each in asked if each._replace(on_picture=False) == subject), subject)


def _checked(record: RoomRecord) -> RoomRecord:
    """Raises InputError unless each poll has a question, and each guess fits its picture."""
    try:
        for poll in record.polls:
            question = question_of(poll.subject)
            if isinstance(question, Guessed):
                for outcome in chain(*poll.tallies):
                    question.numbers(outcome)
    except ValueError:
        raise room_record.unreadable() from None
    return record
