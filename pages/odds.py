from logit_explorer import lesson
from logit_explorer.scenes.odds import OddsScene

lesson.show_stage(OddsScene)
lesson.show_reading()
