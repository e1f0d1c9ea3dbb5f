"""One comparison to train, and what it will cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..arrays import Array
from .settings import Dataset, Recipe, Training


@dataclass(frozen=True, eq=False)
class Job:
    data: Dataset
    recipes: Sequence[Recipe]
    training: Training
    checkpoints: Sequence[float] | Array | None = None  # The epochs to measure at; None is all.
    probe: Array | None = None  # Rows to predict at each checkpoint.
    patience: int | None = None  # In checkpoints. With None, the best is the best of the whole run.

    @cached_property
    def epochs(self) -> Array:
        """The checkpoints, always ending with the last epoch."""
        last = self.training.epochs
        wanted = np.arange(1, last) if self.checkpoints is None else np.asarray(self.checkpoints, dtype=int)
        return np.union1d(wanted[(wanted >= 1) & (wanted < last)], [last])

    @property
    def batch_size(self) -> int:
        rows = len(self.data.train.y)
        return min(self.training.batch_size or rows, rows)

    def seconds(self) -> float:
        """An estimate from the work to be done, so that a link gets the same answer on every server.

        The rates were fitted on the hardware named in docs/performance.md.
        """
        training, recipes, sizes = self.training, set(self.recipes), self.training.sizes(self.data)
        weights, units = sum(a * b for a, b in pairwise(sizes)), sum(sizes[1:])
        rows = len(self.data.train.y)
        steps = training.epochs * -(-rows // self.batch_size)
        checks = training.epochs if self.checkpoints is None else len(self.epochs)
        measured = sum(len(y) for _, y in self.data.splits) + (0 if self.probe is None else len(self.probe))
        passes = len(recipes) * (3 * training.epochs * rows + checks * measured)
        values = training.epochs * self.data.train.X.size
        varying = sum(
            each.nanoseconds_a_value() for each in {recipe.augmentation for recipe in recipes} if each
        )
        nanoseconds = (
            (steps + checks) * len(sizes) * (14_000 + 1_200 * len(recipes))
            + (steps + checks) * len(recipes) * weights * (1.7 + 1.8 / self.batch_size)
            + passes * (0.026 * weights + 0.6 * (units + sizes[0]) + 25)
            + values * varying
        )
        return nanoseconds / 1e9
