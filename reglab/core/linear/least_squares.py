"""The squared loss: from reduced rows to the solver's problem, and from its answer back to the basis."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..progress import Progress, unwatched
from .basis import Basis, Change, in_range
from .freedom import degrees_of_freedom
from .problem import Model
from .reduction import FEW_COLUMNS, column_lengths, independent_rows, reduced_rows
from .solver import solve


@dataclass(frozen=True)
class Solution:
    """Arrays of shape (targets, λ, 1 + features), with the intercept first."""

    penalised: Array
    in_basis: Array


def prepared(rows: Array, basis: Basis, model: Model) -> tuple[Array, Change]:
    """Reduce `basis.rows(X, targets)`, and learn the change to the features whose weights are penalised."""
    reduced = in_range(reduced_rows(rows, basis.size - 1))
    spread = basis.clear_constants(reduced)
    if not model.standardize:
        return reduced, basis.to_raw()
    root_n, means = reduced[0, 0], reduced[0, 1 : basis.size] / reduced[0, 0]
    gain = abs(root_n) / np.where(spread, spread, np.inf)
    return reduced, Change(-means * gain, gain)


class LeastSquares:
    """Every target column of some reduced rows, to be fitted on the features that `change` makes."""

    def __init__(self, reduced: Array, change: Change, model: Model, n: float) -> None:
        self.change, self.model = change, model
        size = 1 + len(change.shift)
        self.is_small = size <= 1 + FEW_COLUMNS
        if self.is_small:
            # Rank is decided here, in the basis: in raw powers, rounding error would hide it.
            reduced = reduced[:size]
            keep = independent_rows(reduced[1:, 1:size], column_lengths(reduced[:, 1:size]), n)
            if keep is not None:
                reduced = np.vstack([reduced[:1], keep @ reduced[1:]])
        self.is_invertible = self.is_small and len(reduced) == size
        # Only the first row is needed again, unless the curve is to be recovered from its fitted values.
        self.features = reduced[: None if self.is_invertible else 1, :size].copy()
        self.targets = reduced[:, size:].copy()
        design = in_range(change.features(reduced[:, :size]))
        # A free intercept fits the first row exactly, whatever the weights.
        self.design = design[model.penalised, model.penalised]

    def solve(self, lams: Array, *, start: Array | None = None, progress: Progress = unwatched) -> Solution:
        """`start` is a guess at the penalised intercept and weights, for the largest λ."""
        model, features, targets, part = self.model, self.features, self.targets, self.model.penalised
        penalised = np.zeros((targets.shape[1], len(lams), features.shape[1]))
        fitted = np.empty((targets.shape[1], len(lams), len(features)))
        fitted[..., 0] = targets[0, :, None]
        penalised[..., part], fitted[..., part] = solve(
            self.design,
            targets[part],
            lams,
            model.l1_ratio,
            is_small=self.is_small,
            fitted_rows=len(features[part]),
            start=None if start is None else start[part],
            progress=progress,
        )
        in_basis = self.change.undo(penalised)
        # The first row gives the intercept in the basis, where no large offset has to cancel.
        intercept = (fitted[..., 0] - in_basis[..., 1:] @ features[0, 1:]) / features[0, 0]
        if not model.penalize_intercept:
            penalised[..., 0] = intercept - in_basis[..., 0]
        in_basis[..., 0] = intercept

        if self.is_invertible and not model.standardize:
            # Sums of raw powers cancel, so the curve is recovered from its fitted values instead. Unique
            # least squares is the same in any basis.
            fitted[:, lams == 0] = targets.T[:, None]
            in_basis = np.linalg.solve(features, fitted.transpose(0, 2, 1)).transpose(0, 2, 1)
        return Solution(penalised, in_range(in_basis))

    def degrees_of_freedom(self, penalised: Array, lams: Array) -> Array:
        weights = penalised[:, self.model.penalised]
        return degrees_of_freedom(self.design, weights, lams, self.model.l1_ratio, self.is_small)
