"""Two weights, whose loss is ½ (w − ŵ)ᵀ C (w − ŵ): ŵ is least squares, and C the features' correlations."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..linear.fitting import fit_targets, path_of
from ..linear.problem import Model
from .grids import lambdas

LAMBDAS = lambdas(-2, 2, 24)
REACH = 3.0  # The largest size of a least-squares weight.
_ANGLES = np.linspace(0, 2 * np.pi, 81)  # These include the axes, where the lasso's corners are.
_CIRCLE = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)].round(15)


def penalty(weights: Array, l1_ratio: float) -> Array:
    return l1_ratio * np.abs(weights).sum(axis=-1) + (1 - l1_ratio) / 2 * (weights**2).sum(axis=-1)


@dataclass(frozen=True)
class Bowl:
    least_squares: tuple[float, float] = (2.1, 0.6)
    correlation: float = 0.4

    @property
    def gram(self) -> Array:
        return np.array([[1, self.correlation], [self.correlation, 1]])

    def data(self) -> tuple[Array, Array]:
        """Four centred rows X and y that have this loss."""
        root = np.linalg.cholesky(self.gram).T
        X = np.vstack([root, -root]) / np.sqrt(2)
        return X, X @ self.least_squares

    def loss(self, weights: Array) -> Array:
        away = weights - self.least_squares
        return ((away @ self.gram) * away).sum(axis=-1) / 2

    def solutions(self, lams: Array, l1_ratio: float) -> Array:
        weights = path_of(Model(l1_ratio, standardize=False), *self.data(), lams).weights
        # Rounding error, as where ŵ itself is on an axis. It shrinks with the weights.
        rounding = 1e-13 * np.abs(self.least_squares).max() / (1 + lams[:, None])
        return np.where(np.abs(weights) < rounding, 0, weights)

    def contours(self, losses: Array) -> Array:
        """The ellipse at each loss, as (losses, points, 2)."""
        unit = _CIRCLE @ np.linalg.inv(np.linalg.cholesky(self.gram))
        return self.least_squares + np.sqrt(2 * losses)[:, None, None] * unit

    def zero_regions(self, lams: Array, far: float) -> dict[str, Array]:
        """Outlines of the ŵ for which the lasso zeroes weights, as (λ, pieces, corners, 2).

        The optimality conditions say ŵ = w + λ C⁻¹ s, where sⱼ is the sign of wⱼ, or from −1 to 1 at 0.
        """
        square = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]])
        reach = lams[:, None, None] * np.linalg.inv(self.gram)
        strip = np.array([[1, 1], [1, -1], [1, -1], [1, 1], [1, 1]]) @ reach + far * np.outer(
            [0, 0, 1, 1, 0], [1, 0]
        )
        strips = np.stack([strip, -strip], axis=1)
        return {"first": strips[..., ::-1], "second": strips, "both": (square @ reach)[:, None]}

    def zeroed_share(self, lams: Array) -> Array:
        """The share of all ŵ within ±REACH for which the lasso zeroes at least one weight."""
        # It keeps both where ŵ is beyond λ / (1 + r) on each axis, or λ / (1 − r) if their signs differ.
        margins = lams[:, None] / (1 + np.array([1, -1]) * self.correlation)
        return 1 - (np.maximum(1 - margins / REACH, 0) ** 2).mean(axis=1)


def boundaries(budgets: Array, l1_ratio: float) -> Array:
    """The outline of the region where the penalty is within each budget, as (budgets, points, 2)."""
    slope, budget = l1_ratio * np.abs(_CIRCLE).sum(axis=1), budgets[:, None]
    # The root of ½ (1 − α) ρ² + slope · ρ = budget, in a form that holds at α = 1 too.
    divisor = slope + np.sqrt(slope**2 + 2 * (1 - l1_ratio) * budget)
    return np.divide(2 * budget, divisor, out=np.zeros_like(divisor), where=divisor > 0)[..., None] * _CIRCLE


def shrinkage(least_squares: Array, lams: Array, l1_ratio: float) -> Array:
    """What the penalty makes of each lone weight, as (λ, weights)."""
    x = np.array([[1.0], [-1.0]]) / np.sqrt(2)
    return fit_targets(Model(l1_ratio, standardize=False), x, x * least_squares, lams, x)[1][..., 0].T
