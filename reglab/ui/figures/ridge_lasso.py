"""The scene of /ridge_lasso, and the smaller one on the home page."""

from dataclasses import replace

import numpy as np

from reglab.core.experiments.penalties import Penalties
from reglab.ui.figures import paths
from reglab.ui.figures.marks import axes, bundle, error_span, line, log_axis
from reglab.ui.figures.polynomials import fit_chart, penalty_name, stems, weights_chart
from reglab.ui.figures.scales import LambdaScale, SignedLog
from reglab.ui.figures.scene import Chart, PerFrame, Scene, Slider
from reglab.ui.figures.words import number

LAMBDA = paths.lambda_dial(0.01)


def scene(result: Penalties) -> Scene:
    lam_scale, fits = LambdaScale(result.lams), result.fits
    weights = [fitted.path.penalised for fitted in fits]
    scale, degree = SignedLog.holding(*weights), fits[0].path.model.degree
    powers = np.arange(degree + 1 - weights[0].shape[1], degree + 1)
    curves, stalks, lines = [], [], []
    for place, (fitted, own) in enumerate(zip(fits, weights, strict=True)):
        name, colour = penalty_name(fitted.path.model)
        predictions = fitted.path.predict(result.grid)
        if place == 0:
            curves.append(line(result.grid, predictions[0], "@plain/0.55", "No penalty", 1.2))
        curves.append(line(result.grid, PerFrame(predictions), colour, name, 2.8, ["solid", "dash"][place]))
        beside = powers + 0.3 * (place - (len(fits) - 1) / 2)
        stalks += stems(beside, own, scale, colour, name, ["circle", "diamond"][place])
        lines.append(bundle(lam_scale.positions, scale.place(own.T), f"{colour}/0.75", name, 1.3))
    return Scene(
        paths.lambda_slider(LAMBDA, fits),
        paths.readouts(fits),
        [
            [
                fit_chart(result.source, result.sample, curves),
                weights_chart(stalks, scale, powers[0], degree),
            ],
            [
                paths.error_chart(fits, lam_scale),
                Chart(
                    "The path of each weight",
                    lines,
                    axes(lam_scale.axis(), scale.axis()),
                    cursor=lam_scale.positions,
                ),
            ],
        ],
        paths.sentences(fits),
    )


def taster(result: Penalties) -> Scene:
    """For the home page, in words that need no lesson."""
    (fitted,), scale = result.fits, LambdaScale(result.lams)
    training, new, best = fitted.training_error, fitted.test_error, int(fitted.test_error.argmin())
    curve = line(result.grid, PerFrame(fitted.path.predict(result.grid)), "@ridge", "Fit", 2.8)
    errors = [
        line(scale.positions, training, "@train", "On the training points", dash="dash"),
        line(scale.positions, new, "@test", "On new points", 2.8),
    ]
    layout = axes(scale.axis(), log_axis("Mean squared error", error_span(training, new, above=40, below=8)))
    states = np.where(
        new < 1.25 * new[best],
        "About right",
        np.where(np.arange(len(new)) < best, "Overfitting", "Underfitting"),
    )
    said = [
        f"{states[at]}: the error is "
        f"{number(training[at])} on the training points and {number(new[at])} on new points. "
        f"The least on new points is {number(new[best])}."
        for at in range(len(new))
    ]
    charts = [
        replace(fit_chart(result.source, result.sample, [curve]), handles=None),
        Chart("The error", errors, layout, cursor=scale.positions),
    ]
    return Scene(Slider(LAMBDA, result.lams), [], [charts], PerFrame(said))
