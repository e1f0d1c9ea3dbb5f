"""The scenes of /bias_variance."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.experiments.bias_variance import GRID, SETS, SHOWN, Spread
from reglab.core.experiments.double_descent import Descent
from reglab.core.experiments.overfitting import DEGREES
from reglab.ui.figures.marks import (
    axes,
    axis,
    band,
    bundle,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    upright,
)
from reglab.ui.figures.paths import lambda_dial
from reglab.ui.figures.polynomials import X_SPAN, truth, y_span
from reglab.ui.figures.scales import LambdaScale, SignedLog
from reglab.ui.figures.scene import Chart, Dial, PerFrame, Readout, Scene, Slider, Spec, Text
from reglab.ui.figures.words import change, number, numbers, raised

LAMBDA = lambda_dial(0.001)
DEGREE = Dial("power", "Degree", 9, 0, int(DEGREES[-1]))
DESCENT_LAMBDA = lambda_dial(0.0)


def lambda_scene(source: Source, spread: Spread, lams: Array, followed: int) -> Scene:
    scale = LambdaScale(lams)
    return _scene(source, spread, Slider(LAMBDA, lams), scale.positions, scale.axis(5), followed)


def degree_scene(source: Source, spread: Spread, followed: int) -> Scene:
    return _scene(
        source, spread, Slider(DEGREE, DEGREES), DEGREES, axis("Degree", (-0.3, 15.3), dtick=3), followed
    )


def _scene(source: Source, spread: Spread, slider: Slider, x: Array, x_axis: Spec, followed: int) -> Scene:
    best, error = int(spread.error.argmin()), spread.error
    fits = [
        bundle(GRID, spread.curves, "@variance/0.4", f"{SHOWN} of {SETS} fits"),
        line(GRID, PerFrame(spread.mean_curve), "@bias", "Their mean", 3),
        truth(source),
    ]
    # A wild variance leaves the frame, so that the rest stays legible.
    top = 1.15 * max(
        min(error.max(), max(6 * error[best], 1.2 * (spread.bias2[[0, -1]].min() + 0.5 + spread.noise))), 1e-3
    )
    levels = np.minimum(
        np.cumsum([0 * x, 0 * x + spread.noise, spread.bias2, spread.variance], axis=0), 50 * top
    )
    parts = [("@truth", "Noise"), ("@bias", "Bias²"), ("@variance", "Variance")]
    stacked = [
        band(x, levels[place], levels[place + 1], colour, name, 0.45)
        for place, (colour, name) in enumerate(parts)
    ]
    stacked += [
        hovering(line(x, levels[-1], "@test", "Test error"), "%{customdata:.4~g}", error),
        dots([x[best]], [error[best]], "@ink", "Least", 12, "circle-open"),
    ]

    power = min(followed, spread.weights.shape[2])
    weights = spread.weights[..., power - 1]
    scale, name = SignedLog.holding(np.nan_to_num(weights)), f"x{raised(power) * (power > 1)}"
    each = bundle(x, scale.place(weights[:, : 2 * SHOWN : 2].T), "@variance/0.4", "In each set")
    mean = line(x, scale.place(weights.mean(axis=1)), "@bias", "Mean", 3)
    cells: dict[str, Text] = {
        "Bias²": numbers(spread.bias2),
        "+ Variance": numbers(spread.variance),
        "+ Noise": number(spread.noise),
        "= Expected test error": numbers(error),
        f"Spread of the weight of {name}": numbers(weights.std(axis=1)),
    }
    charts = [
        Chart("The fits", fits, axes(axis("x", X_SPAN), axis("y", (-2, 2))), 1.15),
        Chart(
            "The error, in its parts",
            stacked,
            axes(x_axis, axis("Mean squared error", (0, top))),
            1.15,
            cursor=x,
        ),
        Chart(f"The weight of {name}", [each, mean], axes(x_axis, scale.axis()), cursor=x),
    ]
    values = np.asarray(slider.values).tolist()
    choice = f"{'λ =' if slider.dial is LAMBDA else 'degree'} {values[best]:g}"
    said = [_sentence(spread, at, best, choice) for at in range(len(x))]
    return Scene(
        Slider(slider.dial, slider.values, {"Least error": values[best]}),
        [Readout(f"Over {SETS} sets", "@test", cells)],
        [charts],
        PerFrame(said),
    )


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


def descent_scene(source: Source, result: Descent, lams: Array) -> Scene:
    sizes, test, n = result.sizes, result.test_error, source.n
    threshold, below = int(np.searchsorted(sizes, n)), int(test[0, sizes < n].argmin())
    span = error_span(test, test, above=3e4, below=1)
    span = (span[0] / 8, span[1])
    x_axis = log_axis("Number of features (log scale)", (1.8, sizes[-1] * 1.1))
    errors = [
        upright(n, span, "@ink", "Features = points"),
        line(sizes, test[0], "@test/0.4", "Test at λ = 0", 1.2),
        hovering(
            line(
                sizes,
                PerFrame(np.maximum(result.training_error, span[0] / 1e3)),
                "@train",
                "Training",
                dash="dash",
            )
        ),
        hovering(line(sizes, PerFrame(test), "@test", "Test", 2.8)),
    ]
    widest = max(result.weight_norm[0, -1], 1e-3)
    norm_span = (widest / 50, float(np.clip(result.weight_norm.max(), widest, widest * 1e8)) * 2)
    norms = [
        upright(n, norm_span, "@ink"),
        line(sizes, result.weight_norm[0], "@plain/0.4", "At λ = 0", 1.2),
        hovering(line(sizes, PerFrame(result.weight_norm), "@plain", "At this λ", 2.8)),
    ]
    fits, cells = [], {}
    for place, which in [(below, "Few"), (threshold, "As many as points"), (-1, "Many")]:
        traces = [
            truth(source),
            line(result.grid, PerFrame(result.curves[:, place]), "@plain", width=1.8),
            dots(*result.sample, "@train", size=6),
        ]
        layout = axes(axis("x", X_SPAN), axis("y", y_span(result.sample.y)))
        fits.append(
            Chart(f"{which}: {sizes[place]} features", [trace | {"name": ""} for trace in traces], layout)
        )
        cells[f"With {sizes[place]} features"] = numbers(test[:, place])
    said = []
    for lam, own in zip(lams.tolist(), test, strict=True):
        peak = below + int(own[below:].argmax())
        if own[peak] > 1.5 * max(own[below], own[-1]):
            said.append(
                f"The test error is {number(own[below])} with {sizes[below]} features, "
                f"and peaks at {number(own[peak])} with "
                f"{sizes[peak]} features for {n} points. Then it falls a second time, "
                f"to {number(own[-1])} with {sizes[-1]} features."
            )
        else:
            said.append(
                f"At λ = {lam:g} there is no clear peak: with {n} features the test error is "
                f"{number(own[threshold])}, against {number(test[0, threshold])} at λ = 0."
            )
    charts = [
        Chart("The error", errors, axes(x_axis, log_axis("Mean squared error", span))),
        Chart("The weight norm", norms, axes(x_axis, log_axis("‖w‖", norm_span))),
    ]
    return Scene(
        Slider(DESCENT_LAMBDA, lams),
        [Readout("Median test error", "@test", cells)],
        [charts, fits],
        PerFrame(said),
    )
