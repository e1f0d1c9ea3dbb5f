"""The values that sliders step through, and that curves are drawn at."""

import numpy as np

from ..arrays import Array

Grid = tuple[float, ...]  # Rising. A tuple, so that it can be part of a cache's key.
DEGREES: Array = np.arange(16)


def lambdas(lowest: int, highest: int, per_decade: int) -> Grid:
    """0, then 10^lowest to 10^highest in three figures, which keeps links short."""
    powers = np.arange(lowest * per_decade, highest * per_decade + 1) / per_decade
    return (0.0, *(float(f"{10**power:.3g}") for power in powers))


def including(grid: Grid, value: float) -> Grid:
    return grid if value in grid else tuple(sorted([*grid, value]))


def curve_grid(through: Array | None = None, size: int = 121) -> Array:
    """x for drawing, denser at the ends where polynomials swing, and `through` a few given points."""
    grid = np.sin(np.linspace(-np.pi / 2, np.pi / 2, size))
    return grid if through is None or len(through) > 40 else np.sort(np.r_[grid, through])


def epoch_grid(last: int, size: int) -> Grid:
    """About `size` epochs: each of the first, where most happens, and then round steps."""
    step = next(step for step in (1, 2, 5, 10, 20, 50, last) if step * size >= last)
    return tuple(sorted({*range(1, min(size // 4, last)), *range(step, last, step), last}))
