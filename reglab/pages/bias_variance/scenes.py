"""The scenes of /bias_variance that split the error into its parts."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.experiments.bias_variance import GRID, SETS, SHOWN, Spread, by_degree, by_lambda
from reglab.core.experiments.grids import DEGREES, Grid
from reglab.core.linear.problem import Model
from reglab.ui.charts.marks import (
    axes,
    axis,
    band,
    bundle,
    dots,
    hovering,
    line,
)
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import X_SPAN, truth
from reglab.ui.charts.scales import LambdaScale, SignedLog
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Scene, Slider, Spec
from reglab.ui.charts.words import change, number, numbers, power_name

LAMBDA = lambda_dial(0.001)
DEGREE = Dial("power", "Degree", default=9, low=0, high=int(DEGREES[-1]))


def lambda_scene(source: Source, model: Model, lams: Grid, new_x: bool, followed: int) -> Scene:
    spread, scale = by_lambda(source, model, np.array(lams), new_x), LambdaScale(np.array(lams))
    return _scene(source, spread, Slider(LAMBDA, lams), scale.positions, scale.axis(5), followed)


def degree_scene(source: Source, l1_ratio: float, lam: float, new_x: bool, followed: int) -> Scene:
    spread = by_degree(source, Model(l1_ratio), lam, new_x)
    return _scene(
        source, spread, Slider(DEGREE, DEGREES), DEGREES, axis("Degree", (-0.3, 15.3), dtick=3), followed
    )


def _scene(source: Source, spread: Spread, slider: Slider, x: Array, x_axis: Spec, followed: int) -> Scene:
    best, power = int(spread.error.argmin()), min(followed, spread.weights.shape[2])
    weights, name = spread.weights[..., power - 1], power_name(power)
    cells: Cells = {
        "Bias²": numbers(spread.bias2),
        "+ Variance": numbers(spread.variance),
        "+ Noise": numbers(spread.noise),
        "= Expected test error": numbers(spread.error),
        f"Spread of the weight of {name}": numbers(weights.std(axis=1)),
    }
    least = float(slider.values[best])
    choice = f"λ = {least:g}" if slider.dial is LAMBDA else f"degree {least:g}"
    return Scene(
        slider=replace(slider, jumps={"Least error": least}),
        readouts=[Readout(f"Over {SETS} sets", "@test", cells)],
        rows=[
            [
                _fits_chart(source, spread),
                _parts_chart(spread, x, x_axis),
                _weight_chart(name, weights, x, x_axis),
            ]
        ],
        sentence=PerFrame([_sentence(spread, at, best, choice) for at in range(len(x))]),
    )


def _fits_chart(source: Source, spread: Spread) -> Chart:
    fits = [
        bundle(GRID, spread.curves, "@variance/0.4", f"{SHOWN} of {SETS} fits"),
        line(GRID, PerFrame(spread.mean_curve), "@bias", "Their mean", 3),
        truth(source),
    ]
    return Chart("The fits", fits, axes(axis("x", X_SPAN), axis("y", (-2, 2))), width=1.15)


def _parts_chart(spread: Spread, x: Array, x_axis: Spec) -> Chart:
    error, best = spread.error, int(spread.error.argmin())
    # A wild variance leaves the frame, so that the rest stays legible.
    room = max(6 * error[best], 1.2 * (spread.bias2[[0, -1]].min() + 0.5 + spread.noise))
    top = 1.15 * max(min(error.max(), room), 1e-3)
    heights = [np.zeros(len(x)), np.full(len(x), spread.noise), spread.bias2, spread.variance]
    levels = np.minimum(np.cumsum(heights, axis=0), 50 * top)
    parts = [("@truth", "Noise"), ("@bias", "Bias²"), ("@variance", "Variance")]
    traces = [
        band(x, levels[place], levels[place + 1], colour, name, 0.45)
        for place, (colour, name) in enumerate(parts)
    ]
    traces += [
        hovering(line(x, levels[-1], "@test", "Test error"), "%{customdata:.4~g}", error),
        dots([x[best]], [error[best]], "@ink", "Least", 12, "circle-open"),
    ]
    layout = axes(x_axis, axis("Mean squared error", (0, top)))
    return Chart("The error, in its parts", traces, layout, width=1.15, cursor=x)


def _weight_chart(name: str, weights: Array, x: Array, x_axis: Spec) -> Chart:
    scale = SignedLog.holding(np.nan_to_num(weights))
    each = bundle(x, scale.place(weights[:, : 2 * SHOWN : 2].T), "@variance/0.4", "In each set")
    mean = line(x, scale.place(weights.mean(axis=1)), "@bias", "Mean", 3)
    return Chart(f"The weight of {name}", [each, mean], axes(x_axis, scale.axis()), cursor=x)


def _sentence(spread: Spread, at: int, best: int, choice: str) -> str:
    bias2, variance, error = spread.bias2[at], spread.variance[at], spread.error
    if bias2 + variance == 0:
        return "Every fit recovers the true curve, so there is neither bias nor variance."
    if at == best:
        return (
            f"The error is least here, at {number(error[at])}: "
            f"bias² is {number(bias2)} and variance is {number(variance)}."
        )
    total = f"The error is {change(error[at], error[best])} the least, which is at {choice}."
    if error[at] < 1.1 * error[best]:
        return f"Little is left to gain: bias² is {number(bias2)} and variance is {number(variance)}. {total}"
    if variance > bias2:
        return (
            f"Variance dominates: the fits scatter, by {number(variance)}, "
            f"while their mean misses the curve by a bias² of only {number(bias2)}. {total}"
        )
    return (
        f"Bias dominates: the mean fit misses the curve, by {number(bias2)}, "
        f"while the fits scatter by a variance of only {number(variance)}. {total}"
    )
