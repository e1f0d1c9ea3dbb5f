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
from .penalties import Penalised

LAMBDAS = lambdas(-8, 4, 16)
FOLDS = 5


@dataclass(frozen=True, kw_only=True)
class Polynomial(Penalised):
    curves: Array
    with_intercept: Array  # The weights, after the intercept where that is penalised too.

    @property
    def penalised(self) -> Array:
        return self.with_intercept


@dataclass(frozen=True)
class Penalties:
    source: Source
    sample: Edited
    grid: Array
    lams: Array
    fits: list[Polynomial]


def penalties(
    source: Source, models: tuple[Model, ...], edits: Edits = (), lams: Grid = LAMBDAS
) -> Penalties:
    sample = apply_edits(source.sample(), edits)
    grid = curve_grid(sample.points.x)

    def fitted(model: Model) -> Polynomial:
        path = path_of(model, *sample.points, lams)
        return Polynomial(
            model=model,
            weights=path.weights,
            with_intercept=path.penalised,
            floor=source.floor(sample.points),
            curves=path.predict(grid),
            freedom=path.degrees_of_freedom(),
            crossed=validation_of(model, *sample.points, lams, min(FOLDS, len(sample.ids)), source.seed),
            training_error=path.loss(*sample.points),
            validation_error=path.loss(*source.validation()),
            test_error=path.loss(*source.test()),
        )

    return Penalties(source, sample, grid, np.array(lams), list(map(fitted, models)))
