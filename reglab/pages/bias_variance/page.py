"""Bias and variance: one model fitted to many training sets."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.curves import Source
from reglab.core.experiments import bias_variance_descent as descent
from reglab.core.experiments.bias_variance import LAMBDAS, POINTS
from reglab.core.linear.problem import Model
from reglab.pages.bias_variance import double_descent, scenes, script
from reglab.ui.controls import curves
from reglab.ui.controls.kinds import Choice, Range, Steps, Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page, note, one_setting
from reglab.ui.links import Query
from reglab.ui.scripts.linear import translations

VIEWS = BY_LAMBDA, BY_DEGREE, DESCENT = "By λ", "By degree", "Double descent"
FEATURES = Choice(
    "features",
    "Features",
    default=descent.FEATURES[0],
    options=descent.FEATURES,
    help="What the model adds up: random waves (Fourier), or polynomials (Legendre).",
)
STRENGTH = Steps(
    "strength",
    "λ",
    default=0.0,
    options=[0.0, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0],
    help="The strength of the penalty, at every degree.",
)
NEW_X = Switch(
    "new_x",
    "New x in each set",
    default=False,
    help="When this is off, the training sets have the same x and differ only in their noise.",
)
FOLLOWED = Range(
    "follow",
    "Weight to follow",
    default=3,
    low=1,
    high=20,
    step=1,
    help="The power of x whose weight the last chart shows. It stops at the degree.",
)
_WILD_SETS = "With new x in each set, one wild fit can decide the variance. Try another seed."


def page(panel: Panel) -> Page:
    with panel.shown_if(panel.view == DESCENT):
        features = panel.read(FEATURES)
    with panel.shown_if(panel.view != DESCENT):
        penalty = panel.read(curves.PENALTY)
    with panel.shown_if(panel.view == BY_LAMBDA):
        degree = panel.read(curves.DEGREE)
    with panel.shown_if(panel.view == BY_DEGREE):
        strength = panel.read(STRENGTH)
    source = curves.source(panel, points=POINTS, outliers=False)
    with panel.shown_if(panel.view != DESCENT), panel.folded():
        l1_ratio = curves.l1_ratio(panel, penalty)
        new_x = panel.read(NEW_X)
        followed = panel.read(FOLLOWED)

    if panel.view == DESCENT:
        return _descent_page(panel, source, features)
    if panel.view == BY_DEGREE:
        model, lam = Model(l1_ratio=l1_ratio, degree=int(panel.position(scenes.DEGREE))), strength
        scene = partial(scenes.degree_scene, source, l1_ratio, lam, new_x, followed)
    else:
        model, lam = Model(l1_ratio=l1_ratio, degree=degree), panel.position(scenes.LAMBDA)
        scene = partial(
            scenes.lambda_scene, source, model, panel.grid(scenes.LAMBDA, LAMBDAS), new_x, followed
        )
    return Page(
        scene=scene,
        below=note(_WILD_SETS) if new_x else "",
        script=partial(script.bias_variance, source, model, lam, new_x),
        translations=partial(translations, lam, [l1_ratio], source.n, source.sample().y.std()),
    )


def _descent_page(panel: Panel, source: Source, features: str) -> Page:
    few = replace(source, n=min(source.n, descent.MOST_POINTS))
    # Stored links give this view's λ as lam.
    dial = replace(double_descent.LAMBDA, default=panel.linked(scenes.LAMBDA) or 0.0)
    return Page(
        scene=partial(double_descent.scene, few, features, dial, panel.grid(dial, descent.LAMBDAS)),
        below="" if few == source else note(f"This view uses at most {few.n} training points."),
        script=partial(script.double_descent, few, features, panel.position(dial)),
    )


def carry(query: Query, old_view: str, new_view: str) -> Query:
    """The degree goes along. λ does not: the one with the least error would hide double descent's peak."""
    changes = one_setting(curves.DEGREE.key, scenes.DEGREE.param, [BY_DEGREE])(query, old_view, new_view)
    own = double_descent.LAMBDA.param
    return changes | {own: query.get(own, ["0"])} if new_view == DESCENT else changes


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Bias and variance",
    section="Linear models",
    question="Why does a penalty help, and why does too much of it harm?",
    page=page,
    views=VIEWS,
    carry=carry,
)
