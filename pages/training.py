from logit_explorer import lesson
from logit_explorer.scenes.training import TrainingScene

lesson.show_stage(TrainingScene)
lesson.show_reading()
