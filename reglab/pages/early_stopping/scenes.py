"""The scene of /early_stopping."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.early_stopping import every_epoch
from reglab.core.experiments.grids import Grid
from reglab.core.networks.results import Run
from reglab.core.networks.settings import Training
from reglab.core.networks.stopping import Stop, early_stop
from reglab.core.shapes import Task
from reglab.ui.charts.marks import (
    area,
    around,
    axes,
    axis,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    moving_dot,
    upright,
)
from reglab.ui.charts.networks import (
    classifies,
    divergence,
    epoch_axis,
    epoch_dial,
    model_charts,
    run_cells,
    split_lines,
    tested,
)
from reglab.ui.charts.scene import (
    Chart,
    PerFrame,
    Readout,
    Scene,
    Slider,
)
from reglab.ui.charts.words import change, count, loss_name, number, percent, texts, whole_numbers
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
        sentence=PerFrame([_sentence(run, stop, patience, now) for now in epochs.tolist()]),
    )


def _readouts(run: Run, stop: Stop, epochs: Array) -> list[Readout]:
    rows: list[tuple[str, str, Array | int]] = [
        ("Now", "@plain", epochs),
        ("Best checkpoint", "@regularised", stop.best_epoch),
        ("At the stop", "@wrong", stop.stop_epoch),
        ("Last epoch", "@truth", int(run.epochs[-1])),
    ]
    return [
        Readout(label, colour, {"Epoch": whole_numbers(epoch), **run_cells(run, epoch - 1)})
        for label, colour, epoch in rows
    ]


def _model_charts(task: Task, run: Run, stop: Stop, epochs: Array, saved: Array) -> list[Chart]:
    """The network now, and the one that is saved. They share their pictures, which are sent once."""
    assert run.probed is not None
    shown = np.union1d(epochs, saved)
    pictures = run.probed[shown - 1]
    now, kept = (PerFrame(pictures, np.searchsorted(shown, own)) for own in (epochs, saved))
    states = np.where(stop.ran_out & (epochs >= stop.stop_epoch), "Restored", "Best so far")
    models = [
        (texts(f"Now: epoch {epoch}" for epoch in epochs), now, "@plain"),
        (
            texts(f"{state}: epoch {epoch}" for state, epoch in zip(states, saved, strict=True)),
            kept,
            "@regularised",
        ),
    ]
    return model_charts(task, models)


def _loss_chart(run: Run, stop: Stop, epochs: Array, saved: Array) -> Chart:
    span = error_span(run.train.loss, run.validation.loss, below=8)
    best = moving_dot(saved, run.validation.loss[saved - 1], "@regularised", "Best so far", 13)
    traces = [*split_lines(run.epochs, run.train.loss, run.validation.loss), best]
    if stop.ran_out:
        spared = area(
            [stop.stop_epoch] * 2 + [run.epochs[-1]] * 2, [*span, *span[::-1]], "@truth", "Epochs saved", 0.12
        )
        traces = [spared, *traces, upright(stop.stop_epoch, span, "@wrong", "Stop", "dash")]
    return Chart(
        "The loss",
        traces,
        axes(epoch_axis(run.epochs), log_axis(loss_name(classifies(run)), span)),
        width=2.05,
        cursor=epochs,
    )


def _norm_chart(run: Run, stop: Stop, epochs: Array) -> Chart:
    best = dots(
        [stop.best_epoch], run.weight_norm[[stop.best_epoch - 1]], "@regularised", "Best checkpoint", 11
    )
    layout = axes(epoch_axis(run.epochs), axis("‖w‖", (0, around([0], run.weight_norm)[1])))
    return Chart(
        "The weight norm",
        [hovering(line(run.epochs, run.weight_norm, "@plain")), best],
        layout,
        cursor=epochs,
    )


def _patience_chart(run: Run, stop: Stop, patience: int, epochs: Array, waits: Array) -> Chart:
    counter = line(run.epochs[: stop.stop_epoch], stop.waits, "@validation", "Counter")
    counter["line"]["shape"] = "hv"
    limit = line([0.5, 2 * run.epochs[-1]], [patience, patience], "@wrong", "Patience", 1.5, "dash")
    layout = axes(epoch_axis(run.epochs), axis("Epochs waited", (-0.08 * patience, 1.12 * patience)))
    title = texts(f"The patience: {wait} of {patience}" for wait in waits)
    return Chart(title, [limit, hovering(counter)], layout, cursor=epochs)


def _sentence(run: Run, stop: Stop, patience: int, now: int) -> str:
    last, test = int(run.epochs[-1]), tested(run).loss
    if now < stop.stop_epoch:
        wait = int(stop.waits[now - 1])
        if not wait:
            return (
                f"Epoch {now} has the best validation loss so far, "
                "so its weights are kept and the counter is back at 0."
            )
        return (
            f"{count(wait, 'epoch')} without beating epoch {now - wait}: "
            f"training stops when that reaches {patience}. {divergence(run)}"
        )
    best = stop.best_epoch
    if stop.ran_out:
        spared = last - stop.stop_epoch
        story = (
            f"Training stops at epoch {stop.stop_epoch}, "
            f"saving {count(spared, 'epoch')} ({percent(spared / last)}), and restores epoch {best}."
        )
    else:
        story = f"Patience never ran out, so all {count(last, 'epoch')} were used. The best is epoch {best}."
    if run.diverged_at:
        return f"{story} {divergence(run)}"
    lowest = int(run.validation.loss.argmin())
    missed = ""
    if run.validation.loss[lowest] < 0.9 * run.validation.loss[best - 1]:
        missed = (
            f" It stopped too soon: by epoch {lowest + 1} the validation loss would have fallen from "
            f"{number(run.validation.loss[best - 1])} to {number(run.validation.loss[lowest])}."
        )
    return (
        f"{story} Its test loss is {number(test[best - 1])}, "
        f"{change(test[best - 1], test[-1])} the last epoch's {number(test[-1])}.{missed}"
    )
