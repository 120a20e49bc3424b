from logit_explorer.hosts.streamlit import lesson, visit
from logit_explorer.scenes.registry import live_scene

lesson.show_scene("quiz", lambda: live_scene("quiz", visit.current().language))
