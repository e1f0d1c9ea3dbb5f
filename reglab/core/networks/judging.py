"""Verdicts on networks, which have a loss and, if they classify, a share of mistakes too."""

import numpy as np

from ..arrays import Array
from ..verdicts import Verdict, verdicts
from .results import Run


def judged(loss: Array, error: Array, baseline: float) -> list[Verdict]:
    """Both arrays are (training or validation, networks)."""
    found = verdicts(loss[0], loss[1], baseline)
    # One that is only unsure of itself has a high loss, but does not miss the training points.
    gets_them_right = error[0] <= np.fmin.reduce(error[1])
    return [
        Verdict.WORSE if verdict is Verdict.UNDERFITS and right else verdict
        for verdict, right in zip(found, gets_them_right, strict=True)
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
