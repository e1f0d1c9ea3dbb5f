"""The scene of /overfitting."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.edits import Edits
from reglab.core.experiments.grids import DEGREES
from reglab.core.experiments.overfitting import Overfitting, overfitting
from reglab.core.verdicts import Verdict
from reglab.ui.charts.annotations import AHEAD, captions, level, off_scale, tagged, zones
from reglab.ui.charts.marks import axes, axis, bundle, dots, error_span, hovering, line, log_axis
from reglab.ui.charts.polynomials import fit_chart, stems, weights_chart
from reglab.ui.charts.scales import SignedLog
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Scene, Slider
from reglab.ui.charts.verdicts import verdict_sentence
from reglab.ui.charts.words import count, denoised, number, numbers

DEGREE = Dial("degree", "Degree", default=9, low=0, high=int(DEGREES[-1]))


def scene(source: Source, edits: Edits, other_samples: bool) -> Scene:
    result = overfitting(source, edits, other_samples)
    return Scene(
        slider=Slider(DEGREE, DEGREES, {"Best": result.best_degree}),
        readouts=[_readout(result)],
        rows=[[_fit_chart(result), _weights_chart(result), _error_chart(result)]],
        sentence=PerFrame([_sentence(result, degree) for degree in DEGREES]),
        hindsight=PerFrame([_hindsight(result, degree) for degree in DEGREES]),
    )


def _readout(result: Overfitting) -> Readout:
    training, validation = _errors(result)
    cells: Cells = {
        "Training error": numbers(training),
        "Validation error": numbers(validation),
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


def _error_chart(result: Overfitting) -> Chart:
    floor, best = result.source.noise**2, result.best_degree
    span = error_span(result.training_error, result.validation_error, above=300)
    traces = zones(DEGREES, result.verdicts, span)
    for errors, colour, name, symbol in [
        (result.training_error, "@train", "Training", "circle"),
        (result.validation_error, "@validation", "Validation", "diamond"),
    ]:
        curve = [line(DEGREES, errors, colour), hovering(dots(DEGREES, errors, colour, name, 7, symbol))]
        traces += tagged([*curve, *off_scale(DEGREES, errors, span, colour)], name.lower())
    if floor:
        traces += tagged([level(floor, (-1, 16), "Noise floor")], "floor")
    lowest = max(result.validation_error[best], span[0])
    ring = dots([best], [lowest], "@ink", size=15, symbol="circle-open")
    traces += tagged(
        [ring, captions([best], [lowest * (span[1] / span[0]) ** 0.06], ["best"], "@ink", "top center")],
        AHEAD,
    )
    layout = axes(axis("Degree", (-0.6, 15.6), dtick=3), log_axis("Mean squared error", span))
    return Chart("The error", traces, layout, name="error", width=1.1, cursor=DEGREES)


def _errors(result: Overfitting) -> tuple[Array, Array]:
    baseline = result.training_error[0]
    return denoised(result.training_error, baseline), denoised(result.validation_error, baseline)


def _sentence(result: Overfitting, degree: int) -> str:
    training, validation = (errors[degree] for errors in _errors(result))
    if validation == 0:
        return f"Degree {degree} finds the true curve exactly: with no noise, there is nothing to overfit."
    said = verdict_sentence(f"Degree {degree}", result.verdicts[degree], training, validation)
    if training == 0:
        said += f" It passes through all {count(len(result.sample.ids), 'training point')}."
    if result.spread is not None:
        said += f" Fits to other samples differ by ±{number(result.spread[degree])}."
    return said


def _hindsight(result: Overfitting, degree: int) -> str:
    best, validation = result.best_degree, _errors(result)[1]
    if degree == best:
        return "No other degree does better."
    if result.verdicts[degree] is Verdict.NEAR_BEST:
        return ""
    return f"The best is degree {best}, with a validation error of {number(validation[best])}."
