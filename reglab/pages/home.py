from html import escape

import streamlit as st

from reglab.core.curves import Source
from reglab.core.experiments.penalties import DEFAULT_DEGREE, penalties, penalty_grid
from reglab.core.linear.problem import Model
from reglab.ui import controls
from reglab.ui.figures import ridge_lasso as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.lessons import LESSONS
from reglab.ui.links import kept, link, off_grid, position
from reglab.ui.page import open_lesson
from reglab.ui.player import play


def scene(seed: int, typed: float | None) -> Scene:
    return figures.taster(penalties(Source(seed=seed), (Model(degree=DEFAULT_DEGREE),), also=typed))


with open_lesson("home"):
    with st.container(key="welcome", horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.write(
            "A flexible model can learn the noise in its data along with the pattern. Regularization is "
            "anything that holds it back. Here a polynomial is fitted to noisy points: drag λ, the price "
            "of large weights, to the left to see it overfit and to the right to see it underfit."
        )
        with st.container(width=150):
            seed = controls.seed()
    play(scene, seed, off_grid(position(figures.LAMBDA), penalty_grid()))

    carried = kept("seed", "present")
    cards = "".join(
        f"<li>{link(lesson.title, lesson, carried)}<p>{escape(lesson.question)}</p></li>"
        for lesson in LESSONS
    )
    st.html(f'<h2>The lessons</h2><ol class="lessons">{cards}</ol>')
