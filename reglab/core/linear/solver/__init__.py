"""The one linear solver: the w that minimises ½‖b − Aw‖² + λ (α ‖w‖₁ + ½ (1 − α) ‖w‖²).

Each kind of penalty has a quick method, on the normal equations, and a careful one that never squares A.
The careful one takes over wherever the quick one would lose digits, and for a handful of columns.

                 quick                                careful
ridge, λ = 0     `ridge`: eigenvectors, or Cholesky   `ridge`: singular vectors
with an L1 part  `active_set`                         `dual`
"""

import numpy as np

from ...arrays import Array
from ..progress import Progress, part_of, unreported
from ..reduction import FEW_COLUMNS, are_safe, column_lengths, is_well_conditioned, triangle
from .active_set import active_set_path
from .dual import dual_path
from .ridge import ridge_path

HANDFUL = 20  # Up to this many columns, the dual is the quicker method too.


def solve(
    A: Array,
    targets: Array,
    lams: Array,
    l1_ratio: float,
    *,
    start: Array | None = None,
    progress: Progress = unreported,
) -> tuple[Array, Array]:
    """w and Aw, with a row for each target and λ. `start` is a guess at w for the largest λ.

    An A of few columns must have linearly independent rows: only the caller can tell rounding error from
    the small parts of raw powers.
    """
    fitted = np.zeros((targets.shape[1], len(lams), A.shape[0]))
    weights = np.zeros((targets.shape[1], len(lams), A.shape[1]))
    used = A.any(axis=0).nonzero()[0]
    if len(used) == 0:
        return weights, fitted
    has_independent_rows = A.shape[1] <= FEW_COLUMNS + 1
    if len(used) < A.shape[1]:
        A = A[:, used]

    smooth = (lams * l1_ratio == 0).nonzero()[0]
    if len(smooth):
        weights[:, smooth[:, None], used], fitted[:, smooth] = ridge_path(
            A, targets, lams[smooth], has_independent_rows
        )

    sparse = (lams * l1_ratio).nonzero()[0]
    if len(sparse):
        sparse = sparse[np.argsort(-lams[sparse])]
        l1, l2 = lams[sparse] * l1_ratio, lams[sparse] * (1 - l1_ratio)
        quick = _suits_active_set(A)
        guess = np.zeros(len(used)) if start is None else start[used]
        for target, b in enumerate(targets.T):
            if quick:
                path = active_set_path(A, b, l1, l2, guess, part_of(progress, target, targets.shape[1]))
            else:
                path = dual_path(A, b, l1, l2)
            weights[target, sparse[:, None], used], fitted[target, sparse] = path, path @ A.T
    return weights, fitted


def _suits_active_set(A: Array) -> bool:
    if A.shape[1] <= HANDFUL or not are_safe(np.einsum("ij,ij->j", A, A)):
        return False
    return A.shape[1] > FEW_COLUMNS + 1 or is_well_conditioned(triangle(A / column_lengths(A)))
