"""The log-loss, by proximal Newton: each step is a weighted least-squares fit with the same penalty."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit, log_expit

from ..arrays import Array
from ..limits import Refusal
from ..progress import Progress
from .basis import Change
from .least_squares import LeastSquares, Solution
from .penalty import Penalty
from .problem import Model
from .reduction import EPSILON, FEW_COLUMNS, balanced, centred, triangle
from .solver.ridge import svd

# Newton's method squares its error, so a step that moves no log-odds by more than this leaves ten digits.
LAST_STEP = 1e-5
SAFE_STEP = 1.0  # Within this change of log-odds the curvature varies so little that a step must descend.
MAX_STEPS = 2_000  # Separated log-odds grow by about 1 a step, and the smallest float is exp(−745).
TOO_SMALL = "At λ = {:g}, logistic regression is lost in rounding error on these rows. Use a larger λ."


class SeparableClasses(Refusal):
    """Logistic regression without a penalty has no optimum on these rows."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(
            message
            or "The classes are separable, wholly or in part, so λ = 0 has no optimum: "
            "the weights would grow without limit. Use a λ above 0."
        )


def log_loss(log_odds: Array, y: Array) -> Array:
    return -log_expit((2 * y - 1) * log_odds)


def _rank(rows: Array) -> int:
    return np.linalg.matrix_rank(balanced(rows))


@dataclass(frozen=True)
class Logistic:
    """Rows in the basis with their classes, to be fitted on the features that `change` makes.

    A *point* is an array of two rows: the intercept and weights as penalised, and the same in the basis.
    """

    features: Array
    y: Array
    change: Change
    model: Model

    def solve(self, lams: Array, progress: Progress) -> Solution:
        is_wide = np.count_nonzero(self.features[:, 1:].any(axis=0)) > max(len(self.y) + 1, FEW_COLUMNS)
        if self.model.l1_ratio == 0 and is_wide:
            return self._in_row_space(lams, progress)
        points = np.empty((len(lams), 2, self.features.shape[1]))
        origin = np.zeros(points.shape[1:])
        origin[:, 0] = np.log(self.y.mean() / (1 - self.y.mean()))
        if not lams.all():
            # First, so that a refusal is quick; and from the origin, where separation is plain to see.
            points[lams == 0] = self._newton(origin, 0.0, partial(progress, 0.0))
        falling = np.argsort(-lams)[: np.count_nonzero(lams)]
        for done, at in enumerate(falling):
            start = points[falling[done - 1]] if done else origin
            if done >= 2:
                recent = falling[max(done - 3, 0) : done]
                start = self._extrapolated(points[recent], lams[recent], lams[at])
            points[at] = self._screened(start, lams[at], partial(progress, done / len(lams)))
        return Solution(points[None, :, 0], points[None, :, 1])

    def degrees_of_freedom(self, penalised: Array, in_basis: Array, lams: Array) -> Array:
        """Those of the weighted least-squares fit at each optimum."""
        freedom = np.empty(len(lams))
        for at, lam in enumerate(lams):
            problem, chosen = self._among((penalised[at] != 0) | (lam * self.model.l1_ratio == 0))
            quadratic, _ = problem._quadratic(self.features @ in_basis[at])
            freedom[at] = quadratic.degrees_of_freedom(penalised[None, at, chosen], lams[None, at])[0]
        return freedom

    def _in_row_space(self, lams: Array, progress: Progress) -> Solution:
        """Ridge's weights are a sum of the rows, so a wide table needs no more features than it has rows."""
        rows = np.vstack([self.change.shift, self.features[:, 1:] * self.change.scale])
        used = rows.any(axis=0)
        left, singular, span = svd(rows[:, used], is_small=False)
        turned = left * singular
        features = np.column_stack([self.features[:, 0], turned[1:]])
        small = Logistic(features, self.y, Change(turned[0], np.ones(len(singular))), self.model)
        found = small.solve(lams, progress)
        weights = np.zeros((1, len(lams), rows.shape[1]))
        weights[..., used] = found.penalised[..., 1:] @ span.T
        return Solution(
            np.concatenate([found.penalised[..., :1], weights], axis=-1),
            np.concatenate([found.in_basis[..., :1], weights * self.change.scale], axis=-1),
        )

    def _extrapolated(self, points: Array, lams: Array, lam: float) -> Array:
        """The last of `points`; or, if it is better at `lam`, their continuation in log λ."""
        logs = np.log(lams / lam).tolist()
        if len(set(logs)) < len(logs):
            return points[-1]
        shares = [math.prod(other / (other - own) for other in logs if other != own) for own in logs]
        guess = (points.T @ shares).T
        stopped = (guess[0] * points[-1, 0] <= 0) & (self.model.l1_ratio > 0)
        stopped[0] = False
        guess[1] -= self.change.undo(guess[0] * stopped)
        guess[0, stopped] = 0
        return guess if self._objective(guess, lam) < self._objective(points[-1], lam) else points[-1]

    def _screened(self, point: Array, lam: float, report: Callable[[], object]) -> Array:
        """The optimum, found on a set of columns that grows until no other would enter."""
        if self.model.l1_ratio == 0 or len(point[0]) <= FEW_COLUMNS + 1:
            return self._newton(point, lam, report)
        penalty, chosen, is_solved = Penalty.of(lam, self.model.l1_ratio), point[0] != 0, False
        signs = 2 * self.y - 1
        while True:
            residuals = signs * expit(-signs * (self.features @ point[1]))
            pull = np.where(chosen, 0, self.change.features((residuals @ self.features)[None])[0])
            pull[0] = 0
            if is_solved and len(penalty.entering(point[0], pull)) == 0:
                return point
            # Columns that come close are let in too, which usually saves a second pass.
            chosen[penalty.entering(point[0], 1.05 * pull)] = True
            problem, chosen = self._among(chosen)
            found = problem._newton(point[:, chosen], lam, report)
            point, is_solved = np.zeros_like(point), True
            point[:, chosen] = found

    def _among(self, chosen: Array) -> tuple["Logistic", Array]:
        """The same problem on the chosen columns and the intercept, and which those are."""
        if len(chosen) <= FEW_COLUMNS + 1:  # Raw powers cannot be taken apart in the basis.
            return self, np.ones_like(chosen)
        chosen = np.concatenate([[True], chosen[1:]])
        change = Change(self.change.shift[chosen[1:]], self.change.scale[chosen[1:]])
        return Logistic(self.features.compress(chosen, axis=1), self.y, change, self.model), chosen

    def _newton(self, point: Array, lam: float, report: Callable[[], object]) -> Array:
        lams, log_odds, earlier = np.array([lam]), self.features @ point[1], np.inf
        for _ in range(MAX_STEPS):
            report()
            quadratic, roots = self._quadratic(log_odds)
            found = quadratic.solve(lams, start=point[0])
            goal = np.concatenate([found.penalised[0], found.in_basis[0]])
            move = self.features @ (goal[1] - point[1])
            if (np.abs(move) <= LAST_STEP * (1 + np.abs(log_odds) / 100)).all():
                return self._trusted(goal, lam)
            gain, objective = np.sum((roots * move) ** 2), self._objective(point, lam)
            if lam == 0 and self._separates(log_odds, move, is_flat=gain < 1e-11 * objective):
                raise SeparableClasses
            if earlier - objective <= 1e-14 * objective:  # What is left is rounding error.
                return self._trusted(point, lam)
            reach, earlier = np.abs(move).max(), objective
            while reach > SAFE_STEP and not self._objective(goal, lam) <= objective * (1 + 1e-14):
                goal, reach = (point + goal) / 2, reach / 2
            point, log_odds = goal, self.features @ goal[1]
        raise Refusal(TOO_SMALL.format(lam))

    def _trusted(self, point: Array, lam: float) -> Array:
        """`point`, unless its weights are so large that rounding error swamps the log-odds."""
        rounding = EPSILON * (np.abs(self.features) @ np.abs(point[1]))
        if (rounding > 1e-4 * (1 + np.abs(self.features @ point[1]))).any():
            raise Refusal(TOO_SMALL.format(lam))
        return point

    def _separates(self, log_odds: Array, move: Array, is_flat: bool) -> bool:
        """Whether every row is on its own side, or some still run away when the loss has stopped falling."""
        signs = 2 * self.y - 1
        margins = signs * log_odds
        if margins.min() > 1e-6 * np.abs(margins).max():
            return True
        # A Newton step that raises no margin by 1 proves that an optimum exists.
        if not is_flat or (signs * move - np.abs(margins) / 1000).max() < 0.5:
            return False
        # A far outlier runs for a while too, but in a direction that the undecided rows constrain.
        undecided = margins < 10
        return not undecided.any() or _rank(self.features[undecided]) < _rank(self.features)

    def _quadratic(self, log_odds: Array) -> tuple[LeastSquares, Array]:
        """The least-squares problem that matches the loss to second order, and the roots of its weights."""
        signs = 2 * self.y - 1
        margins = signs * log_odds
        errors = expit(-margins)
        # Rows far from the boundary have next to no curvature. A floor changes the step, not the optimum.
        curvature = errors * np.maximum(expit(margins), 1e-6)
        roots = np.sqrt(np.maximum(curvature, max(1e-40 * curvature.max(), 1e-307)))
        rows = np.empty((len(roots), self.features.shape[1] + 1))
        np.multiply(self.features, roots[:, None], out=rows[:, :-1])
        rows[:, -1] = roots * log_odds + signs * errors / roots
        # One λ does not repay a triangle of many columns.
        reduced = triangle(rows) if self.features.shape[1] <= FEW_COLUMNS + 1 else centred(rows)
        return LeastSquares(reduced, self.change, self.model, len(rows)), roots

    def _objective(self, point: Array, lam: float) -> float:
        penalty = Penalty.of(lam, self.model.l1_ratio).value(point[0, self.model.penalised])
        return log_loss(self.features @ point[1], self.y).sum() + penalty
