import pickle

import mpmath as mp
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from linear.problems import assert_optimal, ratios, seeds, two_classes, with_dependent_columns
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from reglab.core import fit, fit_path
from reglab.core.linear.conventions import logistic_equivalents
from reglab.core.linear.logistic import SeparableClasses


def test_no_penalty_gives_the_log_odds_of_a_two_by_two_table():
    model = fit([0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1], family="binomial")
    assert [model.intercept, *model.coef] == pytest.approx(np.log([1 / 3, 6]), abs=1e-10)
    assert model.predict([0, 1]) == pytest.approx([1 / 4, 2 / 3], abs=1e-10)


@pytest.mark.parametrize("lam, l1_ratio", [(0, 0), (3, 0), (3, 0.4), (3, 1)])
def test_other_libraries_settings_give_the_same_fit(lam, l1_ratio):
    X, y = two_classes(1, 80, 4)
    X, y[:8] = scale(X), 1 - y[:8]
    path = fit_path(X, y, [lam], l1_ratio=l1_ratio, family="binomial")
    same, w = logistic_equivalents(lam, l1_ratio, 80), path.coefs[0]
    theirs = LogisticRegression(C=same.C, l1_ratio=l1_ratio, solver="saga", tol=1e-12, max_iter=10**5).fit(
        X, y
    )
    np.testing.assert_allclose(w, theirs.coef_[0], atol=1e-7)
    assert ((w == 0) == (theirs.coef_[0] == 0)).all()
    np.testing.assert_allclose(path.predict(X)[0], theirs.predict_proba(X)[:, 1], atol=1e-7)
    assert path.loss(X, y) == pytest.approx([log_loss(y, theirs.predict_proba(X))])
    # BCEWithLogitsLoss is the mean log-loss, and weight decay adds its factor times w to the gradient.
    gradient = X.T @ (path.predict(X)[0] - y) / 80 + same.torch_weight_decay * w + same.torch_l1 * np.sign(w)
    np.testing.assert_allclose(gradient[w != 0], 0, atol=1e-10)


@given(seeds, st.integers(2, 70), st.integers(1, 70), ratios, st.booleans(), st.booleans(), st.booleans())
def test_optimality_on_any_shape(seed, rows, columns, l1_ratio, awkward, standardize, penalised):
    X, y = two_classes(seed, rows, columns)
    X = with_dependent_columns(X, seed) if awkward else X
    settings = {"l1_ratio": l1_ratio, "standardize": standardize, "penalize_intercept": penalised}
    path = fit_path(X, y, [1, 1e-4, 1e6, 0.03, 10, 1], family="binomial", **settings)
    assert_optimal(path, X, y, atol=1e-7)
    np.testing.assert_allclose(expit(path.intercepts + X @ path.coefs.T).T, path.predict(X), atol=1e-8)


@given(seeds, st.integers(0, 9), ratios, st.booleans())
def test_optimality_of_polynomials(seed, degree, l1_ratio, standardize):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 2, (40, 1))
    y = np.r_[0, 1, rng.random(38) < expit(3 * np.sin(3 * x[2:, 0]))]
    lams = np.logspace(-4, 2, 7)
    path = fit_path(x, y, lams, degree=degree, l1_ratio=l1_ratio, standardize=standardize, family="binomial")
    if degree:
        assert_optimal(path, x, y, atol=1e-6)
    else:
        np.testing.assert_allclose(path.predict(x), y.mean())


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_breast_cancer_is_separable_but_has_a_path(l1_ratio):
    X, y = load_breast_cancer(return_X_y=True)
    assert_optimal(fit_path(X, y, np.logspace(3, -8, 12), l1_ratio=l1_ratio, family="binomial"), X, y)
    with pytest.raises(SeparableClasses, match=r"separable.*λ = 0 has no optimum"):
        fit_path(X, y, [1, 0], l1_ratio=l1_ratio, family="binomial")


@given(seeds, st.integers(4, 40), st.integers(1, 5), st.booleans(), st.booleans())
def test_separation_is_refused_exactly_where_a_linear_program_finds_it(
    seed, rows, columns, one_hot, standardize
):
    X, y = two_classes(seed, rows, columns)
    X = (X / 2).round()  # Ties put rows on the boundary.
    X = np.hstack([column[:, None] == np.unique(column) for column in X.T]) if one_hot else X
    signed = (2 * y - 1)[:, None] * np.c_[np.ones(rows), X]
    limits = {"A_ub": np.r_[-signed, signed], "b_ub": np.repeat([0, 1], rows), "bounds": (None, None)}
    if -linprog(-signed.sum(axis=0), **limits).fun > 0.5:
        with pytest.raises(SeparableClasses):
            fit(X, y, family="binomial", standardize=standardize)
    else:
        assert_optimal(fit_path(X, y, [0], family="binomial", standardize=standardize), 1.0 * X, y)


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9])
def test_a_far_outlier_on_its_own_side_is_not_separation(far):
    x, y = [0, 0, 0, 0, 1, 1, 1, far], [0, 0, 0, 1, 0, 1, 1, 1]
    assert fit(x, y, family="binomial").coef == pytest.approx([np.log(6)], rel=1e-6)


@pytest.mark.parametrize("lam", [1e-6, 1e-12, 1e-30, 1e-200])
@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_a_tiny_penalty_on_separable_classes_has_its_optimum(lam, l1_ratio):
    def balance(w):
        return mp.log(2 / (1 + mp.exp(w))) - mp.log(lam * (l1_ratio + (1 - l1_ratio) * w))

    model = fit([-1, 1], [0, 1], lam, l1_ratio=l1_ratio, family="binomial")
    assert model.coef == pytest.approx([float(mp.findroot(balance, -np.log(lam)))], rel=1e-9)


@given(seeds, st.integers(4, 60), st.integers(1, 60), ratios, st.sampled_from([1e-9, 1e-14, 1e-25]))
def test_tiny_penalties_settle_on_classes_that_are_separable_in_part(seed, rows, columns, l1_ratio, lam):
    X, y = two_classes(seed, rows, columns)
    assume(y[0] != y[1])
    X[0] = X[1]
    is_below_rounding = lam < 1e-16
    try:
        path = fit_path(X, y, [lam], l1_ratio=l1_ratio, family="binomial")
    except ValueError as refusal:
        assert is_below_rounding and "lost in rounding error" in str(refusal)
    else:
        assert_optimal(path, X, y, atol=1e-3 if is_below_rounding else 1e-6)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("rows, columns", [(60, 5), (30, 70), (150, 50)])
def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(rows, columns, l1_ratio):
    X, y = two_classes(4, rows, columns)
    path = fit_path(X, y, [0.3, 4, 1e3], l1_ratio=l1_ratio, family="binomial")
    for lam, w, p, found in zip(
        path.lams, path.weights, path.predict(X), path.degrees_of_freedom(), strict=True
    ):
        Z = np.c_[np.ones(rows), scale(X)[:, w != 0]]
        curvature = Z.T * (p * (1 - p)) @ Z
        ridge = lam * (1 - l1_ratio) * np.diag(np.arange(Z.shape[1]) > 0)
        assert found == pytest.approx(np.trace(np.linalg.solve(curvature + ridge, curvature)) - 1, abs=1e-7)


def test_results_and_refusals_can_cross_between_processes():
    X, y = two_classes(1, 30, 3)
    path = fit_path(X, y, [1], family="binomial")
    assert pickle.loads(pickle.dumps(path)).degrees_of_freedom() == path.degrees_of_freedom()
    with pytest.raises(SeparableClasses) as refusal:
        fit([0, 1], [0, 1], family="binomial")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    "y, family, cause",
    [
        ([1, 2, 1], "binomial", "must be 0 or 1, but it holds 2"),
        ([1, 1, 1], "binomial", "needs both classes"),
        ([0, 1, 1], "poisson", "family must be"),
    ],
)
def test_bad_classes_name_their_cause(y, family, cause):
    with pytest.raises(ValueError, match=cause):
        fit([1, 2, 3], y, 1, family=family)
