from logit_explorer.hosts.streamlit import lesson, visit
from logit_explorer.scenes.registry import live_scene

lesson.show_scene("lecture", lambda: live_scene("lecture", visit.current().language))
