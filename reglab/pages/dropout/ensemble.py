"""The scene of /dropout that averages sub-networks."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import MEMBERS, SUBNETWORKS, Ensembles, ensembles
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.core.verdicts import about_equal
from reglab.pages.dropout.scenes import model_cells
from reglab.ui.charts.annotations import level, tagged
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
from reglab.ui.charts.words import loss_name, number, texts, whole_numbers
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
        sentence=PerFrame([_sentence(result, k) for k in K.tolist()]),
    )


def _readouts(result: Ensembles) -> list[Readout]:
    def costs(networks: Array | int, passes: Array | int) -> Cells:
        return {"Networks to train": whole_numbers(networks), "Passes to predict": whole_numbers(passes)}

    return [
        Readout("Sub-network k", "@truth", model_cells(result.subnetworks) | costs(1, 1)),
        Readout("Average of k", "@sampled", model_cells(result.averages) | costs(1, K)),
        Readout("The whole network", "@regularised", model_cells(result.scaled, 0) | costs(1, 1)),
        Readout(
            "True ensemble", "@plain", model_cells(result.separate, _MEMBERS - 1) | costs(_MEMBERS, _MEMBERS)
        ),
    ]


def _model_charts(task: Task, result: Ensembles) -> list[Chart]:
    separate = PerFrame(result.separate.pictures, _MEMBERS - 1)
    models: list[tuple[Text, Array | PerFrame, str]] = [
        (texts(f"Sub-network {k}" for k in K), PerFrame(result.subnetworks.pictures), "@truth"),
        (texts(f"Average of {k}" for k in K), PerFrame(result.averages.pictures), "@sampled"),
        ("The whole network", result.scaled.pictures[0], "@regularised"),
        (texts(f"True ensemble of {size}" for size in _MEMBERS), separate, "@plain"),
    ]
    return model_charts(task, models, legend=False, names=["one", "average", "whole", "ensemble"])


def _loss_chart(task: Task, result: Ensembles) -> Chart:
    scaled = result.scaled.loss[0]
    apart = line(K[:MEMBERS], result.separate.loss, "@plain", "True ensemble, without dropout", dash="dash")
    traces = [
        dots(K, result.subnetworks.loss, "@truth", "Each sub-network", 5),
        hovering(line(K, result.averages.loss, "@sampled", "Their average")),
        level(scaled, (0, K[-1] + 1), "The whole network", "@regularised"),
        *tagged([hovering(apart)], "ensemble"),
    ]
    span = around(result.subnetworks.loss, result.averages.loss, result.separate.loss, [scaled])
    layout = axes(_K_AXIS, axis(loss_name(not task.curve), span))
    return Chart("The validation loss", traces, layout, name="loss", width=1.6, cursor=K)


def _gap_chart(result: Ensembles) -> Chart:
    traces = [hovering(line(K, result.gap, "@sampled")), moving_dot(K, result.gap, "@sampled")]
    layout = axes(_K_AXIS, axis("Mean gap in predictions", (0, around([0], result.gap)[1])))
    return Chart("How far the average is from the whole network", traces, layout, name="gap")


def _sentence(result: Ensembles, k: int) -> str:
    whole, average = result.scaled.loss[0], result.averages.loss[k - 1]
    does = (
        "about as well as"
        if about_equal(whole, average)
        else "better than"
        if whole < average
        else "worse than"
    )
    rival = f"the average of {k} sub-networks" if k > 1 else "this one sub-network"
    return (
        f"The whole network does {does} {rival}: "
        f"their validation losses are {number(whole)} and {number(average)}."
    )
