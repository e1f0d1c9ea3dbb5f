"""A logarithmic λ that includes 0, and scales for signed weights of any size."""

import math
from dataclasses import dataclass

import numpy as np

from reglab.core.arrays import Array
from reglab.ui.charts.marks import around, axis
from reglab.ui.charts.scene import Spec
from reglab.ui.charts.words import power_of_ten


class LambdaScale:
    """log₁₀ λ, with λ = 0 set a little to the left of the smallest other value."""

    def __init__(self, lams: Array):
        self.lams = lams
        self.low, self.high = np.log10(lams[lams > 0][[0, -1]])
        self.zero = self.low - (self.high - self.low) / 14
        self.positions = self.place(lams)

    def place(self, lams: Array) -> Array:
        return np.log10(lams, out=np.full(len(lams), self.zero), where=lams > 0)

    def axis(self, ticks: int = 6, rows: slice = slice(None)) -> Spec:
        first, last = self.positions[rows][[0, -1]]
        low = max(first, self.low + 0.01)
        step = max(math.ceil((last - low) / ticks), 1)
        marks = {p: power_of_ten(p) for p in range(math.ceil(low), math.floor(last) + 1) if p % step == 0}
        marks = ({self.zero: "0"} if first < self.low else {}) | marks
        pad = (last - low) / 50
        return axis(
            "λ (log scale)", (first - pad, last + pad), tickvals=list(marks), ticktext=list(marks.values())
        )


@dataclass(frozen=True)
class SignedLog:
    """Linear near zero, and logarithmic in both directions beyond 10^`floor`."""

    floor: int
    reach: float

    @classmethod
    def holding(cls, *weights: Array, unit: float = 1.0) -> "SignedLog":
        """`unit` is the size of an ordinary weight. The reach grows in coarse steps, so it seldom moves."""
        floor, largest = (
            round(math.log10(unit)) - 2,
            max(unit, *(np.abs(part).max(initial=0) for part in weights)),
        )
        decades = math.log10(largest) - floor
        return cls(floor, 3.2 if decades <= 3 else 0.5 + 2 * math.ceil(max(decades - 0.25, 6) / 2))

    def place(self, weights: Array) -> Array:
        return np.copysign(np.log10(1 + np.abs(weights) / 10.0**self.floor), weights)

    def axis(self, title: str = "Weight (log scale)") -> Spec:
        step = math.ceil(self.reach / 4.4)
        powers = [p for p in range(self.floor + 1, self.floor + math.ceil(self.reach)) if p % step == 0]
        powers = [power for power in powers if power - self.floor >= step * 0.7]
        heights, names = self.place(10.0 ** np.array(powers)).tolist(), list(map(power_of_ten, powers))
        ticks = {
            "tickvals": [0, *heights, *(-height for height in heights)],
            "ticktext": ["0", *names, *("−" + name for name in names)],
        }
        return axis(title, (-self.reach, self.reach), zeroline=True, **ticks)


@dataclass(frozen=True)
class LinearScale:
    span: tuple[float, float]

    def place(self, weights: Array) -> Array:
        return weights

    def axis(self) -> Spec:
        return axis("Weight", self.span, zeroline=True, automargin=True)


def weight_scale(weights: Array, unit: float) -> SignedLog | LinearScale:
    """Linear, unless the weights are so far above `unit` that it would flatten the ordinary ones."""
    return (
        LinearScale(around(weights, [0], margin=0.1))
        if np.abs(weights).max() < 3 * unit
        else SignedLog.holding(weights, unit=unit)
    )


Scale = SignedLog | LinearScale
