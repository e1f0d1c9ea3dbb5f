import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from linear.problems import random_problem, ratios, seeds
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from reglab.core import cross_validate, fit, fit_path
from reglab.core.linear.conventions import equivalents


@pytest.mark.parametrize("l1_ratio, weight", [(0, 2.4), (0.5, 23 / 9), (1, 2.75)])
def test_orthogonal_design_by_hand(l1_ratio, weight):
    model = fit([[-1, -1], [-1, 1], [1, -1], [1, 1]], [-3, -3, 3, 3], 1, l1_ratio=l1_ratio)
    assert model.weights == pytest.approx([weight, 0], abs=1e-14)


def test_a_tie_enters_together():
    model = fit([[1, 0], [0, 1], [-1, 0], [0, -1]], [3, 3, -3, -3], 1, l1_ratio=1, standardize=False)
    assert model.coef == pytest.approx([2.5, 2.5], abs=1e-14)


def test_scaling_is_learnt_inside_each_fold():
    assert cross_validate([0, 1, 2, 10], [0, 1, 2, 3], [1], folds=4).mean == pytest.approx(
        [6.384224], abs=1e-6
    )


@given(seeds, st.integers(1, 30), st.integers(1, 30), ratios, st.booleans(), st.booleans())
def test_optimality_with_wide_duplicate_and_constant_columns(
    seed, rows, columns, l1_ratio, awkward, penalised
):
    X, y = random_problem(seed, rows, columns)
    if awkward:
        X = np.c_[X.round(), X[:, :1].round(), np.full(rows, 0.1)]
    lams = np.array([1, 1e-4, 1e6, 0, 0.03, 10])
    path = fit_path(X, y, lams, l1_ratio=l1_ratio, standardize=False, penalize_intercept=penalised)
    for lam, intercept, w in zip(lams, path.intercepts, path.coefs, strict=True):
        residuals, features = y - X @ w - intercept, X
        if penalised:
            w, features = np.r_[intercept, w], np.c_[np.ones(rows), X]
        else:
            assert abs(residuals.sum()) < 1e-8
        pull = features.T @ residuals - lam * (1 - l1_ratio) * w
        np.testing.assert_allclose(pull[w != 0], lam * l1_ratio * np.sign(w[w != 0]), atol=1e-7)
        assert (np.abs(pull[w == 0]) <= lam * l1_ratio + 1e-7).all()


@given(seeds, st.integers(2, 12), st.integers(1, 20), ratios)
def test_least_squares_has_minimum_norm(seed, rows, columns, l1_ratio):
    X, y = random_problem(seed, rows, columns)
    X = np.c_[X, 3 * X[:, 0]]
    expected = np.linalg.pinv(X - X.mean(axis=0), rcond=1e-11) @ (y - y.mean())
    np.testing.assert_allclose(fit(X, y, l1_ratio=l1_ratio, standardize=False).coef, expected, atol=1e-8)


@given(seeds, st.integers(0, 9), ratios, st.sampled_from([1e-9, 0.3, 1e12]), st.sampled_from([0, 2000]))
def test_units_cannot_change_a_standardised_fit(seed, degree, l1_ratio, unit, offset):
    X, y = random_problem(seed, 25, 1)
    moved = (X + offset) * unit
    plain, other = (fit(x, y, 0.1, l1_ratio=l1_ratio, degree=degree) for x in (X, moved))
    np.testing.assert_allclose(other.predict(moved), plain.predict(X), atol=1e-8)


@given(seeds, st.integers(0, 6), ratios, st.booleans(), st.booleans())
def test_coefficients_are_in_the_units_of_the_data(seed, degree, l1_ratio, standardize, penalised):
    X, y = random_problem(seed, 25, 1)
    model = fit(
        X, y, 0.5, l1_ratio=l1_ratio, degree=degree, standardize=standardize, penalize_intercept=penalised
    )
    by_hand = np.polynomial.polynomial.polyval(X[:, 0], [model.intercept, *model.coef])
    np.testing.assert_allclose(model.predict(X), by_hand, atol=1e-7)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("x", [[0.1] * 6, [1000.1, 1000.3] * 3, [1, 1, 2, 2, 5, 5]])
def test_tied_x_gives_the_group_means(x, l1_ratio):
    x, y = np.array(x), np.array([1.0, 2, 4, 8, 16, 32])
    means = [y[x == value].mean() for value in x]
    path = fit_path(x, y, [0, 1e-9], degree=20, l1_ratio=l1_ratio)
    np.testing.assert_allclose(path.predict(x), [means, means], atol=1e-6)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_a_constant_target_needs_no_weights(l1_ratio):
    path = fit_path(np.arange(9), np.full(9, 0.7), [0, 1e-20, 1], degree=4, l1_ratio=l1_ratio)
    assert not path.weights.any()
    assert path.intercepts == pytest.approx([0.7] * 3)


@pytest.mark.parametrize("rows, columns, degree, folds", [(43, 6, 1, 5), (9000, 9, 1, 3), (31, 1, 4, 7)])
def test_cross_validation_matches_scikit_learn(rows, columns, degree, folds):
    X, y = random_problem(1, rows, columns)
    if degree == 1:
        X[:, 0] = np.arange(rows) == 3  # Constant in one fold's training rows.
    lams = np.array([30, 0.01, 1, 300])
    found = cross_validate(X, y, lams, folds=folds, seed=4, degree=degree)
    steps = [StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()]
    split = {"cv": KFold(folds, shuffle=True, random_state=4), "scoring": "neg_mean_squared_error"}
    errors = -np.array([cross_val_score(make_pipeline(*steps, Ridge(lam)), X, y, **split) for lam in lams])
    mean, se = errors.mean(axis=1), errors.std(axis=1, ddof=1) / np.sqrt(folds)
    np.testing.assert_allclose([found.mean, found.se], [mean, se], rtol=1e-8)
    assert found.lam_min == lams[mean.argmin()]
    assert found.lam_1se == lams[mean <= mean.min() + se[mean.argmin()]].max()


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_degrees_of_freedom_are_the_divergence_of_the_fit(l1_ratio):
    X, y = random_problem(2, 15, 6)
    lams, step = [0, 0.5, 8, 40], 1e-6
    path = fit_path(X, y, lams, l1_ratio=l1_ratio)
    nudged = [fit_path(X, y + step * unit, lams, l1_ratio=l1_ratio).predict(X) @ unit for unit in np.eye(15)]
    divergence = (np.sum(nudged, axis=0) - path.predict(X).sum(axis=1)) / step
    np.testing.assert_allclose(path.degrees_of_freedom(), divergence - 1, atol=1e-5)


@pytest.mark.parametrize("l1_ratio", [0, 0.4, 1])
def test_other_libraries_settings_give_the_same_fit(l1_ratio):
    X, y = random_problem(3, 40, 5)
    ours = fit(X, y, 12, l1_ratio=l1_ratio, standardize=False)
    same = equivalents(12, l1_ratio, 40, y.std())
    exactly = {"tol": 1e-14, "max_iter": 10**6}
    theirs = (
        ElasticNet(same.elastic_net_alpha, l1_ratio=l1_ratio, **exactly)
        if l1_ratio
        else Ridge(same.ridge_alpha)
    )
    np.testing.assert_allclose(theirs.fit(X, y).coef_, ours.coef, atol=1e-8)
    # glmnet documents an elastic net on y / sd(y), at λ / sd(y).
    glmnet = ElasticNet(same.glmnet_lambda / y.std(), l1_ratio=same.glmnet_alpha, **exactly)
    np.testing.assert_allclose(glmnet.fit(X, y / y.std()).coef_ * y.std(), ours.coef, atol=1e-6)
    w = ours.coef
    gradient = 2 / 40 * X.T @ (ours.predict(X) - y) + same.torch_weight_decay * w + same.torch_l1 * np.sign(w)
    np.testing.assert_allclose(gradient[w != 0], 0, atol=1e-10)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: fit([1, np.nan], [1, 2]), "X contains NaN at index 1"),
        (lambda: fit([1, 2], [np.inf, 2]), "y contains an infinite value at index 0"),
        (lambda: fit([1, 2, 3], [1, 2]), "X has 3 rows and y has 2"),
        (lambda: fit([1, 2], [1, 2], -1), "must not be negative"),
        (lambda: fit([1, 2], [1, 2], np.nan), "lam.* contains NaN"),
        (lambda: fit([1, 2], [1, 2], [1, 2]), "use fit_path"),
        (lambda: fit([], []), "empty"),
        (lambda: fit(["a", "b"], [1, 2]), "X must be a rectangular array of numbers"),
        (lambda: fit([1j, 2], [1, 2]), "real numbers"),
        (lambda: fit([1, 2], [[1, 2], [3, 4]]), "one column"),
        (lambda: fit([[1, 2], [3, 4]], [1, 2], degree=2), "single column"),
        (lambda: fit([1, 2], [1, 2], degree=1.5), "degree must be a whole number"),
        (lambda: fit([1, 2], [1, 2], l1_ratio=2), "l1_ratio"),
        (lambda: fit([1e30, 2e30], [1, 2], degree=20, standardize=False), "overflow"),
        (lambda: fit([[1, 2], [3, 5]], [1, 2]).predict([[1, 2, 3]]), "fitted on 2"),
        (lambda: fit_path([1, 2], [1, 2], []), "at least one"),
        (lambda: cross_validate([1, 2, 3], [1, 2, 3], [1], folds=4), "folds must be .* from 2 to 3"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("l1_ratio", [0.5, 1])
@pytest.mark.parametrize(("rows", "columns"), [(30, 60), (70, 60), (45_000, 45)])
def test_wide_and_tall_tables_with_dependent_columns_meet_the_optimality_conditions(rows, columns, l1_ratio):
    rng = np.random.default_rng(rows)
    X = rng.standard_normal((rows, columns)) + rng.standard_normal((rows, 1))
    X[:, -1], X[:, -2] = X[:, 0], X[:, 1] + X[:, 2]
    y, lams = X[:, :5].sum(axis=1) + rng.standard_normal(rows), rows * np.logspace(1, -5, 50)
    path = fit_path(X, y, lams, l1_ratio=l1_ratio, standardize=False)
    pull = ((y - path.predict(X)) @ X / lams[:, None] - (1 - l1_ratio) * path.coefs) / l1_ratio
    assert np.abs(pull).max() < 1 + 1e-6
    np.testing.assert_allclose(pull[path.coefs != 0], np.sign(path.coefs[path.coefs != 0]), atol=1e-6)
