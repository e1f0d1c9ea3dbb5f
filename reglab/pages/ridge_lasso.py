from reglab.core.curves import Source
from reglab.core.edits import Edits, apply_edits
from reglab.core.experiments.penalties import penalties, penalty_grid
from reglab.core.linear.problem import Model
from reglab.ui import controls, curve_controls
from reglab.ui.figures import ridge_lasso as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.links import off_grid, position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import linear as scripts

BOTH = "Ridge and lasso"


def scene(source: Source, models: tuple[Model, ...], edits: Edits, typed: float | None) -> Scene:
    return figures.scene(penalties(source, models, edits, typed))


with open_lesson("ridge_lasso") as page:
    main, more = controls.sidebar()
    with main:
        penalty = curve_controls.penalty(BOTH)
        degree = curve_controls.degree()
        source = curve_controls.source(more)
    with more:
        l1_ratio = curve_controls.l1_ratio(penalty)
        standardize = controls.switch(
            "Standardise", "standardize", True, "Give every power of x the same scale before penalising."
        )
        intercept = controls.switch(
            "Penalise the intercept",
            "intercept",
            False,
            "Shrink the constant term too. It is usually left free.",
        )
    ratios = [0.0, 1.0] if penalty == BOTH else [l1_ratio]
    models = tuple(Model(ratio, degree, standardize, intercept) for ratio in ratios)
    edits, lam = curve_controls.edits(), position(figures.LAMBDA)
    points = apply_edits(source.sample(), edits).points
    page.script = lambda: scripts.polynomial(source, points, models, lam)
    page.translations = lambda: scripts.translations(lam, ratios, points.y)

    play(scene, source, models, edits, off_grid(lam, penalty_grid()))
