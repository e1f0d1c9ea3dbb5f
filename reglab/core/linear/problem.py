"""A checked request for a fit, and its reduction to the small problem that the solver takes."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from ..arrays import Array, finite_numbers, whole_number
from .basis import MAX_DEGREE, Basis, as_columns
from .reduction import EPSILON, independent_rows, triangle
from .solver import solve

_LIBRARIES = ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    """NumPy's and SciPy's thread pools fight over the cores, which makes these small steps 4 times slower."""
    return _LIBRARIES.limit(limits=1, user_api="blas")


@dataclass(frozen=True)
class Model:
    """Everything that defines a linear fit, apart from the data and λ."""

    l1_ratio: float = 0.0
    degree: int = 1
    standardize: bool = True
    penalize_intercept: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", whole_number(self.degree, "degree", 0, MAX_DEGREE))
        if not 0 <= self.l1_ratio <= 1:
            raise ValueError(f"l1_ratio must be from 0 to 1, not {self.l1_ratio}.")


def checked(X: ArrayLike, y: ArrayLike, lams: ArrayLike, model: Model) -> tuple[Array, Array, Array]:
    """X as columns, y as one column, and λ as a vector; or a ValueError that says what is wrong."""
    inputs, targets = as_columns(X), finite_numbers(y, "y")
    penalties = np.atleast_1d(finite_numbers(lams, "λ (lam)"))
    if targets.ndim == 0 or targets.size != len(targets):
        raise ValueError(f"y must be one column of numbers, not of shape {targets.shape}.")
    if len(inputs) != len(targets):
        raise ValueError(f"X and y differ in length: X has {len(inputs)} rows and y has {len(targets)}.")
    if len(inputs) == 0:
        raise ValueError("X and y are empty.")
    if model.degree != 1 and inputs.shape[1] != 1:
        raise ValueError(f"degree={model.degree} needs a single column, but X has {inputs.shape[1]}.")
    if penalties.ndim != 1 or len(penalties) == 0:
        raise ValueError("lams must be a flat list of at least one λ.")
    if penalties.min() < 0:
        raise ValueError(f"λ (lam) must not be negative, but it is {penalties.min():g}.")
    return inputs, targets.reshape(-1, 1), penalties


@dataclass(frozen=True)
class Solution:
    """Arrays of shape (targets, λ, 1 + features), with the intercept first."""

    penalised: Array
    in_basis: Array
    design: Array  # The matrix that the solver saw.


def solve_rows(rows: Array, basis: Basis, lams: Array, model: Model) -> Solution:
    """Fit every target column of `basis.rows(X, targets)`, or of any matrix with the same triangle."""
    reduced = triangle(rows)
    features, targets = reduced[: basis.size, : basis.size], reduced[: basis.size, basis.size :]
    # The first column is the ones, so the first row holds the means and the others are centred.
    root_n, spread = features[0, 0], np.hypot.reduce(reduced[1:], axis=0, initial=0)
    constant = spread <= 200 * EPSILON * np.abs(reduced[0])
    reduced[1:, constant] = 0
    gain = np.divide(abs(root_n), spread, out=np.zeros_like(spread), where=~constant)[: basis.size]
    keep = independent_rows((features * gain)[1:, 1:], root_n**2)
    if keep is not None:
        features, targets = (np.vstack([part[:1], keep @ part[1:]]) for part in (features, targets))

    with np.errstate(over="ignore", invalid="ignore"):
        if model.standardize:
            to_basis = np.diag(gain)
            to_basis[0] = np.r_[1, -features[0, 1:] / root_n * gain[1:]]
        else:
            to_basis = basis.from_raw()
        design = features @ to_basis
    if not np.isfinite(design).all():
        raise ValueError("The powers of X overflow. Rescale X, or use standardize=True.")
    if model.standardize:
        design[0, 1:] = 0

    free = 0 if model.penalize_intercept else 1
    penalised = np.zeros((targets.shape[1], len(lams), basis.size))
    penalised[..., free:], fitted = solve(design[free:, free:], targets[free:], lams, model.l1_ratio)
    if free:
        penalised[..., 0] = (targets[0, :, None] - penalised @ design[0]) / root_n
    in_basis = penalised @ to_basis.T

    if not model.standardize and len(features) == basis.size:
        # Sums of raw powers cancel, so the curve is recovered from its fitted values instead. Unique
        # least squares is the same in any basis, so its coefficients are too.
        fitted = np.insert(fitted, 0, targets[:1].T, axis=-1) if free else fitted
        fitted[:, lams == 0] = targets.T[:, None]
        in_basis = np.linalg.solve(features, fitted.transpose(0, 2, 1)).transpose(0, 2, 1)
        penalised[:, lams == 0] = in_basis[:, lams == 0] @ basis.to_raw().T
    return Solution(penalised, in_basis, design[free:, free:])
