"""The scene of /dropout that averages sub-networks."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import MEMBERS, SUBNETWORKS, Ensembles, ensembles
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.pages.dropout.scenes import model_cells
from reglab.ui.charts.marks import around, axes, axis, dots, hovering, line, moving_dot
from reglab.ui.charts.networks import model_charts
from reglab.ui.charts.scene import (
    Cells,
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Text,
)
from reglab.ui.charts.words import change, count, loss_name, number, texts, whole_numbers
from reglab.ui.work.queue import trained

DIAL = Dial("k", "Sub-networks k", default=10, low=1, high=SUBNETWORKS)
K = np.arange(1, SUBNETWORKS + 1)
_MEMBERS = np.minimum(K, MEMBERS)  # Of the true ensemble, at each k.
_K_AXIS = axis("Networks averaged, k", (0, K[-1] + 1))


def scene(task: Task, recipe: Recipe, training: Training) -> Scene:
    result = trained(ensembles, task, recipe, training)
    return Scene(
        slider=Slider(DIAL, K),
        readouts=_readouts(result),
        rows=[_model_charts(task, result), [_loss_chart(task, result), _gap_chart(result)]],
        sentence=PerFrame([_sentence(task, result, k) for k in K.tolist()]),
    )


def _readouts(result: Ensembles) -> list[Readout]:
    def costs(networks: Array | int, passes: Array | int) -> Cells:
        return {"Networks to train": whole_numbers(networks), "Passes to predict": whole_numbers(passes)}

    return [
        Readout("Average of k", "@sampled", model_cells(result.averages) | costs(1, K)),
        Readout("Weight-scaled", "@regularised", model_cells(result.scaled, 0) | costs(1, 1)),
        Readout(
            "True ensemble", "@plain", model_cells(result.separate, _MEMBERS - 1) | costs(_MEMBERS, _MEMBERS)
        ),
    ]


def _model_charts(task: Task, result: Ensembles) -> list[Chart]:
    separate = PerFrame(result.separate.pictures, _MEMBERS - 1)
    models: list[tuple[Text, Array | PerFrame, str]] = [
        (texts(f"Sub-network {k}" for k in K), PerFrame(result.subnetworks.pictures), "@truth"),
        (texts(f"Average of {k}" for k in K), PerFrame(result.averages.pictures), "@sampled"),
        ("Weight-scaled network", result.scaled.pictures[0], "@regularised"),
        (texts(f"True ensemble of {size}" for size in _MEMBERS), separate, "@plain"),
    ]
    return model_charts(task, models, legend=False)


def _loss_chart(task: Task, result: Ensembles) -> Chart:
    scaled = result.scaled.loss[0]
    traces = [
        dots(K, result.subnetworks.loss, "@truth", "Each sub-network", 5),
        hovering(line(K, result.averages.loss, "@sampled", "Their average")),
        line([0, K[-1] + 1], [scaled, scaled], "@regularised", "Weight-scaled", dash="dash"),
        hovering(
            line(K[:MEMBERS], result.separate.loss, "@plain", "True ensemble, without dropout", dash="dot")
        ),
    ]
    top = around(result.subnetworks.loss, result.averages.loss, result.separate.loss, [scaled])[1]
    layout = axes(_K_AXIS, axis(loss_name(not task.curve), (0, top)))
    return Chart("The validation loss", traces, layout, width=1.6, cursor=K)


def _gap_chart(result: Ensembles) -> Chart:
    traces = [hovering(line(K, result.gap, "@sampled")), moving_dot(K, result.gap, "@sampled")]
    layout = axes(_K_AXIS, axis("Mean difference", (0, around([0], result.gap)[1])))
    return Chart("Average against weight scaling", traces, layout)


def _sentence(task: Task, result: Ensembles, k: int) -> str:
    scaled, members = result.scaled.loss[0], min(k, MEMBERS)
    unit = "in y" if task.curve else "in probability"
    return (
        f"One weight-scaled pass is, on average, within {number(result.gap[k - 1])} {unit} "
        f"of the mean of {count(k, 'sub-network')}. "
        f"Its validation loss is {change(scaled, result.averages.loss[k - 1])} that mean's, "
        f"and {change(scaled, result.separate.loss[members - 1])} "
        f"that of {count(members, 'plain network')} trained apart."
    )
