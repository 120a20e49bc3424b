"""Questions drawn from a seed, their marking, and a learner's progress. No wording."""

from logit_core.quiz.kinds import TEMPLATES, TOPICS
from logit_core.quiz.question import MISCONCEPTIONS, Answer, Question, Template, Verdict

__all__ = ["MISCONCEPTIONS", "TEMPLATES", "TOPICS", "Answer", "Question", "Template", "Verdict"]
