"""Checks a page's default lesson on 20 seeds: python -m benchmarks.claims NAME --first-seed N"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from reglab.core import Training, early_stop
from reglab.core.curves import Source
from reglab.core.experiments import augmentation, bias_variance, dropout
from reglab.core.experiments.early_stopping import PATIENCE, watched
from reglab.core.experiments.overfitting import overfitting
from reglab.core.experiments.penalties import DEFAULT_DEGREE, penalties
from reglab.core.images.digits import Digits
from reglab.core.linear.problem import Model
from reglab.core.networks.results import Curves, Run
from reglab.core.shapes import Task

SEEDS, NEEDED = 20, 18
LEAST_CUTS = {"augmentation": 1 / 3}  # Of the median.

# Whether the lesson held, and the error without and with the remedy.
Trial = tuple[bool, float, float]


def _lower(without: float, remedied: float) -> Trial:
    return bool(remedied < without), without, remedied


def _tested(run: Run) -> Curves:
    assert run.test
    return run.test


def _overfitting(seed: int) -> Trial:
    result = overfitting(Source(seed=seed))
    return _lower(result.validation_error[15], result.validation_error[result.best_degree])


def _ridge_lasso(seed: int) -> Trial:
    (fitted,) = penalties(Source(seed=seed), (Model(degree=DEFAULT_DEGREE),)).fits
    return _lower(fitted.test_error[0], fitted.test_error[fitted.best])


def _bias_variance(seed: int) -> Trial:
    source = replace(bias_variance.DEFAULT_SOURCE, seed=seed)
    spread = bias_variance.by_lambda(source, Model(degree=DEFAULT_DEGREE), bias_variance.trade_grid())
    traded = spread.variance[-1] < spread.variance[0] and spread.bias2[-1] > spread.bias2[0]
    return (
        bool(traded and spread.error.min() < spread.error[[0, -1]].min()),
        spread.error[0],
        spread.error.min(),
    )


def _dropout(seed: int) -> Trial:
    plain, dropped = dropout.pair(Task(seed=seed), dropout.DEFAULT_RECIPE, Training(seed=seed))
    return _lower(_tested(plain).loss[-1], _tested(dropped).loss[-1])


def _early_stopping(seed: int) -> Trial:
    run = watched(Task(seed=seed), Training(seed=seed))
    return _lower(
        _tested(run).loss[-1], _tested(run).loss[early_stop(run.validation.loss, PATIENCE).best_epoch - 1]
    )


def _augmentation(seed: int) -> Trial:
    training = replace(augmentation.DEFAULT_TRAINING, seed=seed)
    plain, varied = augmentation.pair(Digits(seed=seed), augmentation.GENTLE, training)
    return _lower(_tested(plain).error[-1], _tested(varied).error[-1])


CLAIMS: dict[str, Callable[[int], Trial]] = {
    claim.__name__[1:]: claim
    for claim in (_overfitting, _ridge_lasso, _bias_variance, _dropout, _early_stopping, _augmentation)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=CLAIMS)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    trials = []
    for seed in range(asked.first_seed, asked.first_seed + SEEDS):
        trials.append(trial := CLAIMS[asked.name](seed))
        print(
            f"seed {seed}: {trial[1]:.4g} without, {trial[2]:.4g} with: {'holds' if trial[0] else 'FAILS'}",
            flush=True,
        )
    held, without, remedied = zip(*trials, strict=True)
    cut = 1 - median(remedied) / median(without)
    print(f"median: {median(without):.4g} without, {median(remedied):.4g} with, a cut of {cut:.0%}")
    print(f"{sum(held)}/{SEEDS}")
    return int(sum(held) < NEEDED or cut < LEAST_CUTS.get(asked.name, cut))


if __name__ == "__main__":
    sys.exit(main())
