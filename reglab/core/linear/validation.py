"""K-fold cross-validation over λ."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, whole_number
from .basis import Basis
from .problem import Model, checked, one_blas_thread, solve_rows
from .reduction import triangle

SHARED_FOLDS = 20  # Beyond this, stacking every other fold's triangle saves little.


@dataclass(frozen=True)
class CrossValidation:
    lams: Array
    mean: Array  # Of the folds' mean squared errors, for each λ.
    se: Array  # The standard error of that mean.
    lam_min: float  # The λ with the lowest mean.
    lam_1se: float  # The largest λ whose mean is within one standard error of the lowest.


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    folds: int = 5,
    seed: int = 0,
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> CrossValidation:
    """Held-out error for each λ, with scaling learnt anew in each fold.

    The folds are those of scikit-learn's KFold(folds, shuffle=True, random_state=seed), and
    folds=len(y) is leave-one-out.
    """
    return validation_of(Model(l1_ratio, degree, standardize, penalize_intercept), X, y, lams, folds, seed)


def validation_of(
    model: Model, X: ArrayLike, y: ArrayLike, lams: ArrayLike, folds: int, seed: int
) -> CrossValidation:
    inputs, targets, penalties = checked(X, y, lams, model)
    if len(inputs) < 2:
        raise ValueError("Cross-validation needs at least 2 rows.")
    folds = whole_number(folds, "folds", 2, len(inputs))
    order = np.random.RandomState(whole_number(seed, "seed", 0, 2**32 - 1)).permutation(len(inputs))
    parts = np.array_split(order, folds)

    errors = np.empty((folds, len(penalties)))
    with one_blas_thread():
        for fold, (basis, training, held_out) in enumerate(_splits(inputs, targets, parts, model.degree)):
            fitted = solve_rows(training, basis, penalties, model).in_basis[0]
            residuals = fitted @ held_out[:, :-1].T - held_out[:, -1]
            errors[fold] = (residuals**2).sum(axis=1) / len(parts[fold])

    mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(folds)
    best = np.lexsort((-penalties, mean))[0]
    simplest = penalties[mean <= mean[best] + se[best]].max()
    return CrossValidation(penalties, mean, se, float(penalties[best]), float(simplest))


def _splits(X: Array, y: Array, parts: list[Array], degree: int) -> Iterator[tuple[Basis, Array, Array]]:
    """Each fold's basis, training rows and held-out rows."""
    if degree == 1 and len(parts) <= SHARED_FOLDS:
        # A shift changes no linear fit, so the folds can share a basis and each row is reduced once.
        basis = Basis.around(X, degree)
        blocks = [triangle(basis.rows(X.take(part, 0), y.take(part, 0))) for part in parts]
        for fold, block in enumerate(blocks):
            yield basis, np.vstack(blocks[:fold] + blocks[fold + 1 :]), block
        return
    for part in parts:
        rest = np.ones(len(X), dtype=bool)
        rest[part] = False
        basis = Basis.around(X[rest], degree)
        yield basis, basis.rows(X[rest], y[rest]), basis.rows(X[part], y[part])
