"""The solver against 120-digit arithmetic."""

import mpmath as mp
import numpy as np
import pytest

from reglab.core import fit_path
from reglab.core.curves import Source

mp.mp.dps = 120


def centred(values):
    mean = mp.fsum(values) / len(values)
    return [value - mean for value in values]


def exact_problem(x, y, degree, standardize):
    x = [mp.mpf(value) for value in x]
    base = centred(x) if standardize else x
    columns = [centred([value**power for value in base]) for power in range(1, degree + 1)]
    if standardize:
        columns = [[v / mp.norm(column) * mp.sqrt(len(x)) for v in column] for column in columns]
    return mp.matrix(columns).T, mp.matrix(centred([mp.mpf(value) for value in y]))


def floats(vector):
    return np.array([float(value) for value in vector])


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
@pytest.mark.parametrize("n, degree", [(30, 3), (30, 15), (20, 11), (8, 15), (40, 20)])
def test_sparse_fits_meet_the_optimality_conditions(n, degree, l1_ratio, standardize):
    x, y = Source(n=n, seed=degree).sample()
    A, b = exact_problem(x, y, degree, standardize)
    gram, pull = A.T * A, A.T * b
    lams = np.logspace(-8, 6, 15)
    path = fit_path(x, y, lams, l1_ratio=l1_ratio, degree=degree, standardize=standardize)
    for lam, weights in zip(lams, path.weights, strict=True):
        l1, l2 = mp.mpf(lam) * l1_ratio, mp.mpf(lam) * (1 - l1_ratio)
        active = np.flatnonzero(weights).tolist()
        exact = mp.zeros(degree, 1)
        if active:
            block = mp.matrix([[gram[i, j] + l2 * (i == j) for j in active] for i in active])
            sides = mp.matrix([pull[i] - l1 * np.sign(weights[i]) for i in active])
            for i, value in zip(active, mp.lu_solve(block, sides), strict=True):
                exact[i] = value
        # The signs that the solver found are optimal only if these two conditions hold.
        assert (np.sign(floats(exact)) == np.sign(weights)).all()
        assert (np.abs(floats(pull - gram * exact))[weights == 0] <= float(l1)).all()
        np.testing.assert_allclose(weights, floats(exact), rtol=0, atol=1e-6 * np.abs(weights).max())


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("low, high", [(-1, 1), (0, 1), (0, 10)])
@pytest.mark.parametrize("degree", [1, 5, 12, 20])
def test_ridge_matches_the_closed_form(degree, low, high, standardize):
    x, y = Source(n=40, spacing="Even", seed=degree).sample()
    x = low + (x + 1) / 2 * (high - low)
    A, b = exact_problem(x, y, degree, standardize)
    lams = [0, 1e-8, 1e-3, 1, 1e6]
    path = fit_path(x, y, lams, degree=degree, standardize=standardize)
    for lam, weights, fitted in zip(lams, path.weights, path.predict(x), strict=True):
        exact = mp.lu_solve(A.T * A + lam * mp.eye(degree), A.T * b)
        # Raw powers that span 20 decades keep five digits, as docs/mathematics.md states.
        tolerance = 1e-5 if (degree, high, standardize) == (20, 10, False) else 1e-6
        np.testing.assert_allclose(weights, floats(exact), rtol=0, atol=tolerance * np.abs(weights).max())
        np.testing.assert_allclose(fitted, floats(A * exact) + y.mean(), rtol=0, atol=tolerance)
