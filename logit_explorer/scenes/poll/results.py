"""The tallies of a poll as bars, and those of a room as CSV."""

from collections.abc import Iterator, Sequence

from logit_explorer.classroom.poll import Poll, Tally
from logit_explorer.picture import Meter, Paragraph, Part, Sheet
from logit_explorer.render import spreadsheet
from logit_explorer.scenes.poll.question import Bar, Guessed, Polled, votes_by_bar
from logit_explorer.scenes.poll.subjects import question_of
from logit_explorer.words import Words

COLUMNS = ("poll", "question", "round", "answer", "right", "mistake", "votes")


def bars(question: Polled, tallies: Sequence[Tally], say: Words) -> Sheet:
    """For each way to answer, its name and a bar for each round."""
    rounds = [votes_by_bar(question, tally) for tally in tallies]
    ways = question.bars(say)
    not_right = "wrong" if any(bar.right for bar in ways) else "open"
    rows: list[Part] = []
    for bar in ways:
        answer = Paragraph("answer", ("✓ " if bar.right else "") + bar.answer)
        mistake = Paragraph("mistake", f"✗ {bar.mistake_name(say)}", "heading")
        name = Sheet("name", [mistake, answer] if bar.mistake else [answer], "row")
        meters = [_meter(bar, votes, place, len(rounds), say) for place, votes in enumerate(rounds)]
        verdict = "right" if bar.right else not_right
        rows.append(Sheet(f"{verdict}-{bar.key}", [name, *meters]))
    return Sheet("bars", rows)


def _meter(bar: Bar, votes: Tally, place: int, rounds: int, say: Words) -> Meter:
    count = votes.get(bar.key, 0)
    share = count / sum(votes.values())
    label = say(
        "bar" if rounds == 1 else "bar_of_round", number=place + 1, count=count, share=share
    )
    return Meter(f"round-{place + 1}", label, share)


def tallies_csv(polls: Sequence[Poll], say: Words) -> str:
    """A row for each way to answer, or for each different guess, in each closed round."""
    rows = []
    for number, poll in enumerate((poll for poll in polls if poll.tallies), 1):
        question = question_of(poll.subject)
        for round_number, tally in enumerate(poll.tallies, 1):
            place = [number, question.text(say), round_number]
            rows += [[*place, *row] for row in _rows(question, tally, say)]
    return spreadsheet.write([say(f"column_{name}") for name in COLUMNS], rows)


def _rows(question: Polled, tally: Tally, say: Words) -> Iterator[list[object]]:
    if isinstance(question, Guessed):
        for outcome, count in sorted(tally.items(), key=lambda each: question.setting(each[0])):
            setting = question.setting(outcome)
            guess = setting[0] if len(setting) == 1 else f"({outcome})"
            yield [guess, int(question.is_right(setting)), "", count]
        return
    for bar in question.bars(say):
        yield [bar.answer, int(bar.right), bar.mistake_name(say), tally.get(bar.key, 0)]
