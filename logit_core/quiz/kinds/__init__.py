"""Every kind of question: one module for each topic, named for its lesson."""

from logit_core.quiz.kinds import (
    bayes,
    boundary,
    odds,
    outliers,
    overfit,
    sigmoid,
    sklearn,
    start,
    training,
)
from logit_core.quiz.question import Template

# Stored papers and progress name topics in this order: add to it, but never rearrange it.
TEMPLATES = {
    template.name: template
    for module in (start, odds, sigmoid, outliers, boundary, bayes, training, overfit, sklearn)
    for template in vars(module).values()
    if isinstance(template, Template)
}
TOPICS = tuple(dict.fromkeys(template.topic for template in TEMPLATES.values()))
