"""`fit` and `fit_path`, and the results that they return."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .basis import Basis, as_columns
from .problem import Model, checked, one_blas_thread, solve_rows
from .reduction import triangle
from .solver import degrees_of_freedom

ROWS_AT_ONCE = 2_000  # Errors for every λ and row at once could outweigh the data.


@dataclass(frozen=True)
class Path:
    """One fit for each λ, as rows in the order given."""

    lams: Array
    intercepts: Array
    coefs: Array  # In the data's units; for a polynomial, ascending powers.
    weights: Array  # As penalised.
    penalised: Array  # The weights, after the intercept where that is penalised too.
    model: Model
    _basis: Basis = field(repr=False)
    _in_basis: Array = field(repr=False)
    _design: Array = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Predictions of shape (λ, rows of X)."""
        inputs, expected = as_columns(X), len(self._basis.anchor)
        if np.ndim(X) == 1 and len(inputs) == expected:
            inputs = inputs.T  # One row of several columns.
        if inputs.shape[1] != expected:
            raise ValueError(f"X has {inputs.shape[1]} columns, but the model was fitted on {expected}.")
        return self._in_basis @ self._basis.rows(inputs).T

    def mse(self, X: Array, y: Array) -> Array:
        """The mean squared error for each λ."""
        inputs, total = as_columns(X), np.zeros(len(self.lams))
        for start in range(0, len(y), ROWS_AT_ONCE):
            residuals = self.predict(inputs[start : start + ROWS_AT_ONCE])
            residuals -= y[start : start + ROWS_AT_ONCE]
            total += np.einsum("ij,ij->i", residuals, residuals)
        return total / len(y)

    def degrees_of_freedom(self) -> Array:
        """Effective degrees of freedom for each λ; a free intercept is not counted."""
        return degrees_of_freedom(self._design, self.penalised, self.lams, self.model.l1_ratio)


@dataclass(frozen=True)
class Fit:
    intercept: float
    coef: Array  # In the data's units; for a polynomial, ascending powers.
    weights: Array  # As penalised.
    _path: Path = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        return self._path.predict(X)[0]


def fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    *,
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Fit:
    """Minimise ½ Σ (y − Xw − b)² + lam (l1_ratio ‖w‖₁ + ½ (1 − l1_ratio) ‖w‖²).

    X is one column or several; a `degree` other than 1 fits a polynomial in a single column.
    `standardize` centres and scales x, takes its powers, and centres and scales those.
    At lam = 0 this is least squares, of minimum norm where that is not unique.
    """
    if np.ndim(lam) != 0:
        raise ValueError("fit takes one λ (lam); use fit_path for several.")
    path = path_of(Model(l1_ratio, degree, standardize, penalize_intercept), X, y, [lam])
    return Fit(float(path.intercepts[0]), path.coefs[0], path.weights[0], path)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """`fit` for every λ in `lams`, at little more than the cost of one."""
    return path_of(Model(l1_ratio, degree, standardize, penalize_intercept), X, y, lams)


def path_of(model: Model, X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Path:
    inputs, targets, penalties = checked(X, y, lams, model)
    basis = Basis.around(inputs, model.degree)
    with one_blas_thread():
        solution = solve_rows(_stacked_rows(basis, inputs, targets), basis, penalties, model)
    penalised, in_basis = solution.penalised[0], solution.in_basis[0]
    raw = in_basis @ basis.to_raw().T if model.standardize else penalised
    solved = penalised if model.penalize_intercept else penalised[:, 1:]
    return Path(
        penalties, raw[:, 0], raw[:, 1:], penalised[:, 1:], solved, model, basis, in_basis, solution.design
    )


def _stacked_rows(basis: Basis, X: Array, targets: Array) -> Array:
    """Tall data is reduced a part at a time, so that it is never held twice."""
    size = 10 * ROWS_AT_ONCE
    if len(X) <= size:
        return basis.rows(X, targets)
    return np.vstack(
        [triangle(basis.rows(X[at : at + size], targets[at : at + size])) for at in range(0, len(X), size)]
    )


def fit_targets(model: Model, X: Array, targets: Array, lams: Array, at: Array) -> tuple[Array, Array]:
    """Fit each column of `targets` on the same X. Returns predictions at `at`, and weights.

    Their shapes are (targets, λ, rows of `at`) and (targets, λ, features).
    """
    basis = Basis.around(X, model.degree)
    solution = solve_rows(basis.rows(X, targets), basis, lams, model)
    return solution.in_basis @ basis.rows(at).T, solution.penalised[..., 1:]
