"""The scene of /dropout that draws the network under one mask after another."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import STEPS, Masked, masked
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.pages.dropout.scenes import model_cells
from reglab.ui.charts.marks import axes, axis, dots, joined, line, silent
from reglab.ui.charts.networks import model_charts
from reglab.ui.charts.scene import (
    Cells,
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import number, whole_numbers
from reglab.ui.work.queue import trained

STEP = Dial("step", "Step", default=1, low=1, high=STEPS)
SHOWN = 10  # Units drawn in each layer.
_WIDTHS = (0.6, 1.5, 3.2)  # For small, middling and large weights.


def scene(task: Task, recipe: Recipe, training: Training) -> Scene:
    result = trained(masked, task, recipe, training)
    hidden = np.hstack(result.kept[1:])
    dropped, total = (~hidden).sum(axis=1), hidden.shape[1]

    def lost(units: Array | int) -> Cells:
        return {"Hidden units dropped": whole_numbers(units, out_of=total)}

    thinned = ("What this sub-network predicts", PerFrame(result.subnetworks.pictures), "@sampled")
    return Scene(
        slider=Slider(STEP, np.arange(STEPS) + 1, seconds=20),
        readouts=[
            Readout("This sub-network", "@sampled", lost(dropped) | model_cells(result.subnetworks)),
            Readout("The whole network", "@regularised", lost(0) | model_cells(result.whole, 0)),
        ],
        rows=[[_diagram(result), *model_charts(task, [thinned])]],
        sentence=PerFrame([_sentence(result, dropped[at], total, at) for at in range(STEPS)]),
    )


def _sentence(result: Masked, dropped: int, total: int, at: int) -> str:
    lost = f"{dropped} of the {total} hidden units"
    if inputs := np.sum(~result.kept[0][at]):
        lost += f" and {inputs} of the inputs"
    return (
        f"This mask switches off {lost}. "
        f"The sub-network that is left has a validation loss of {number(result.subnetworks.loss[at])}, "
        f"and the whole network has {number(result.whole.loss[0])}."
    )


def _diagram(result: Masked) -> Chart:
    weights = result.network.weights
    kept = [layer[:, :SHOWN] for layer in [*result.kept, np.ones((STEPS, len(weights[-1])), bool)]]
    heights = [(layer.shape[1] - 1) / 2 - np.arange(layer.shape[1]) for layer in kept]
    x = np.concatenate([np.full(len(own), place) for place, own in enumerate(heights)])
    y, present = np.concatenate(heights), np.hstack(kept)
    units = [
        silent(dots(x, PerFrame(np.where(present, y, np.nan)), "@ink", "Kept", 14)),
        silent(dots(x, PerFrame(np.where(present, np.nan, y)), "@truth", "Dropped", 9, "x-thin")),
    ]
    widths = [len(layer) for layer in weights[:-1]]
    names = ["Input", *(f"Hidden {place + 1}" for place in range(len(widths))), "Output"]
    across = axis(
        "Layer",
        (-0.2, len(weights) + 0.2),
        tickvals=list(range(len(names))),
        ticktext=names,
        showgrid=False,
        showline=False,
    )
    title = f"The first {SHOWN} of {max(widths)} units" if max(widths) > SHOWN else "Units"
    up = axis(title, (-y.max() - 0.6, y.max() + 0.6), showgrid=False, showticklabels=False, showline=False)
    return Chart(
        "The network (a thicker line is a larger weight)",
        [*_edges(weights, kept, heights), *units],
        axes(across, up),
        name="network",
        width=1.3,
    )


def _edges(weights: tuple[Array, ...], kept: list[Array], heights: list[Array]) -> list[Spec]:
    """One trace for each sign and thickness."""
    xs, ys, alive, sizes = [], [], [], []
    for place, layer in enumerate(weights):
        target, source = np.indices(layer[:SHOWN, :SHOWN].shape).reshape(2, -1)
        xs.append(np.tile([place, place + 1], (len(source), 1)))
        ys.append(np.c_[heights[place][source], heights[place + 1][target]])
        alive.append(kept[place][:, source] & kept[place + 1][:, target])
        sizes.append(layer[target, source])
    x, size = np.vstack(xs), np.concatenate(sizes)
    y = np.where(np.hstack(alive)[..., None], np.vstack(ys), np.nan)
    thickness = np.digitize(np.abs(size), np.quantile(np.abs(size), [0.5, 0.85]))
    traces = []
    for grade, width in enumerate(_WIDTHS):
        for sign, colour, name in [(1, "@positive", "Positive weight"), (-1, "@negative", "Negative weight")]:
            own = (thickness == grade) & (np.sign(size) == sign)
            if own.any():
                traces.append(
                    line(
                        joined(x[own]),
                        PerFrame(joined(y[:, own])),
                        f"{colour}/0.85",
                        name if grade == 1 else "",
                        width,
                    )
                )
    return traces
