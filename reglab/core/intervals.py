"""The paired difference between two methods that were run on the same seeds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from .arrays import Array


@dataclass(frozen=True)
class Difference:
    each: Array
    mean: float
    margin: float  # Half the width of Student's 95% interval.

    @property
    def verdict(self) -> str:
        """Lower is better."""
        if abs(self.mean) <= self.margin:
            return "no clear difference"
        return "better" if self.mean < 0 else "worse"


def paired_difference(scores: Array, baseline: Array) -> Difference:
    each = scores - baseline
    return Difference(
        each, float(each.mean()), float(stdtrit(len(each) - 1, 0.975) * each.std(ddof=1) / np.sqrt(len(each)))
    )
