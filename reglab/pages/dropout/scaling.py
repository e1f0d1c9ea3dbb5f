"""The scene of /dropout that holds three ways of scaling side by side."""

import numpy as np

from reglab.core.experiments.dropout import Scalings, scalings
from reglab.core.experiments.grids import Grid
from reglab.core.networks.settings import Training
from reglab.core.shapes import Task
from reglab.core.verdicts import about_equal
from reglab.pages.dropout.scenes import RATE, model_cells, rate_axis
from reglab.ui.charts.annotations import off_scale
from reglab.ui.charts.marks import axes, axis, dots, error_span, line, log_axis
from reglab.ui.charts.networks import model_charts
from reglab.ui.charts.scene import (
    Cell,
    Chart,
    PerFrame,
    Readout,
    Scene,
    Slider,
)
from reglab.ui.charts.words import loss_name, number
from reglab.ui.work.queue import trained

# Each scheme's title, colour and marker.
_SCHEMES = {
    "Inverted": ("Inverted: ÷ (1 − p) in training", "@regularised", "circle-open"),
    "Test-time": ("Test-time: × (1 − p) in testing", "@plain", "x-thin"),
    "None": ("None: no scaling", "@wrong", "diamond"),
}
SHOWN_ROWS = 60


def scene(task: Task, training: Training, rates: Grid) -> Scene:
    result = trained(scalings, task, training, rates)
    output = "output" if task.curve else "log-odds"
    models = [
        (title, PerFrame(result.schemes[name].pictures), colour)
        for name, (title, colour, _) in _SCHEMES.items()
    ]
    return Scene(
        slider=Slider(RATE, rates),
        readouts=[_readout(result, name, output) for name in _SCHEMES],
        rows=[
            model_charts(task, models, legend=False, names=["inverted", "test_time", "none"]),
            [_agreement_chart(result, output), _loss_chart(task, result)],
        ],
        sentence=PerFrame([_sentence(result, at) for at in range(len(rates))]),
    )


def _readout(result: Scalings, name: str, output: str) -> Readout:
    sizes = np.abs(result.outputs[name]).mean(axis=1) / np.abs(result.in_training).mean(axis=1)
    cells = model_cells(result.schemes[name])
    cells[f"Size of the {output}, testing ÷ training"] = Cell(sizes, lambda size: f"{number(size)} ×")
    return Readout(name, _SCHEMES[name][1], cells)


def _agreement_chart(result: Scalings, output: str) -> Chart:
    in_training = result.in_training[:, :SHOWN_ROWS]
    reach = float(np.quantile(np.abs(in_training), 0.9)) * 1.3 + 1e-6
    traces = [line([-reach, reach], [-reach, reach], "@truth", "Equal", 1.5, "dash")]
    for name, (_, colour, symbol) in _SCHEMES.items():
        in_testing = result.outputs[name][:, :SHOWN_ROWS]
        traces.append(dots(PerFrame(in_training), PerFrame(in_testing), colour, name, 7, symbol))
    layout = axes(
        axis("In training, averaged over masks", (-reach, reach)), axis("In testing", (-3 * reach, 3 * reach))
    )
    return Chart(f"The {output} for each point, in training and in testing", traces, layout, name="outputs")


def _loss_chart(task: Task, result: Scalings) -> Chart:
    losses = np.array([each.loss for each in result.schemes.values()])
    rates, span, traces = result.rates, error_span(losses, losses, above=1000), []
    for name, (_, colour, symbol) in _SCHEMES.items():
        loss = result.schemes[name].loss
        traces += [line(rates, loss, colour, width=1.2), dots(rates, loss, colour, name, 8, symbol)]
        traces += off_scale(rates, loss, span, colour)
    y = log_axis(loss_name(not task.curve), span)
    return Chart("The validation loss", traces, axes(rate_axis(rates), y), name="loss", cursor=rates)


def _sentence(result: Scalings, at: int) -> str:
    if result.rates[at] == 0:
        return "With p = 0 nothing is dropped, so there is nothing to scale, and all three agree."
    unscaled, scaled = (result.schemes[name].loss[at] for name in ("None", "Inverted"))
    outcome = "changes little" if about_equal(unscaled, scaled) else "hurts" if unscaled > scaled else "helps"
    return (
        f"Leaving out the scaling {outcome} here: the validation loss is {number(unscaled)} without it, "
        f"and {number(scaled)} with it. Without it, a unit's signal is {number(1 / (1 - result.rates[at]))} "
        "times as strong as in training, on average. Inverted and test-time scaling have to agree, "
        "because the lab trained one network and converted its weights."
    )
