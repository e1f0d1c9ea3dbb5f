"""The first scene of /dropout, and what its other views share."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import Models, pair
from reglab.core.experiments.grids import Grid
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.ui.charts.marks import axis
from reglab.ui.charts.networks import (
    layer_chart,
    model_charts,
    pair_charts,
    pair_readouts,
    pair_sentences,
    pair_slider,
)
from reglab.ui.charts.scene import (
    Cells,
    Dial,
    PerFrame,
    Scene,
    Spec,
)
from reglab.ui.charts.words import numbers, percents
from reglab.ui.work.queue import trained

RATE = Dial("rate", "Dropout rate p", default=0.5, low=0, high=0.95, whole=False)

# By their names in a Recipe.
_METHODS = {
    "dropout": "dropout",
    "input_dropout": "input dropout",
    "l1": "L1",
    "l2": "L2",
    "weight_decay": "weight decay",
    "max_norm": "max-norm",
}


def in_use(recipe: Recipe) -> str:
    """All that sets the network apart from a plain one."""
    *others, last = [name for field, name in _METHODS.items() if getattr(recipe, field)] or ["dropout"]
    return f"{', '.join(others)} and {last}" if others else last


def training_scene(task: Task, recipe: Recipe, training: Training, epochs: Grid) -> Scene:
    plain, dropped = trained(pair, task, recipe, training, epochs)
    assert plain.probed is not None and dropped.probed is not None
    method = in_use(recipe)
    models = [
        (f"Without {method}", PerFrame(plain.probed), "@plain"),
        (f"With {method}", PerFrame(dropped.probed), "@regularised"),
    ]
    return Scene(
        slider=pair_slider(plain),
        readouts=pair_readouts(plain, dropped, method),
        rows=[
            model_charts(task, models),
            [*pair_charts(plain, dropped, method), layer_chart(plain, dropped, method)],
        ],
        sentence=pair_sentences(plain, dropped, method),
    )


def model_cells(models: Models, rows: Array | int | slice = slice(None)) -> Cells:
    cells: Cells = {"Validation loss": numbers(models.loss[rows])}
    if not np.isnan(models.error).all():
        cells["Validation accuracy"] = percents(1 - models.error[rows])
    return cells


def rate_axis(rates: Array) -> Spec:
    return axis("Dropout rate p", (-0.03, rates[-1] + 0.03))
