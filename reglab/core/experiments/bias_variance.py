"""One model fitted to many training sets from the same source."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..curves import SPACINGS, Source
from ..linear.fitting import fit_targets
from ..linear.problem import Model
from .grids import DEGREES, curve_grid, lambdas

POINTS = 20
LAMBDAS = lambdas(-5, 4, 6)
SETS, SHOWN = 60, 20
TEST_POINTS = 200
GRID = curve_grid(size=61)
_NOISE = 3  # A random stream that Source does not use.


@dataclass(frozen=True)
class Spread:
    """Arrays have a row for each λ, or for each degree."""

    curves: Array  # Of the first few sets, on GRID.
    mean_curve: Array
    weights: Array  # (rows, sets, powers), with NaN beyond the degree.
    bias2: Array
    variance: Array
    noise: float

    @property
    def error(self) -> Array:
        """The expected test error."""
        return self.bias2 + self.variance + self.noise


def evaluation_points(source: Source) -> Array:
    """Evenly spaced quantiles of x, so that a mean over them is a mean over new points."""
    return SPACINGS[source.spacing]((np.arange(TEST_POINTS) + 0.5) / TEST_POINTS * 2 - 1)


def training_sets(source: Source, new_x: bool, sets: int = SETS) -> list[tuple[Array, Array]]:
    """Each x with its targets as columns. Sets come in pairs whose noise is opposite.

    The noise then cancels in the mean of a linear fit, so few sets give its bias exactly.
    """
    noise = source.noise * np.random.default_rng([source.seed, _NOISE]).standard_normal((sets // 2, source.n))
    xs = [source.sample(which).x[:, None] for which in range(sets // 2 if new_x else 1)]
    paired = np.stack([noise, -noise], axis=1).reshape(len(xs), -1, source.n)
    return [(x, source.truth(x) + own.T) for x, own in zip(xs, paired, strict=True)]


def _spread(source: Source, models: list[Model], lams: Array, new_x: bool, sets: int) -> Spread:
    tested, given = evaluation_points(source), training_sets(source, new_x, sets)
    at, widest = np.r_[GRID, tested][:, None], max(model.degree for model in models)
    predicted, weights = [], []
    for model in models:
        own, penalised = map(
            np.concatenate, zip(*(fit_targets(model, x, y, lams, at) for x, y in given), strict=True)
        )
        predicted.append(own)
        weights.append(
            np.pad(penalised, [(0, 0), (0, 0), (0, widest - model.degree)], constant_values=np.nan)
        )
    curves, misses = np.split(np.concatenate(predicted, axis=1), [len(GRID)], axis=2)
    misses = misses - source.truth(tested)
    pairs = (misses[::2] + misses[1::2]) / 2
    # The mean of finitely many fits still varies a little, and that is not bias.
    bias2 = np.maximum((pairs.mean(axis=0) ** 2 - pairs.var(axis=0, ddof=1) / len(pairs)).mean(axis=1), 0)
    variance = np.maximum((misses**2).mean(axis=(0, 2)) - bias2, 0)
    bias2, variance = (np.where(part < 1e-14 * (1 + bias2), 0, part) for part in (bias2, variance))
    return Spread(
        curves=curves[: 2 * SHOWN : 2].swapaxes(0, 1),
        mean_curve=curves.mean(axis=0),
        weights=np.concatenate(weights, axis=1).swapaxes(0, 1),
        bias2=bias2,
        variance=variance,
        noise=source.noise**2,
    )


def by_lambda(source: Source, model: Model, lams: Array, new_x: bool = False, sets: int = SETS) -> Spread:
    return _spread(source, [model], lams, new_x, sets)


def by_degree(source: Source, model: Model, lam: float, new_x: bool = False, sets: int = SETS) -> Spread:
    return _spread(
        source, [replace(model, degree=int(degree)) for degree in DEGREES], np.array([lam]), new_x, sets
    )
