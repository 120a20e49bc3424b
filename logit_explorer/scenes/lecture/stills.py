"""A slide's picture with nothing to move, for the list and for paper."""

from dataclasses import replace

from logit_explorer.classroom.lecture import Slide
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import AT_REST
from logit_explorer.picture import Paragraph, Part, Plot, Sheet, Space
from logit_explorer.scenes.lecture.slides import Slides
from logit_explorer.scenes.quiz import views
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.words import Words


class Stills(QuestionPictures):
    def __init__(self, slides: Slides) -> None:
        super().__init__()
        self.slides = slides

    @remember(128)
    def of(self, slide: Slide, most_plots: int, say: Words) -> Part:
        """As it is before its first click. A 3D view gives way to its flat one."""
        view = self.slides.view(slide, 0)
        if view is None:
            return Paragraph("absent", self.slides.why_not(slide, say), "remark")
        if view.page == "quiz":
            return self.asked(view.state.asked, say.within("quiz"))
        scene, settings = view.links.scene, view.links.write(view.state)
        picture = scene.draw(view.state, say.within(view.page), AT_REST)
        if view.page == "data":
            drawn = [
                replace(plot, inspected=False)
                for plot in picture.drawings
                if isinstance(plot, Plot)
            ]
            return Sheet("plots", drawn[:most_plots], "figure")
        flat = dict(panel.flat for panel in picture.drawings if isinstance(panel, Space))
        hidden = scene.steps[view.state.step - 1].hides if self.slides.is_guided(slide) else ()
        plots = [plot.name for plot in picture.drawings if plot.name not in hidden][:most_plots]
        readouts = [readout.name for readout in picture.readouts if not readout.working]
        shown = views.LessonView(
            view.page, settings | flat, tuple(plots), () if flat else tuple(readouts)
        )
        figure: Sheet = self._still(shown, say)
        notes = [Paragraph("flat", say("flat"), "small")] if flat else []
        return replace(figure, parts=[*figure.parts, *notes])
