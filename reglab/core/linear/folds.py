"""Which rows each fold of a cross-validation trains on, and which it holds out."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, whole_number
from ..limits import Refusal

Split = tuple[Array, Array]


class Splitter(Protocol):
    """One of scikit-learn's, such as KFold or TimeSeriesSplit."""

    def split(self, X: Any, y: Any, groups: Any) -> Iterable[Split]: ...

    def get_n_splits(self, X: Any, y: Any, groups: Any) -> int: ...


Folds = int | Splitter | Iterable[tuple[ArrayLike, ArrayLike]]


def splits_of(
    folds: Any, X: Array, y: Array, *, seed: int, groups: ArrayLike | None, classes: bool
) -> tuple[int, Iterator[Split]]:
    """The number of folds, and their training and held-out rows. `classes` says that y is 0 or 1."""
    if len(y) < 2:
        raise ValueError("Cross-validation needs at least 2 rows.")
    codes = None if groups is None else _group_codes(groups, len(y))
    if isinstance(folds, str) or not (isinstance(folds, Iterable) or hasattr(folds, "split")):
        count = whole_number(cast(float, folds), "folds", 2, len(y))
        parts = _held_out(count, y, whole_number(seed, "seed", 0, 2**32 - 1), codes, classes)
        return count, ((_other_rows(part, len(y)), part) for part in parts)
    pairs: Iterable[Any]
    if isinstance(folds, Iterable):
        pairs = list(folds)
        count = len(pairs)
    else:
        count, pairs = folds.get_n_splits(X, y, codes), folds.split(X, y, codes)
    if count < 2:
        raise ValueError(f"folds must give at least 2 splits, for a standard error, not {count}.")
    return count, (_checked(pair, f"Fold {at + 1}", y, codes, classes) for at, pair in enumerate(pairs))


def _other_rows(part: Array, rows: int) -> Array:
    others = np.ones(rows, dtype=bool)
    others[part] = False
    return others.nonzero()[0]


def _group_codes(groups: ArrayLike, rows: int) -> Array:
    """The groups, numbered from 0 in sorted order."""
    import pandas as pd

    if np.shape(groups) != (rows,):
        raise ValueError(
            f"groups must have one label for each of {rows} rows, not the shape {np.shape(groups)}."
        )
    codes = pd.factorize(pd.Series(groups), sort=True)[0]
    if codes.min() < 0:
        raise ValueError(f"groups has a missing label at index {codes.argmin()}.")
    return codes


def _held_out(count: int, y: Array, seed: int, groups: Array | None, classes: bool) -> list[Array]:
    """The rows in `count` shuffled parts, with groups kept whole and classes spread evenly."""
    if groups is None and not classes:
        # The folds of KFold(shuffle=True), without the second that importing scikit-learn takes.
        return np.array_split(np.random.RandomState(seed).permutation(len(y)), count)
    from sklearn.model_selection import GroupKFold, StratifiedKFold

    if groups is not None and groups.max() + 1 < count:
        raise Refusal(f"{count} folds need at least {count} groups, but there are {groups.max() + 1}.")
    if not classes:
        splits = GroupKFold(count, shuffle=True, random_state=seed).split(y, y, groups)
    elif groups is None and min(y.sum(), len(y) - y.sum()) >= count:
        splits = StratifiedKFold(count, shuffle=True, random_state=seed).split(y, y)
    else:
        return _dealt(count, y, seed, groups)
    return [part for _, part in splits]


def _dealt(count: int, y: Array, seed: int, groups: Array | None) -> list[Array]:
    """Deal the groups to the folds in turn, in order of their share of class 1.

    Unlike StratifiedGroupKFold, this always leaves both classes to train on where that can be done, and is
    quick for any number of groups.
    """
    unit = "row" if groups is None else "group"
    groups = np.arange(len(y)) if groups is None else groups
    shares = np.bincount(groups, y) / np.bincount(groups)
    for label, holders in enumerate([shares < 1, shares > 0]):
        if holders.sum() < 2:
            raise Refusal(
                f"Class {label} is in only one {unit}, so the fold that holds it out would train without it. "
                f"Cross-validation needs each class in at least 2 {unit}s."
            )
    order = np.lexsort((np.random.RandomState(seed).permutation(len(shares)), shares))
    fold_of_row = (np.argsort(order) % count)[groups]
    return [np.flatnonzero(fold_of_row == fold) for fold in range(count)]


def _checked(pair: Any, name: str, y: Array, groups: Array | None, classes: bool) -> Split:
    try:
        train, test = (np.arange(len(y))[np.asarray(rows) if len(rows) else []] for rows in pair)
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a pair (train, test) of row indices: {error}") from None
    if train.ndim != 1 or test.ndim != 1 or len(train) == 0 or len(test) == 0:
        raise ValueError(f"{name} needs a flat list of rows to train on, and one to hold out; neither empty.")
    if np.isin(test, train).any():
        raise ValueError(f"{name} trains on a row that it also holds out.")
    if groups is not None and np.isin(groups[test], groups[train]).any():
        raise Refusal(
            f"{name} has a group on both sides. Give a number of folds, or a splitter like GroupKFold."
        )
    if classes and y[train].min() == y[train].max():
        raise Refusal(
            f"{name} trains on class {y[train[0]]:g} alone, but logistic regression needs both classes."
        )
    return train, test
