"""One polynomial under a growing penalty."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..curves import Source
from ..edits import Edited, Edits, apply_edits
from ..linear.fitting import Path, path_of
from ..linear.problem import Model
from ..linear.validation import CrossValidation, validation_of
from .grids import curve_grid, lambdas

PENALTIES = {"Ridge": 0.0, "Lasso": 1.0, "Elastic net": 0.5}
DEFAULT_DEGREE = 11
FOLDS = 5


def penalty_grid(also: float | None = None) -> Array:
    return lambdas(-8, 4, 16, also)


@dataclass(frozen=True)
class Penalised:
    """One model's fits. Arrays have one row for each λ."""

    path: Path
    crossed: CrossValidation
    training_error: Array
    test_error: Array
    validation_error: Array | None = None

    @property
    def mean_weight(self) -> Array:
        return np.abs(self.path.weights).sum(axis=1) / max(self.path.weights.shape[1], 1)

    @property
    def best(self) -> int:
        """The row of λ_min."""
        return int(np.searchsorted(self.path.lams, self.crossed.lam_min))


@dataclass(frozen=True)
class Penalties:
    source: Source
    sample: Edited
    grid: Array
    lams: Array
    fits: list[Penalised]


def penalties(
    source: Source, models: tuple[Model, ...], edits: Edits = (), also: float | None = None
) -> Penalties:
    sample, lams = apply_edits(source.sample(), edits), penalty_grid(also)
    validation, test = source.validation(), source.test()
    fits = []
    for model in models:
        path = path_of(model, *sample.points, lams)
        crossed = validation_of(model, *sample.points, lams, min(FOLDS, len(sample.ids)), source.seed)
        fits.append(
            Penalised(path, crossed, path.mse(*sample.points), path.mse(*test), path.mse(*validation))
        )
    return Penalties(source, sample, curve_grid(sample.points.x), lams, fits)
