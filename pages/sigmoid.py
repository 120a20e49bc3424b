from logit_explorer import lesson
from logit_explorer.scenes.sigmoid import SigmoidScene

lesson.show_stage(SigmoidScene)
lesson.show_reading()
