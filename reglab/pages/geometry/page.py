"""The geometry of penalties, in two weights."""

from functools import partial
from pathlib import Path

from reglab.core.experiments.geometry import LAMBDAS, REACH, Bowl
from reglab.pages.geometry import scenes, solving
from reglab.pages.geometry.script import two_weights
from reglab.ui.controls.kinds import Number, Range, Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page, one_setting
from reglab.ui.scripts.linear import translations

VIEWS = CONSTRAINT, ZEROS, SOLVING = "The constraint", "Why zeros", "How it is solved"
CORRELATION = Range(
    "r",
    "Correlation r",
    default=Bowl.correlation,
    low=-0.95,
    high=0.95,
    step=0.05,
    help="How alike the two features are. Near 1 or −1, the contours are long and thin.",
)
W1, W2 = (
    Number(
        key,
        f"Least-squares {name}",
        default=default,
        low=-REACH,
        high=REACH,
        step=0.1,
        help="The best weight when there is no penalty. You can also drag the open circle.",
    )
    for key, name, default in zip(["w1", "w2"], ["w₁", "w₂"], Bowl.least_squares, strict=True)
)
ELASTIC = Switch(
    "elastic",
    "Add the elastic net",
    default=False,
    help="Also show a penalty that is part ridge and part lasso.",
)
L1_RATIO = Range(
    "l1_ratio",
    "L1 ratio α",
    default=0.5,
    low=0.05,
    high=0.95,
    step=0.05,
    help="The lasso's share of the elastic net's penalty.",
)
STRENGTH = Range(
    "strength", "λ", default=1.2, low=0.0, high=5.0, step=0.1, help="The strength of the penalty."
)


def page(panel: Panel) -> Page:
    is_solving = panel.view == SOLVING
    bowl = Bowl(correlation=panel.read(CORRELATION), least_squares=(panel.read(W1), panel.read(W2)))
    with panel.shown_if(not is_solving):
        elastic = panel.read(ELASTIC)
        mix = panel.read(L1_RATIO, disabled=not elastic)
    with panel.shown_if(is_solving):
        strength = panel.read(STRENGTH)
    ratios = (0.0, 1.0, mix) if elastic and not is_solving else (0.0, 1.0)
    if is_solving:
        lam, scene = strength, partial(solving.scene, bowl, strength)
    else:
        draw = scenes.zeros_scene if panel.view == ZEROS else scenes.constraint_scene
        lam, scene = (
            panel.position(scenes.LAMBDA),
            partial(draw, bowl, ratios, panel.grid(scenes.LAMBDA, LAMBDAS)),
        )
    y = bowl.data()[1]
    return Page(
        scene=scene,
        script=partial(two_weights, bowl, lam, ratios, is_solving),
        translations=partial(translations, lam, ratios, len(y), y.std()),
    )


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="The geometry of penalties",
    section="Linear models",
    question="Why does the lasso set weights to exactly zero, when ridge does not?",
    page=page,
    picture="lasso",
    views=VIEWS,
    carry=one_setting(STRENGTH.key, scenes.LAMBDA.param, [CONSTRAINT, ZEROS]),
)
