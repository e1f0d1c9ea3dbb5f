"""One linear model along λ, with its errors: what the lessons on penalties share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..linear.problem import Model
from ..linear.validation import CrossValidation
from ..verdicts import Verdict, verdicts

PENALTIES = {"Ridge": 0.0, "Lasso": 1.0, "Elastic net": 0.5}
DEFAULT_DEGREE = 11


@dataclass(frozen=True, kw_only=True)
class Penalised:
    """Arrays have a row for each λ, from 0 up. A row is NaN where there is no optimum."""

    model: Model
    weights: Array
    freedom: Array
    crossed: CrossValidation
    training_error: Array
    test_error: Array
    validation_error: Array | None = None
    floor: float | None = None  # The true model's error, where that is known.
    constant: int = 0  # Weights that are zero because their predictor never varies in the training rows.

    @property
    def lams(self) -> Array:
        return self.crossed.lams

    @property
    def penalised(self) -> Array:
        return self.weights

    @property
    def mean_weight(self) -> Array:
        return np.abs(self.weights).sum(axis=1) / max(self.weights.shape[1], 1)

    @property
    def kept(self) -> Array:
        """How many weights are not zero."""
        return np.abs(np.sign(self.penalised)).sum(axis=1)

    @property
    def held_out(self) -> Array:
        """The error that verdicts go by."""
        return self.crossed.mean if self.validation_error is None else self.validation_error

    @property
    def baseline(self) -> float:
        """The strongest penalty leaves next to a constant."""
        return float(np.nanmax(self.training_error))

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return verdicts(self.training_error, self.held_out, self.baseline, self.floor)

    @property
    def best(self) -> int:
        """The row of λ_min."""
        return int(np.searchsorted(self.lams, self.crossed.lam_min))
