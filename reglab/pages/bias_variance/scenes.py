"""The scenes of /bias_variance that split the error into its parts."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.experiments.bias_variance import GRID, SETS, SHOWN, Estimate, Spread, by_degree, by_lambda
from reglab.core.experiments.grids import DEGREES, Grid
from reglab.core.linear.problem import Model
from reglab.core.verdicts import Verdict, about_equal
from reglab.pages.bias_variance.estimates import estimates, spelled
from reglab.ui.charts.annotations import AHEAD, captions, off_scale, tagged, zones
from reglab.ui.charts.marks import axes, axis, band, bundle, dots, hovering, line
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import X_SPAN, truth, y_span
from reglab.ui.charts.scales import LambdaScale, SignedLog
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Scene, Slider, Spec
from reglab.ui.charts.words import numbers, power_name, texts

LAMBDA = lambda_dial(0.001)
DEGREE = Dial("power", "Degree", default=9, low=0, high=int(DEGREES[-1]))
_PARTS = [("@truth", "Noise"), ("@bias", "Bias²"), ("@variance", "Variance")]


def lambda_scene(source: Source, model: Model, lams: Grid, new_x: bool, followed: int) -> Scene:
    spread, scale = by_lambda(source, model, np.array(lams), new_x), LambdaScale(np.array(lams))
    settings = [f"λ = {lam:g}" for lam in lams]
    return _scene(source, spread, Slider(LAMBDA, lams), settings, scale.positions, scale.axis(5), followed)


def degree_scene(source: Source, l1_ratio: float, lam: float, new_x: bool, followed: int) -> Scene:
    spread, x_axis = by_degree(source, Model(l1_ratio), lam, new_x), axis("Degree", (-0.6, 15.6), dtick=3)
    settings = [f"degree {degree}" for degree in DEGREES]
    return _scene(source, spread, Slider(DEGREE, DEGREES), settings, DEGREES, x_axis, followed)


def _scene(
    source: Source, spread: Spread, slider: Slider, settings: list[str], x: Array, x_axis: Spec, followed: int
) -> Scene:
    """`settings` names each position of the slider, and `x` places it on `x_axis`."""
    power, verdicts = min(followed, spread.weights.shape[2]), spread.verdicts
    name = power_name(power)
    cells: Cells = {
        "Bias²": estimates(*spread.bias2),
        "+ Variance": estimates(*spread.variance),
        "+ Noise": numbers(spread.noise),
        "= Expected test error": estimates(*spread.error),
        "Training error": estimates(*spread.training_error),
        f"Spread of the weight of {name}": estimates(*(part[:, power - 1] for part in spread.weight_sd)),
    }
    return Scene(
        slider=replace(slider, jumps={"Least error": float(slider.values[spread.best])}),
        readouts=[Readout(f"Over {SETS} sets", "@test", cells)],
        rows=[
            [
                _fits_chart(source, spread),
                _error_chart(spread, x, x_axis),
                _weight_chart(name, spread.weights[..., power - 1], x, x_axis),
            ]
        ],
        sentence=texts(_sentence(spread, at, settings[at], verdicts[at]) for at in range(len(x))),
        hindsight=texts(_hindsight(spread, at, settings[spread.best]) for at in range(len(x))),
    )


def _fits_chart(source: Source, spread: Spread) -> Chart:
    one = [
        line(GRID, PerFrame(spread.curves[:, 0]), "@train", width=2.5),
        dots(*spread.sample, "@train", "One training set", 8 if source.n < 80 else 5),
    ]
    traces = [
        bundle(GRID, spread.curves, "@variance/0.4", f"{SHOWN} of {SETS} fits"),
        *tagged(one, "one"),
        *tagged([line(GRID, PerFrame(spread.mean_curve), "@bias/0.7", "Average fit", 5)], "average"),
        truth(source),
    ]
    layout = axes(axis("x", X_SPAN), axis("y", y_span(spread.sample.y)))
    return Chart("The fits", traces, layout, name="fit", width=1.15)


def _error_chart(spread: Spread, x: Array, x_axis: Spec) -> Chart:
    error, bias2, best = spread.error.values, spread.bias2.values, spread.best
    # A wild variance leaves the frame, so that the rest stays legible.
    room = max(4 * error[best], 1.2 * (bias2[[0, -1]].min() + 0.5 + spread.noise))
    top = 1.15 * max(min(error.max(), room), 1e-3)
    heights = [np.zeros(len(x)), np.full(len(x), spread.noise), bias2, spread.variance.values]
    levels = np.minimum(np.cumsum(heights, axis=0), 50 * top)
    traces = [
        band(x, levels[place], levels[place + 1], colour, name, 0.45)
        for place, (colour, name) in enumerate(_PARTS)
    ]
    traces += zones(x, spread.verdicts, (0.92 * top, top))  # A strip, which leaves the bands their colours.
    visible = np.minimum(levels, top)
    for place, (_, name) in enumerate(_PARTS):
        traces += _name_within(x, visible[place], visible[place + 1], name.lower(), top)
    ring = dots([x[best]], [error[best]], "@ink", size=13, symbol="circle-open")
    traces += [
        hovering(line(x, levels[-1], "@test", "Expected test error", 2.5), "%{customdata:.3~g}", error),
        *off_scale(x, error, (0, top), "@test"),
        *tagged([ring, captions([x[best]], [error[best] + top / 40], ["best"], "@ink", "top center")], AHEAD),
    ]
    layout = axes(x_axis, axis("Mean squared error", (0, top)))
    return Chart("The three parts of the error", traces, layout, name="error", width=1.15, cursor=x)


def _name_within(x: Array, low: Array, high: Array, name: str, top: float) -> list[Spec]:
    """At the middle of a band's area, if there is room."""
    if not (high > low).any():
        return []
    middle = np.average(x, weights=(high - low) * np.gradient(x))
    bottom, summit = (np.interp(middle, x, edge) for edge in (low, high))
    has_room = summit - bottom > top / 10 and 0.1 < (middle - x[0]) / np.ptp(x) < 0.9
    return tagged([captions([middle], [bottom + top / 22], [name], "@ink")], AHEAD) if has_room else []


def _weight_chart(name: str, weights: Array, x: Array, x_axis: Spec) -> Chart:
    scale = SignedLog.holding(np.nan_to_num(weights))
    each = bundle(x, scale.place(weights[:, : 2 * SHOWN : 2].T), "@variance/0.4", "In each fit")
    mean = line(x, scale.place(weights.mean(axis=1)), "@bias", "Average", 3)
    return Chart(f"The weight of {name}", [each, mean], axes(x_axis, scale.axis()), name="weight", cursor=x)


def _sentence(spread: Spread, at: int, setting: str, verdict: Verdict) -> str:
    if spread.error.values[at] == 0:
        return f"At {setting} every fit finds the true curve exactly, so there is no error at all."
    noise = Estimate(np.full_like(spread.error.values, spread.noise), np.zeros_like(spread.error.values))
    parts = {"bias²": spread.bias2, "variance": spread.variance, "noise": noise}
    largest = max(parts.values(), key=lambda part: part.values[at])

    def ties(part: Estimate) -> bool:
        # A wild fit can put all of an estimate in doubt, which is no reason to call a tie.
        doubt = min(np.hypot(part.doubt[at], largest.doubt[at]), part.values[at] / 4)
        return about_equal(part.values[at], largest.values[at], doubt)

    *others, last = [f"{name} ({spelled(part, at)})" for name, part in parts.items() if ties(part)]
    found = (
        f"The largest parts of its error are {', '.join(others)} and {last}, which are about equal."
        if others
        else f"The largest part of its error is {last}."
    )
    if verdict is Verdict.OVERFITS and largest is spread.bias2:
        found += " The fits swing far from the true curve between the points, all in the same way."
    return f"At {setting} the model {verdict.value}. {found}"


def _hindsight(spread: Spread, at: int, best_setting: str) -> str:
    if at == spread.best:
        return "The error is lowest here."
    return f"The lowest error is {spelled(spread.error, spread.best)}, at {best_setting}."
