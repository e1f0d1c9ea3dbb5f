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


@pytest.mark.parametrize(("n", "degree"), [(25, 7), (6, 11), (200, 20)])
def test_ridge_on_fixed_x_is_the_closed_form(n, degree):
    source = replace(SOURCE, n=n)
    x, tested = source.sample().x, evaluation_points(source)
    powers = np.vander((np.r_[x, tested] - x.mean()) / x.std(), degree + 1, increasing=True)[:, 1:]
    rows = (powers - powers[:n].mean(axis=0)) / powers[:n].std(axis=0)
    X = rows[:n]
    weights = np.array([np.linalg.solve(X.T @ X + lam * np.eye(degree), X.T) for lam in LAMS])
    own, hats = np.split(1 / n + rows @ weights, [n], axis=1)
    left = np.eye(n) - own
    spread = by_lambda(source, Model(degree=degree), LAMS)
    for found, exact in [
        (spread.bias2, ((hats @ source.truth(x) - source.truth(tested)) ** 2).mean(axis=1)),
        (spread.variance, 0.09 * (hats**2).sum(axis=2).mean(axis=1)),
        (spread.training_error, ((left @ source.truth(x)) ** 2 + 0.09 * (left**2).sum(axis=2)).mean(axis=1)),
        (spread.weight_sd, 0.3 * np.linalg.norm(weights, axis=2)),
    ]:
        np.testing.assert_allclose(found.values, exact, rtol=1e-6)
        assert not found.doubt.any()


@pytest.mark.parametrize(("l1_ratio", "new_x"), [(1, False), (0, True)])
def test_an_estimate_is_in_doubt_by_as_much_as_it_moves_between_seeds(l1_ratio, new_x):
    sources = [replace(SOURCE, spacing="Random" if new_x else "Even", seed=seed) for seed in range(10)]
    spreads = [by_lambda(source, Model(l1_ratio, 3), LAMS, new_x) for source in sources]
    for part in ("bias2", "variance", "error", "training_error"):
        values, doubts = np.swapaxes([getattr(spread, part) for spread in spreads], 0, 1)
        assert (values.std(axis=0) <= 2 * np.median(doubts, axis=0) + 1e-12).all(), part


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
    np.testing.assert_allclose(spread.error.values, np.mean(errors, axis=0), rtol=0.04)


def test_degree_zero_has_the_variance_of_a_mean():
    spread = by_degree(replace(SOURCE, curve="Cubic"), Model(), 0.0)
    assert spread.variance.values[0] == pytest.approx(0.09 / 25)
    assert spread.bias2.values[2] > 0.1 and not spread.bias2.values[3:9].any()


@pytest.mark.parametrize("kind", descent.FEATURES)
def test_double_descent_peaks_near_the_threshold_until_lambda_flattens_it(kind):
    for seed in range(5):
        result = descent.double_descent(Source(n=20, seed=seed), kind, np.array([0, 0.1]))
        free, penalised = result.test_error.values
        assert 18 <= result.sizes[free.argmax()] <= 27
        assert free.max() > 10 * max(free[0], free[-1], penalised.max())
        assert result.training_error[0, -1] < 1e-12


def test_the_widest_fit_is_scikit_learns():
    result = descent.double_descent(SOURCE, "Legendre", np.array([0.5]))
    seen, drawn = (np.polynomial.legendre.legvander(x, 124)[:, 1:] for x in (result.sample.x, result.grid))
    np.testing.assert_allclose(
        result.curves[0, -1], Ridge(0.5).fit(seen, result.sample.y).predict(drawn), atol=1e-8
    )
