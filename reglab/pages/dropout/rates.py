"""The scene of /dropout that tries every rate, on several seeds."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import SEEDS, sweep
from reglab.core.experiments.grids import Grid
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.pages.dropout.scenes import RATE, rate_axis
from reglab.ui.charts.marks import around, axes, axis, bundle, dots, error_span, line, log_axis
from reglab.ui.charts.networks import model_charts
from reglab.ui.charts.scene import (
    Cells,
    Chart,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import loss_name, number, numbers, percent, percents
from reglab.ui.work.queue import trained


def scene(task: Task, recipe: Recipe, training: Training, rates: Grid) -> Scene:
    result = trained(sweep, task, recipe, training, rates)
    loss, error = result.loss.mean(axis=1), result.error.mean(axis=1)
    charts = model_charts(
        task, [(f"The network at seed {task.seed}", PerFrame(result.pictures), "@regularised")]
    )
    loss_axis = log_axis(loss_name(not task.curve), error_span(*result.loss))
    charts.append(_seeds_chart("The loss", result.rates, result.loss, loss_axis))
    cells: Cells = {"Training loss": numbers(loss[0]), "Validation loss": numbers(loss[1])}
    if not task.curve:
        error_axis = axis("Share wrong", around([0], result.error), tickformat=".0%")
        charts.append(_seeds_chart("The error", result.rates, result.error, error_axis))
        cells |= {"Training error": percents(error[0]), "Validation error": percents(error[1])}
    measure, scores = ("loss", loss) if task.curve else ("error", error)
    best = int(np.lexsort((loss[1], scores[1].round(12)))[0])  # Errors often tie, and then the loss decides.
    least_loss = int(loss[1].argmin())
    aside = ""
    if least_loss != best:
        aside = f" The loss, which also charges for overconfidence, is lowest at p = {rates[least_loss]:g}."
    return Scene(
        slider=Slider(RATE, rates, {"Best": rates[best]}),
        readouts=[Readout(f"Mean of {SEEDS} seeds", "@regularised", cells)],
        rows=[charts],
        sentence=PerFrame([_sentence(rates, measure, scores, best, at) + aside for at in range(len(rates))]),
    )


def _seeds_chart(title: str, rates: Array, scores: Array, y: Spec) -> Chart:
    looks = [("@train", "Training", "circle"), ("@validation", "Validation", "diamond")]
    traces = []
    for seeds, (colour, name, symbol) in zip(scores, looks, strict=True):
        mean = seeds.mean(axis=0)
        traces += [
            bundle(rates, seeds, f"{colour}/0.35"),
            line(rates, mean, colour, width=2.5),
            dots(rates, mean, colour, name, 8, symbol),
        ]
    return Chart(f"{title}, over {SEEDS} seeds", traces, axes(rate_axis(rates), y), cursor=rates)


def _sentence(rates: Grid, measure: str, scores: Array, best: int, at: int) -> str:
    (training, validation), spell = scores, number if measure == "loss" else percent
    rate = rates[at]
    if at == best:
        return (
            f"Over {SEEDS} seeds, p = {rate:g} has the lowest validation {measure}, {spell(validation[at])}."
        )
    against = (
        f"its validation {measure} is {spell(validation[at])}, "
        f"against {spell(validation[best])} at p = {rates[best]:g}"
    )
    if validation[at] < 1.05 * validation[best]:
        return f"p = {rate:g} is close to the best: {against}."
    fault = "overfits" if training[at] < training[best] else "underfits"
    return f"p = {rate:g} {fault}: {against}. Its training {measure} is {spell(training[at])}."
