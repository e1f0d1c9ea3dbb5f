"""The values that sliders step through, and that curves are drawn at."""

import functools

import numpy as np

from ..arrays import Array


@functools.lru_cache(maxsize=64)
def _decades(lowest: int, highest: int, per_decade: int) -> tuple[float, ...]:
    powers = np.arange(lowest * per_decade, highest * per_decade + 1) / per_decade
    return (0.0, *(float(f"{10**power:.3g}") for power in powers))


def lambdas(lowest: int, highest: int, per_decade: int, also: float | None = None) -> Array:
    """0, then 10^lowest to 10^highest in three figures, which keeps links short; and `also`, if new."""
    grid = _decades(lowest, highest, per_decade)
    return np.array(grid if also is None or also in grid else sorted([*grid, also]))


def curve_grid(through: Array | None = None, size: int = 121) -> Array:
    """x for drawing, denser at the ends where polynomials swing, and `through` a few given points."""
    grid = np.sin(np.linspace(-np.pi / 2, np.pi / 2, size))
    return grid if through is None or len(through) > 40 else np.sort(np.r_[grid, through])


def epoch_grid(last: int, size: int = 100, also: float | None = None) -> Array:
    """About `size` epochs: each of the first, where most happens, then round steps; and `also`."""
    step = next(step for step in (1, 2, 5, 10, 20, 50, last) if step * size >= last)
    epochs = np.r_[1 : size // 4, step:last:step, last, also or last]
    return np.unique(epochs[epochs <= last]).astype(int)
