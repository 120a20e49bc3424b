"""A question's sentences. The catalogue has a section `q_<kind>` for each kind."""

from logit_core.quiz import TEMPLATES, Answer, Question, Verdict
from logit_explorer.picture.formats import short
from logit_explorer.picture.printed import tidy
from logit_explorer.words import Words, words

# The numbers of a worked solution have more decimals than its answer, so that it follows.
WORKING_PLACES, ANSWER_PLACES = 4, 3
WORKING = ("odds", "after", "power", "cut")


class Wording:
    def __init__(self, question: Question, language: str) -> None:
        self.question = question
        self.say, self._own = words(language, "quiz"), words(language, f"q_{question.kind}")
        self._values: dict[str, str] = {}
        for name, value in {**question.values, "answer": question.answer}.items():
            if isinstance(value, int | float):
                places = WORKING_PLACES if name in WORKING else ANSWER_PLACES
                self._values |= _forms(name, _number(value, places))
            elif isinstance(value, str):
                self._values[name] = self._own.entries.get(f"word_{value}", value)

    def __call__(self, key: str) -> str:
        """`ask`, `hint`, `solution`, or the name of a choice."""
        return self._own(key, **self._values)

    @property
    def heading(self) -> str:
        template = TEMPLATES[self.question.kind]
        return f"{self.say.within(template.topic)('tab')} · {self.say(f'level_{template.level}')}"

    @property
    def asked(self) -> str:
        """The question, with the tolerance of an answer that is typed."""
        if not isinstance(self.question.answer, int | float):
            return self("ask")
        within = self.say("within", tolerance=short(self.question.tolerance))
        return self("ask") + self.say("space") + within

    @property
    def answer(self) -> str:
        answer = self.question.answer
        return self._values["answer"] if isinstance(answer, int | float) else self.given(answer)

    def number(self, value: float) -> str:
        """A number to the same digits as an answer."""
        return _number(value, ANSWER_PLACES)

    def given(self, answer: Answer) -> str:
        """An answer as the learner saw it."""
        if not answer:
            return self.say("passed")
        if not isinstance(answer, str):
            return self.say.listing([short(part) for part in answer])
        return self(answer) if answer in self.question.choices else answer

    def diagnosis(self, verdict: Verdict) -> str:
        if verdict.mistake:
            return self.say.within("mistakes")(verdict.mistake)
        if verdict.right:
            return self.say("right")
        return self.say("not_yet" if self.question.solves else "wrong")


def title_of(kind: str, say: Words) -> str:
    """What a kind of question is called, where a lecturer chooses among them."""
    return say.within("kinds")(kind)


def _number(value: float, places: int) -> str:
    """Exactly, if four decimals do that; otherwise rounded."""
    value = round(value, 10)
    return str(tidy(value, 4 if value == round(value, 4) else places))


def _forms(name: str, text: str) -> dict[str, str]:
    """{x} is the number, {x_} brackets it if negative, and {x__} writes it as a term of a sum."""
    if text.startswith("−"):
        return {name: text, f"{name}_": f"({text})", f"{name}__": f"− {text[1:]}"}
    return {name: text, f"{name}_": text, f"{name}__": f"+ {text}"}
