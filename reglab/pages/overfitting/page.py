"""Overfitting: least-squares polynomials of rising degree."""

from functools import partial
from pathlib import Path

from reglab.core.edits import apply_edits, parse_edits
from reglab.core.linear.problem import Model
from reglab.pages.overfitting import scenes
from reglab.ui.controls import curves
from reglab.ui.controls.kinds import Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page
from reglab.ui.scripts.linear import polynomial

OTHERS = Switch(
    "others",
    "Show other samples",
    default=False,
    help="Also draw the fits to ten other sets of points from the same curve.",
)


def page(panel: Panel) -> Page:
    source = curves.source(panel)
    others = panel.read(OTHERS)
    edits = parse_edits(panel.text("edits"))
    points = apply_edits(source.sample(), edits).points
    model = Model(degree=int(panel.position(scenes.DEGREE)))
    return Page(
        scene=partial(scenes.scene, source, edits, others),
        script=partial(polynomial, source, points, [model], 0),
    )


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Overfitting",
    section="Linear models",
    question="Why can a closer fit to the data make worse predictions?",
    page=page,
)
