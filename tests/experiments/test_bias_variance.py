from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from reglab.core import fit_path
from reglab.core.curves import Source
from reglab.core.experiments import bias_variance_descent as descent
from reglab.core.experiments.bias_variance import by_degree, by_lambda, evaluation_points
from reglab.core.linear.problem import Model

SOURCE, LAMS = Source(n=25, seed=2), np.array([0.01, 1, 100])


def test_ridge_on_fixed_x_agrees_with_the_closed_form():
    x, tested = SOURCE.sample().x, evaluation_points(SOURCE)
    powers = np.vander((np.r_[x, tested] - x.mean()) / x.std(), 8, increasing=True)[:, 1:]
    X, at = np.split((powers - powers[:25].mean(axis=0)) / powers[:25].std(axis=0), [25])
    hats = np.array([1 / 25 + at @ np.linalg.solve(X.T @ X + lam * np.eye(7), X.T) for lam in LAMS])
    spread = by_lambda(SOURCE, Model(degree=7), LAMS, sets=6000)
    np.testing.assert_allclose(
        spread.bias2, ((hats @ SOURCE.truth(x) - SOURCE.truth(tested)) ** 2).mean(axis=1), rtol=1e-6
    )
    np.testing.assert_allclose(spread.variance, 0.09 * (hats**2).sum(axis=2).mean(axis=1), rtol=0.05)


@pytest.mark.parametrize("new_x", [False, True])
@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_the_parts_add_up_to_the_error_on_new_points(l1_ratio, new_x):
    rng, errors = np.random.default_rng(0), []
    for _ in range(500):
        fresh = replace(SOURCE, seed=int(rng.integers(10, 10**6)))
        x = (fresh if new_x else SOURCE).sample().x
        path = fit_path(x, SOURCE.truth(x) + 0.3 * rng.standard_normal(25), LAMS, l1_ratio=l1_ratio, degree=3)
        errors.append(path.loss(*fresh.test()))
    spread = by_lambda(SOURCE, Model(l1_ratio, 3), LAMS, new_x, sets=1000)
    np.testing.assert_allclose(
        spread.bias2 + spread.variance + spread.noise, np.mean(errors, axis=0), rtol=0.04
    )


def test_degree_zero_has_the_variance_of_a_mean():
    spread = by_degree(replace(SOURCE, curve="Cubic"), Model(), 0.0, sets=3000)
    assert spread.variance[0] == pytest.approx(0.09 / 25, rel=0.1)
    assert spread.bias2[2] > 0.1 and not spread.bias2[3:9].any()


@pytest.mark.parametrize("kind", descent.FEATURES)
def test_double_descent_peaks_near_the_threshold_until_lambda_flattens_it(kind):
    for seed in range(5):
        result = descent.double_descent(Source(n=20, seed=seed), kind, np.array([0, 0.1]))
        free, penalised = result.test_error
        assert 18 <= result.sizes[free.argmax()] <= 27
        assert free.max() > 10 * max(free[0], free[-1], penalised.max())
        assert result.training_error[0, -1] < 1e-12


def test_the_widest_fit_is_scikit_learns():
    result = descent.double_descent(SOURCE, "Legendre", np.array([0.5]))
    seen, drawn = (np.polynomial.legendre.legvander(x, 124)[:, 1:] for x in (result.sample.x, result.grid))
    np.testing.assert_allclose(
        result.curves[0, -1], Ridge(0.5).fit(seen, result.sample.y).predict(drawn), atol=1e-8
    )
