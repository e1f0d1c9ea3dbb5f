"""The scene of /dropout that tries every rate, on several seeds."""

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import SEEDS, Sweep, sweep
from reglab.core.experiments.grids import Grid
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.core.verdicts import ROUNDING
from reglab.pages.dropout.scenes import RATE, rate_axis
from reglab.ui.charts.annotations import off_scale, zones
from reglab.ui.charts.marks import Span, around, axes, axis, bundle, dots, error_span, line, log_axis
from reglab.ui.charts.networks import model_charts
from reglab.ui.charts.scene import Cells, Chart, PerFrame, Readout, Scene, Slider, Spec
from reglab.ui.charts.verdicts import verdict_sentence
from reglab.ui.charts.words import loss_name, number, numbers, percents
from reglab.ui.work.queue import trained


def scene(task: Task, recipe: Recipe, training: Training, rates: Grid) -> Scene:
    result = trained(sweep, task, recipe, training, rates)
    loss, error = result.loss.mean(axis=1), result.error.mean(axis=1)
    charts = model_charts(
        task, [(f"The network at seed {task.seed}", PerFrame(result.pictures), "@regularised")]
    )
    charts.append(_loss_chart(task, result))
    cells: Cells = {"Training loss": numbers(loss[0]), "Validation loss": numbers(loss[1])}
    if not task.curve:
        charts.append(_error_chart(result))
        cells |= {"Training error": percents(error[0]), "Validation error": percents(error[1])}
    best, fewest = int(loss[1].argmin()), int(error[1].argmin())
    aside = ""
    if error[1, fewest] < error[1, best] - ROUNDING:
        aside = f" The validation error, which only counts mistakes, is lowest at p = {rates[fewest]:g}."
    sentences = [
        verdict_sentence(f"With p = {rate:g}, the network", verdict, own, new, "loss")
        for rate, verdict, own, new in zip(rates, result.verdicts, *loss, strict=True)
    ]
    lowest = f"The lowest validation loss is {number(loss[1, best])}, at p = {rates[best]:g}."
    hindsights = [
        "No other rate has a lower validation loss." if rate == rates[best] else lowest for rate in rates
    ]
    return Scene(
        slider=Slider(RATE, rates, {"Best": rates[best]}),
        readouts=[Readout(f"Mean of {SEEDS} seeds", "@regularised", cells)],
        rows=[charts],
        sentence=PerFrame(sentences),
        hindsight=PerFrame([said + aside for said in hindsights]),
    )


def _loss_chart(task: Task, result: Sweep) -> Chart:
    span = error_span(*result.loss)
    traces = [*zones(result.rates, result.verdicts, span), *_curves(result.rates, result.loss, span)]
    layout = axes(rate_axis(result.rates), log_axis(loss_name(not task.curve), span))
    return Chart(f"The loss, over {SEEDS} seeds", traces, layout, name="loss", cursor=result.rates)


def _error_chart(result: Sweep) -> Chart:
    span = around([0], result.error)
    layout = axes(rate_axis(result.rates), axis("Share wrong", span, tickformat=".0%"))
    traces = _curves(result.rates, result.error, span)
    return Chart(f"The error, over {SEEDS} seeds", traces, layout, name="error", cursor=result.rates)


def _curves(rates: Array, scores: Array, span: Span) -> list[Spec]:
    """A thin line for each seed, and a thick one for their mean."""
    looks = [("@train", "Training", "circle"), ("@validation", "Validation", "diamond")]
    traces = []
    for seeds, (colour, name, symbol) in zip(scores, looks, strict=True):
        mean = seeds.mean(axis=0)
        traces += [
            bundle(rates, seeds, f"{colour}/0.35"),
            line(rates, mean, colour, width=2.5),
            dots(rates, mean, colour, name, 8, symbol),
            *off_scale(rates, mean, span, colour),
        ]
    return traces
