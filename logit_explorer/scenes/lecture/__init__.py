"""A lecture: slides kept from the other pages, to arrange, play, print and pass on."""

from logit_explorer.scenes.lecture.scene import LectureScene

__all__ = ["LectureScene"]
