from core.curves import Source
from core.edits import Edits, apply_edits
from core.lessons.overfitting import overfitting
from core.linear.problem import Model
from ui import controls, curve_controls
from ui.figures import overfitting as figures
from ui.figures.scene import Scene
from ui.links import position
from ui.page import open_lesson
from ui.player import play
from ui.scripts import linear as scripts


def scene(source: Source, edits: Edits, others: bool) -> Scene:
    return figures.scene(overfitting(source, edits, others))


with open_lesson("overfitting") as page:
    main, more = controls.sidebar()
    with main:
        source = curve_controls.source(more)
        others = controls.switch(
            "Show other samples", "others", False, "Overlay the fits to ten other samples of the same source."
        )
    edits = curve_controls.edits()
    points, model = apply_edits(source.sample(), edits).points, Model(degree=int(position(figures.DEGREE)))
    page.script = lambda: scripts.polynomial(source, points, [model], 0)

    play(scene, source, edits, others)
