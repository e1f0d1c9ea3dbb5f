"""The paired difference between two methods that were run on the same seeds or splits."""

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
    def ends(self) -> tuple[float, float]:
        return self.mean - self.margin, self.mean + self.margin

    @property
    def verdict(self) -> str:
        """Lower is better."""
        if abs(self.mean) <= self.margin:
            return "no clear difference"
        return "better" if self.mean < 0 else "worse"


def paired_difference(scores: Array, baseline: Array, overlap: float = 0.0) -> Difference:
    """For splits of one table, `overlap` is the test rows for each training row.

    Such splits share their rows, so more of them tell less. The wider margin is Nadeau and Bengio's.
    """
    each = scores - baseline
    error = each.std(ddof=1) * np.sqrt(1 / len(each) + overlap)
    return Difference(each, float(each.mean()), float(stdtrit(len(each) - 1, 0.975) * error))
