"""One model fitted to many training sets from the same source."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..curves import SPACINGS, Points, Source
from ..linear.fitting import fit_targets
from ..linear.problem import Model
from ..verdicts import Verdict, best_of, verdicts
from .grids import DEGREES, curve_grid, lambdas

POINTS = 20
LAMBDAS = lambdas(-5, 4, 6)
SETS, SHOWN = 60, 20
TEST_POINTS = 200
HIGHEST_DEGREE = (
    20  # Up to which the sets give a linear fit's variance exactly. It needs a pair for each weight.
)
GRID = curve_grid(size=61)
_NOISE = 3  # A random stream that Source does not use.


class Estimate(NamedTuple):
    values: Array
    doubt: Array  # How far off each may be: about one standard error, and 0 where it is exact.


@dataclass(frozen=True, kw_only=True)
class Spread:
    """Arrays have a row for each λ, or for each degree."""

    sample: Points  # The first set.
    curves: Array  # Of the first few sets, on GRID.
    mean_curve: Array
    weights: Array  # (rows, sets, powers), with NaN beyond the degree.
    weight_sd: Estimate  # (rows, powers)
    bias2: Estimate
    variance: Estimate
    noise: float
    error: Estimate  # On new points: the sum of those three.
    training_error: Estimate
    baseline: float  # The training error of predicting a constant.

    @property
    def best(self) -> int:
        return best_of(self.error.values, self.baseline)

    @property
    def verdicts(self) -> list[Verdict]:
        return verdicts(self.training_error.values, self.error.values, self.baseline, self.noise)


def evaluation_points(source: Source) -> Array:
    """Evenly spaced quantiles of x, so that a mean over them is a mean over new points."""
    return SPACINGS[source.spacing]((np.arange(TEST_POINTS) + 0.5) / TEST_POINTS * 2 - 1)


def is_linear(model: Model, lam: float) -> bool:
    """Whether the fit is linear in y, as it is unless an L1 penalty has a weight to act on."""
    return not (lam and model.l1_ratio and model.degree)


def training_sets(source: Source, new_x: bool, sets: int = SETS) -> list[tuple[Array, Array]]:
    """Each x with its targets as columns. Sets come in pairs whose noise is opposite.

    The noise then cancels in the mean of a linear fit, so few sets give its bias exactly.
    """
    draws = np.random.default_rng([source.seed, _NOISE]).standard_normal((sets // 2, source.n))
    xs = [source.sample(which).x[:, None] for which in range(sets // 2 if new_x else 1)]
    noise = source.noise * (draws if new_x else _whitened(draws, xs[0].ravel()))
    paired = np.stack([noise, -noise], axis=1).reshape(len(xs), -1, source.n)
    return [(x, source.truth(x) + own.T) for x, own in zip(xs, paired, strict=True)]


def _whitened(draws: Array, x: Array) -> Array:
    """The nearest rows whose covariance is exactly I in every direction that a polynomial in x can follow.

    A linear fit's variance depends on the noise through that covariance alone, so these give its closed form.
    """
    basis = np.linalg.qr(np.polynomial.legendre.legvander(x, HIGHEST_DEGREE), mode="complete").Q
    followed, rest = np.split(draws @ basis, [HIGHEST_DEGREE + 1], axis=1)
    left, _, right = np.linalg.svd(followed, full_matrices=False)
    # The rest goes straight into the training error, for which only its size matters.
    return np.sqrt(len(draws)) * np.c_[left @ right, rest / np.linalg.norm(rest, axis=0)] @ basis.T


def _fits(models: list[Model], x: Array, targets: Array, lams: Array, at: Array) -> list[Array]:
    """Predictions at `at`, training errors, and weights, each as (sets, rows, …)."""
    widest, found = max(model.degree for model in models), []
    for model in models:
        predicted, weights = fit_targets(model, x, targets, lams, np.r_[at[:, None], x])
        training = ((predicted[..., len(at) :] - targets.T[:, None]) ** 2).mean(axis=2)
        padded = np.pad(weights, [(0, 0), (0, 0), (0, widest - model.degree)], constant_values=np.nan)
        found.append((predicted[..., : len(at)], training, padded))
    return [np.concatenate(part, axis=1) for part in zip(*found, strict=True)]


def _paired(each: Array) -> Array:
    return (each[::2] + each[1::2]) / 2


def _spread(source: Source, models: list[Model], lams: Array, new_x: bool, sets: int) -> Spread:
    tested, given = evaluation_points(source), training_sets(source, new_x, sets)
    fits = (_fits(models, x, targets, lams, np.r_[GRID, tested]) for x, targets in given)
    predicted, training, weights = map(np.concatenate, zip(*fits, strict=True))
    curves, misses = predicted[..., : len(GRID)], predicted[..., len(GRID) :] - source.truth(tested)
    is_sampled = [new_x or not is_linear(model, lam) for model in models for lam in lams]

    def estimate(values: Array, influence: Array, unseen: Array | float = 0) -> Estimate:
        """`influence` is how much each set moves the values. Only the pairs are independent.

        A rare new x gives a wild fit. The sets seldom hold one, so their standard error misses what it would
        add, which can well be as much as `unseen`.
        """
        se = _paired(influence).std(axis=0, ddof=1) / np.sqrt(sets // 2)
        return Estimate(values, np.where(is_sampled, np.maximum(se, new_x * unseen).T, 0).T)

    pairs, mean_miss, squared = _paired(misses), misses.mean(axis=0), (misses**2).mean(axis=2)
    # The mean of finitely many fits still varies a little, and that is not bias.
    bias2 = np.maximum((mean_miss**2 - pairs.var(axis=0, ddof=1) / len(pairs)).mean(axis=1), 0)
    variance = np.maximum(squared.mean(axis=0) - bias2, 0)
    bias2, variance, training_error = (
        np.where(part < 1e-14 * (1 + size), 0, part)
        for part, size in [(bias2, 0), (variance, bias2), (training.mean(axis=0), 0)]
    )
    on_bias, sd = 2 * (mean_miss * misses).mean(axis=2), weights.std(axis=0) * (variance > 0)[:, None]
    on_sd = np.divide((weights - weights.mean(axis=0)) ** 2, 2 * sd, out=0 * weights, where=sd > 0)
    return Spread(
        sample=Points(given[0][0][:, 0], given[0][1][:, 0]),
        curves=curves[: 2 * SHOWN : 2].swapaxes(0, 1),
        mean_curve=curves.mean(axis=0),
        weights=weights.swapaxes(0, 1),
        weight_sd=estimate(sd, on_sd, unseen=sd),
        bias2=estimate(bias2, on_bias),
        variance=estimate(variance, squared - on_bias, unseen=variance),
        noise=source.noise**2,
        error=estimate(bias2 + variance + source.noise**2, squared, unseen=variance),
        training_error=estimate(training_error, training),
        baseline=float(np.mean([targets.var(axis=0) for _, targets in given])),
    )


def by_lambda(source: Source, model: Model, lams: Array, new_x: bool = False, sets: int = SETS) -> Spread:
    return _spread(source, [model], lams, new_x, sets)


def by_degree(source: Source, model: Model, lam: float, new_x: bool = False, sets: int = SETS) -> Spread:
    return _spread(
        source, [replace(model, degree=int(degree)) for degree in DEGREES], np.array([lam]), new_x, sets
    )
