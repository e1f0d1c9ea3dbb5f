"""The scene of the home page, in words that need no lesson."""

from dataclasses import replace

from reglab.core.curves import Source
from reglab.core.experiments.grids import Grid
from reglab.core.experiments.penalties import DEFAULT_DEGREE, Penalised
from reglab.core.experiments.ridge_lasso import penalties
from reglab.core.linear.problem import Model
from reglab.core.verdicts import Verdict, verdicts
from reglab.ui.charts.annotations import off_scale, zones
from reglab.ui.charts.marks import axes, error_span, line, log_axis
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import fit_chart
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Chart, PerFrame, Scene, Slider
from reglab.ui.charts.verdicts import verdict_sentence

LAMBDA = lambda_dial(0.01)


def scene(seed: int, lams: Grid) -> Scene:
    result = penalties(Source(seed=seed), (Model(degree=DEFAULT_DEGREE),), lams=lams)
    (fitted,) = result.fits
    curve = line(result.grid, PerFrame(fitted.curves), "@ridge", "Fit", 2.8)
    fit = fit_chart(result.source, result.sample, [curve])
    fit = replace(fit, traces=fit.traces[1:], handles=None)  # Without the validation points.
    judged = verdicts(fitted.training_error, fitted.test_error, fitted.baseline, fitted.floor)
    sentences = [
        verdict_sentence("This fit", *each, held_name="test")
        for each in zip(judged, fitted.training_error, fitted.test_error, strict=True)
    ]
    return Scene(
        slider=Slider(LAMBDA, lams),
        rows=[[fit, _error_chart(fitted, judged)]],
        sentence=PerFrame(sentences),
    )


def _error_chart(fitted: Penalised, judged: list[Verdict]) -> Chart:
    scale = LambdaScale(fitted.lams)
    x, span = scale.positions, error_span(fitted.training_error, fitted.test_error, above=40, below=8)
    traces = zones(x, judged, span)
    for errors, colour, name, dash in [
        (fitted.training_error, "@train", "Training error", "dash"),
        (fitted.test_error, "@test", "Test error, on new points", "solid"),
    ]:
        traces += [line(x, errors, colour, name, 2.4, dash), *off_scale(x, errors, span, colour)]
    layout = axes(scale.axis(), log_axis("Mean squared error", span))
    return Chart("The error", traces, layout, name="error", cursor=x)
