from dataclasses import replace

import streamlit as st

from reglab.core.curves import Source
from reglab.core.experiments import double_descent as descent
from reglab.core.experiments.bias_variance import DEFAULT_SOURCE, by_degree, by_lambda, trade_grid
from reglab.core.linear.problem import Model
from reglab.ui import controls, curve_controls
from reglab.ui.figures import bias_variance as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.links import off_grid, position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import linear, simulations

STRENGTHS = [0.0, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0]


def lambda_scene(source: Source, model: Model, new_x: bool, followed: int, typed: float | None) -> Scene:
    lams = trade_grid(typed)
    return figures.lambda_scene(source, by_lambda(source, model, lams, new_x), lams, followed)


def degree_scene(source: Source, model: Model, new_x: bool, followed: int, lam: float) -> Scene:
    return figures.degree_scene(source, by_degree(source, model, lam, new_x), followed)


def descent_scene(source: Source, kind: str, typed: float | None) -> Scene:
    lams = descent.descent_grid(typed)
    return figures.descent_scene(source, descent.double_descent(source, kind, lams), lams)


with open_lesson("bias_variance") as page:
    descending, by_power = page.view == "Double descent", page.view == "By degree"
    main, more = controls.sidebar()
    with main:
        with controls.shown_if(descending):
            kind = controls.choice(
                "Features", "features", descent.FEATURES, descent.FEATURES[0], "Random waves, or polynomials."
            )
        with controls.shown_if(not descending):
            penalty = curve_controls.penalty()
        with controls.shown_if(page.view == "By λ"):
            degree = curve_controls.degree()
        with controls.shown_if(by_power):
            strength = controls.steps("λ", "strength", STRENGTHS, 0.0, "The penalty at every degree.")
        source = curve_controls.source(more, DEFAULT_SOURCE, outliers=False)
    with more, controls.shown_if(not descending):
        l1_ratio = curve_controls.l1_ratio(penalty)
        new_x = controls.switch(
            "New x in each set", "new_x", False, "Otherwise only the noise is drawn anew."
        )
        followed = controls.slider(
            "Weight to follow", "follow", 1, 20, 3, 1, "Its power of x, up to the degree."
        )

    if descending:
        few, lam = replace(source, n=min(source.n, descent.MOST_POINTS)), position(figures.DESCENT_LAMBDA)
        page.script = lambda: simulations.double_descent(few, kind, lam)
        play(descent_scene, few, kind, off_grid(lam, descent.descent_grid()))
        if few != source:
            st.caption(f"This view uses at most {descent.MOST_POINTS} training points.")
    else:
        model = Model(l1_ratio, int(position(figures.DEGREE)) if by_power else degree)
        lam = strength if by_power else position(figures.LAMBDA)
        page.script = lambda: simulations.bias_variance(source, model, lam, new_x)
        page.translations = lambda: linear.translations(lam, [l1_ratio], source.sample().y)
        if by_power:
            play(degree_scene, source, Model(l1_ratio), new_x, followed, lam)
        else:
            play(lambda_scene, source, model, new_x, followed, off_grid(lam, trade_grid()))
