"""Ridge and least squares. One decomposition of A serves every λ."""

import numpy as np
from scipy.linalg import eigh, lapack

from ...arrays import Array
from ..reduction import HANDFUL, WELL_CONDITIONED, are_safe, column_lengths, rank
from .normal_equations import Factor

LEAST_SHARE = 1e-8  # Of the largest eigenvalue. Down to here, the normal equations keep about eight digits.


def ridge_path(
    A: Array, targets: Array, lams: Array, is_small: bool, fitted_rows: int
) -> tuple[Array, Array]:
    """w and the first `fitted_rows` entries of Aw, for each target and λ; of minimum norm where λ is 0."""
    weights = None
    if len(lams) == targets.shape[1] == 1 and A.shape[1] > HANDFUL:
        weights = _by_cholesky(A, targets[:, 0], lams[0])
    if weights is None and not is_small:
        weights = _by_eigenvectors(A, targets, lams)
    if weights is not None:
        return weights, weights @ A[:fitted_rows].T
    left, singular, right = svd(A, is_small)
    along = (targets.T @ left)[:, None, :] / (singular + lams[:, None] / singular)
    return along @ right.T, along @ (left[:fitted_rows] * singular).T  # Exact even where A @ w would cancel.


def smaller_products(A: Array) -> Array | None:
    """AᵀA or AAᵀ, whichever is smaller. None if the squares leave the range of floats."""
    if not are_safe(np.einsum("ij,ij->j", A, A)):
        return None
    return A @ A.T if len(A) < A.shape[1] else A.T @ A


def accurate_factor(products: Array, l2: float) -> Factor | None:
    """The factor of products + l2·I, if it keeps about eight digits. Overwrites `products`."""
    scales, bound = np.sqrt(products.diagonal() + l2), products.trace() * LEAST_SHARE
    factor = Factor.of(products, l2)
    if factor.least_pivot < LEAST_SHARE:
        return None
    accurate = l2 > bound or lapack.dtrcon(factor.lower / scales[:, None], uplo="L")[0] ** 2 > LEAST_SHARE
    return factor if accurate else None


def is_accurate(eigenvalues: Array, lams: Array) -> bool:
    """Whether the rising eigenvalues of the normal equations keep about eight digits at every λ."""
    return eigenvalues[0] + lams.min() > LEAST_SHARE * eigenvalues[-1]


def _by_cholesky(A: Array, b: Array, lam: float) -> Array | None:
    products = smaller_products(A)
    factor = None if products is None else accurate_factor(products, lam)
    if factor is None:
        return None

    if len(A) < A.shape[1]:
        return (factor.substitute(b) @ A)[None, None]
    weights = factor.solve(b @ A)
    weights += factor.solve((b - A @ weights) @ A - lam * weights)  # Wins back the digits that squaring lost.
    return weights[None, None]


def _by_eigenvectors(A: Array, targets: Array, lams: Array) -> Array | None:
    products = smaller_products(A)
    if products is None:
        return None
    values, vectors = eigh(products.T, driver="evd", overwrite_a=True, check_finite=False)
    if not is_accurate(values, lams):
        return None
    wide = len(A) < A.shape[1]
    sides = targets.T if wide else targets.T @ A
    solved = ((sides @ vectors)[:, None, :] / (values + lams[:, None])) @ vectors.T
    return solved @ A if wide else solved


def svd(A: Array, is_small: bool) -> tuple[Array, Array, Array]:
    """U, s and V, without the singular values that are only rounding error."""
    if is_small:
        return _jacobi(A)
    lengths = column_lengths(A)
    if lengths.max() > WELL_CONDITIONED * lengths.min():
        left, singular, _ = np.linalg.svd(A / lengths, full_matrices=False)
        span = left[:, : rank(singular, A.shape[1], len(A))]
        left, singular, right = _jacobi(span.T @ A)
        return span @ left, singular, right
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    kept = rank(singular, A.shape[1], len(A))
    return left[:, :kept], singular[:kept], right[:kept].T


def _jacobi(A: Array) -> tuple[Array, Array, Array]:
    """Jacobi rotations are slow, but keep small singular values exact however A's columns are scaled."""
    if A.shape[0] < A.shape[1]:
        right, singular, left = _jacobi(A.T)
        return left, singular, right
    singular, left, right, scaling, _, _ = lapack.dgejsv(A, joba=2, jobr=0, jobp=1)
    kept = np.count_nonzero(singular)
    return left[:, :kept], singular[:kept] * (scaling[0] / scaling[1]), right[:, :kept]
