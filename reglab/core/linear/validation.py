"""Cross-validation over λ."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..progress import Progress, part_of, unwatched
from .basis import Basis, in_range
from .families import mean_loss, rows_to_fit, solve_rows
from .folds import Folds, Split, splits_of
from .problem import Model, arithmetic, checked
from .reduction import column_lengths, triangle, triangle_from_gram

SHARED_FOLDS = 20  # Beyond this, adding up every other fold's share saves little.

Fold = tuple[Basis, Array, Callable[[Array], Array]]


@dataclass(frozen=True)
class CrossValidation:
    lams: Array
    mean: Array  # Of the folds' mean squared errors or mean log-losses, for each λ.
    se: Array  # The standard error of that mean.
    lam_min: float  # The λ with the lowest mean.
    lam_1se: float  # The largest λ whose mean is within one standard error of the lowest.


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    folds: Folds = 5,
    groups: ArrayLike | None = None,
    seed: int = 0,
    family: str = "gaussian",
    l1_ratio: float = 0.0,
    degree: int = 1,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> CrossValidation:
    """Held-out loss for each λ, with scaling learnt anew in each fold.

    `folds` is a number, a scikit-learn splitter, or (train, test) pairs of row indices. A number gives the
    folds of KFold(folds, shuffle=True, random_state=seed), stratified for the binomial family, and
    folds=len(y) is leave-one-out. Rows with the same label in `groups` stay on one side of every fold.
    """
    model = Model(l1_ratio, degree, standardize, penalize_intercept, family=family)
    return validation_of(model, X, y, lams, folds, seed, groups=groups)


def validation_of(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    folds: Folds,
    seed: int,
    *,
    groups: ArrayLike | None = None,
    progress: Progress | None = None,
) -> CrossValidation:
    inputs, targets, penalties = checked(X, y, lams, model)
    progress = progress or unwatched
    count, splits = splits_of(
        folds, inputs, targets[:, 0], seed=seed, groups=groups, classes=model.family == "binomial"
    )
    errors = np.empty((count, len(penalties)))
    with arithmetic(inputs.size * model.degree):
        for fold, (basis, training, score) in enumerate(_folds(model, inputs, targets, splits, count)):
            progress(fold / count)
            solution, _ = solve_rows(training, basis, penalties, model, part_of(progress, fold, count))
            errors[fold] = score(solution.in_basis[0])
        mean = in_range(errors.mean(axis=0))
        se = column_lengths(errors - mean) / np.sqrt(count * (count - 1))
    progress(1.0)

    best = np.lexsort((-penalties, mean))[0]
    simplest = penalties[mean <= mean[best] + se[best]].max()
    return CrossValidation(penalties, mean, se, float(penalties[best]), float(simplest))


def _folds(model: Model, X: Array, y: Array, splits: Iterable[Split], count: int) -> Iterator[Fold]:
    """Each fold's basis and training rows, and the function that gives a path's mean held-out loss."""
    is_tall = len(X) > count * X.shape[1]  # The folds' Gram matrices then take no more room than X.
    if model.family == "gaussian" and model.degree == 1 and count <= SHARED_FOLDS and is_tall:
        splits = list(splits)
        if _is_partition(splits, len(X)):
            yield from _shared_folds(model, X, y, [test for _, test in splits])
            return
    for train, test in splits:
        inputs = X.take(train, 0)
        basis = Basis.around(inputs, model.degree)
        score = partial(mean_loss, basis=basis, X=X[test], y=y[test, 0], model=model)
        yield basis, rows_to_fit(basis, inputs, y[train], model), score


def _shared_folds(model: Model, X: Array, y: Array, parts: list[Array]) -> Iterator[Fold]:
    """A shift changes no linear fit, so the folds can share a basis and each row is squared once."""
    basis = Basis.around(X, model.degree)
    blocks = [rows_to_fit(basis, X.take(part, 0), y[part], model) for part in parts]
    blocks = [triangle(block) if len(block) > 2 * basis.size else block for block in blocks]
    grams = [block.T @ block for block in blocks]
    for fold, part in enumerate(parts):
        # Taking this fold from the total instead would cancel, where it holds an outlier.
        training = triangle_from_gram(reduce(np.add, grams[:fold] + grams[fold + 1 :]))
        if training is None:
            training = np.vstack(blocks[:fold] + blocks[fold + 1 :])
        yield basis, training, partial(_reduced_loss, block=blocks[fold], rows=len(part))


def _is_partition(splits: list[Split], rows: int) -> bool:
    """Whether every row is held out once, and trained on once in each other fold."""
    held_out = np.bincount(np.concatenate([test for _, test in splits]), minlength=rows)
    return bool((held_out == 1).all()) and all(
        len(train) + len(test) == rows and (np.diff(train) > 0).all() for train, test in splits
    )


def _reduced_loss(in_basis: Array, block: Array, rows: int) -> Array:
    """The mean squared error on `rows` rows, from those rows or their triangle."""
    return ((in_basis @ block[:, :-1].T - block[:, -1]) ** 2).sum(axis=1) / rows
