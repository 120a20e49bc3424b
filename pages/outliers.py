from logit_explorer import lesson
from logit_explorer.scenes.outliers import OutliersScene

lesson.show_stage(OutliersScene)
lesson.show_reading()
