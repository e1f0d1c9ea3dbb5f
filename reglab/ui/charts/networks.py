"""The charts and readouts that the lessons on networks share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.pictures import CURVE_X, UNSURE, plane, shade
from reglab.core.networks.results import Curves, Run
from reglab.core.shapes import Task
from reglab.ui.charts.marks import (
    around,
    axes,
    axis,
    bars,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    unnamed,
)
from reglab.ui.charts.polynomials import X_SPAN, truth, y_span
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Slider, Spec, Text
from reglab.ui.charts.words import change, loss_name, number, numbers, percent, percents

Pictures = Array | PerFrame
_SURE = float(shade(np.log(9))) - UNSURE  # From even odds to a probability of 0.9.
_SHADES = ["@negative/0.34", "@negative/0.13", "@positive/0.13", "@positive/0.34"]


def epoch_dial(last: int) -> Dial:
    return Dial("epoch", "Epoch", default=last, low=1, high=last)


def model_charts(
    task: Task, models: Sequence[tuple[Text, Pictures, str]], legend: bool = True, seeds: Sequence[int] = ()
) -> list[Chart]:
    """A decision boundary, or a fitted curve, for each model. With `seeds`, each frame has its own points."""
    samples = [replace(task, seed=seed).dataset().train for seed in seeds or [task.seed]]
    X, y = map(np.array, zip(*samples, strict=True))
    size = 7 if task.n <= 120 and legend else 5

    def framed(values: Array) -> Pictures:
        return PerFrame(values) if seeds else values[0]

    if task.curve:
        under = [truth(task.curve)]
        over = [dots(framed(X[..., 0]), framed(y), "@train", "Training points", size)]
        layout = axes(axis("x", X_SPAN), axis("y", y_span(y)))
    else:
        across, up = plane(task)
        classes = [("@negative", "Class 0", size, "circle"), ("@positive", "Class 1", size, "diamond")]
        under = []
        over = [
            dots(framed(X[..., 0]), framed(np.where(y == label, X[..., 1], np.nan)), *look)
            for label, look in enumerate(classes)
        ]
        layout = axes(
            axis("x₁", (across[0], across[-1]), showgrid=False), axis("x₂", (up[0], up[-1]), showgrid=False)
        )
    charts = []
    for title, pictures, colour in models:
        fitted = (
            [line(CURVE_X, pictures, colour, width=2.5)] if task.curve else _regions(*plane(task), pictures)
        )
        traces = [*under, *fitted, *over]
        charts.append(Chart(title, traces if legend else unnamed(traces), layout))
    return charts


def _regions(x: Array, y: Array, z: Pictures) -> list[Spec]:
    """Each class's side of the boundary, darker where the network is over 90% sure."""
    surface = {"type": "contour", "x": x, "y": y, "z": z, "showscale": False, "hoverinfo": "skip"}
    bands = [[(band + edge) / 4, colour] for band, colour in enumerate(_SHADES) for edge in (0, 1)]
    # Plotly paints each band over the last, so the colours have to be opaque.
    opaque = [[at, f"{colour}/paper"] for at, colour in bands]
    return [
        surface
        | {
            "contours": {
                "start": UNSURE - _SURE,
                "end": UNSURE + _SURE + 1,
                "size": _SURE,
                "showlines": False,
            },
            "colorscale": opaque,
            "name": "Faint: under 90% sure",
            "fillcolor": "@truth/0.2",  # For the legend.
            "zmin": UNSURE - 2 * _SURE,
            "zmax": UNSURE + 2 * _SURE,
        },
        surface
        | {
            "contours": {"start": UNSURE, "end": UNSURE + 1, "size": 255, "coloring": "none"},
            "line": {"color": "@ink", "width": 1.3},
        },
    ]


def epoch_axis(epochs: Array) -> Spec:
    return log_axis("Epoch (log scale)", (0.95, max(epochs[-1], 2) * 1.05))


def classifies(run: Run) -> bool:
    return run.final.biases[-1].size > 1


def split_lines(epochs: Array, training: Pictures, validation: Pictures, dash: str = "solid") -> list[Spec]:
    lines = [
        hovering(line(epochs, training, "@train", "Training", dash=dash)),
        hovering(line(epochs, validation, "@validation", "Validation", dash=dash)),
    ]
    return lines if dash == "solid" else unnamed(lines)


def pair_charts(plain: Run, helped: Run, method: str) -> list[Chart]:
    """The loss and, for a classifier, the accuracy. Colour tells the data apart, and a dash the networks."""
    epochs = plain.epochs
    losses = np.array([[run.train.loss, run.validation.loss] for run in (plain, helped)])
    accuracies = 1 - np.array([[run.train.error, run.validation.error] for run in (plain, helped)])
    sides = [
        ("The loss", losses, log_axis(loss_name(classifies(plain)), error_span(losses[:, 0], losses[:, 1])))
    ]
    if classifies(plain):
        sides.append(
            ("The accuracy", accuracies, axis("Share correct", around(accuracies, [1]), tickformat=".0%"))
        )
    return [
        Chart(
            f"{title} (dotted: without {method})",
            [
                *split_lines(epochs, both[1, 0], both[1, 1]),
                *split_lines(epochs, both[0, 0], both[0, 1], "dot"),
            ],
            axes(epoch_axis(epochs), y),
            cursor=epochs,
        )
        for title, both, y in sides
    ]


def run_cells(run: Run, rows: Array | int | slice = slice(None)) -> Cells:
    """Losses and accuracies: at one checkpoint, or at one for each frame."""
    splits = {"Training": run.train, "Validation": run.validation, "Test": run.test}
    measured = {name: curves for name, curves in splits.items() if curves}
    cells: Cells = {f"{name} loss": numbers(curves.loss[rows]) for name, curves in measured.items()}
    if classifies(run):
        cells |= {f"{name} accuracy": percents(1 - curves.error[rows]) for name, curves in measured.items()}
    return cells


def pair_slider(run: Run) -> Slider:
    return Slider(epoch_dial(int(run.epochs[-1])), run.epochs, seconds=6)


def pair_readouts(plain: Run, helped: Run, method: str) -> list[Readout]:
    return [
        Readout(f"Without {method}", "@plain", run_cells(plain)),
        Readout(f"With {method}", "@regularised", run_cells(helped)),
    ]


def layer_chart(plain: Run, dropped: Run) -> Chart:
    layers = np.arange(plain.layer_weights.shape[1]) + 1
    traces = [
        bars(layers - 0.19, plain.layer_weights, 0.34, "@plain", "Without"),
        bars(layers + 0.19, dropped.layer_weights, 0.34, "@regularised", "With dropout"),
    ]
    top = around([0], plain.layer_weights, dropped.layer_weights)[1]
    return Chart(
        "The weights",
        traces,
        axes(axis("Layer", (0.4, layers[-1] + 0.6), dtick=1, showgrid=False), axis("Mean |w|", (0, top))),
        width=0.75,
    )


def tested(run: Run) -> Curves:
    assert run.test
    return run.test


def divergence(*runs: Run) -> str:
    """A sentence if any run has diverged."""
    epochs = [run.diverged_at for run in runs if run.diverged_at]
    if not epochs:
        return ""
    return f"Training diverged by epoch {min(epochs)}, where its curves end. Lower the learning rate."


def pair_sentences(plain: Run, helped: Run, method: str) -> PerFrame:
    """What `method` has done to the test loss by each checkpoint."""
    if plain.recipe == helped.recipe:
        return PerFrame([f"With no {method}, the two networks are the same network."] * len(plain.epochs))
    return PerFrame([_pair_sentence(plain, helped, method, at) for at in range(len(plain.epochs))])


def _pair_sentence(plain: Run, helped: Run, method: str, at: int) -> str:
    without, with_it = tested(plain).loss[at], tested(helped).loss[at]
    if np.isnan(without + with_it):
        return divergence(plain, helped)
    now, lowest = plain.validation.loss[at], np.nanmin(plain.validation.loss[: at + 1])
    state = "shows little overfitting"
    if now > 1.15 * lowest:
        state = f"overfits: its validation loss is {change(now, lowest)} its lowest"
    effect = f"the test loss is {number(with_it)}, {change(with_it, without)} the plain {number(without)}"
    if helped.train.loss[at] > 1.05 * plain.train.loss[at]:
        effect = f"the training loss falls more slowly and {effect}"
    if classifies(plain):
        accuracies = [percent(1 - tested(run).error[at]) for run in (helped, plain)]
        effect += f", and test accuracy {accuracies[0]} against {accuracies[1]}"
    epoch = plain.epochs[at]
    return f"At epoch {epoch} the plain network {state}. With {method}, {effect}. {divergence(plain, helped)}"
