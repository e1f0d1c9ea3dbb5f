"""Orthogonal changes of the rows, which make a least-squares problem smaller and leave its answer alone."""

import numpy as np
from scipy.linalg import lapack

from ..arrays import Array

EPSILON, SMALLEST = np.finfo(float).eps, np.finfo(float).smallest_subnormal
WELL_CONDITIONED = 2e3  # Up to this condition number, normal equations keep nine digits or more.
SAFE_SQUARES = 1e-280, 1e280  # Sums of squares outside this range may have underflowed or overflowed.
# Up to here, which covers every polynomial, the methods that stand any conditioning cost little.
FEW_COLUMNS = 40
HANDFUL = 20  # Up to here, they are the quicker ones too.


def reduced_rows(rows: Array, columns: int) -> Array:
    """The smallest worthwhile form of rows that hold an intercept, `columns` features and any targets.

    Its first column is zero below the first row. So that row holds the means, and the others are centred.
    """
    if columns <= FEW_COLUMNS or len(rows) > 1.5 * columns:
        return triangle(rows)
    return centred(rows) if rows[1:, 0].any() else rows


def centred(rows: Array) -> Array:
    """Reflect the rows so that the first column is zero below the first row."""
    mirror = rows[:, 0].copy()
    mirror[0] += np.copysign(np.hypot.reduce(mirror), mirror[0])
    mirror /= np.hypot.reduce(mirror)
    reflected = np.outer(-2 * mirror, mirror @ rows)
    reflected += rows
    reflected[1:, 0] = 0
    return reflected


def triangle(rows: Array) -> Array:
    """The R of rows = QR. Cholesky finds it several times faster than Householder, where that is safe."""
    height, width = rows.shape
    if height > 4 * width and rows.size > 5_000:
        upper = triangle_from_gram(rows.T @ rows)
        if upper is not None:
            return upper
    upper = lapack.dgeqrf(rows, lwork=32 * width)[0][:width]
    return np.where(np.arange(len(upper))[:, None] <= np.arange(width), upper, 0)


def triangle_from_gram(gram: Array) -> Array | None:
    """The triangle of the rows whose RᵀR is `gram`. None where squaring them has lost too many digits."""
    if not are_safe(gram.diagonal()):
        return None
    upper, failed = lapack.dpotrf(gram.T)
    return upper if not failed and is_well_conditioned(upper / np.sqrt(gram.diagonal())) else None


def are_safe(squares: Array) -> bool:
    return SAFE_SQUARES[0] < squares.min() and squares.max() < SAFE_SQUARES[1]


def column_lengths(A: Array) -> Array:
    """Right for entries of any size, even where their squares leave the range of floats."""
    if A.size < 500:
        return np.hypot.reduce(A, axis=0, initial=0)
    squares = np.einsum("ij,ij->j", A, A)
    lengths, unsafe = np.sqrt(squares), (squares < SAFE_SQUARES[0]) | (squares > SAFE_SQUARES[1])
    lengths[unsafe] = np.hypot.reduce(A[:, unsafe], axis=0, initial=0)
    return lengths


def balanced(A: Array) -> Array:
    """A with columns of length 1, apart from those of length 0."""
    return A / np.maximum(column_lengths(A), SMALLEST)


def is_well_conditioned(upper: Array, limit: float = WELL_CONDITIONED) -> bool:
    """Whether a triangle is square, with an estimated condition number below `limit`."""
    return upper.shape[0] == upper.shape[1] and lapack.dtrcon(upper)[0] * limit > 1


def rank(singular: Array, columns: int, n: float) -> int:
    """How many singular values exceed the rounding error of `n` rows, in columns of equal length."""
    return int(np.sum(singular > singular[0] * EPSILON * (columns + np.sqrt(n))))


def independent_rows(upper: Array, lengths: Array, n: float) -> Array | None:
    """Orthonormal combinations of rows that leave out what only rounding error fills; None keeps all.

    `upper` is the triangle of `n` rows, and its columns' rounding errors are in proportion to `lengths`.
    """
    unit = upper / np.maximum(lengths, SMALLEST)
    if unit.size == 0 or is_well_conditioned(unit, 1e11):
        return None
    left, singular, _ = np.linalg.svd(unit, full_matrices=False)
    kept = rank(singular, upper.shape[1], n)
    return None if kept == len(upper) else left[:, :kept].T
