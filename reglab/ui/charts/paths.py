"""What any penalised linear model shows along λ: its errors, its readouts and its sentence."""

import math
from collections.abc import Sequence

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.penalties import Penalised
from reglab.core.verdicts import Verdict
from reglab.ui.charts.annotations import AHEAD, off_scale, tagged, zones
from reglab.ui.charts.marks import Span, axes, band, dots, error_span, hovering, line, log_axis, unnamed
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Cell, Cells, Chart, Dial, PerFrame, Readout, Slider, Spec
from reglab.ui.charts.verdicts import verdict_sentence
from reglab.ui.charts.words import denoised, loss_name, number, numbers, whole_numbers

_NO_OPTIMUM = (
    "With no penalty, no best fit exists. The classes are separable, so the weights would grow without limit."
)


def lambda_dial(default: float, high: float = 1e6) -> Dial:
    return Dial("lam", "λ", default=default, low=0, high=high, whole=False)


def lambda_slider(dial: Dial, fits: Sequence[Penalised]) -> Slider:
    jumps: dict[str, float] = {}
    for fitted in fits:
        owner = f"{penalty_name(fitted.model)[0]} " if len(fits) > 1 else ""
        jumps |= {f"{owner}λ_min": fitted.crossed.lam_min, f"{owner}λ_1se": fitted.crossed.lam_1se}
    return Slider(dial, fits[0].lams, jumps)


def _measure(fitted: Penalised) -> str:
    return "loss" if fitted.model.family == "binomial" else "error"


def error_chart(fits: Sequence[Penalised], scale: LambdaScale) -> Chart:
    """Colour tells the data apart. Where there are two models, the second is dashed."""
    held_out = [errors for fitted in fits for errors in (fitted.crossed.mean, fitted.held_out)]
    training = np.array([fitted.training_error for fitted in fits])
    span = error_span(training, np.array(held_out), above=40, below=8)
    traces, title = _error_traces(fits[0], scale, span, "solid"), f"The {_measure(fits[0])}"
    if len(fits) > 1:
        traces += unnamed(_error_traces(fits[1], scale, span, "dash"))
        title += " (ridge solid, lasso dashed)"
    else:
        traces = zones(scale.positions, fits[0].verdicts, span) + traces
    y = log_axis(loss_name(fits[0].model.family == "binomial"), span)
    return Chart(title, traces, axes(scale.axis(), y), name="error", cursor=scale.positions)


def _error_traces(fitted: Penalised, scale: LambdaScale, span: Span, dash: str) -> list[Spec]:
    x, crossed = scale.positions, fitted.crossed

    def curve(errors: Array, colour: str, name: str) -> list[Spec]:
        own = line(x, errors, colour, name, dash=dash) | {"connectgaps": True}
        shown = hovering(own, "λ = %{customdata:.3~g}: %{y:.4~g}", scale.lams)
        return [shown, *off_scale(x, errors, span, colour)]

    known = np.isfinite(crossed.mean)
    low, high = np.maximum(crossed.mean - crossed.se, span[0] / 2), crossed.mean + crossed.se
    crossing = [
        band(x[known], low[known], high[known], "@cross", opacity=0.14),
        *curve(crossed.mean, "@cross", "Cross-validated ± standard error"),
    ]
    for lam, name, symbol in [
        (crossed.lam_min, "λ_min", "circle"),
        (crossed.lam_1se, "λ_1se", "diamond-open"),
    ]:
        at = np.searchsorted(scale.lams, lam)
        mark = dots([x[at]], [crossed.mean[at]], "@cross", name, 10, symbol)
        crossing += tagged([hovering(mark, f"λ = {lam:g}")], AHEAD)
    traces = curve(fitted.training_error, "@train", "Training")
    if fitted.validation_error is not None:
        traces += curve(fitted.validation_error, "@validation", "Validation")
    return traces + tagged(crossing, "cross")


def readouts(fits: Sequence[Penalised], test_scores: dict[str, Cell] | None = None) -> list[Readout]:
    """A row for each model at the slider's λ, under a row for λ = 0 to hold it against."""
    cells = [_cells(fitted, test_scores or {}) for fitted in fits]
    rows = [Readout(*penalty_name(fitted.model), dict(own)) for fitted, own in zip(fits, cells, strict=True)]
    at_zero: Cells = {name: Cell(np.asarray(cell.values)[0], cell.spell) for name, cell in cells[0].items()}
    return [Readout("No penalty (λ = 0)", "@plain", at_zero), *rows]


def _cells(fitted: Penalised, test_scores: dict[str, Cell]) -> dict[str, Cell]:
    measure = _measure(fitted)
    errors = {
        f"Training {measure}": fitted.training_error,
        f"Validation {measure}": fitted.validation_error,
        "Cross-validated": fitted.crossed.mean,
        f"Test {measure}": fitted.test_error,
    }
    return {
        **{
            name: numbers(denoised(values, fitted.baseline))
            for name, values in errors.items()
            if values is not None
        },
        **test_scores,
        "Mean |w|": numbers(fitted.mean_weight),
        "Non-zero weights": whole_numbers(fitted.kept, out_of=fitted.penalised.shape[1]),
        "Degrees of freedom": Cell(fitted.freedom, lambda value: f"{value:.1f}".replace("nan", "–")),
    }


def sentences(fitted: Penalised) -> PerFrame:
    """The verdict on each λ, and the weights that it sets to zero."""
    name, measure = penalty_name(fitted.model)[0], _measure(fitted)
    held_name = "cross-validated" if fitted.validation_error is None else "validation"
    total = fitted.penalised.shape[1] - fitted.constant
    errors = (denoised(each, fitted.baseline).tolist() for each in (fitted.training_error, fitted.held_out))
    said = []
    for lam, verdict, kept, training, held_out in zip(
        fitted.lams.tolist(), fitted.verdicts, fitted.kept.tolist(), *errors, strict=True
    ):
        subject = f"{name} with this λ" if lam else "With no penalty, the fit"
        if math.isnan(training):
            words = _NO_OPTIMUM
        elif not math.isfinite(held_out):  # Cross-validation has not rated this λ.
            words = f"{subject} has a training {measure} of {number(training)}."
        else:
            words = verdict_sentence(subject, verdict, training, held_out, measure, held_name)
        if lam and kept < total:
            words += f" It sets {total - kept:,.0f} of {total:,} weights to exactly zero."
        said.append(words)
    return PerFrame(said)


def hindsight(fitted: Penalised) -> PerFrame:
    """How each λ compares with no penalty, and with the choice of cross-validation."""
    return PerFrame(
        [f"{gain} {advice}" for gain, advice in zip(_gains(fitted), _advice(fitted), strict=True)]
    )


def _gains(fitted: Penalised) -> list[str]:
    """Only for the good choices: a poor one gains nothing by beating a worse."""
    test, measure = denoised(fitted.test_error, fitted.baseline).tolist(), _measure(fitted)
    unpenalised = "With no penalty, no best fit exists."
    said = [""] * len(test)
    for at, verdict in enumerate(fitted.verdicts):
        if at and verdict is Verdict.NEAR_BEST:
            said[at] = (
                f"The test {measure} is {number(test[at])}. {unpenalised}"
                if math.isnan(test[0])
                else f"The test {measure} is {number(test[at])}, against {number(test[0])} with no penalty."
            )
    return said


def _advice(fitted: Penalised) -> list[str]:
    crossed, said = fitted.crossed, []
    near = crossed.mean[fitted.best] + crossed.se[fitted.best]
    chosen = f"λ_min = {crossed.lam_min:g}"
    for lam, mean in zip(crossed.lams.tolist(), crossed.mean.tolist(), strict=True):
        if lam == crossed.lam_min:
            said.append("Cross-validation chooses this λ.")
        elif mean > near:
            direction = "stronger" if lam < crossed.lam_min else "weaker"
            said.append(f"Cross-validation prefers a {direction} penalty, {chosen}.")
        else:
            said.append(f"Cross-validation chooses {chosen}.")
    return said
