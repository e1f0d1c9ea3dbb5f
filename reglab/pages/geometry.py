from reglab.core.experiments.geometry import REACH, Bowl, geometry_grid
from reglab.ui import controls
from reglab.ui.figures import descent
from reglab.ui.figures import geometry as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.links import off_grid, position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import linear as scripts


def scene(view: str, bowl: Bowl, ratios: tuple[float, ...], typed: float | None) -> Scene:
    draw = figures.zeros_scene if view == "Why zeros" else figures.constraint_scene
    return draw(bowl, ratios, geometry_grid(typed))


with open_lesson("geometry") as page:
    solving = page.view == "How it is solved"
    with controls.short_sidebar():
        r = controls.slider(
            "Correlation r",
            "r",
            -0.95,
            0.95,
            Bowl.correlation,
            0.05,
            "Correlated features stretch the contours.",
        )
        w1, w2 = (
            controls.number(
                f"Least-squares {name}", key, -REACH, REACH, default, 0.1, "Or drag the open circle."
            )
            for name, key, default in zip(["w₁", "w₂"], ["w1", "w2"], Bowl.least_squares, strict=True)
        )
        with controls.shown_if(not solving):
            elastic = controls.switch("Add the elastic net", "elastic", False, "A mix of the two penalties.")
            mix = controls.slider(
                "L1 ratio α",
                "l1_ratio",
                0.05,
                0.95,
                0.5,
                0.05,
                "The lasso's share of the mix.",
                disabled=not elastic,
            )
        with controls.shown_if(solving):
            strength = controls.slider("λ", "strength", 0.0, 5.0, 1.2, 0.1, "The penalty to solve for.")
    bowl, ratios = Bowl((w1, w2), r), (0.0, 1.0, mix) if elastic and not solving else (0.0, 1.0)
    lam = strength if solving else position(figures.LAMBDA)
    page.script = lambda: scripts.two_weights(bowl, lam, ratios, solving)
    page.translations = lambda: scripts.translations(lam, ratios, bowl.data()[1])

    if solving:
        play(descent.scene, bowl, lam)
    else:
        play(scene, page.view, bowl, ratios, off_grid(lam, geometry_grid()))
