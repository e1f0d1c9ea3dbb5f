"""The lasso and the elastic net on many columns, by an active-set method.

With the signs of the weights fixed, the objective is a quadratic. Each round walks to its minimum, holds at
zero any weight that gets there first, and then lets in the columns that are pulled hardest. Every round
lowers the objective, and an answer is returned only once it meets the optimality conditions on all columns.
"""

import math

import numpy as np
from scipy.linalg import blas, lapack, solve_triangular

from ...arrays import Array
from ...progress import Progress
from ..penalty import Penalty
from ..reduction import EPSILON, are_safe, column_lengths, triangle
from .dual import dual_path
from .normal_equations import Factor, NormalEquations

# Sizes of a factor's least pivot.
ACCURATE = 1e-6  # Below this, an answer is refined by a second round.
DEPENDENT = 1e-11  # Below this, the lasso takes columns to be dependent.
USELESS = 1e-14
REFINEMENTS = 6  # Signs that come back more often than this are going round in circles.
MANY_CROSSINGS = 16  # Holding this many weights at zero, one by one, costs about as much as a new factor.


def active_set_path(A: Array, b: Array, l1: Array, l2: Array, start: Array, progress: Progress) -> Array:
    """A row of weights for each of the falling penalties, each starting from the one before."""
    search = _Search(A, b)
    path = np.empty((len(l1), A.shape[1]))
    falls = (-np.diff(l1)).tolist()
    weights, pull = start, search.pull(start)
    expected = pull
    for at, penalty in enumerate(map(Penalty, l1.tolist(), l2.tolist())):
        progress(at / len(l1))
        earlier = pull
        weights, pull = search.minimise(penalty, weights, pull, expected)
        path[at], expected = weights, pull
        if 0 < at < len(falls) and falls[at - 1]:
            # Pulls are close to linear in λ, which tells what will enter next.
            expected = pull + (pull - earlier) * (falls[at] / falls[at - 1])
    return path + 0.0  # A negative weight that was stopped at zero is −0.0, which would be printed so.


class _Search:
    def __init__(self, A: Array, b: Array) -> None:
        self.equations = NormalEquations(A)
        self.columns, self.b = self.equations.columns, np.ascontiguousarray(b)
        self.lengths, self.size = column_lengths(A), np.hypot.reduce(b)
        self.can_square = are_safe(self.lengths**2)
        self.noise = 4 * EPSILON * self.size * self.lengths  # The rounding error of each pull.
        self.pull_at_zero = self.columns @ self.b
        self.is_accurate = False  # Whether the latest factor shows that squaring A loses few digits.

    def residual(self, weights: Array) -> Array:
        if self.columns.size < 50_000 or 4 * np.count_nonzero(weights) > len(weights):
            return self.b - weights @ self.columns
        active = (weights != 0).nonzero()[0]
        return self.b - weights[active] @ self.columns[active]

    def pull(self, weights: Array) -> Array:
        """Aᵀ(b − Aw). The Gram matrix gives it sooner, but only A can win back digits that a factor lost."""
        gram = self.equations.whole_gram
        if self.is_accurate and gram is not None:
            return blas.dsymv(-1.0, gram.T, weights, 1.0, self.pull_at_zero)
        return self.columns @ self.residual(weights)

    def minimise(self, penalty: Penalty, start: Array, pull: Array, expected: Array) -> tuple[Array, Array]:
        """The optimum and its pull, from `start` and its `pull`, given a guess at the pull to come."""
        weights = start.copy()
        visits: dict[bytes, int] = {}
        while self.can_square:
            entering = penalty.entering(weights, expected, self.noise)
            signs = np.sign(weights)
            signs[entering] = np.sign(expected[entering])
            least_pivot = self._descend(penalty, weights, signs, pull)
            if least_pivot < USELESS:
                break
            self.is_accurate = least_pivot > ACCURATE
            expected = pull = self.pull(weights)
            breach = penalty.breach(weights, pull)
            if self.is_accurate and breach[breach.argmax()] <= 0:
                return weights, pull
            # What is left may be rounding error.
            self.noise = 4 * EPSILON * (self.size + self.lengths @ np.abs(weights)) * self.lengths
            key = signs.astype(np.int8).tobytes()
            visits[key] = visits.get(key, 0) + 1
            if visits[key] > REFINEMENTS:
                break
            if (self.is_accurate or visits[key] > 1) and (breach <= self.noise).all():
                return weights, pull
        self.is_accurate = False
        return self._through_dual(penalty, start)

    def _descend(self, penalty: Penalty, weights: Array, signs: Array, pull: Array) -> float:
        """Move `weights` to a minimum within `signs`. Returns the least pivot that this relied on."""
        active = (signs != 0).nonzero()[0]
        while len(active):
            fits = penalty.l2 or len(active) <= self.equations.rows
            factor = self.equations.factor(active, penalty.l2) if fits else None
            if factor is None or (not penalty.l2 and factor.least_pivot < DEPENDENT):
                stays = self._shed_dependent(weights, signs, active)
                if stays.all():
                    return 0.0
            elif factor.least_pivot < USELESS:
                return 0.0
            else:
                here, sides = weights[active], signs[active]
                step = factor.solve(pull[active] - penalty.gradient(here, sides))
                goal = here + step
                crossings = np.count_nonzero(goal * sides < 0)
                if crossings <= MANY_CROSSINGS or not self._leap(penalty, weights, active, sides, step):
                    weights[active] = _walk(factor, here, sides, step) if crossings else goal
                    return factor.least_pivot
                stays = weights[active] != 0
            active, pull = active[stays], self.pull(weights)
        return 1.0

    def _leap(self, penalty: Penalty, weights: Array, active: Array, signs: Array, step: Array) -> bool:
        """Take much of the step at once, stopping every weight that crosses zero, if that is a descent."""

        def objective(candidate: Array) -> float:
            residual = self.residual(candidate)
            return residual @ residual / 2 + penalty.value(candidate)

        before, trial = objective(weights), weights.copy()
        for share in (1, 1 / 2, 1 / 4, 1 / 8):
            trial[active] = signs * np.maximum((weights[active] + share * step) * signs, 0)
            if not trial[active].all() and objective(trial) < before:
                weights[:] = trial
                return True
        return False

    def _shed_dependent(self, weights: Array, signs: Array, active: Array) -> Array:
        """Trade weight between dependent columns, at the same fit and no more penalty, until the columns
        left are independent. These are pivots of the simplex method. Returns which of `active` stay.
        """
        lengths = self.lengths[active]
        cosines = self.equations.gram(active) / lengths / lengths[:, None]
        np.fill_diagonal(cosines, 1)  # Of equal columns, the first is then kept.
        upper, order, rank, _ = lapack.dpstrf(cosines.T, tol=10 * DEPENDENT, overwrite_a=True)
        rank = min(rank, self.equations.rows)
        basic, spare = active[order[:rank] - 1], active[order[rank:] - 1]
        # Each spare column, as a sum of the basic ones.
        recipes = solve_triangular(upper[:rank, :rank], upper[:rank, rank:], check_finite=False).T
        recipes[np.abs(recipes) < 1e-9] = 0
        recipes *= self.lengths[spare, None] / self.lengths[basic]
        for at, column in enumerate(spare):
            moved, trade = np.append(basic, column), np.append(recipes[at], -1)
            # Off the spare column, unless that adds to the penalty.
            if signs[moved] @ trade * signs[column] > 1e-12 * np.abs(trade).sum():
                trade = -trade
            trade *= signs[column]
            share, first = _first_zero(weights[moved], trade, (trade * signs[moved] < 0).nonzero()[0])
            weights[moved] = signs[moved] * np.maximum((weights[moved] + share * trade) * signs[moved], 0)
            weights[moved[first]] = 0
            if first < rank:
                shares = recipes[at + 1 :, first] / recipes[at, first]
                recipes[at + 1 :] -= np.outer(shares, recipes[at])
                recipes[at + 1 :, first], basic[first] = shares, column
        return np.isin(active, basic, kind="table")

    def _through_dual(self, penalty: Penalty, weights: Array) -> tuple[Array, Array]:
        """The careful method, on a set of columns that grows until no other would enter."""
        chosen, pull = weights != 0, self.pull(weights)
        entering = penalty.entering(weights, pull)
        if not chosen.any() and len(entering) == 0:
            return weights, pull
        while True:
            chosen[entering] = True
            rows = triangle(np.vstack([self.columns[chosen], self.b]).T)
            weights = np.zeros(len(chosen))
            l1, l2 = np.array([penalty.l1]), np.array([penalty.l2])
            weights[chosen] = dual_path(rows[:, :-1], rows[:, -1], l1, l2)[0]
            pull = self.pull(weights)
            entering = penalty.entering(weights, np.where(chosen, 0, pull))
            if len(entering) == 0:
                return weights, pull


def _walk(factor: Factor, weights: Array, signs: Array, step: Array) -> Array:
    """Follow a Newton step, holding each weight that reaches zero there and re-aiming the rest."""
    goal = weights + step
    held: list[int] = []
    # The inverse for the free weights is the factor's, less responsesᵀ responses.
    responses = np.empty((0, len(weights)))
    while len(crossing := (goal * signs < 0).nonzero()[0]):
        step = goal - weights
        share, first = _first_zero(weights, step, crossing)
        weights = weights + share * step
        unit = np.zeros(len(weights))
        unit[first] = 1
        response = factor.solve(unit)
        if held:
            response -= responses[:, first] @ responses
        held.append(first)
        if response[first] <= 0:  # Rounding has used up the factor; the next round makes a new one.
            weights[held] = 0
            return np.where(weights * signs > 0, weights, 0)
        goal -= response * (goal[first] / response[first])
        goal[held] = 0
        responses = np.concatenate([responses, response[None] / math.sqrt(response[first])])
    return goal


def _first_zero(weights: Array, step: Array, shrinking: Array) -> tuple[float, int]:
    """The share of `step` at which the first of the `shrinking` weights is zero, and which one that is."""
    shares = np.abs(weights[shrinking]) / np.maximum(np.abs(step[shrinking]), 1e-300)
    first = shares.argmin()
    return shares[first], shrinking[first]
