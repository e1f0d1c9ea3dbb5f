"""The scene of /overfitting."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.edits import Edits
from reglab.core.experiments.grids import DEGREES
from reglab.core.experiments.overfitting import Overfitting, overfitting
from reglab.ui.charts.marks import axes, axis, bundle, dots, error_span, hovering, line, log_axis
from reglab.ui.charts.polynomials import fit_chart, stems, weights_chart
from reglab.ui.charts.scales import SignedLog
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Scene, Slider
from reglab.ui.charts.words import change, count, number, numbers

DEGREE = Dial("degree", "Degree", default=9, low=0, high=int(DEGREES[-1]))


def scene(source: Source, edits: Edits, other_samples: bool) -> Scene:
    result = overfitting(source, edits, other_samples)
    return Scene(
        slider=Slider(DEGREE, DEGREES, {"Best": result.best_degree}),
        readouts=[_readout(result)],
        rows=[[_fit_chart(result), _weights_chart(result), _error_chart(result)]],
        sentence=PerFrame([_sentence(result, degree) + _instability(result, degree) for degree in DEGREES]),
    )


def _readout(result: Overfitting) -> Readout:
    cells: Cells = {
        "Training error": numbers(_denoised(result.training_error)),
        "Validation error": numbers(_denoised(result.validation_error)),
        "Noise floor": numbers(result.source.noise**2),
        "Mean |w|": numbers(result.mean_weight),
    }
    if result.spread is not None:
        cells["Spread between samples"] = numbers(result.spread)
    return Readout("Least squares", "@plain", cells)


def _fit_chart(result: Overfitting) -> Chart:
    fits = [line(result.grid, PerFrame(result.curves), "@plain", "Fit", 2.5)]
    if result.other_curves is not None:
        fits.insert(0, bundle(result.grid, result.other_curves, "@variance/0.55", "Fits to other samples"))
    return fit_chart(result.source, result.sample, fits, width=1.4)


def _weights_chart(result: Overfitting) -> Chart:
    scale = SignedLog.holding(np.nan_to_num(result.weights))
    return weights_chart(stems(DEGREES[1:], result.weights, scale, "@plain"), scale, 1, DEGREES[-1])


def _denoised(errors: Array) -> Array:
    """An exact fit has no error, whatever rounding leaves."""
    return np.where(errors < 1e-18, 0, errors)


def _error_chart(result: Overfitting) -> Chart:
    floor, best = result.source.noise**2, result.best_degree
    span = error_span(result.training_error, result.validation_error, above=300)
    traces = []
    for errors, colour, name, symbol in [
        (result.training_error, "@train", "Training", "circle"),
        (result.validation_error, "@validation", "Validation", "diamond"),
    ]:
        traces += [line(DEGREES, errors, colour), hovering(dots(DEGREES, errors, colour, name, 7, symbol))]
    if floor:
        traces.append(line([-1, 16], [floor, floor], "@truth", "Noise floor", 1.5, "dot"))
    traces.append(
        dots([best], [max(result.validation_error[best], span[0])], "@ink", "Best", 14, "circle-open")
    )
    layout = axes(axis("Degree", (-0.6, 15.6), dtick=3), log_axis("Mean squared error", span))
    return Chart("The error", traces, layout, width=1.1, cursor=DEGREES)


def _sentence(result: Overfitting, degree: int) -> str:
    best = result.best_degree
    training, validation = _denoised(result.training_error), _denoised(result.validation_error)
    if validation[degree] == 0:
        return f"Degree {degree} recovers the true curve exactly: with no noise, there is nothing to overfit."
    if degree == best:
        return (
            f"Degree {degree} predicts new points best: its validation error is "
            f"{number(validation[degree])}, "
            f"where noise alone gives {number(result.source.noise**2)}."
        )
    against = f"its validation error is {change(validation[degree], validation[best])} that of degree {best}"
    if validation[degree] < 1.15 * validation[best]:
        return f"Degree {degree} is close to the best: {against}."
    if degree < best:
        return (
            f"Degree {degree} underfits: it is too stiff even for the training points, "
            f"with an error of {number(training[degree])} against {number(training[best])}, and {against}."
        )
    closeness = "is closer to the training points"
    if training[degree] < 1e-12:
        closeness = f"passes through all {count(len(result.sample.ids), 'training point')}"
    return (
        f"Degree {degree} overfits: it {closeness}, but {against}, and mean |w| has gone from "
        f"{number(result.mean_weight[best])} to {number(result.mean_weight[degree])}."
    )


def _instability(result: Overfitting, degree: int) -> str:
    spread = result.spread
    if spread is None:
        return ""
    best = result.best_degree
    reference = "" if degree == best else f", against ±{number(spread[best])} at degree {best}"
    return f" Fits to other samples differ by ±{number(spread[degree])}{reference}."
