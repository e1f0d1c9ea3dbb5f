"""The well-conditioned features that every fit is computed in, whatever it penalises."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import pascal

from ..arrays import Array
from ..limits import Refusal
from .reduction import EPSILON, column_lengths

MAX_DEGREE = 40
_BINOMIALS = pascal(MAX_DEGREE + 1, kind="upper", exact=False)
ROUNDING = 4 * EPSILON  # A column whose sd is below this share of its mean is constant.
OUT_OF_RANGE = (
    "The fit would overflow or underflow: X, its powers or y are too large or too small. Rescale them."
)


def in_range(values: Array) -> Array:
    """`values`, unless some have overflowed."""
    if not np.isfinite(values).all():
        raise Refusal(OUT_OF_RANGE)
    return values


@dataclass(frozen=True)
class Change:
    """New features, as `shift` + old features times `scale`. The column of ones comes first, and stays."""

    shift: Array
    scale: Array  # A factor for each feature, or a matrix that mixes them.

    def features(self, old: Array) -> Array:
        """Of reduced rows, whose first column is zero below the first row."""
        new = np.empty_like(old)
        new[:, 0] = old[:, 0]
        (np.multiply if self.scale.ndim == 1 else np.matmul)(old[:, 1:], self.scale, out=new[:, 1:])
        new[0, 1:] += old[0, 0] * self.shift
        return new

    def undo(self, new: Array) -> Array:
        """The intercepts and weights on the old features that predict what `new` does on the new."""
        old, weights = np.empty_like(new), new[..., 1:]
        old[..., 0] = new[..., 0] + weights @ self.shift
        old[..., 1:] = weights * self.scale if self.scale.ndim == 1 else weights @ self.scale.T
        return old


@dataclass(frozen=True)
class Basis:
    """1 and the columns of X less `anchor`; or 1 and the powers of z = (x − anchor − centre) / scale."""

    degree: int
    anchor: Array
    centre: float = 0.0
    scale: float = 1.0
    constant: bool = False  # Whether a polynomial's x is constant, to within rounding.

    @classmethod
    def around(cls, X: Array, degree: int) -> "Basis":
        # Subtracting a value that occurs in the data is exact for constant columns and large offsets.
        sample = np.sort(X[:: max(1, len(X) // 64)], axis=0)
        anchor = sample[len(sample) // 2]
        if degree == 1:
            return cls(degree, anchor)
        shifted = X[:, 0] - anchor[0]
        centre = shifted.sum() / len(X)
        shifted -= centre
        if degree and np.hypot.reduce(shifted) <= ROUNDING * abs(anchor[0]) * math.sqrt(len(X)):
            return cls(degree, anchor, constant=True)
        scale = np.abs(shifted).max() or 1.0
        if not degree * abs(math.log10(scale)) < 300:
            raise Refusal(OUT_OF_RANGE)
        return cls(degree, anchor, centre, scale)

    @property
    def size(self) -> int:
        return 1 + self.degree * len(self.anchor)

    def rows(self, X: Array, targets: Array | None = None) -> Array:
        """The features of each row of X, with any `targets` as further columns."""
        rows = np.empty((len(X), self.size + (0 if targets is None else targets.shape[1])))
        rows[:, 0] = 1
        features = rows[:, 1 : self.size]
        np.subtract(X, self.anchor, out=features)
        if self.degree > 1:
            np.cumprod((features - self.centre) / self.scale, axis=1, out=features)
        if targets is not None:
            rows[:, self.size :] = targets
        return rows

    def clear_constants(self, reduced: Array) -> Array:
        """Remove the spread of `reduced` columns where it is only rounding error. Returns the spreads."""
        spread = column_lengths(reduced[1:])
        constant = spread <= 200 * EPSILON * np.abs(reduced[0])  # The reduction's own rounding.
        features = slice(1, self.size)
        if self.degree == 1:
            constant[features] |= spread[features] / abs(reduced[0, 0]) <= ROUNDING * np.abs(self.anchor)
        elif self.constant:
            constant[features] = True
        constant[0] = False
        if constant.any():
            reduced[1:, constant] = spread[constant] = 0
        return spread[features]

    def to_raw(self) -> Change:
        """From this basis to the columns of X, or to the powers of x."""
        if self.degree == 1:
            return Change(self.anchor, np.ones(len(self.anchor)))
        return _substitution(self.anchor[0] + self.centre, self.scale, self.degree)

    def from_raw(self) -> Change:
        """The inverse of `to_raw`."""
        if self.degree == 1:
            return Change(-self.anchor, np.ones(len(self.anchor)))
        return _substitution(-(self.anchor[0] + self.centre) / self.scale, 1 / self.scale, self.degree)


def _substitution(offset: float, slope: float, degree: int) -> Change:
    """From the powers of t to those of offset + slope·t."""
    power = np.arange(degree + 1)
    excess = np.maximum(power - power[:, None], 0)
    matrix = _BINOMIALS[: degree + 1, : degree + 1] * (offset**power)[excess] * slope ** power[:, None]
    return Change(matrix[0, 1:], matrix[1:, 1:])
