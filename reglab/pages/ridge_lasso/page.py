"""Ridge and lasso: one polynomial under a growing penalty."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.edits import apply_edits, parse_edits
from reglab.core.experiments.ridge_lasso import LAMBDAS
from reglab.core.linear.problem import Model
from reglab.pages.ridge_lasso import scenes
from reglab.ui.controls import curves
from reglab.ui.controls.kinds import Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page
from reglab.ui.scripts.linear import polynomial, translations

BOTH = "Ridge and lasso"
PENALTY = replace(curves.PENALTY, options=[*curves.PENALTY.options, BOTH])
STANDARDIZE = Switch(
    "standardize",
    "Standardise",
    default=True,
    help="Put every power of x on the same scale, so that the penalty treats them alike.",
)
INTERCEPT = Switch(
    "intercept",
    "Penalise the intercept",
    default=False,
    help="Shrink the constant term too. It is usually left free.",
)


def page(panel: Panel) -> Page:
    penalty = panel.read(PENALTY)
    degree = panel.read(curves.DEGREE)
    source = curves.source(panel)
    l1_ratio = curves.l1_ratio(panel, penalty)
    with panel.folded():
        model = Model(
            degree=degree, standardize=panel.read(STANDARDIZE), penalize_intercept=panel.read(INTERCEPT)
        )
    ratios = [0.0, 1.0] if penalty == BOTH else [l1_ratio]
    models = tuple(replace(model, l1_ratio=ratio) for ratio in ratios)
    edits, lam = parse_edits(panel.text("edits")), panel.position(scenes.LAMBDA)
    points = apply_edits(source.sample(), edits).points
    return Page(
        scene=partial(scenes.scene, source, models, edits, panel.grid(scenes.LAMBDA, LAMBDAS)),
        script=partial(polynomial, source, points, models, lam),
        translations=partial(translations, lam, ratios, len(points.y), points.y.std()),
    )


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Ridge and lasso",
    section="Linear models",
    question="How does a penalty on large weights help, and how strong should it be?",
    page=page,
    picture="path",
)
