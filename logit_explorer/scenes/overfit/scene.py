"""The lesson's steps, its two handles, and the fits that both views keep between frames."""

from dataclasses import replace

from logit_core.overfitting import HIGHEST_DEGREE, PolynomialFit, fit_polynomial
from logit_core.sampling import HOURS, MOST_SAMPLES, SIZES, SOURCES, Sample, draw_sample
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Motion, Scene, Step, Unreadable
from logit_explorer.picture import Picture
from logit_explorer.picture.formats import snap
from logit_explorer.scenes.overfit import degrees, samples
from logit_explorer.scenes.overfit.state import DEGREES, Overfit
from logit_explorer.words import Words


class OverfitScene(Scene[Overfit]):
    name = "overfit"
    defaults = Overfit()
    presets = {
        "small-classes": "",
        "large-classes": f"size=352&samples={MOST_SAMPLES}",
        "intervals": f"size=88&samples={MOST_SAMPLES}&intervals=1",
        "weak-effect": "source=weak&samples=1&intervals=1",
        "good-fit": "view=degree",
        "overfitted": "view=degree&degree=6",
        "penalised": "view=degree&degree=6&penalised=1",
    }
    steps = (
        Step("samples=1", f"samples={MOST_SAMPLES}", right="c"),
        Step(f"samples={MOST_SAMPLES}", "size=88", right="b"),
        Step("preset=intervals&samples=1", f"samples={MOST_SAMPLES}", right="b"),
        Step("preset=weak-effect&truth=0", "size=352&truth=1", right="c"),
        Step("preset=good-fit", "degree=6", right="a"),
        Step("preset=overfitted", "penalised=1", right="b"),
    )

    def drag(self, state: Overfit, handle: str, x: float, y: float) -> Overfit:
        if handle == "x":
            return replace(state, x=snap(x, 0.1, HOURS))
        if handle == "degree":
            return replace(state, degree=DEGREES.nearest(x))
        raise Unreadable(handle)

    def draw(self, state: Overfit, say: Words, motion: Motion) -> Picture:
        if state.view == "samples":
            numbers = range(1, state.samples + 1)
            drawn = [self._sample(state.source, state.size, number) for number in numbers]
            return samples.picture(state, drawn, say)
        highest = state.degree if self.asks(state) else HIGHEST_DEGREE  # The rest is the answer.
        fits = [self._fit(degree, state.penalty) for degree in range(1, highest + 1)]
        return degrees.picture(state, fits, self._fit(state.degree, 0.0), say, motion)

    @remember(len(SIZES) * MOST_SAMPLES)
    def _sample(self, source: str, size: int, number: int) -> Sample:
        return draw_sample(SOURCES[source], size, number)

    @remember(2 * HIGHEST_DEGREE)
    def _fit(self, degree: int, penalty: float) -> PolynomialFit:
        return fit_polynomial(degree, penalty)
