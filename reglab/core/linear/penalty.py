"""The penalty, and what it asks of an optimum."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

TIE = 1 + 1e-10  # A duplicate of a column in use pulls as hard as the penalty, give or take rounding.


class Penalty(NamedTuple):
    """l1 ‖w‖₁ + ½ l2 ‖w‖². A weight's *pull* is minus the gradient of the loss."""

    l1: float
    l2: float

    @classmethod
    def of(cls, lam: float, l1_ratio: float) -> "Penalty":
        return cls(lam * l1_ratio, lam * (1 - l1_ratio))

    def value(self, weights: Array) -> float:
        return self.l1 * np.abs(weights).sum() + (self.l2 * weights) @ weights / 2

    def gradient(self, weights: Array, signs: Array) -> Array:
        """At an optimum, this equals the pull on each weight in use."""
        return self.l1 * signs + self.l2 * weights

    def breach(self, weights: Array, pull: Array) -> Array:
        """By how much each weight misses the optimality conditions. At an optimum, none is above 0."""
        held = self.l1 * np.sign(weights)
        return np.abs(pull - held - self.l2 * weights) + np.abs(held) - TIE * self.l1

    def entering(self, weights: Array, pull: Array, noise: Array | float = 0.0) -> Array:
        """The weights at zero that are pulled harder than the penalty holds them. An optimum has none.

        Only the strongest are returned, since correlated columns pull together and few of them will stay.
        """
        excess = np.abs(pull) - noise
        entering = ((excess > TIE * self.l1) & (weights == 0)).nonzero()[0]
        if len(entering) <= 10:
            return entering
        most = 10 + np.count_nonzero(weights) // (2 if self.l2 else 8)
        return entering[np.argsort(-excess[entering], kind="stable")[:most]]
