from reglab.core.curves import Source
from reglab.core.edits import Edits, apply_edits
from reglab.core.experiments.overfitting import overfitting
from reglab.core.linear.problem import Model
from reglab.ui import controls, curve_controls
from reglab.ui.figures import overfitting as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.links import position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import linear as scripts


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
