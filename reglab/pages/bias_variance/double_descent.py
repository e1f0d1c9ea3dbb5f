"""The scene of /bias_variance that goes on past as many features as points."""

from dataclasses import replace

import numpy as np

from reglab.core.curves import Source
from reglab.core.experiments.bias_variance_descent import Descent, double_descent
from reglab.core.experiments.grids import Grid
from reglab.ui.charts.marks import axes, axis, dots, error_span, hovering, line, log_axis, unnamed, upright
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import X_SPAN, truth, y_span
from reglab.ui.charts.scene import (
    Cells,
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import number, numbers

LAMBDA = replace(lambda_dial(0.0), param="descent_lam")


def scene(source: Source, features: str, dial: Dial, lams: Grid) -> Scene:
    result, n = double_descent(source, features, np.array(lams)), source.n
    sizes, test = result.sizes, result.test_error
    few, threshold = int(test[0, sizes < n].argmin()), int(np.searchsorted(sizes, n))
    shown = {"Few": few, "As many as points": threshold, "Many": -1}
    cells: Cells = {f"With {sizes[place]} features": numbers(test[:, place]) for place in shown.values()}
    return Scene(
        slider=Slider(dial, lams),
        readouts=[Readout("Median test error", "@test", cells)],
        rows=[
            [_error_chart(result, n), _norm_chart(result, n)],
            [_fit_chart(source, result, title, place) for title, place in shown.items()],
        ],
        sentence=PerFrame([_sentence(result, few, threshold, lam, at) for at, lam in enumerate(lams)]),
    )


def _size_axis(result: Descent) -> Spec:
    return log_axis("Number of features (log scale)", (1.8, result.sizes[-1] * 1.1))


def _error_chart(result: Descent, n: int) -> Chart:
    sizes, test = result.sizes, result.test_error
    low, high = error_span(test, test, above=3e4, below=1)
    span = (low / 8, high)
    training = np.maximum(result.training_error, span[0] / 1e3)
    traces = [
        upright(n, span, "@ink", "Features = points"),
        line(sizes, test[0], "@test/0.4", "Test at λ = 0", 1.2),
        hovering(line(sizes, PerFrame(training), "@train", "Training", dash="dash")),
        hovering(line(sizes, PerFrame(test), "@test", "Test", 2.8)),
    ]
    return Chart("The error", traces, axes(_size_axis(result), log_axis("Mean squared error", span)))


def _norm_chart(result: Descent, n: int) -> Chart:
    norms = result.weight_norm
    widest = max(norms[0, -1], 1e-3)
    span = (widest / 50, float(np.clip(norms.max(), widest, widest * 1e8)) * 2)
    traces = [
        upright(n, span, "@ink"),
        line(result.sizes, norms[0], "@plain/0.4", "At λ = 0", 1.2),
        hovering(line(result.sizes, PerFrame(norms), "@plain", "At this λ", 2.8)),
    ]
    return Chart("The weight norm", traces, axes(_size_axis(result), log_axis("‖w‖", span)))


def _fit_chart(source: Source, result: Descent, title: str, place: int) -> Chart:
    traces = [
        truth(source),
        line(result.grid, PerFrame(result.curves[:, place]), "@plain", width=1.8),
        dots(*result.sample, "@train", size=6),
    ]
    layout = axes(axis("x", X_SPAN), axis("y", y_span(result.sample.y)))
    return Chart(f"{title}: {result.sizes[place]} features", unnamed(traces), layout)


def _sentence(result: Descent, few: int, threshold: int, lam: float, at: int) -> str:
    sizes, test = result.sizes, result.test_error[at]
    n, peak = sizes[threshold], few + int(test[few:].argmax())
    if test[peak] > 1.5 * max(test[few], test[-1]):
        return (
            f"The test error is {number(test[few])} with {sizes[few]} features, "
            f"and peaks at {number(test[peak])} with {sizes[peak]} features for {n} points. "
            f"Then it falls a second time, to {number(test[-1])} with {sizes[-1]} features."
        )
    return (
        f"At λ = {lam:g} there is no clear peak: with {n} features the test error is "
        f"{number(test[threshold])}, against {number(result.test_error[0, threshold])} at λ = 0."
    )
