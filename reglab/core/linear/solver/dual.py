"""The lasso and the elastic net through their dual: exact whatever the ties, rank or conditioning.

The residual is the point nearest to b with |Aᵀr| ≤ l1. Lawson and Hanson reduce that to non-negative least
squares, whose solution holds the positive and negative parts of w, and which ends in finitely many steps.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import nnls

from ...arrays import Array
from ..reduction import column_lengths

SHORT_STRETCH = 3  # Between λ this few steps apart, solving each is quicker than looking for a line.


def dual_path(A: Array, b: Array, l1: Array, l2: Array) -> Array:
    """A row of weights for each of the falling penalties."""
    path = np.zeros((len(l1), A.shape[1]))
    size, lengths = np.hypot.reduce(b), column_lengths(A)
    unit = A / lengths
    pull = unit.T @ b
    first = np.count_nonzero(l1 >= np.abs(pull * lengths).max())  # Above that, every weight is zero.
    if first == len(l1):
        return path
    l1, l2, columns = l1[first:], l2[first:], A.shape[1]
    limits = np.minimum(l1[:, None] / size / lengths, 2)  # No unit column pulls harder than 1.
    bounds = np.concatenate([pull / size - limits, -pull / size - limits], axis=1)
    # The ridge part is least squares on √l2 · I, appended as further rows.
    is_lasso = not l2.any()
    rows = unit if is_lasso else np.concatenate([unit, np.diag(1 / lengths)])
    system = np.concatenate([np.concatenate([-rows, rows], axis=1), bounds[:1]])
    ridge_rows = system[len(A) : -1].copy()
    goal = np.zeros(len(system))
    goal[-1] = 1

    def parts_at(at: int) -> Array:
        if l2[at]:
            system[len(A) : -1] = np.sqrt(l2[at]) * ridge_rows
        system[-1] = bounds[at]
        return nnls(system, goal, maxiter=200 * columns)[0]

    parts = np.empty_like(bounds)
    if is_lasso:
        solved, lines = _bisect(parts_at, parts)
    else:
        solved, lines = np.arange(len(l1)), []
        for at in range(len(l1)):
            parts[at] = parts_at(at)
    parts = parts[solved]
    parts /= 1 - (bounds[solved] * parts).sum(axis=1, keepdims=True)
    weights = path[first:]
    weights[solved] = (parts[:, :columns] - parts[:, columns:]) * (size / lengths)
    for high, low in lines:
        share = (l1[high:low, None] - l1[low]) / (l1[high] - l1[low] or 1)
        weights[high:low] = share * weights[high] + (1 - share) * weights[low]
    return path


def _bisect(parts_at: Callable[[int], Array], parts: Array) -> tuple[Array, list[tuple[int, int]]]:
    """The lasso is a straight line between two λ with the same signs, so only the rest needs solving.

    Fills in rows of `parts`. Returns their indices, and the ends of the lines between them.
    """
    solved, lines = sorted({0, len(parts) - 1}), []
    for at in solved:
        parts[at] = parts_at(at)
    stretches = [(0, len(parts) - 1)]
    while stretches:
        high, low = stretches.pop()
        if low - high <= SHORT_STRETCH:
            between = list(range(high + 1, low))
        elif (parts[high] > 0).tobytes() == (parts[low] > 0).tobytes():
            between = []
            lines.append((high, low))
        else:
            between = [(high + low) // 2]
            stretches += [(high, between[0]), (between[0], low)]
        for at in between:
            parts[at] = parts_at(at)
        solved += between
    return np.array(solved), lines
