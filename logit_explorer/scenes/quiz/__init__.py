"""The quiz: practice, tests, progress, and a lecturer's wall and worksheet."""

from logit_explorer.scenes.quiz.scene import QuizScene

__all__ = ["QuizScene"]
