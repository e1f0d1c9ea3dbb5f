"""Tables of many columns, which take the solver's quick methods."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from linear.problems import assert_optimal, random_problem, ratios, seeds, with_dependent_columns
from sklearn.model_selection import KFold
from sklearn.preprocessing import scale

from reglab.core import cross_validate, fit, fit_path


@given(seeds, st.integers(3, 150), st.integers(10, 150), ratios, st.booleans(), st.booleans(), st.booleans())
def test_optimality_with_dependent_columns(seed, rows, columns, l1_ratio, ties, standardize, penalised):
    X, y = random_problem(seed, rows, columns)
    X, y = (X.round(), y.round()) if ties else (X, y)
    X = with_dependent_columns(X, seed)
    lams = [0, *np.logspace(4, -5, 1 + seed % 20)[::-1], 1e-3]
    settings = {"l1_ratio": l1_ratio, "standardize": standardize, "penalize_intercept": penalised}
    assert_optimal(fit_path(X, y, lams, **settings), X, y, atol=1e-7)


@pytest.mark.parametrize("l1_ratio", [0, 0.01, 0.5, 1])
def test_five_thousand_columns_are_exact_and_need_no_square_of_them(l1_ratio):
    X, y = random_problem(1, 60, 5_000)
    X = with_dependent_columns(X)
    tracemalloc.start()
    path = fit_path(X, y, np.logspace(4, -2, 20), l1_ratio=l1_ratio)
    freedom, peak = path.degrees_of_freedom(), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_optimal(path, X, y, atol=1e-7)
    assert freedom[-1] == pytest.approx(59, abs=0.1)
    assert peak < 12 * X.nbytes


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("gap", [1e-4, 1e-6, 1e-9])
def test_columns_that_nearly_repeat(gap, l1_ratio):
    X, y = random_problem(2, 90, 45)
    X = np.c_[X, X[:, :8] + gap * np.random.default_rng(0).normal(size=(90, 8))]
    assert_optimal(fit_path(X, y, np.logspace(2, -7, 10), l1_ratio=l1_ratio), X, y, atol=1e-7)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_raw_columns_whose_squares_leave_the_range_of_floats(unit):
    X, y = random_problem(2, 30, 60)
    plain, other = (fit(X * by, y, 2 * by, l1_ratio=1, standardize=False) for by in (1, unit))
    np.testing.assert_allclose(other.coef * unit, plain.coef, atol=1e-9)


@pytest.mark.parametrize("rows, columns", [(30, 80), (200, 23), (200, 24), (200, 60)])
@pytest.mark.parametrize("spread", [0, 3])
def test_least_squares_has_minimum_norm(rows, columns, spread):
    X, y = random_problem(3, rows, columns)
    X = with_dependent_columns(X * np.logspace(-spread, spread, columns)[::-1] ** 0.7)
    X[1] = X[0]
    expected = np.linalg.pinv(X - X.mean(axis=0), rcond=1e-12) @ (y - y.mean())
    np.testing.assert_allclose(
        fit(X, y, standardize=False).coef, expected, atol=1e-7 * np.abs(expected).max()
    )


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("rows, columns", [(30, 80), (200, 60), (200, 5)])
def test_degrees_of_freedom_follow_the_singular_values(rows, columns, l1_ratio):
    X, y = random_problem(4, rows, columns)
    X = with_dependent_columns(X)
    varying = np.ptp(X, axis=0) > 0
    for lams in ([0, 1e-9, 0.1], [0.5, 0.501, 20], [3]):
        path = fit_path(X, y, lams, l1_ratio=l1_ratio)
        for lam, w, found in zip(lams, path.weights, path.degrees_of_freedom(), strict=True):
            singular = np.linalg.svd(scale(X[:, (w != 0) & varying]), compute_uv=False)
            squares = singular[singular > 1e-9] ** 2
            assert found == pytest.approx(np.sum(squares / (squares + lam * (1 - l1_ratio))), abs=1e-6)


@pytest.mark.parametrize("l1_ratio", [0.5, 1])
@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_a_large_penalty_keeps_no_column_whose_square_leaves_the_range_of_floats(unit, l1_ratio):
    X, y = random_problem(2, 30, 60)
    found = fit(X * unit, y, 1e6 * unit, l1_ratio=l1_ratio, standardize=False)
    assert not found.coef.any()
    assert found.intercept == pytest.approx(y.mean())


@pytest.mark.parametrize("l1_ratio", [0.5, 1])
def test_no_weight_is_minus_zero(l1_ratio):
    X, y = random_problem(0, 30, 200)
    coefs = fit_path(X, y, np.logspace(2, -3, 4), l1_ratio=l1_ratio).coefs
    assert not np.signbit(coefs[coefs == 0]).any()


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("flaw", [None, "dependent", "outlier", "rare"])
@pytest.mark.parametrize("rows", [330, 900])
def test_folds_that_share_their_squares_match_separate_fits(rows, flaw, l1_ratio):
    X, y = random_problem(5, rows, 45)
    if flaw == "dependent":
        X = with_dependent_columns(X)
    elif flaw == "outlier":
        X[0, 0] = 1e9
    elif flaw == "rare":  # Constant in one fold's training rows.
        X[:, 0] = np.arange(rows) == 0
    lams, splits = np.logspace(3, -2, 6), list(KFold(5).split(X))
    losses = [
        fit_path(X[train], y[train], lams, l1_ratio=l1_ratio).loss(X[test], y[test]) for train, test in splits
    ]
    found = cross_validate(X, y, lams, folds=splits, l1_ratio=l1_ratio)
    np.testing.assert_allclose(found.mean, np.mean(losses, axis=0), rtol=1e-8)
