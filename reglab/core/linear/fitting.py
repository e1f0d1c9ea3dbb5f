"""`fit` and `fit_path`, and the results that they return."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ..arrays import Array
from ..limits import Refusal
from ..progress import Progress, unwatched
from .basis import OUT_OF_RANGE, Basis, in_range
from .families import mean_loss, rows_to_fit, solve_rows
from .problem import Model, arithmetic, checked, checked_targets, column_names, matching_columns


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
    _names: list[Hashable] | None = field(repr=False)
    _freedom: Callable[[], Array] = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Predictions of shape (λ, rows of X); for the binomial family, probabilities of class 1."""
        with np.errstate(over="ignore", invalid="ignore"):
            scores = in_range(self._in_basis @ self._basis.rows(self._columns(X)).T)
        return expit(scores) if self.model.family == "binomial" else scores

    def loss(self, X: ArrayLike, y: ArrayLike) -> Array:
        """For each λ, the mean squared error; for the binomial family, the mean log-loss."""
        inputs = self._columns(X)
        targets = checked_targets(y, len(inputs), self.model)
        with np.errstate(over="ignore", invalid="ignore"):
            return in_range(mean_loss(self._in_basis, self._basis, inputs, targets, self.model))

    def degrees_of_freedom(self) -> Array:
        """Effective degrees of freedom for each λ; a free intercept is not counted."""
        with arithmetic(self._basis.size**2):
            return self._freedom()

    def _columns(self, X: ArrayLike) -> Array:
        return matching_columns(X, self._names, len(self._basis.anchor))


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
    family: str = "gaussian",
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Fit:
    """Minimise ½ Σ (y − Xw − b)² + lam (l1_ratio ‖w‖₁ + ½ (1 − l1_ratio) ‖w‖²).

    X is one column or several; a `degree` other than 1 fits a polynomial in a single column.
    `standardize` centres and scales x, takes its powers, and centres and scales those.
    At lam = 0 this is least squares, of minimum norm where that is not unique.

    With family="binomial", y is 0 or 1 and the first term is the sum of log-losses. Where the classes are
    separable, lam = 0 has no optimum and raises SeparableClasses.
    """
    if np.ndim(lam) != 0:
        raise ValueError("fit takes one λ (lam); use fit_path for several.")
    path = path_of(Model(l1_ratio, degree, standardize, penalize_intercept, family=family), X, y, [lam])
    return Fit(float(path.intercepts[0]), path.coefs[0], path.weights[0], path)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    family: str = "gaussian",
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """`fit` for every λ in `lams`, at far less than the cost of separate fits."""
    return path_of(Model(l1_ratio, degree, standardize, penalize_intercept, family=family), X, y, lams)


def path_of(
    model: Model, X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, progress: Progress | None = None
) -> Path:
    inputs, targets, penalties = checked(X, y, lams, model)
    progress = progress or unwatched
    progress(0.0)
    with arithmetic(inputs.size * model.degree):
        basis = Basis.around(inputs, model.degree)
        rows = rows_to_fit(basis, inputs, targets, model)
        solution, freedom = solve_rows(rows, basis, penalties, model, progress)
        penalised, in_basis = solution.penalised[0], solution.in_basis[0]
        raw = in_range(basis.from_raw().undo(in_basis) if model.standardize else penalised)
    # The highest power is the first to underflow; columns may do so in any order.
    exposed = slice(max(model.degree, 1), None)
    if penalised[:, exposed][raw[:, exposed] == 0].any():
        raise Refusal(OUT_OF_RANGE)
    progress(1.0)
    return Path(
        lams=penalties,
        intercepts=raw[:, 0],
        coefs=raw[:, 1:],
        weights=penalised[:, 1:],
        penalised=penalised[:, model.penalised],
        model=model,
        _basis=basis,
        _in_basis=in_basis,
        _names=column_names(X),
        _freedom=freedom,
    )


def fit_targets(model: Model, X: Array, targets: Array, lams: Array, at: Array) -> tuple[Array, Array]:
    """Fit each column of `targets` on the same X, by least squares. Returns predictions at `at`, and weights.

    Their shapes are (targets, λ, rows of `at`) and (targets, λ, features).
    """
    with np.errstate(over="ignore", invalid="ignore"):
        basis = Basis.around(X, model.degree)
        solution, _ = solve_rows(basis.rows(X, targets), basis, lams, model)
    return solution.in_basis @ basis.rows(at).T, solution.penalised[..., 1:]
