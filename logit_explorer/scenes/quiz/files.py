"""The files that the quiz takes and gives: progress, a finished test, and homework."""

import copy

from logit_core import InputError
from logit_core.quiz import Answer, Template
from logit_core.quiz.paper import Paper
from logit_core.quiz.progress import Progress
from logit_explorer.engine.memory import remember
from logit_explorer.engine.request import MOST_STORED
from logit_explorer.engine.scene import File
from logit_explorer.render.document import document_of
from logit_explorer.scenes.quiz import homework, study
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.words import Words


def with_imported(progress: Progress, text: str) -> tuple[Progress, int]:
    """The progress with a file's added to it, and how many of the file's tests found no room."""
    merged = copy.deepcopy(progress)
    left_out = merged.take_in(Progress.loads(text))
    if len(merged.dumps()) > MOST_STORED // 2:  # The learner needs room to go on.
        raise InputError("import_too_long", "That is more than can be stored.")
    return merged, left_out


class Downloads:
    def __init__(self, figures: QuestionPictures) -> None:
        self.figures = figures

    def progress(self, progress: Progress) -> File:
        return File("logit-explorer-progress.json", progress.dumps())

    def review(self, paper: Paper, answers: list[Answer], say: Words) -> File:
        title = say("test_name", seed=paper.seed)
        page = document_of(study.review(paper, answers, self.figures, say), title, say)
        return File(f"logit-explorer-test-{paper.seed}.html", page)

    @remember(1)  # It takes long enough for its request to be sent again.
    def bank(
        self, form: str, chosen: tuple[Template, ...], variants: int, seed: int, say: Words
    ) -> File:
        bank = homework.bank_of(chosen, variants, seed, self.figures, say)
        return File(homework.FORMATS[form].file_name, homework.FORMATS[form].write(bank))
