"""Least-squares polynomials of every degree on one sample."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..curves import Source
from ..edits import Edited, Edits, apply_edits
from ..linear.fitting import fit_path
from ..verdicts import Verdict, best_of, verdicts
from .grids import DEGREES, curve_grid

OTHER_SAMPLES = 10


@dataclass(frozen=True)
class Overfitting:
    """Arrays have one row for each degree."""

    source: Source
    sample: Edited
    grid: Array
    curves: Array
    weights: Array  # Standardised; NaN beyond the degree.
    training_error: Array
    validation_error: Array
    other_curves: Array | None  # (degree, sample, grid)

    @property
    def best_degree(self) -> int:
        return best_of(self.validation_error, self.training_error[0])

    @cached_property
    def verdicts(self) -> list[Verdict]:
        floor = self.source.floor(self.sample.points)
        return verdicts(self.training_error, self.validation_error, self.training_error[0], floor)

    @property
    def mean_weight(self) -> Array:
        return np.nansum(np.abs(self.weights), axis=1) / np.maximum(DEGREES, 1)

    @cached_property
    def spread(self) -> Array | None:
        """The standard deviation of the fits to other samples, averaged over x."""
        if self.other_curves is None:
            return None
        return np.trapezoid(self.other_curves.std(axis=1), self.grid) / 2


def overfitting(source: Source, edits: Edits = (), other_samples: bool = False) -> Overfitting:
    sample, validation = apply_edits(source.sample(), edits), source.validation()
    grid = curve_grid(sample.points.x)
    fits = [fit_path(*sample.points, [0], degree=degree) for degree in DEGREES]
    weights = np.full((len(DEGREES), DEGREES[-1]), np.nan)
    for degree, fitted in enumerate(fits):
        weights[degree, :degree] = fitted.weights[0]
    others = None
    if other_samples:
        samples = [source.sample(which + 1) for which in range(OTHER_SAMPLES)]
        others = np.array(
            [
                [fit_path(*points, [0], degree=degree).predict(grid)[0] for points in samples]
                for degree in DEGREES
            ]
        )
    return Overfitting(
        source=source,
        sample=sample,
        grid=grid,
        curves=np.vstack([fitted.predict(grid) for fitted in fits]),
        weights=weights,
        training_error=np.hstack([fitted.loss(*sample.points) for fitted in fits]),
        validation_error=np.hstack([fitted.loss(*validation) for fitted in fits]),
        other_curves=others,
    )
