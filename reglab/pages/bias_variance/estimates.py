"""Numbers from a simulation, with no more digits than it supports."""

import math
from dataclasses import dataclass

import numpy as np

from reglab.core.arrays import Array
from reglab.ui.charts.scene import Cell, Text
from reglab.ui.charts.words import number, raised, texts


def estimated(value: float, se: float) -> str:
    """Rounded at the first digit of its standard error."""
    if not se > value / 1e3 or se < 1e-14:  # As good as exact.
        return number(value)
    place = math.floor(math.log10(se))
    rounded = round(value, -place)
    if rounded == 0:
        return "about 0"
    if 1e-3 <= rounded < 1e5:
        return f"about {rounded:,.{max(-place, 0)}f}"
    power = int(f"{rounded:e}".split("e")[1])
    return f"about {rounded / 10**power:.{power - place}f}×10{raised(power)}"


@dataclass(frozen=True)
class Estimates(Cell):
    se: Array

    @property
    def text(self) -> Text:
        return texts(map(estimated, np.asarray(self.values).tolist(), self.se.tolist()))


def estimates(values: Array, se: Array) -> Cell:
    return Estimates(values, number, se)
