"""What any penalised linear model shows along λ: its errors, its readouts and its sentence."""

import numpy as np

from reglab.core.experiments.penalties import Penalised
from reglab.ui.charts.marks import axes, band, dots, error_span, hovering, line, log_axis, unnamed
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Cell, Cells, Chart, Dial, PerFrame, Readout, Slider, Spec
from reglab.ui.charts.words import change, number, numbers, whole_numbers


def lambda_dial(default: float, high: float = 1e6) -> Dial:
    return Dial("lam", "λ", default=default, low=0, high=high, whole=False)


def lambda_slider(dial: Dial, fits: list[Penalised]) -> Slider:
    jumps: dict[str, float] = {}
    for fitted in fits:
        owner = f"{penalty_name(fitted.path.model)[0]} " if len(fits) > 1 else ""
        jumps |= {f"{owner}λ_min": fitted.crossed.lam_min, f"{owner}λ_1se": fitted.crossed.lam_1se}
    return Slider(dial, fits[0].path.lams, jumps)


def error_chart(fits: list[Penalised], scale: LambdaScale) -> Chart:
    """Colour tells the data apart. Where there are two models, the second is dashed."""
    held_out = [fitted.crossed.mean for fitted in fits]
    held_out += [fitted.validation_error for fitted in fits if fitted.validation_error is not None]
    span = error_span(
        np.array([fitted.training_error for fitted in fits]), np.array(held_out), above=40, below=8
    )
    x = scale.positions
    traces: list[Spec] = []
    for fitted, dash in zip(fits, ["solid", "dash"], strict=False):
        crossed = fitted.crossed
        chosen = np.searchsorted(scale.lams, [crossed.lam_min, crossed.lam_1se])
        own: list[Spec] = [
            band(
                x,
                np.maximum(crossed.mean - crossed.se, span[0] / 2),
                crossed.mean + crossed.se,
                "@cross",
                opacity=0.14,
            )
        ]
        for errors, colour, name in [
            (fitted.training_error, "@train", "Training"),
            (fitted.validation_error, "@validation", "Validation"),
            (crossed.mean, "@cross", "Cross-validated ± 1 s.e."),
        ]:
            if errors is not None:
                own.append(
                    hovering(
                        line(x, errors, colour, name, dash=dash),
                        "λ = %{customdata:.3~g}: %{y:.4~g}",
                        scale.lams,
                    )
                )
        for at, name, symbol in zip(chosen, ["λ_min", "λ_1se"], ["circle", "diamond-open"], strict=True):
            own.append(
                hovering(
                    dots([x[at]], [crossed.mean[at]], "@cross", name, 10, symbol),
                    f"{name} = {scale.lams[at]:g}",
                )
            )
        traces += own if dash == "solid" else unnamed(own)
    title = "The error" if len(fits) == 1 else "The error (ridge solid, lasso dashed)"
    return Chart(title, traces, axes(scale.axis(), log_axis("Mean squared error", span)), cursor=x)


def readouts(fits: list[Penalised], test_variance: float = 0) -> list[Readout]:
    """A row for each model at the slider's λ, under a row for λ = 0 to hold it against."""
    cells = [_cells(fitted, test_variance) for fitted in fits]
    rows = [
        Readout(*penalty_name(fitted.path.model), dict(own)) for fitted, own in zip(fits, cells, strict=True)
    ]
    at_zero: Cells = {name: Cell(np.asarray(cell.values)[0], cell.spell) for name, cell in cells[0].items()}
    return [Readout("No penalty (λ = 0)", "@plain", at_zero), *rows]


def _cells(fitted: Penalised, test_variance: float) -> dict[str, Cell]:
    errors = {
        "Training error": fitted.training_error,
        "Validation error": fitted.validation_error,
        "Cross-validated": fitted.crossed.mean,
        "Test error": fitted.test_error,
        "Test R²": 1 - fitted.test_error / test_variance if test_variance else None,
    }
    weights = fitted.path.weights
    return {name: numbers(values) for name, values in errors.items() if values is not None} | {
        "Mean |w|": numbers(fitted.mean_weight),
        "Non-zero weights": whole_numbers(np.count_nonzero(weights, axis=1), out_of=weights.shape[1]),
        "Degrees of freedom": Cell(fitted.path.degrees_of_freedom(), "{:.1f}".format),
    }


def sentences(fitted: Penalised) -> PerFrame:
    crossed, test, total = fitted.crossed, fitted.test_error.tolist(), fitted.path.weights.shape[1]
    zeros, sizes = (fitted.path.weights == 0).sum(axis=1).tolist(), fitted.mean_weight.tolist()
    near = (crossed.mean <= (crossed.mean + crossed.se)[fitted.best]).tolist()
    name, said = penalty_name(fitted.path.model)[0], []
    chosen = f"λ_min = {crossed.lam_min:g}, which tests at {number(test[fitted.best])}"
    for at, lam in enumerate(crossed.lams.tolist()):
        if lam == crossed.lam_min:
            verdict = "Cross-validation chooses this λ."
        elif near[at]:
            verdict = f"Cross-validation rates it about as well as {chosen}."
        else:
            verdict = (
                f"Cross-validation prefers a {'stronger' if lam < crossed.lam_min else 'weaker'} penalty, "
                f"{chosen}."
            )
        if lam == 0:
            said.append(
                f"With no penalty this is least squares, with a test error of {number(test[0])}. {verdict}"
            )
            continue
        zeroed = f"sets {zeros[at]} of {total} weights to exactly zero and " if zeros[at] else ""
        said.append(
            f"{name} {zeroed}takes mean |w| from {number(sizes[0])} to {number(sizes[at])}. "
            "The test error is "
            f"{number(test[at])}, {change(test[at], test[0])} the unpenalised {number(test[0])}. {verdict}"
        )
    return PerFrame(said)
