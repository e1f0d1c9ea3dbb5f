"""What differs between the two losses: how rows are fitted, and how a fit is scored."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..arrays import Array
from ..progress import Progress, unwatched
from .basis import Basis
from .least_squares import LeastSquares, Solution, prepared
from .logistic import Logistic, log_loss
from .problem import Model
from .reduction import triangle

ROWS_AT_ONCE = 2_000  # Losses for every λ and row at once could outweigh the data.


def rows_to_fit(basis: Basis, X: Array, targets: Array, model: Model) -> Array:
    """`basis.rows`. For the squared loss, tall data is reduced a part at a time and so never held twice."""
    size = max(5 * ROWS_AT_ONCE, 20 * basis.size)
    if len(X) <= size or model.family == "binomial":
        return basis.rows(X, targets)
    return np.vstack(
        [triangle(basis.rows(X[at : at + size], targets[at : at + size])) for at in range(0, len(X), size)]
    )


def solve_rows(
    rows: Array, basis: Basis, lams: Array, model: Model, progress: Progress = unwatched
) -> tuple[Solution, Callable[[], Array]]:
    """Fit each target column of `rows`. Also returns a function for the first one's degrees of freedom."""
    reduced, change = prepared(rows, basis, model)
    if model.family == "binomial":
        features = rows[:, :-1] * np.append(True, reduced[1:, 1:-1].any(axis=0))  # Constants become 0.
        logistic = Logistic(features, rows[:, -1].copy(), change, model)
        solution = logistic.solve(lams, progress)
        return solution, partial(
            logistic.degrees_of_freedom, solution.penalised[0], solution.in_basis[0], lams
        )
    squares = LeastSquares(reduced, change, model, reduced[0, 0] ** 2)
    solution = squares.solve(lams, progress=progress)
    if squares.is_invertible and not model.standardize and not lams.all():
        # Unique least squares is the same in any basis, and this one keeps more digits.
        solution.penalised[:, lams == 0] = basis.from_raw().undo(solution.in_basis[:, lams == 0])
    return solution, partial(squares.degrees_of_freedom, solution.penalised[0], lams)


def mean_loss(in_basis: Array, basis: Basis, X: Array, y: Array, model: Model) -> Array:
    """The mean squared error or the mean log-loss, for each row of `in_basis`."""
    total = np.zeros(len(in_basis))
    for at in range(0, len(y), ROWS_AT_ONCE):
        scores = in_basis @ basis.rows(X[at : at + ROWS_AT_ONCE]).T
        if model.family == "binomial":
            total += log_loss(scores, y[at : at + ROWS_AT_ONCE]).sum(axis=1)
        else:
            scores -= y[at : at + ROWS_AT_ONCE]
            total += np.einsum("ij,ij->i", scores, scores)
    return total / len(y)
