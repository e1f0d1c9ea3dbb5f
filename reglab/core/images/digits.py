"""5,000 handwritten digits from MNIST; DIGITS-LICENSE.md has the credit."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..networks.settings import Dataset, Examples
from .colour import from_hue

VALIDATION_SIZE, TEST_SIZE = 300, 1000
MAX_TRAINING = 3000


@functools.cache
def all_digits() -> tuple[Array, Array]:
    """The images as bytes of shape (5000, 28, 28), and their labels."""
    with np.load(Path(__file__).with_name("digits.npz")) as stored:
        return stored["images"], stored["labels"]


@dataclass(frozen=True)
class Digits:
    """A seeded split with equal numbers of each digit. A larger training set begins with the smaller."""

    n: int = 300
    tinted: bool = False  # In training each digit has its own hue; elsewhere the hue is random.
    seed: int = 0

    def dataset(self) -> Dataset:
        return Dataset(self.training(), self._rows(TEST_SIZE, VALIDATION_SIZE), self.test(), classes=10)

    def training(self, first: int | None = None) -> Examples:
        return self._rows(TEST_SIZE + VALIDATION_SIZE, first or self.n, hue_by_label=True)

    def test(self) -> Examples:
        return self._rows(0, TEST_SIZE)

    def _shuffled(self, by_label: Array, rng: np.random.Generator) -> Array:
        return rng.permuted(by_label, axis=1)

    def _rows(self, start: int, count: int, hue_by_label: bool = False) -> Examples:
        images, labels = all_digits()
        rng = np.random.default_rng(self.seed)
        # The file is sorted by label, so this deals 0, 1, …, 9 over and over.
        order = self._shuffled(np.arange(len(labels)).reshape(10, -1), rng).T.ravel()
        rows = order[start : start + count]
        X = images[rows, None] / np.float32(255)
        if self.tinted:
            hues = labels[rows] / 10 if hue_by_label else rng.random(len(labels))[rows]
            X = from_hue(hues.astype(np.float32).reshape(-1, 1, 1, 1), X, X)
        return Examples(X, labels[rows].astype(np.int64))


class SealedDigits(Digits):
    """Every seed has the same test digits, so that no seed trains or validates on any of them."""

    def _shuffled(self, by_label: Array, rng: np.random.Generator) -> Array:
        test, others = np.split(by_label, [TEST_SIZE // 10], axis=1)
        return np.c_[test, rng.permuted(others, axis=1)]
