"""A member's side of a poll. Until the reveal, nothing in it depends on the key."""

import contextlib
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from logit_core import InputError
from logit_explorer.classroom.poll import Poll, Vote
from logit_explorer.classroom.room import Room, turn_of
from logit_explorer.classroom.rooms import Rooms
from logit_explorer.engine.scene import Browser, Motion, Scene, Unreadable
from logit_explorer.engine.state import Count, Number, State, Text
from logit_explorer.picture import Button, Field, Paragraph, Part, Picture, Sheet
from logit_explorer.picture.formats import short
from logit_explorer.scenes.poll.question import SETTING, Guessed, Polled, Setting
from logit_explorer.scenes.poll.subjects import question_of
from logit_explorer.scenes.quiz.cards import action
from logit_explorer.words import Words

LONGEST_VOTE = 60


@dataclass(frozen=True)
class PhoneState(State):
    """A guess that has been moved but perhaps not sent, and the vote that was last counted."""

    setting: Annotated[tuple[float, ...], SETTING] = ()
    turn: Annotated[str, Text()] = ""  # In which it was moved.
    vote: Annotated[str, Text()] = ""
    voted_in: Annotated[str, Text()] = ""


class RoomNow(NamedTuple):
    """The room as a member finds it."""

    room: Room
    poll: Poll
    turn: str
    question: Polled
    vote: Vote | None


class PhoneScene(Scene[PhoneState]):
    name = "poll"
    defaults = PhoneState()

    def __init__(self, rooms: Rooms, code: str, member: str) -> None:
        super().__init__()
        self.rooms, self.code, self.member = rooms, code, member
        self.turned_away: InputError | None = None

    def meet(self, state: PhoneState, browser: Browser) -> PhoneState:
        """A restarted server has lost the open round's votes, so each phone casts its own again."""
        now = self._now()
        if now is None or now.poll.phase != "open":
            return state
        if now.vote:
            return replace(state, vote=now.vote.given, voted_in=now.turn)
        if state.voted_in == now.turn and len(state.vote) <= LONGEST_VOTE:
            with contextlib.suppress(InputError):
                self._cast(now, state.vote)
        return state

    def act(self, state: PhoneState, action: str, text: str) -> PhoneState:
        verb, _, turn = action.partition(" ")
        if verb != "vote" or len(text) > LONGEST_VOTE:
            raise Unreadable(verb)
        now, given = self._now(), text.strip()
        if now and now.vote and now.vote.given == given:  # Repeated, perhaps after the close.
            return state
        if now is None:  # The picture says why.
            raise InputError("vote_lost", "The vote was not counted.")
        if now.turn != turn:
            raise InputError("vote_late", "That round has closed.")
        if isinstance(now.question, Guessed):
            given = SETTING.write(_setting(state, now, now.question))
        self._cast(now, given)
        return replace(state, vote=given, voted_in=turn)

    def drag(self, state: PhoneState, handle: str, x: float, y: float) -> PhoneState:
        now = self._now()
        if now is None or not isinstance(now.question, Guessed):
            return state
        setting = now.question.dragged(_setting(state, now, now.question), x, y)
        return replace(state, setting=setting, turn=now.turn)

    def slider_kind(self, state: PhoneState, name: str) -> Number | Count:
        return _slider_kind(self._now(), name) or Number()

    def change(self, state: PhoneState, name: str, value: Any) -> PhoneState:
        now = self._now()
        if now is None or not _slider_kind(now, name):
            return state
        return replace(state, setting=(value,), turn=now.turn)

    def draw(self, state: PhoneState, say: Words, motion: Motion) -> Picture:
        now = self._now()
        if now is None:
            waiting = self._waiting(say)
            return Picture(None, [Sheet("waiting", [waiting])], summary=waiting.text)
        text = now.question.text(say)
        parts: list[Part] = [Paragraph("question", text, "question")]
        if now.poll.phase == "open":
            parts.insert(0, Paragraph("round", say("round", number=now.poll.round), "small"))
            parts += _ballot(state, now, say, motion)
        elif now.poll.phase == "closed":
            parts += [*_own_vote(now, say), Paragraph("closed", say("closed"), "remark")]
        else:
            parts += _verdict(now, say)
        return Picture(None, [Sheet("words", parts)], summary=text)

    def _cast(self, now: RoomNow, given: str) -> None:
        if not given:
            raise InputError("no_answer", "Type a number first.")
        now.room.vote(now.turn, self.member, Vote(given, now.question.outcome(given)))

    def _now(self) -> RoomNow | None:
        room = None if self.turned_away else self.rooms.find(self.code)
        polls = room.polls if room else ()
        if not (room and polls):
            return None
        poll = polls[-1]
        question = question_of(poll.subject)
        return RoomNow(room, poll, turn_of(polls), question, poll.votes.get(self.member))

    def _waiting(self, say: Words) -> Paragraph:
        if self.turned_away:
            return Paragraph("full", say.error(self.turned_away), "warning")
        if self.rooms.find(self.code):
            return Paragraph("waiting", say("waiting"), "remark")
        return Paragraph("no-room", say("no_room", code=self.code), "warning")


def _slider_kind(now: RoomNow | None, name: str) -> Number | Count | None:
    """None for a slider that has gone, since the question may change under a finger."""
    return now.question.slider_kind(name) if now and isinstance(now.question, Guessed) else None


def _setting(state: PhoneState, now: RoomNow, question: Guessed) -> Setting:
    """Where the member has moved the picture, or else where their vote is."""
    if state.turn == now.turn and len(state.setting) == len(question.start):
        return question.allowed(state.setting)
    return question.setting(now.vote.given) if now.vote else question.start


def _ballot(state: PhoneState, now: RoomNow, say: Words, motion: Motion) -> list[Part]:
    question, name = now.question, action("vote", now.turn)
    status = Paragraph("counted", say("counted"), "remark")
    if isinstance(question, Guessed):
        setting = _setting(state, now, question)
        is_sent = now.vote is not None and now.vote.outcome == question.outcome(
            SETTING.write(setting)
        )
        send = Button(name, say("send_again" if now.vote else "send_guess"), primary=True)
        return [
            question.movable(setting, say, motion),
            status if is_sent else Sheet("send", [send]),
        ]
    parts: list[Part] = [question.picture(say)] if question.needs_picture else []
    if choices := question.choices(say):
        chosen = now.vote.given if now.vote else ""
        buttons = [
            Button(name, f"{letter}. {text}", letter, primary=letter == chosen)
            for letter, text in choices.items()
        ]
        parts.append(Sheet("choices", buttons))
    else:
        quiz = say.within("quiz")
        parts.append(
            Field(name, quiz("your_answer"), placeholder=quiz("forms"), submit=say("vote"))
        )
    return [*parts, *_own_vote(now, say), status] if now.vote else parts


def _own_vote(now: RoomNow, say: Words) -> list[Part]:
    if now.vote is None:
        return []
    if isinstance(now.question, Guessed):
        numbers = [short(number) for number in now.question.numbers(now.vote.outcome)]
        return [Paragraph("own", say("your_vote", answer=say.listing(numbers)))]
    given, choices = now.vote.given, now.question.choices(say)
    answer = f"{given}. {choices[given]}" if choices else given
    return [Paragraph("own", say("your_vote", answer=answer))]


def _verdict(now: RoomNow, say: Words) -> list[Part]:
    question, parts = now.question, _own_vote(now, say)
    bars = question.bars(say)
    if now.vote and any(bar.right for bar in bars):
        bar = next(bar for bar in bars if bar.key == question.bar_key(now.vote.outcome))
        plain = say.within("quiz")("right" if bar.right else "wrong")
        verdict = question.diagnosis(bar, say) if bar.mistake else plain
        parts.append(Paragraph("verdict", verdict, "right" if bar.right else "warning"))
    return [*parts, Paragraph("solution", question.solution(say) or say("see_wall"), "remark")]
