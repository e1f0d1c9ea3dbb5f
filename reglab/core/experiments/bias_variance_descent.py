"""Ridge on more and more features, through the point where it can fit every training point."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..curves import Points, Source
from ..linear.fitting import fit_targets
from ..linear.problem import Model
from .bias_variance import Estimate, evaluation_points
from .grids import curve_grid, lambdas

FEATURES = ("Random Fourier", "Legendre")
LAMBDAS = lambdas(-8, 2, 5)
SETS = 5
MOST_POINTS = 40
BAND = 3.0  # The kth wave takes a random frequency from the kth band of this width.
_WAVES = 4  # A random stream that Source does not use.


def sizes(n: int) -> Array:
    """Numbers of features, the constant included: from 2 to 5 n, and closest around n."""
    near = n + np.array([-4, -2, -1, 0, 1, 2, 4])
    return np.unique(np.r_[np.geomspace(2, 5 * n, 16).round(), near[near > 1]]).astype(int)


def features(kind: str, x: Array, count: int, seed: list[int]) -> Array:
    """The first `count` features after the constant."""
    if kind == "Legendre":
        return np.polynomial.legendre.legvander(x, count)[:, 1:]
    within, phase = np.random.default_rng(seed).random((count, 2)).T
    k = np.arange(count) + 1
    # Faster waves are fainter, so the smallest weights that fit the points also give a smooth curve.
    return np.cos(np.outer(x, BAND * (k - within)) + 2 * np.pi * phase) / np.sqrt(k)


@dataclass(frozen=True)
class Descent:
    """Arrays are (λ, sizes), and hold medians over the training sets: at the peak, a mean is one set's."""

    sizes: Array
    training_error: Array
    test_error: Estimate
    weight_norm: Array
    sample: Points  # The first set,
    grid: Array
    curves: Array  # and its fits, as (λ, sizes, grid).


def double_descent(source: Source, kind: str, lams: Array) -> Descent:
    counts, tested = sizes(source.n), evaluation_points(source)
    grid = curve_grid(source.sample().x)
    measures, curves = (
        np.empty((3, SETS, len(lams), len(counts))),
        np.empty((len(lams), len(counts), len(grid))),
    )
    for which in range(SETS):
        x, y = source.sample(which)
        every = features(kind, np.r_[x, tested, grid], counts[-1] - 1, [source.seed, _WAVES, which])
        for place, count in enumerate(counts):
            own = every[:, : count - 1]
            (predicted,), (weights,) = fit_targets(
                Model(standardize=False), own[: len(x)], y[:, None], lams, own
            )
            seen, unseen, drawn = np.split(predicted, [len(x), len(x) + len(tested)], axis=1)
            errors = [
                ((seen - y) ** 2).mean(axis=1),
                ((unseen - source.truth(tested)) ** 2).mean(axis=1) + source.noise**2,
            ]
            measures[:, which, :, place] = *errors, np.linalg.norm(weights, axis=1)
            if which == 0:
                curves[:, place] = drawn
    training, test, norm = np.median(measures, axis=1)
    # The middle half of five values is about two standard errors of their median wide.
    lower, upper = np.quantile(measures[1], [0.25, 0.75], axis=0)
    return Descent(
        sizes=counts,
        training_error=training,
        test_error=Estimate(test, np.minimum((upper - lower) / 2, test)),
        weight_norm=norm,
        sample=source.sample(),
        grid=grid,
        curves=curves,
    )
