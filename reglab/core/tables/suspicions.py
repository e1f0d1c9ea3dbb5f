"""What makes a fit look better than it is: a code for a gap, and a target among the predictors."""

import re
import warnings

import numpy as np
import pandas as pd

from ..arrays import Array
from .encoding import Encoder

_CODE = re.compile(r"-?9{2,}(\.9+)?|-?9{2,}[78]|-[1-9]|-[1-9]00+")
FEW_VALUES = 5  # With no more than this, a column is a scale or a code itself.
EXACT = 1e-8  # The share of the target's variance that rounding may leave.
SAMPLED_ROWS, FEWEST_ROWS, MOST_TERMS = 1000, 30, 50


def gap_codes(table: pd.DataFrame) -> dict[float, list[str]]:
    """Each number that looks like a code for a gap, such as −999, with the columns where it does."""
    candidates: dict[float, dict[str, Array]] = {}
    numbers = table.select_dtypes("number")
    for ends in (numbers.min(), numbers.max()):
        for name, end in ends.items():
            if _CODE.fullmatch(f"{end:.12g}"):
                candidates.setdefault(float(end), {})[name] = numbers[name].dropna().to_numpy()
    # A file that uses a code in one column uses it in the others too.
    return {
        code: [name for name, values in columns.items() if _could_be_code(values, code)]
        for code, columns in candidates.items()
        if any(_stands_apart(values, code) for values in columns.values())
    }


def _could_be_code(values: Array, code: float) -> bool:
    others = values[values != code]
    return len(others) == 0 or code < 0 <= others.min() or np.abs(others - code).min() > np.ptp(others) / 2


def _stands_apart(values: Array, code: float) -> bool:
    others = values[values != code]
    if len(pd.unique(others)) <= FEW_VALUES:
        return False
    distance = np.abs(others - code).min()
    if distance > np.ptp(others) * (1 if len(values) - len(others) > 1 else 3):
        return True
    # A negative number, again and again, where all else is positive. A scale from −1 has many at 0 too.
    repeats = len(values) - len(others)
    return bool(code < 0 <= others.min() and repeats > max(2, 3 * np.sum(others < -code)))


def without_codes(table: pd.DataFrame, codes: dict[float, list[str]]) -> pd.DataFrame:
    table = table.copy(deep=False)
    for code, names in codes.items():
        table[names] = table[names].mask(table[names] == code)
    return table


def giveaways(encoder: Encoder) -> list[str]:
    """The columns of which the target is an exact function: a sum, a product, a threshold or new labels."""
    numbers = [each.values for each in encoder.predictors if not each.is_category]
    complete = np.flatnonzero(np.logical_and.reduce([np.isfinite(each) for each in [encoder.y, *numbers]]))
    rows = complete if len(complete) >= FEWEST_ROWS else np.arange(len(encoder.y))
    rows = rows[:: -(-len(rows) // SAMPLED_ROWS)]
    for each in encoder.predictors:
        if each.is_category and _is_relabelled(each.values, encoder.y):
            return [each.column]
    X, y = encoder.matrix(rows, len(rows)), encoder.y[rows]
    places = _thresholded(X, y) if encoder.classes else []
    for features, targets in [(X, y), (_log(X), _log(y)), (X, _log(y)), (_log(X), y)]:
        places = places or _summed(features, targets)
    columns = [each.column for each in encoder.predictors for _ in each.names]
    return list(dict.fromkeys(columns[place] for place in places))


def _is_relabelled(categories: Array, y: Array) -> bool:
    """Whether each category has one value of y, in too many rows to be chance."""
    levels = categories.max() + 1
    lookup = np.empty(levels, y.dtype)
    lookup[categories] = y
    unusual = len(y) - np.unique_counts(y).counts.max()
    return bool((lookup[categories] == y).all() and unusual - levels >= FEWEST_ROWS / 3)


def _log(values: Array) -> Array:
    """Zeros in place of each column that has no logarithm."""
    return np.log(np.where((values > 0).all(axis=0), values, 1))


def _summed(X: Array, y: Array) -> list[int]:
    """The few columns whose weighted sum is y, if there are such."""
    from sklearn.linear_model import orthogonal_mp

    varying = np.flatnonzero(np.ptp(X, axis=0) > 0)
    # So few terms cannot match this many different rows by chance.
    terms = min(len(varying), len(np.unique(X @ np.linspace(1, 2, X.shape[1]))) // 3, MOST_TERMS)
    terms = max(terms, min(len(varying), 1)) if len(y) >= FEWEST_ROWS else terms
    if terms == 0 or np.ptp(y) == 0:
        return []
    features, target = (_unit_length(each - each.mean(axis=0)) for each in (X[:, varying], y))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # It warns when it ends early.
        weights = np.atleast_1d(orthogonal_mp(features, target, n_nonzero_coefs=terms))
    if np.sum((target - features @ weights) ** 2) > EXACT:
        return []
    return varying[np.abs(weights) > np.sqrt(EXACT)].tolist()


def _unit_length(values: Array) -> Array:
    return values / np.linalg.norm(values, axis=0)


def _thresholded(X: Array, y: Array) -> list[int]:
    """A column in which the classes do not overlap."""
    sizes = np.unique_counts(y).counts
    if len(sizes) < 2 or len(y) - sizes.max() < FEWEST_ROWS / 2 or sizes.min() < 5:
        return []
    by_class = pd.DataFrame(X).groupby(y)
    lows, highs = (np.sort(ends.to_numpy(), axis=0) for ends in (by_class.min(), by_class.max()))
    return np.flatnonzero((highs[:-1] < lows[1:]).all(axis=0))[:1].tolist()
