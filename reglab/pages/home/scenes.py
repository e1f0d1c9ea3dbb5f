"""The scene of the home page, in words that need no lesson."""

from dataclasses import replace

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.experiments.grids import Grid
from reglab.core.experiments.penalties import DEFAULT_DEGREE
from reglab.core.experiments.ridge_lasso import penalties
from reglab.core.linear.problem import Model
from reglab.ui.charts.marks import axes, error_span, line, log_axis
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import fit_chart
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Chart, PerFrame, Scene, Slider
from reglab.ui.charts.words import number

LAMBDA = lambda_dial(0.01)


def scene(seed: int, lams: Grid) -> Scene:
    result = penalties(Source(seed=seed), (Model(degree=DEFAULT_DEGREE),), lams=lams)
    (fitted,) = result.fits
    training, new = fitted.training_error, fitted.test_error
    curve = line(result.grid, PerFrame(fitted.curves), "@ridge", "Fit", 2.8)
    fit = replace(fit_chart(result.source, result.sample, [curve]), handles=None)
    return Scene(
        slider=Slider(LAMBDA, lams),
        rows=[[fit, _error_chart(LambdaScale(result.lams), training, new)]],
        sentence=PerFrame([_sentence(training, new, at) for at in range(len(lams))]),
    )


def _error_chart(scale: LambdaScale, training: Array, new: Array) -> Chart:
    errors = [
        line(scale.positions, training, "@train", "On the training points", dash="dash"),
        line(scale.positions, new, "@test", "On new points", 2.8),
    ]
    layout = axes(scale.axis(), log_axis("Mean squared error", error_span(training, new, above=40, below=8)))
    return Chart("The error", errors, layout, cursor=scale.positions)


def _sentence(training: Array, new: Array, at: int) -> str:
    best = int(new.argmin())
    state = "Overfitting" if at < best else "Underfitting"
    if new[at] < 1.25 * new[best]:
        state = "About right"
    return (
        f"{state}: the error is {number(training[at])} on the training points and "
        f"{number(new[at])} on new points. The least on new points is {number(new[best])}."
    )
