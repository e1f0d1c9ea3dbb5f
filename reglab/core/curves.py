"""Seeded samples of noisy one-dimensional curves on [−1, 1]."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Array

# Exported scripts quote these formulas, so each stays on one line.
CURVES: dict[str, Callable[[Array], Array]] = {
    "Sine": lambda x: np.sin(np.pi * x),
    "Cubic": lambda x: 4 * x**3 - 3 * x,
    "Step": lambda x: np.where(x < 0, -0.75, 0.75),
    "Runge": lambda x: 2 / (1 + 25 * x**2) - 1,
    "Line": lambda x: 0.9 * x,
}
# Each bends an x that is uniform on [−1, 1].
SPACINGS: dict[str, Callable[[Array], Array]] = {
    "Random": lambda x: x,
    "Even": lambda x: x,
    "Dense at the ends": lambda x: np.sin(np.pi / 2 * x),
    "Gap in the middle": lambda x: 0.6 * x + 0.4 * np.sign(x),
}
# The random stream and the size of each held-out set.
VALIDATION, TEST = (1, 200), (2, 1000)


class Points(NamedTuple):
    x: Array
    y: Array


@dataclass(frozen=True)
class Source:
    """Where points come from. More points or more noise keep the earlier draws."""

    curve: str = "Sine"
    n: int = 16
    noise: float = 0.3
    outliers: int = 0
    spacing: str = "Dense at the ends"
    seed: int = 0

    def truth(self, x: Array) -> Array:
        return CURVES[self.curve](x)

    def sample(self, which: int = 0) -> Points:
        """A training set; `which` above 0 gives other samples of the same source."""
        # One row a point, so that a longer sample begins with the shorter one.
        draws = np.random.default_rng([self.seed, 0, which]).random((self.n, 4))
        x = _even(self.n) if self.spacing == "Even" else SPACINGS[self.spacing](2 * draws[:, 0] - 1)
        normal = np.sqrt(-2 * np.log1p(-draws[:, 1])) * np.cos(2 * np.pi * draws[:, 2])
        y = self.truth(x) + self.noise * normal
        jump = 2 * draws[: self.outliers, 3] - 1
        y[: self.outliers] += np.copysign(1.5, jump) + jump
        return Points(x, y)

    def floor(self, points: Points) -> float:
        """The error that a perfect model is left with, on new points or on these, whichever is more."""
        return max(self.noise**2, float(np.mean((points.y - self.truth(points.x)) ** 2)))

    def validation(self) -> Points:
        return self._held_out(*VALIDATION)

    def test(self) -> Points:
        return self._held_out(*TEST)

    def _held_out(self, stream: int, size: int) -> Points:
        """Free of outliers, so that noise² is the floor of the error."""
        rng = np.random.default_rng([self.seed, stream])
        x = SPACINGS[self.spacing](rng.uniform(-1, 1, size))
        return Points(x, self.truth(x) + self.noise * rng.standard_normal(size))


def _even(n: int) -> Array:
    """An even grid, ordered by golden-ratio steps so that each point stays near its place as n grows."""
    place = (0.5 + np.arange(n) * (np.sqrt(5) - 1) / 2) % 1
    return np.linspace(-1, 1, n)[place.argsort().argsort()]
