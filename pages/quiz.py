from logit_explorer.engine.live import LiveScene
from logit_explorer.hosts.streamlit import lesson, visit
from logit_explorer.scenes.quiz import QuizScene

lesson.show_scene("quiz", lambda: LiveScene(QuizScene(), visit.current().language))
