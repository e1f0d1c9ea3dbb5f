"""What the pages mean by "overfits", "underfits", "about equal" and "diverged"."""

import math
from enum import Enum

import numpy as np

from .arrays import Array

CLEARLY = 1.15  # One error is clearly higher than another from this ratio up.
ABOUT = 1.05  # Two are about equal within this ratio.
ROUNDING = 1e-9  # Errors below this share of the baseline's are all the same: none to speak of.
INVISIBLE = 1e-3  # A fit whose error is below this share of it does not miss the points to the eye.
BLOWN_UP = 10  # Times the baseline's loss. Training often comes back from this.
WRECKED = 1000  # From this it seldom does, and what it learns afterwards says little of the method.


class Verdict(Enum):
    NEAR_BEST = "is near its best"
    UNDERFITS = "underfits"
    OVERFITS = "overfits"
    WORSE = "is not near its best"  # On held-out data, with a training error that shows neither fault.
    DIVERGED = "diverged"


def about_equal(first: float, second: float, negligible: float = 0) -> bool:
    return max(first, second) <= ABOUT * min(first, second) + negligible


def clearly_above(value: float, reference: float, negligible: float = 0) -> bool:
    return value > CLEARLY * reference + negligible


def has_diverged(training: Array, baseline: float) -> Array:
    """At each step of training: is the loss far above that of a model which has learned nothing?

    One that has been wrecked, or has not been a number, stays diverged.
    """
    return (training > BLOWN_UP * baseline) | np.logical_or.accumulate(~(training <= WRECKED * baseline))


def best_of(held_out: Array, baseline: float) -> int:
    """The first model that no other beats by more than rounding error."""
    return int(np.argmax(held_out <= np.nanmin(held_out) + ROUNDING * baseline))


def verdicts(training: Array, held_out: Array, baseline: float, floor: float | None = None) -> list[Verdict]:
    """For each of some models of one data set, from its two errors.

    `baseline` is the training error of predicting a constant. `floor` is the true model's; where that is not
    known, the lowest held-out error stands in for it.
    """
    if not np.isfinite(held_out).any():
        return [Verdict.DIVERGED] * len(training)
    best, negligible = best_of(held_out, baseline), ROUNDING * baseline
    best_training, lowest = float(training[best]), float(held_out[best])
    attainable = (lowest if floor is None else floor) + negligible

    def verdict(own: float, new: float) -> Verdict:
        if not math.isfinite(own + new):
            return Verdict.DIVERGED
        if own > max(baseline / 2, 2 * attainable):  # Even the best of a poor lot can underfit.
            return Verdict.UNDERFITS
        if not clearly_above(new, lowest, negligible):
            return Verdict.NEAR_BEST
        if own > best_training + negligible:
            return Verdict.UNDERFITS if own > max(attainable, INVISIBLE * baseline) else Verdict.WORSE
        fits_closely = own <= max(attainable, baseline / 10)
        return Verdict.OVERFITS if fits_closely and clearly_above(new, own) else Verdict.WORSE

    return list(map(verdict, training.tolist(), held_out.tolist()))
