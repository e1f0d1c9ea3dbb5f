"""The scene of /bias_variance that goes on past as many features as points."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.experiments.bias_variance_descent import Descent, double_descent
from reglab.core.experiments.grids import Grid
from reglab.core.verdicts import ROUNDING, clearly_above
from reglab.pages.bias_variance.estimates import estimates, spelled
from reglab.ui.charts.annotations import captions, off_scale
from reglab.ui.charts.marks import (
    Span,
    axes,
    axis,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    unnamed,
    upright,
)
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

LAMBDA = replace(lambda_dial(0.0), param="descent_lam")
_FIT_TITLES = {"few": "Few", "equal": "One for each point", "many": "Many"}


def scene(source: Source, features: str, dial: Dial, lams: Grid) -> Scene:
    result, n = double_descent(source, features, np.array(lams)), source.n
    sizes, (test, doubt) = result.sizes, result.test_error
    few, threshold = int(test[0, sizes < n].argmin()), int(np.searchsorted(sizes, n))
    shown = dict(zip(_FIT_TITLES, [few, threshold, -1], strict=True))
    cells: Cells = {
        f"With {sizes[place]} features": estimates(test[:, place], doubt[:, place])
        for place in shown.values()
    }
    return Scene(
        slider=Slider(dial, lams),
        readouts=[Readout("Median test error", "@test", cells)],
        rows=[
            [_error_chart(result, n), _norm_chart(result, n)],
            [_fit_chart(source, result, name, place) for name, place in shown.items()],
        ],
        sentence=PerFrame([_sentence(result, few, threshold, at) for at in range(len(lams))]),
    )


def _size_axis(result: Descent) -> Spec:
    return log_axis("Number of features (log scale)", (1.8, result.sizes[-1] * 1.1))


def _curve(
    sizes: Array, values: Array, span: Span, colour: str, name: str, dash: str = "solid"
) -> list[Spec]:
    """A curve for each λ, with arrowheads where it is off the scale."""
    drawn = line(sizes, PerFrame(np.maximum(values, span[0] / 1e3)), colour, name, 2.6, dash)
    shown = hovering(drawn, "%{x} features: %{customdata:.2~g}", PerFrame(values))
    return [shown, *off_scale(sizes, values, span, colour)]


def _threshold(n: int, span: Span) -> list[Spec]:
    return [
        upright(n, span, "@ink"),
        captions([n], [span[1]], ["one feature for each point  "], "@ink", "bottom left"),
    ]


def _error_chart(result: Descent, n: int) -> Chart:
    sizes, test = result.sizes, result.test_error.values
    low, high = error_span(test, test, above=3e4, below=1)
    span = (low / 8, high * 4)
    traces = [
        *_threshold(n, span),
        *_curve(sizes, result.training_error, span, "@train", "Training", "dash"),
        *_curve(sizes, test, span, "@test", "Test"),
        line(sizes, test[0], "@test/0.4", "Test, with no penalty", 1.2),
    ]
    layout = axes(_size_axis(result), log_axis("Mean squared error", span))
    return Chart("The error", traces, layout, name="error")


def _norm_chart(result: Descent, n: int) -> Chart:
    norms = result.weight_norm
    widest = max(norms[0, -1], 1e-3)
    span = (widest / 50, float(np.clip(norms.max(), widest, widest * 1e8)) * 8)
    traces = [
        *_threshold(n, span),
        *_curve(result.sizes, norms, span, "@plain", "At this λ"),
        line(result.sizes, norms[0], "@plain/0.4", "With no penalty", 1.2),
    ]
    layout = axes(_size_axis(result), log_axis("Total size ‖w‖", span))
    return Chart("The size of the weights", traces, layout, name="weights")


def _fit_chart(source: Source, result: Descent, name: str, place: int) -> Chart:
    traces = [
        truth(source),
        line(result.grid, PerFrame(result.curves[:, place]), "@plain", width=1.8),
        dots(*result.sample, "@train", size=7),
    ]
    layout = axes(axis("x", X_SPAN), axis("y", y_span(result.sample.y)))
    return Chart(f"{_FIT_TITLES[name]}: {result.sizes[place]} features", unnamed(traces), layout, name=name)


def _sentence(result: Descent, few: int, threshold: int, at: int) -> str:
    test, doubt = (part[at] for part in result.test_error)
    peak = few + int(test[few:].argmax())

    def error(place: int) -> str:
        return f"{spelled(result.test_error, (at, place))} with {result.sizes[place]} features"

    def above(first: int, second: int) -> bool:
        """By more than chance. Only the lower one's doubt counts: the higher is wild only upwards."""
        return clearly_above(test[first], test[second], 2 * doubt[second] + ROUNDING)

    if above(peak, few) and above(peak, -1):
        again = " a second time" if test[0] > test[few] else ""
        return (
            f"The test error has a peak. It rises from {error(few)} to {error(peak)}. "
            f"Then it falls{again}, to {error(-1)}."
        )
    return f"The test error has no clear peak. It is {error(few)}, {error(threshold)}, and {error(-1)}."
