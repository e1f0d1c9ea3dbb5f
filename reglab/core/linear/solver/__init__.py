"""The one linear solver: the w that minimises ½‖b − Aw‖² + λ (α ‖w‖₁ + ½ (1 − α) ‖w‖²).

Each kind of penalty has a quick method, on the normal equations, and a careful one that never squares A.
The careful one takes over wherever the quick one would lose digits, and for a handful of columns.

                 quick                                careful
ridge, λ = 0     `ridge`: eigenvectors, or Cholesky   `ridge`: singular vectors
with an L1 part  `active_set`                         `dual`
"""

import numpy as np

from ...arrays import Array
from ...progress import Progress, part_of, unwatched
from ..reduction import HANDFUL, balanced, is_well_conditioned, triangle
from .active_set import active_set_path
from .dual import dual_path
from .ridge import ridge_path


def solve(
    A: Array,
    targets: Array,
    lams: Array,
    l1_ratio: float,
    *,
    is_small: bool,
    fitted_rows: int,
    start: Array | None = None,
    progress: Progress = unwatched,
) -> tuple[Array, Array]:
    """w and the first `fitted_rows` entries of Aw, with a row for each target and λ.

    `start` is a guess at w for the largest λ.
    `is_small` says that A has few columns and linearly independent rows. The caller sees to those, since
    only it can tell rounding error from the small parts of raw powers.
    """
    used = np.flatnonzero(A.any(axis=0))
    if 0 < len(used) == A.shape[1] and (l1_ratio == 0 or not lams.any()):
        return ridge_path(A, targets, lams, is_small, fitted_rows)
    fitted = np.zeros((targets.shape[1], len(lams), fitted_rows))
    weights = np.zeros((targets.shape[1], len(lams), A.shape[1]))
    if len(used) == 0:
        return weights, fitted
    if len(used) < A.shape[1]:
        A = A[:, used]

    smooth = (lams * l1_ratio == 0).nonzero()[0]
    if len(smooth):
        weights[:, smooth[:, None], used], fitted[:, smooth] = ridge_path(
            A, targets, lams[smooth], is_small, fitted_rows
        )

    sparse = (lams * l1_ratio).nonzero()[0]
    if len(sparse):
        sparse = sparse[np.argsort(-lams[sparse])]
        l1, l2 = lams[sparse] * l1_ratio, lams[sparse] * (1 - l1_ratio)
        quick = not is_small or (len(used) > HANDFUL and is_well_conditioned(triangle(balanced(A))))
        for target, b in enumerate(targets.T):
            if quick:
                guess = np.zeros(len(used)) if start is None else start[used]
                path = active_set_path(A, b, l1, l2, guess, part_of(progress, target, targets.shape[1]))
            else:
                path = dual_path(A, b, l1, l2)
            weights[target, sparse[:, None], used] = path
            fitted[target, sparse] = path @ A[:fitted_rows].T
    return weights, fitted
