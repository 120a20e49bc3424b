from logit_explorer import lesson
from logit_explorer.scenes.boundary import BoundaryScene

lesson.show_stage(BoundaryScene)
lesson.show_reading()
