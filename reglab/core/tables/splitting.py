"""Which rows of a table train, and which test. Rows that belong together are a unit, and never split."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..arrays import Array
from ..limits import Refusal
from ..linear.folds import Folds

FOLDS = 5
FEWEST_UNITS = FOLDS + 1
FEWEST_IN_A_CLASS = 3  # One for the test, and two so that every fold trains on one.
BY_CHANCE = 4  # Equal rows are copies once they are this many times as common as chance would make them.


def copies(table: pd.DataFrame) -> Array | None:
    """A number for each row, which its copies share; None if there are none.

    In a few columns of categories, rows are equal by chance. Those are separate cases, and not copies.
    """
    numbers = pd.util.hash_pandas_object(table, index=False).factorize()[0]
    sizes = np.bincount(numbers)
    equal_pairs = (sizes * (sizes - 1)).sum() / 2
    if equal_pairs == 0:
        return None
    expected = len(table) * (len(table) - 1) / 2
    for _, column in table.items():
        expected *= (column.value_counts(normalize=True, dropna=False) ** 2).sum()
        if equal_pairs > BY_CHANCE * expected:
            return numbers
    return None


def units_of(rows: int, *labellings: Array) -> Array:
    """Rows that share a label in any labelling are one unit. Units are numbered by their first row."""
    every = np.arange(rows)
    firsts = [np.unique(labels, return_index=True, return_inverse=True) for labels in labellings]
    linked = np.concatenate([every, *(first[label] for _, first, label in firsts)])
    links = coo_array((np.ones(len(linked), bool), (np.tile(every, len(firsts) + 1), linked)), (rows, rows))
    return pd.factorize(connected_components(links, directed=False)[1])[0]


@dataclass(frozen=True, kw_only=True)
class Split:
    order: Array  # The training rows, and then the test rows.
    training: int
    before_validation: int
    folds: Folds
    groups: Array | None


def random_split(units: Array, test_share: float, seed: int, two_classes: Array | None = None) -> Split:
    """With `two_classes`, each row's 0 or 1, both sides get their share of each."""
    count = units.max() + 1
    training = _training_units(count, test_share)
    if two_classes is None:
        shuffled = np.random.default_rng(seed).permutation(count)
    else:
        from sklearn.model_selection import train_test_split

        labels = np.rint(np.bincount(units, two_classes) / np.bincount(units))
        rarest = min(labels.sum(), count - labels.sum())
        stratified = rarest >= 2 and training <= count - 2
        parts = train_test_split(
            np.arange(count), train_size=training, stratify=labels if stratified else None, random_state=seed
        )
        shuffled = np.concatenate(parts)
    return _split(np.argsort(shuffled)[units], training, in_time=False)


def split_in_time(units: Array, test_share: float, used_share: float = 1.0) -> Split:
    """The last units are the test. With a `used_share`, as it would have been at an earlier time."""
    count = max(round(used_share * (units.max() + 1)), FEWEST_UNITS)
    return _split(np.where(units < count, units, -1), _training_units(count, test_share), in_time=True)


def check_units(units: Array, reason: str) -> None:
    if units.max() + 1 < FEWEST_UNITS:
        raise Refusal(
            f"{reason}, which leaves {units.max() + 1} to split. A fit with a test needs {FEWEST_UNITS}."
        )


def _training_units(count: int, test_share: float) -> int:
    return int(np.clip(round(count * (1 - test_share)), FOLDS, count - 1))


def _split(ranks: Array, training_units: int, in_time: bool) -> Split:
    """`ranks` says where each row's unit comes, and is −1 for a row that is not used."""
    order = np.argsort(ranks, kind="stable")[np.sum(ranks < 0) :]
    before_validation, training = np.searchsorted(ranks[order], [training_units * 4 // 5, training_units])
    trained = ranks[order[:training]]
    return Split(
        order=order,
        training=int(training),
        before_validation=int(before_validation),
        folds=_folds_in_time(trained) if in_time else FOLDS,
        groups=None if training == training_units else trained,
    )


def _folds_in_time(ranks: Array) -> Folds:
    from sklearn.model_selection import TimeSeriesSplit

    units = np.arange(ranks[-1] + 1)
    return [
        (np.flatnonzero(ranks <= earlier[-1]), np.flatnonzero(np.isin(ranks, later)))
        for earlier, later in TimeSeriesSplit(min(FOLDS, len(units) - 1)).split(units)
    ]
