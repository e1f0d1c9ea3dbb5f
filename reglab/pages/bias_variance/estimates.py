"""Numbers from a simulation, with no more digits than it supports."""

import math
from dataclasses import dataclass

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.bias_variance import Estimate
from reglab.ui.charts.scene import Cell, Text
from reglab.ui.charts.words import number, raised, texts


def estimated(value: float, doubt: float) -> str:
    """Rounded at the first digit that is in doubt."""
    if not doubt > 1e-14:  # Exact, but for rounding error.
        return number(value)
    place = math.floor(math.log10(max(doubt, value / 100)))
    rounded = round(value, -place)
    if rounded == 0 or 1e-3 <= rounded < 1e5:
        return f"about {rounded:,.{max(-place, 0) if rounded else 0}f}"
    power = int(f"{rounded:e}".split("e")[1])
    return f"about {rounded / 10**power:.{power - place}f}×10{raised(power)}"


def spelled(estimate: Estimate, at: int | tuple[int, int]) -> str:
    return estimated(float(estimate.values[at]), float(estimate.doubt[at]))


@dataclass(frozen=True)
class Estimates(Cell):
    doubt: Array

    @property
    def text(self) -> Text:
        return texts(map(estimated, np.asarray(self.values).tolist(), self.doubt.tolist()))


def estimates(values: Array, doubt: Array) -> Cell:
    return Estimates(values, number, doubt)
