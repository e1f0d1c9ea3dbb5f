"""The home page: one fit to play with, above the list of lessons."""

from functools import partial
from pathlib import Path

from reglab.core.experiments.ridge_lasso import LAMBDAS
from reglab.pages.home import scenes
from reglab.ui.controls.kinds import SEED
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page

WELCOME = """<p class="defines">A flexible model can learn the noise in its data along with the pattern.
Regularization is anything that holds it back. Here a polynomial is fitted to noisy points, and λ is the price
of large weights. Drag it: with too low a price the curve overfits, and with too high a price it
underfits.</p>"""


def page(panel: Panel) -> Page:
    return Page(
        scene=partial(scenes.scene, panel.read(SEED), panel.grid(scenes.LAMBDA, LAMBDAS)), above=WELCOME
    )


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Regularization Lab",
    section="",
    question="See a model overfit, and what cures it.",
    page=page,
)
