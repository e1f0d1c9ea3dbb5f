"""One polynomial under a growing penalty."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..curves import Source
from ..edits import Edited, Edits, apply_edits
from ..linear.fitting import path_of
from ..linear.problem import Model
from ..linear.validation import validation_of
from .grids import Grid, curve_grid, lambdas
from .penalties import FOLDS, Penalised

LAMBDAS = lambdas(-8, 4, 16)


@dataclass(frozen=True)
class Penalties:
    source: Source
    sample: Edited
    grid: Array
    lams: Array
    fits: list[Penalised]


def penalties(
    source: Source, models: tuple[Model, ...], edits: Edits = (), grid: Grid = LAMBDAS
) -> Penalties:
    sample, lams = apply_edits(source.sample(), edits), np.array(grid)
    validation, test = source.validation(), source.test()
    fits = []
    for model in models:
        path = path_of(model, *sample.points, lams)
        crossed = validation_of(model, *sample.points, lams, min(FOLDS, len(sample.ids)), source.seed)
        fits.append(
            Penalised(path, crossed, path.mse(*sample.points), path.mse(*test), path.mse(*validation))
        )
    return Penalties(source, sample, curve_grid(sample.points.x), lams, fits)
