"""Orthogonal reductions: many rows to a triangle, and a triangle to its independent rows."""

import numpy as np
from scipy.linalg import lapack

from ..arrays import Array

EPSILON = np.finfo(float).eps
# Up to this condition number, normal equations keep nine digits or more.
WELL_CONDITIONED = 2e3
BLOCK_ENTRIES = 60_000  # A block of rows this large is factorised within the processor's cache.


def triangle(rows: Array) -> Array:
    """The R of rows = QR: at most one row a column, with the same least-squares problems as `rows`."""
    height, width = rows.shape
    if height > 4 * width and rows.size > 5_000:
        with np.errstate(over="ignore", invalid="ignore"):
            gram = rows.T @ rows
        upper, failed = lapack.dpotrf(gram)
        if not failed and is_well_conditioned(upper / np.sqrt(gram.diagonal())):
            return upper
    return _householder(rows)


def _householder(rows: Array) -> Array:
    height, width = rows.shape
    block = max(BLOCK_ENTRIES // width, 8 * width)
    if height > block:
        return _householder(
            np.vstack([_householder(rows[at : at + block]) for at in range(0, height, block)])
        )
    if height > 4 * width > 32:
        return np.triu(lapack.dgeqrt(max(4, min(16, width // 4)), rows)[0][:width])
    return np.triu(lapack.dgeqrf(rows)[0][:width])


def is_well_conditioned(upper: Array, limit: float = WELL_CONDITIONED) -> bool:
    """Whether a triangle is square, with an estimated condition number below `limit`."""
    return upper.shape[0] == upper.shape[1] and lapack.dtrcon(upper)[0] * limit > 1


def independent_rows(balanced: Array, n: float) -> Array | None:
    """Orthonormal combinations of rows that leave out what only rounding error fills; None keeps all.

    `balanced` is the triangle of `n` rows, with columns of equal length.
    """
    if balanced.size == 0 or is_well_conditioned(balanced, 1e11):
        return None
    left, singular, _ = np.linalg.svd(balanced, full_matrices=False)
    rank = np.sum(singular > singular[0] * EPSILON * (balanced.shape[1] + np.sqrt(n)))
    return None if rank == len(balanced) else left[:, :rank].T
