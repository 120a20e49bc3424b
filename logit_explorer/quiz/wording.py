"""A question's sentences. The catalogue has a section `q_<kind>` for each kind."""

from logit_core.quiz import TEMPLATES, Answer, Question, Verdict
from logit_explorer.kit.formats import short
from logit_explorer.words import words


class Wording:
    def __init__(self, question: Question, language: str) -> None:
        self.question = question
        self.say, self._own = words(language, "quiz"), words(language, f"q_{question.kind}")
        self._values = {}
        for name, value in {**question.values, "answer": question.answer}.items():
            if isinstance(value, int | float):
                text = short(round(value, 10))
                self._values[name] = text
                # {x_} brackets a negative number, and {x__} writes it as a term of a sum.
                self._values[f"{name}_"] = f"({text})" if text[0] == "−" else text
                self._values[f"{name}__"] = f"− {text[1:]}" if text[0] == "−" else f"+ {text}"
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
    def precision(self) -> str:
        typed = isinstance(self.question.answer, int | float)
        return self.say("within", tolerance=short(self.question.tolerance)) if typed else ""

    @property
    def answer(self) -> str:
        answer = self.question.answer
        return short(answer) if isinstance(answer, int | float) else self.given(answer)

    def given(self, answer: Answer) -> str:
        if not answer:
            return self.say("passed")
        if not isinstance(answer, str):
            return self.say.listing([short(part) for part in answer])
        return self(answer) if answer in self.question.choices else answer

    def diagnosis(self, verdict: Verdict) -> str:
        if verdict.mistake:
            return self.say.within("mistakes")(verdict.mistake)
        return self.say(
            "right" if verdict.right else "not_yet" if self.question.solves else "wrong"
        )
