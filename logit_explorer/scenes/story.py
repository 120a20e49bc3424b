"""The class that runs through the lessons: hours studied, and who passed."""

from logit_core import LinearModel, fit_logistic, sigmoid
from logit_core.datasets import students
from logit_explorer.picture import CLASS_COLOURS, Detail, Dots, Label, Mark, Symbol
from logit_explorer.words import Words

STUDENTS = students()
HOURS = (0.0, 9.0)
MIDDLE_HOURS = 4.5  # Where x is better centred on 0, it is the hours less this.
_FIT = fit_logistic(STUDENTS.X, STUDENTS.y)
# Rounded as it is printed, so that a reader can work it by hand.
MODEL = LinearModel(round(_FIT.intercept, 3), _FIT.coef.round(3))


def class_names(say: Words) -> tuple[str, ...]:
    return tuple(map(say, STUDENTS.classes))


def student_marks(say: Words) -> list[Mark]:
    """Each student at their hours and label, and the name of each row."""
    marks: list[Mark] = []
    for label, name in enumerate(class_names(say)):
        chosen, colour = STUDENTS.y == label, CLASS_COLOURS[label]
        hours = STUDENTS.X[chosen, 0]
        details = [
            Detail(say("predicted"), sigmoid(MODEL.score(hours))),
            Detail(say("row"), STUDENTS.row_numbers[chosen]),
        ]
        marks.append(
            Dots(
                hours,
                STUDENTS.y[chosen],
                Symbol(colour, 1.3),
                on_rows=True,
                name=name,
                details=details,
            )
        )
    failed, passed = class_names(say)
    marks.append(Label(HOURS[0], 1, passed, "one", "start"))
    marks.append(Label(HOURS[1], 0, failed, "zero", "end"))
    return marks
