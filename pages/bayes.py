from logit_explorer import lesson
from logit_explorer.scenes.bayes import BayesScene

lesson.show_stage(BayesScene)
lesson.show_reading()
