"""The lasso and the elastic net through their dual: exact whatever the ties, rank or conditioning.

The residual is the point nearest to b with |Aᵀr| ≤ l1. Lawson and Hanson reduce that to non-negative least
squares, whose solution holds the positive and negative parts of w, and which ends in finitely many steps.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import nnls

from ...arrays import Array
from ..reduction import column_lengths

SHORT_STRETCH = 4  # Between λ this few steps apart, solving each is quicker than looking for a line.


def dual_path(A: Array, b: Array, l1: Array, l2: Array) -> Array:
    """A row of weights for each of the falling penalties."""
    path = np.zeros((len(l1), A.shape[1]))
    size, lengths = np.hypot.reduce(b), column_lengths(A)
    unit = A / lengths
    with np.errstate(over="ignore"):
        pull = unit.T @ b
        first = np.count_nonzero(l1 >= np.abs(pull * lengths).max())  # Above that, every weight is zero.
        if first == len(l1):
            return path
        l1, l2, columns = l1[first:], l2[first:], A.shape[1]
        # No unit column pulls harder than 1, so any higher limit is as good as 2.
        limits = np.minimum(l1[:, None] / size / lengths, 2)
    bounds = np.hstack([pull / size - limits, -pull / size - limits])
    # The ridge part is least squares on √l2 · I, appended as further rows.
    ridge_rows = np.diag(1 / lengths)[: columns if l2.any() else 0]
    ridge_rows = np.hstack([-ridge_rows, ridge_rows])
    system = np.vstack([np.hstack([-unit, unit]), ridge_rows, bounds[:1]])
    goal = np.zeros(len(system))
    goal[-1] = 1

    def parts_at(at: int) -> Array:
        if l2[at]:
            system[len(A) : -1] = np.sqrt(l2[at]) * ridge_rows
        system[-1] = bounds[at]
        return nnls(system, goal, maxiter=200 * columns)[0]

    parts = np.empty_like(bounds)
    if l2.any():
        solved, lines = range(len(l1)), []
        for at in solved:
            parts[at] = parts_at(at)
    else:
        solved, lines = _bisect(parts_at, parts)
    parts = parts[solved]
    parts /= 1 - (bounds[solved] * parts).sum(axis=1, keepdims=True)
    weights = path[first:]
    weights[solved] = (parts[:, :columns] - parts[:, columns:]) * (size / lengths)
    for high, low in lines:
        share = (l1[high:low, None] - l1[low]) / (l1[high] - l1[low] or 1)
        weights[high:low] = share * weights[high] + (1 - share) * weights[low]
    return path


def _bisect(parts_at: Callable[[int], Array], parts: Array) -> tuple[list[int], list[tuple[int, int]]]:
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
    return solved, lines
