"""The one linear solver: the w that minimises ½‖b − Aw‖² + λ (α ‖w‖₁ + ½ (1 − α) ‖w‖²)."""

import numpy as np
from scipy.linalg import lapack
from scipy.optimize import nnls

from ..arrays import Array
from .reduction import is_well_conditioned, triangle

SIGN_CORRECTIONS = 6
LOOK_AHEAD = 16
FEW_COLUMNS = 40  # Up to here, the dual costs less than finding out whether signs can be reused.
TIE = 1 + 1e-10  # A duplicate of a column in use pulls as hard as the penalty, give or take rounding.


def solve(A: Array, targets: Array, lams: Array, l1_ratio: float) -> tuple[Array, Array]:
    """w and Aw, with a row for each target and λ. The rows of A must be linearly independent."""
    fitted = np.zeros((targets.shape[1], len(lams), A.shape[0]))
    weights = np.zeros((targets.shape[1], len(lams), A.shape[1]))
    used = np.flatnonzero(A.any(axis=0))
    if len(used) == 0:
        return weights, fitted
    A = A[:, used]
    smooth = np.flatnonzero(lams * l1_ratio == 0)
    if len(smooth):
        left, singular, right = _svd(A)
        gains = 1 / (singular + lams[smooth, None] / singular)
        along = (targets.T @ left)[:, None, :] * gains
        weights[:, smooth[:, None], used] = along @ right.T
        fitted[:, smooth] = along @ (left * singular).T  # Exact even where A @ w would cancel.

    sparse = np.flatnonzero(lams * l1_ratio)
    if len(sparse):
        sparse = sparse[np.argsort(-lams[sparse])]
        l1, l2 = lams[sparse] * l1_ratio, lams[sparse] * (1 - l1_ratio)
        trusted = A.shape[0] == A.shape[1] and is_well_conditioned(triangle(A))
        for target, b in enumerate(targets.T):
            path = _sparse_path(A, b, l1, l2, trusted)
            weights[target, sparse[:, None], used], fitted[target, sparse] = path, path @ A.T
    return weights, fitted


def degrees_of_freedom(A: Array, weights: Array, lams: Array, l1_ratio: float) -> Array:
    """Σ s² / (s² + λ(1 − α)) over the singular values s of the columns in use, for each λ."""
    in_use = (weights != 0) | (lams * l1_ratio == 0)[:, None]
    if l1_ratio == 1:
        return np.minimum((in_use & A.any(axis=0)).sum(axis=1), len(A)).astype(float)
    freedom = np.zeros(len(lams))
    starts = np.flatnonzero(np.r_[True, (in_use[1:] != in_use[:-1]).any(axis=1)])
    for start, end in zip(starts, [*starts[1:], len(lams)], strict=True):
        columns = A[:, in_use[start] & A.any(axis=0)]
        if columns.size:
            singular = _svd(columns)[1]
            singular = singular[singular > 0]
            ridge = lams[start:end, None] * (1 - l1_ratio)
            freedom[start:end] = (singular / (singular + ridge / singular)).sum(axis=1)
    return freedom


def _svd(A: Array) -> tuple[Array, Array, Array]:
    """U, s, V by Jacobi rotations, which keep small singular values exact however A is scaled."""
    if A.shape[0] < A.shape[1]:
        right, singular, left = _svd(A.T)
        return left, singular, right
    singular, left, right, scaling, _, _ = lapack.dgejsv(A, joba=2, jobr=0, jobp=1)
    return left, singular * (scaling[0] / scaling[1]), right


def _sparse_path(A: Array, b: Array, l1: Array, l2: Array, trusted: bool) -> Array:
    """Lasso or elastic net for falling penalties. A `trusted` A is well-conditioned, so any part of it is."""
    path = np.zeros((len(l1), A.shape[1]))
    pull = A.T @ b
    at = int(np.sum(l1 >= np.abs(pull).max()))  # Above the largest pull, every weight is zero.
    if at == len(l1):
        return path
    if not trusted and A.shape[1] <= FEW_COLUMNS:
        path[at:] = _least_distance(A, b, l1[at:], l2[at:])
        return path
    gram, signs = A.T @ A, np.zeros(A.shape[1])
    while at < len(l1):
        # With no ridge part, fixed signs make w linear in λ, so one solve covers a stretch of the path.
        ahead = slice(at, at + (1 if l2[at] else LOOK_AHEAD))
        stretch = _from_signs(gram, pull, signs, l1[ahead], l2[at], trusted)
        if stretch is None:
            stretch = _least_distance(A, b, l1[at : at + 1], l2[at : at + 1])
        path[at : at + len(stretch)] = stretch
        at += len(stretch)
        signs = np.sign(stretch[-1])
    return path


def _from_signs(gram: Array, pull: Array, signs: Array, l1: Array, l2: float, trusted: bool) -> Array | None:
    """Correct guessed signs until they meet the optimality conditions at l1[0].

    Returns the solutions for as many leading `l1` as share those signs, or None if they do not settle.
    """
    for _ in range(SIGN_CORRECTIONS):
        active = signs.nonzero()[0]
        weights = np.zeros((len(l1), len(pull)))
        if len(active):
            block = gram.take(active, 0).take(active, 1)
            block.flat[:: len(active) + 1] += l2
            sides = np.array([pull[active], signs[active]]).T
            factor, solved, singular = lapack.dposv(block.T, sides, overwrite_a=True)
            if not trusted and (singular or not is_well_conditioned(factor)):
                return None
            start, slope = solved.T
            weights[:, active] = start - l1[:, None] * slope
        left_over = pull - weights @ gram
        wrong = np.where(signs, weights * signs <= 0, np.abs(left_over) > TIE * l1[:, None])
        failed = np.any(wrong, axis=1)
        if not failed[0]:
            return weights[: failed.argmax() or None]
        signs = np.where(wrong[0], np.sign(left_over[0]) * (signs == 0), signs)
    return None


def _least_distance(A: Array, b: Array, l1: Array, l2: Array) -> Array:
    """Solve through the dual: the residual is the point nearest to b with |Aᵀr| ≤ l1.

    Lawson and Hanson reduce that to non-negative least squares, whose solution holds the positive and
    negative parts of w. It ends in finitely many steps with exact zeros, whatever the ties or rank.
    """
    rows, columns = A.shape
    size = np.hypot.reduce(b)
    lengths = np.hypot.reduce(A, axis=0)
    unit = A / lengths
    pull = unit.T @ b / size
    bounds = np.r_[pull, -pull] - np.outer(l1 / size, np.tile(1 / lengths, 2))
    # The ridge part is least squares on √l2 · I, appended as further rows.
    ridge_rows = np.hstack([np.diag(-1 / lengths), np.diag(1 / lengths)])[: columns if l2.any() else 0]
    system = np.vstack([np.hstack([-unit, unit]), ridge_rows, bounds[:1]])
    goal = np.zeros(len(system))
    goal[-1] = 1
    parts = np.empty_like(bounds)
    for at, bound in enumerate(bounds):
        if l2[at]:
            system[rows:-1] = np.sqrt(l2[at]) * ridge_rows
        system[-1] = bound
        parts[at] = nnls(system, goal, maxiter=200 * columns)[0]
    parts /= 1 - (bounds * parts).sum(axis=1, keepdims=True)
    return (parts[:, :columns] - parts[:, columns:]) * (size / lengths)
