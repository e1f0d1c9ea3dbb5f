"""Seeded two-class data in the plane, and the curves as data for a network."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array
from .curves import CURVES, Source
from .networks.settings import Dataset, Examples

VALIDATION_SIZE, TEST_SIZE = 200, 1000

# Each places a point, as a complex number, from its label and two uniform numbers.
# Exported scripts quote these formulas, so each stays on one line.
SHAPES: dict[str, Callable[[Array, Array, Array], Array]] = {
    "Moons": lambda label, u, v: (1 - 2 * label) * (np.exp(1j * np.pi * u) - 0.5 - 0.25j),
    "Circles": lambda label, u, v: (1.4 - 0.9 * label) * np.exp(2j * np.pi * u),
    "XOR": lambda label, u, v: 3 * u - 1.5 + 1.5j * np.sign(u - 0.5) * (1 - 2 * label) * v,
    "Spiral": lambda label, u, v: (0.15 + 1.7 * u**0.5) * np.exp(1j * np.pi * (2 * u**0.5 + label)),
    "Blobs": lambda label, u, v: (1 - 2 * label) * (0.45 + 0.45j) + 0.7 * v**0.5 * np.exp(2j * np.pi * u),
}


@dataclass(frozen=True)
class Task:
    """Data for a network: one of the SHAPES to classify, or one of the CURVES to regress."""

    name: str = "Moons"
    n: int = 80
    noise: float = 0.35
    label_noise: float = 0.0  # The chance that a label is flipped, in all three sets.
    seed: int = 0

    @property
    def curve(self) -> Source | None:
        return (
            Source(self.name, self.n, self.noise, spacing="Random", seed=self.seed)
            if self.name in CURVES
            else None
        )

    def dataset(self) -> Dataset:
        if curve := self.curve:
            return Dataset(Examples(*curve.sample()), Examples(*curve.validation()), Examples(*curve.test()))
        train, validation, test = map(self._draw, range(3), [self.n, VALIDATION_SIZE, TEST_SIZE])
        return Dataset(train, validation, test, classes=2)

    def flipped(self) -> Array:
        """Which of the training points have the wrong label."""
        return self.dataset().train.y != replace(self, label_noise=0).dataset().train.y

    def _draw(self, stream: int, size: int) -> Examples:
        # One row a point, so that a longer sample begins with the shorter one.
        u, v, flip, radius, angle = np.random.default_rng([self.seed, stream]).random((size, 5)).T
        label = np.arange(size) % 2
        scatter = np.sqrt(-2 * np.log1p(-radius)) * np.exp(2j * np.pi * angle)
        points = SHAPES[self.name](label, u, v) + self.noise * scatter
        return Examples(np.c_[points.real, points.imag], label ^ (flip < self.label_noise))
