"""Verdicts on networks, which have a loss and, if they classify, a share of mistakes too."""

import numpy as np

from ..arrays import Array
from ..verdicts import Verdict, clearly_above, verdicts
from .results import Run

_CHANCE = 0.025  # About the standard error of a share of mistakes on 200 validation points.


def judged(loss: Array, error: Array, baseline: float) -> list[Verdict]:
    """Both arrays are (training or validation, networks)."""
    found = verdicts(loss[0], loss[1], baseline)
    lowest = np.fmin.reduce(error[1])

    def only_unsure(mistakes: float) -> bool:
        """Doubt raises a classifier's loss, even if it misses hardly more points than the best does."""
        return not np.isnan(mistakes) and not clearly_above(mistakes, lowest, _CHANCE)

    return [
        Verdict.WORSE if verdict is Verdict.UNDERFITS and only_unsure(mistakes) else verdict
        for verdict, mistakes in zip(found, error.min(axis=0), strict=True)
    ]


def losses(run: Run) -> Array:
    return np.array([run.train.loss, run.validation.loss])


def errors(run: Run) -> Array:
    return np.array([run.train.error, run.validation.error])


def over_epochs(run: Run) -> list[Verdict]:
    """At each checkpoint, against the best of the whole run."""
    return _unless_diverged(judged(losses(run), errors(run), run.baseline), run.diverged)


def run_verdicts(*runs: Run, at: int = -1) -> list[Verdict]:
    """On networks of one data set at a checkpoint, against the best that any of them has been so far."""
    seen = at % len(runs[0].epochs) + 1
    loss, error = (np.hstack([measure(run)[:, :seen] for run in runs]) for measure in (losses, errors))
    now = np.arange(len(runs)) * seen + seen - 1
    rivals = [*now, *(np.nan_to_num(each[1], nan=np.inf).argmin() for each in (loss, error))]
    found = judged(loss[:, rivals], error[:, rivals], runs[0].baseline)
    return _unless_diverged(found[: len(runs)], np.array([run.diverged[at] for run in runs]))


def _unless_diverged(found: list[Verdict], diverged: Array) -> list[Verdict]:
    return [Verdict.DIVERGED if lost else verdict for verdict, lost in zip(found, diverged, strict=True)]
