"""The scene of /early_stopping."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.early_stopping import every_epoch
from reglab.core.experiments.grids import Grid
from reglab.core.networks.judging import over_epochs
from reglab.core.networks.results import Run
from reglab.core.networks.settings import Training
from reglab.core.networks.stopping import Stop, early_stop
from reglab.core.shapes import Task
from reglab.pages.early_stopping.sentences import missed, sentence
from reglab.ui.charts.annotations import AHEAD, captions, level, tagged, zones
from reglab.ui.charts.marks import around, axes, axis, dots, hovering, line, log_axis, moving_dot, upright
from reglab.ui.charts.networks import (
    classifies,
    epoch_axis,
    epoch_dial,
    loss_span,
    model_charts,
    run_cells,
    split_lines,
    strays,
)
from reglab.ui.charts.scene import Cells, Chart, PerFrame, Readout, Scene, Slider
from reglab.ui.charts.words import loss_name, numbers, texts, whole_numbers
from reglab.ui.work.queue import trained

COUNTDOWN = 12  # Epochs before the stop that are all on the slider.


def scene(task: Task, training: Training, patience: int, min_delta: float, grid: Grid) -> Scene:
    run = trained(every_epoch, task, training)
    stop = early_stop(run.validation.loss, patience, min_delta)
    countdown = np.arange(max(stop.stop_epoch - COUNTDOWN, 1), stop.stop_epoch + 1)
    epochs = np.unique(np.r_[grid, countdown, stop.best_epoch]).astype(int)
    watched = np.minimum(epochs, stop.stop_epoch)
    waits = stop.waits[watched - 1]
    saved = watched - waits
    jumps: dict[str, float] = {"Best": stop.best_epoch, "Stop": stop.stop_epoch, "Last": training.epochs}
    return Scene(
        slider=Slider(epoch_dial(training.epochs), epochs, jumps, seconds=12),
        readouts=_readouts(run, stop, epochs),
        rows=[
            [*_model_charts(task, run, stop, epochs, saved), _norm_chart(run, stop, epochs)],
            [_loss_chart(run, stop, epochs, saved), _patience_chart(run, stop, patience, epochs, waits)],
        ],
        sentence=PerFrame([sentence(run, stop, patience, min_delta, now) for now in epochs.tolist()]),
        hindsight=PerFrame([missed(run, stop, min_delta, now) for now in epochs.tolist()]),
    )


def _readouts(run: Run, stop: Stop, epochs: Array) -> list[Readout]:
    rows: list[tuple[str, str, Array | int]] = [
        ("Now", "@plain", epochs),
        ("Best checkpoint", "@regularised", stop.best_epoch),
        ("At the stop", "@wrong", stop.stop_epoch),
        ("Last epoch", "@truth", int(run.epochs[-1])),
    ]

    def cells(epoch: Array | int) -> Cells:
        size = numbers(run.weight_norm[epoch - 1])
        return {"Epoch": whole_numbers(epoch), **run_cells(run, epoch - 1), "Weight norm": size}

    return [Readout(label, colour, cells(epoch), hindsight=label != "Now") for label, colour, epoch in rows]


def _model_charts(task: Task, run: Run, stop: Stop, epochs: Array, saved: Array) -> list[Chart]:
    """The network now, and the one that is saved. They share their pictures, which are sent once."""
    assert run.probed is not None
    shown = np.union1d(epochs, saved)
    pictures = run.probed[shown - 1]
    now, kept = (PerFrame(pictures, np.searchsorted(shown, own)) for own in (epochs, saved))
    states = np.where(stop.ran_out & (epochs >= stop.stop_epoch), "Restored", "Saved")
    models = [
        (texts(f"Now: epoch {epoch}" for epoch in epochs), now, "@plain"),
        (
            texts(f"{state}: epoch {epoch}" for state, epoch in zip(states, saved, strict=True)),
            kept,
            "@regularised",
        ),
    ]
    return model_charts(task, models, names=["fit", "saved"])


def _loss_chart(run: Run, stop: Stop, epochs: Array, saved: Array) -> Chart:
    span = loss_span(run)
    traces = [
        *zones(run.epochs, over_epochs(run), span, is_log=True),
        *split_lines(run.epochs, run.train.loss, run.validation.loss),
        *strays(run, span),
        *tagged([moving_dot(saved, run.validation.loss[saved - 1], "@regularised", "Saved", 13)], "saved"),
    ]
    if stop.ran_out:
        word = captions([stop.stop_epoch], [span[1]], ["stop "], "@wrong", "bottom left")
        traces += tagged([upright(stop.stop_epoch, span, "@wrong", dash="dash"), word], "stop")
    layout = axes(epoch_axis(run.epochs), log_axis(loss_name(classifies(run)), span))
    return Chart("The loss", traces, layout, name="loss", width=1.4, cursor=epochs)


def _norm_chart(run: Run, stop: Stop, epochs: Array) -> Chart:
    norms = run.weight_norm
    best = dots([stop.best_epoch], norms[[stop.best_epoch - 1]], "@regularised", "Best checkpoint", 11)
    traces = [hovering(line(run.epochs, norms, "@plain")), *tagged(tagged([best], "saved"), AHEAD)]
    layout = axes(epoch_axis(run.epochs), axis("Weight norm ‖w‖", (0, around([0], norms)[1])))
    return Chart("The size of the weights", traces, layout, name="weights", cursor=epochs)


def _patience_chart(run: Run, stop: Stop, patience: int, epochs: Array, waits: Array) -> Chart:
    counter = line(run.epochs[: stop.stop_epoch], stop.waits, "@validation", "Epochs since the last save")
    counter["line"]["shape"] = "hv"
    limit = level(patience, (0.5, 2 * run.epochs[-1]), "Patience", "@wrong")
    layout = axes(epoch_axis(run.epochs), axis("Epochs waited", (-0.08 * patience, 1.12 * patience)))
    title = texts(f"The wait: {wait} of {patience}" for wait in waits)
    return Chart(title, [limit, hovering(counter)], layout, name="patience", cursor=epochs)
