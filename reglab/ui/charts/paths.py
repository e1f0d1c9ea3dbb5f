"""What any penalised linear model shows along λ: its errors, its readouts and its sentence."""

from collections.abc import Sequence

import numpy as np

from reglab.core.experiments.penalties import Penalised
from reglab.ui.charts.marks import axes, band, dots, error_span, hovering, line, log_axis, unnamed
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Cell, Cells, Chart, Dial, PerFrame, Readout, Slider, Spec
from reglab.ui.charts.words import change, loss_name, number, numbers, whole_numbers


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
    held_out = [fitted.crossed.mean for fitted in fits]
    held_out += [fitted.validation_error for fitted in fits if fitted.validation_error is not None]
    training = np.array([fitted.training_error for fitted in fits])
    span = error_span(training, np.array(held_out), above=40, below=8)
    traces, title = _error_traces(fits[0], scale, span[0] / 2, "solid"), f"The {_measure(fits[0])}"
    if len(fits) > 1:
        traces += unnamed(_error_traces(fits[1], scale, span[0] / 2, "dash"))
        title += " (ridge solid, lasso dashed)"
    y = log_axis(loss_name(fits[0].model.family == "binomial"), span)
    return Chart(title, traces, axes(scale.axis(), y), cursor=scale.positions)


def _error_traces(fitted: Penalised, scale: LambdaScale, floor: float, dash: str) -> list[Spec]:
    x, crossed = scale.positions, fitted.crossed
    known = np.isfinite(crossed.mean)
    low, high = np.maximum(crossed.mean - crossed.se, floor), crossed.mean + crossed.se
    traces = [band(x[known], low[known], high[known], "@cross", opacity=0.14)]
    for errors, colour, name in [
        (fitted.training_error, "@train", "Training"),
        (fitted.validation_error, "@validation", "Validation"),
        (crossed.mean, "@cross", "Cross-validated ± 1 s.e."),
    ]:
        if errors is not None:
            curve = line(x, errors, colour, name, dash=dash) | {"connectgaps": True}
            traces.append(hovering(curve, "λ = %{customdata:.3~g}: %{y:.4~g}", scale.lams))
    for lam, name, symbol in [
        (crossed.lam_min, "λ_min", "circle"),
        (crossed.lam_1se, "λ_1se", "diamond-open"),
    ]:
        at = np.searchsorted(scale.lams, lam)
        traces.append(
            hovering(dots([x[at]], [crossed.mean[at]], "@cross", name, 10, symbol), f"{name} = {lam:g}")
        )
    return traces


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
        **{name: numbers(values) for name, values in errors.items() if values is not None},
        **test_scores,
        "Mean |w|": numbers(fitted.mean_weight),
        "Non-zero weights": whole_numbers(fitted.kept, out_of=fitted.weights.shape[1]),
        "Degrees of freedom": Cell(fitted.freedom, lambda value: f"{value:.1f}".replace("nan", "–")),
    }


def sentences(fitted: Penalised) -> PerFrame:
    effects, advice = _effects(fitted), _advice(fitted)
    return PerFrame([f"{effect} {own}" for effect, own in zip(effects, advice, strict=True)])


def _effects(fitted: Penalised) -> list[str]:
    """What each λ does to the weights and to the test error."""
    test, sizes, kept = (each.tolist() for each in (fitted.test_error, fitted.mean_weight, fitted.kept))
    name, measure, total = (
        penalty_name(fitted.model)[0],
        _measure(fitted),
        fitted.weights.shape[1] - fitted.constant,
    )
    has_optimum = not np.isnan(test[0])
    plain = "plain logistic regression" if fitted.model.family == "binomial" else "least squares"
    said = [f"With no penalty this is {plain}, with a test {measure} of {number(test[0])}."]
    if not has_optimum:
        said = [
            "The classes are separable, wholly or in part, so λ = 0 has no optimum: "
            "the weights would grow without limit."
        ]
    for at in range(1, len(test)):
        zeroed = (
            f"sets {total - kept[at]:,.0f} of {total:,} weights to exactly zero and "
            if kept[at] < total
            else ""
        )
        if has_optimum:
            said.append(
                f"{name} {zeroed}takes mean |w| from {number(sizes[0])} to {number(sizes[at])}. "
                f"The test {measure} is {number(test[at])}, "
                f"{change(test[at], test[0])} the unpenalised {number(test[0])}."
            )
        else:
            said.append(
                "The classes are separable, so λ = 0 has no optimum. "
                f"At this λ, {name.lower()} {zeroed}gives a test {measure} of {number(test[at])}."
            )
    return said


def _advice(fitted: Penalised) -> list[str]:
    """What cross-validation makes of each λ."""
    crossed, said = fitted.crossed, []
    near = crossed.mean[fitted.best] + crossed.se[fitted.best]
    chosen = f"λ_min = {crossed.lam_min:g}, which tests at {number(fitted.test_error[fitted.best])}"
    for lam, mean in zip(crossed.lams.tolist(), crossed.mean.tolist(), strict=True):
        if lam == crossed.lam_min:
            said.append("Cross-validation chooses this λ.")
        elif mean <= near:
            said.append(f"Cross-validation rates it about as well as {chosen}.")
        elif mean > near:
            direction = "stronger" if lam < crossed.lam_min else "weaker"
            said.append(f"Cross-validation prefers a {direction} penalty, {chosen}.")
        else:  # It has not rated this λ.
            said.append(f"Cross-validation chooses {chosen}.")
    return said
