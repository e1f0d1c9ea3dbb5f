"""The charts and readouts that the lessons on networks share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.pictures import CURVE_X, UNSURE, plane, shade
from reglab.core.networks.judging import errors, losses, run_verdicts
from reglab.core.networks.results import Curves, Run
from reglab.core.shapes import Task
from reglab.core.verdicts import Verdict, about_equal, clearly_above
from reglab.ui.charts.annotations import AHEAD, captions, off_scale, tagged
from reglab.ui.charts.marks import (
    Span,
    area,
    around,
    axes,
    axis,
    bars,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    silent,
    unnamed,
)
from reglab.ui.charts.polynomials import X_SPAN, truth, validation_points, y_span
from reglab.ui.charts.scene import Cells, Chart, Dial, PerFrame, Readout, Slider, Spec, Text
from reglab.ui.charts.words import loss_name, number, numbers, percent, percents

Pictures = Array | PerFrame
_SURE = float(shade(np.log(9))) - UNSURE  # From even odds to a probability of 0.9.
PAIR = ("without", "with")  # The names of a pair's pictures.
FAULTS = (Verdict.OVERFITS, Verdict.UNDERFITS)
_FEW = 0.01  # Of the test points: a difference of so few mistakes may be chance.
_CLASSES = [("@negative", "circle"), ("@positive", "diamond")]
_SHADES = ["@negative/0.34", "@negative/0.13", "@positive/0.13", "@positive/0.34"]


def epoch_dial(last: int) -> Dial:
    return Dial("epoch", "Epoch", default=last, low=1, high=last)


def model_charts(
    task: Task,
    models: Sequence[tuple[Text, Pictures, str]],
    legend: bool = True,
    seeds: Sequence[int] = (),
    names: Sequence[str] = (),
) -> list[Chart]:
    """A decision boundary, or a fitted curve, for each model. With `seeds`, each frame has its own points.

    Charts without a `legend` are small, and leave the validation points out.
    """
    tasks = [replace(task, seed=seed) for seed in seeds or [task.seed]]
    X, y = map(np.array, zip(*(each.dataset().train for each in tasks), strict=True))
    size = 7 if task.n <= 120 and legend else 6 if legend else 5

    def framed(values: Array) -> Pictures:
        return PerFrame(values) if seeds else values[0]

    under = _validation_points(task) if legend and not seeds else []
    if task.curve:
        under.append(truth(task.curve))
        over = [dots(framed(X[..., 0]), framed(y), "@train", "Training points", size)]
        layout = axes(axis("x", X_SPAN), axis("y", y_span(y)))
    else:

        def among(chosen: Array, colour: str, name: str, size: int, symbol: str) -> Spec:
            points = np.where(chosen[..., None], X, np.nan) if seeds else X[:, chosen[0]]
            return dots(framed(points[..., 0]), framed(points[..., 1]), colour, name, size, symbol)

        over = [
            among(y == label, colour, f"Class {label}", size, symbol)
            for label, (colour, symbol) in enumerate(_CLASSES)
        ]
        flipped = np.array([each.flipped() for each in tasks])
        if flipped.any():
            rings = among(flipped, "@wrong", "Flipped label", size + 6, "circle-open")
            over += tagged([silent(rings)], "flipped")
        across, up = plane(task)
        layout = axes(
            axis("x₁", (across[0], across[-1]), showgrid=False), axis("x₂", (up[0], up[-1]), showgrid=False)
        )
    charts = []
    for (title, pictures, colour), name in zip(models, names or _names(len(models)), strict=True):
        fitted = (
            [line(CURVE_X, pictures, colour, width=2.5)] if task.curve else _regions(*plane(task), pictures)
        )
        traces = [*under, *fitted, *over]
        charts.append(Chart(title, traces if legend else unnamed(traces), layout, name=name))
    return charts


def _names(models: int) -> list[str]:
    return {1: ["fit"], 2: list(PAIR)}.get(models, [f"fit{place + 1}" for place in range(models)])


def _validation_points(task: Task) -> list[Spec]:
    X, y = task.dataset().validation
    if task.curve:
        return validation_points(X[:, 0], y)
    across, up = (side[-1] for side in plane(task))
    diamond = np.array([[-1, 0], [0, 1], [1, 0], [0, -1], [-1, 0]]) * [across / 110, up / 65]
    specks = [_specks(X[y == label], diamond, colour) for label, (colour, _) in enumerate(_CLASSES)]
    key = dots([], [], "@truth", "Validation (tiny)", symbol="diamond")
    return tagged([*specks, key], "validation")


def _specks(points: Array, shape: Array, colour: str) -> Spec:
    """A `shape` at each point, as one outline that returns the way it came, so that only they are filled.

    A boundary's chart is drawn anew in each frame, and so many markers would slow that by almost half.
    """
    shapes = points[:, None] + shape
    x, y = np.vstack([*shapes, shapes[::-1, 0]]).T
    outline = area(x, y, colour, opacity=0.75)
    outline["line"]["simplify"] = False
    return outline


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
    return log_axis("Epoch (log scale)", (0.7, max(epochs[-1], 2) * 1.05))


def classifies(run: Run) -> bool:
    return run.final.biases[-1].size > 1


def split_lines(epochs: Array, training: Pictures, validation: Pictures, dash: str = "solid") -> list[Spec]:
    lines = [
        hovering(line(epochs, training, "@train", "Training", dash=dash)),
        hovering(line(epochs, validation, "@validation", "Validation", dash=dash)),
    ]
    return lines if dash == "solid" else unnamed(lines)


def loss_span(*runs: Run) -> Span:
    training, validation = np.hstack([losses(run) for run in runs])
    return error_span(training, validation, below=8)


def strays(run: Run, span: Span) -> list[Spec]:
    """Where a run's losses are off the scale."""
    return [
        *off_scale(run.epochs, run.train.loss, span, "@train", is_log=True),
        *off_scale(run.epochs, run.validation.loss, span, "@validation", is_log=True),
    ]


def _fault_at_the_end(run: Run, verdict: Verdict, span: Span) -> list[Spec]:
    """Names the fault beside the end of the validation curve."""
    if verdict not in FAULTS:
        return []
    margin = (span[1] / span[0]) ** 0.2
    height = np.clip(run.validation.loss[-1], span[0], span[1] / margin)
    return tagged([captions([run.epochs[-1] ** 0.93], [height], [verdict.value], "@ink", "top left")], AHEAD)


def pair_charts(plain: Run, helped: Run, method: str) -> list[Chart]:
    """The loss and, for a classifier, the accuracy. Colour tells the data apart, and a dash the networks.

    Each network's traces are tagged with its name in PAIR.
    """
    epochs, runs = plain.epochs, (plain, helped)

    def chart(name: str, curves: Array, y: Spec, extras: Sequence[list[Spec]] = ([], [])) -> Chart:
        without = [*split_lines(epochs, curves[0, 0], curves[0, 1], "dot"), *extras[0]]
        with_it = [*split_lines(epochs, curves[1, 0], curves[1, 1]), *extras[1]]
        traces = [*tagged(with_it, PAIR[1]), *tagged(without, PAIR[0])]
        title = f"The {name} (dotted: without {method})"
        return Chart(title, traces, axes(epoch_axis(epochs), y), name=name, cursor=epochs)

    span = loss_span(*runs)
    notes = [
        [*strays(run, span), *_fault_at_the_end(run, verdict, span)]
        for run, verdict in zip(runs, run_verdicts(*runs), strict=True)
    ]
    loss_axis = log_axis(loss_name(classifies(plain)), span)
    charts = [chart("loss", np.array([losses(run) for run in runs]), loss_axis, notes)]
    if classifies(plain):
        shares = 1 - np.array([errors(run) for run in runs])
        charts.append(chart("accuracy", shares, axis("Accuracy", around(shares, [1]), tickformat=".0%")))
    return charts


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


def layer_chart(plain: Run, dropped: Run, method: str = "dropout") -> Chart:
    layers = np.arange(plain.layer_weights.shape[1]) + 1
    traces = [
        bars(layers - 0.19, plain.layer_weights, 0.34, "@plain", "Without"),
        bars(layers + 0.19, dropped.layer_weights, 0.34, "@regularised", f"With {method}"),
    ]
    top = around([0], plain.layer_weights, dropped.layer_weights)[1]
    return Chart(
        "The weights",
        traces,
        axes(axis("Layer", (0.4, layers[-1] + 0.6), dtick=1, showgrid=False), axis("Mean |w|", (0, top))),
        name="weights",
        width=0.75,
    )


def tested(run: Run) -> Curves:
    assert run.test
    return run.test


def divergence(*runs: Run, at: int = -1) -> str:
    """A sentence if any run is diverged at a checkpoint, and otherwise nothing. No verdict goes with it."""
    epochs = [epoch for run in runs if (epoch := run.diverged_since(at))]
    if not epochs:
        return ""
    return f"Training diverged by epoch {min(epochs)}: the loss blew up. Lower the learning rate."


def on_test(run: Run, at: int) -> tuple[float, float]:
    """The loss and the share of mistakes at a checkpoint."""
    return tested(run).loss[at], tested(run).error[at]


def effect(without: tuple[float, float], with_it: tuple[float, float]) -> str:
    """What a remedy does `on_test`, in words that follow its name."""
    (before, wrong_before), (after, wrong_after) = without, with_it
    if about_equal(after, before):
        outcome, said = (
            "changes little",
            f"the test loss is {number(after)} with it and {number(before)} without",
        )
    else:
        outcome, way = ("helps", "lowers") if after < before else ("hurts", "raises")
        said = f"it {way} the test loss from {number(before)} to {number(after)}"
    # A network that only guesses can have a lower loss than one that is mostly right, and too sure.
    falls, rises = (
        clearly_above(wrong_after, wrong_before, _FEW),
        clearly_above(wrong_before, wrong_after, _FEW),
    )
    if (falls and outcome != "hurts") or (rises and outcome != "helps"):
        outcome = "has a mixed effect"
        said += (
            f", but the test accuracy {'falls' if falls else 'rises'} "
            f"from {percent(1 - wrong_before)} to {percent(1 - wrong_after)}"
        )
    return f"{outcome} here: {said}"


def pair_sentences(plain: Run, helped: Run, method: str) -> PerFrame:
    """What `method`, which names all that sets `helped` apart, has done by each checkpoint."""
    return PerFrame(
        [
            divergence(plain, helped, at=at) or _pair_sentence(plain, helped, method, at)
            for at in range(len(plain.epochs))
        ]
    )


def _pair_sentence(plain: Run, helped: Run, method: str, at: int) -> str:
    if plain.recipe == helped.recipe:
        return f"With no {method}, the two networks are the same network."
    said = f"Using {method} {effect(on_test(plain, at), on_test(helped, at))}."
    return " ".join([said, *_faults(*run_verdicts(plain, helped, at=at))])


def _faults(plain: Verdict, helped: Verdict) -> list[str]:
    if plain is helped and plain in FAULTS:
        return [f"Both networks {plain.value.removesuffix('s')}."]
    sides = [("Without", plain), ("With", helped)]
    return [f"{side} it, the network {verdict.value}." for side, verdict in sides if verdict in FAULTS]
