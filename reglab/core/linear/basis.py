"""The well-conditioned features that every fit is computed in, whatever it penalises."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import pascal

from ..arrays import Array, finite_numbers

MAX_DEGREE = 40
_BINOMIALS = pascal(MAX_DEGREE + 1, kind="upper", exact=False)


def as_columns(X: ArrayLike) -> Array:
    inputs = finite_numbers(X, "X")
    if inputs.ndim > 2:
        raise ValueError(f"X must have one or two dimensions, not {inputs.ndim}.")
    return inputs if inputs.ndim == 2 else inputs.reshape(-1, 1)


@dataclass(frozen=True)
class Basis:
    """1 and the columns of X less `anchor`; or 1 and the powers of z = (x − anchor − centre) / scale."""

    degree: int
    anchor: Array
    centre: float = 0.0
    scale: float = 1.0

    @classmethod
    def around(cls, X: Array, degree: int) -> "Basis":
        # Subtracting a value that occurs in the data is exact for constant columns and large offsets.
        sample = np.sort(X[:: max(1, len(X) // 64)], axis=0)
        anchor = sample[len(sample) // 2]
        if degree == 1:
            return cls(degree, anchor)
        shifted = X[:, 0] - anchor[0]
        centre = shifted.mean()
        return cls(degree, anchor, centre, np.abs(shifted - centre).max() or 1.0)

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

    def from_raw(self) -> Array:
        """The matrix that takes an intercept and coefficients in the data's units into this basis."""
        if self.degree == 1:
            return _shift(self.anchor)
        return _substitution(self.anchor[0] + self.centre, self.scale, self.degree)

    def to_raw(self) -> Array:
        """The inverse of `from_raw`."""
        if self.degree == 1:
            return _shift(-self.anchor)
        return _substitution(-(self.anchor[0] + self.centre) / self.scale, 1 / self.scale, self.degree)


def _shift(offsets: Array) -> Array:
    matrix = np.eye(len(offsets) + 1)
    matrix[0, 1:] = offsets
    return matrix


def _substitution(offset: float, slope: float, degree: int) -> Array:
    """Column k holds the coefficients of (offset + slope·t)ᵏ."""
    power = np.arange(degree + 1)
    excess = np.maximum(power - power[:, None], 0)
    return _BINOMIALS[: degree + 1, : degree + 1] * offset**excess * slope ** power[:, None]
