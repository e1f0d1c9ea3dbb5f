"""One linear model along λ, with its errors: what the lessons on penalties share."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..linear.fitting import Path
from ..linear.validation import CrossValidation

PENALTIES = {"Ridge": 0.0, "Lasso": 1.0, "Elastic net": 0.5}
DEFAULT_DEGREE = 11
FOLDS = 5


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
