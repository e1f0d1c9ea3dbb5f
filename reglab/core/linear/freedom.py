"""Effective degrees of freedom: Σ s² / (s² + λ(1 − α)) over the singular values s of the columns in use."""

import numpy as np
from scipy.linalg import eigvalsh, lapack

from ..arrays import Array
from .solver.ridge import accurate_factor, is_accurate, smaller_products, svd


def degrees_of_freedom(A: Array, weights: Array, lams: Array, l1_ratio: float, is_small: bool) -> Array:
    """For each λ and its row of `weights`, where A and `is_small` are what the solver was given."""
    in_use = ((weights != 0) | (lams * l1_ratio == 0)[:, None]) & A.any(axis=0)
    freedom = np.minimum(in_use.sum(axis=1), len(A)).astype(float)  # The lasso's columns are independent.
    sharing: dict[bytes, list[int]] = {}
    for at in ((lams == 0) | (l1_ratio < 1)).nonzero()[0]:
        sharing.setdefault(in_use[at].tobytes(), []).append(at)
    for ats in sharing.values():
        if in_use[ats[0]].any():
            freedom[ats] = _trace(A[:, in_use[ats[0]]], lams[ats] * (1 - l1_ratio), is_small)
    return freedom


def _trace(A: Array, l2: Array, is_small: bool) -> Array:
    """The trace of ridge's hat matrix, for each l2."""
    products = None if is_small else smaller_products(A)
    if products is not None:
        factor = accurate_factor(products.copy(), l2[0]) if len(l2) == 1 else None
        if factor is not None:
            inverse = np.tril(lapack.dtrtri(factor.lower, lower=True)[0])
            return np.maximum(len(products) - l2 * np.vdot(inverse, inverse), 0)
        values = eigvalsh(products, check_finite=False)
        if is_accurate(values, l2):
            return (values / (values + l2[:, None])).sum(axis=1)
    singular = svd(A, is_small)[1]
    return (singular / (singular + l2[:, None] / singular)).sum(axis=1)
