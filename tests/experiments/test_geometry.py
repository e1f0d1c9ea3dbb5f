import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.spatial import ConvexHull
from scipy.stats import qmc

from reglab.core import fit
from reglab.core.experiments import geometry_descent as descent
from reglab.core.experiments.geometry import REACH, Bowl, boundaries, penalty, shrinkage

WEIGHTS = st.integers(-300, 300).map(lambda hundredths: hundredths / 100)
BOWLS = st.builds(Bowl, st.tuples(WEIGHTS, WEIGHTS), st.integers(-19, 19).map(lambda step: step / 20))
LAMBDAS, RATIOS = st.floats(0.01, 5), st.sampled_from([0.0, 0.3, 1.0])


def distance_to(outline, point):
    starts, steps = outline[:-1], np.diff(outline, axis=0)
    along = np.clip(((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-300), 0, 1)
    return np.linalg.norm(starts + along[:, None] * steps - point, axis=1).min()


@given(BOWLS, LAMBDAS, RATIOS)
def test_the_solution_is_on_the_drawn_region_and_the_drawn_contour(bowl, lam, ratio):
    weights = bowl.solutions(np.array([lam]), ratio)
    region, contour = boundaries(penalty(weights, ratio), ratio)[0], bowl.contours(bowl.loss(weights))[0]
    X, y = bowl.data()
    np.testing.assert_allclose(
        ((y - contour @ X.T) ** 2).sum(axis=1), ((y - X @ weights[0]) ** 2).sum(), atol=1e-9
    )
    for outline in (region, contour):  # Each is a polygon of 80 sides.
        assert distance_to(outline, weights[0]) <= 1e-3 * np.ptp(outline, axis=0).max() + 1e-12


@given(BOWLS, LAMBDAS, RATIOS)
def test_a_general_constrained_optimiser_agrees(bowl, lam, ratio):
    (weights,), (X, y) = bowl.solutions(np.array([lam]), ratio), bowl.data()
    budget, signs = penalty(weights, ratio), np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    within = {"type": "ineq", "fun": lambda w: budget - ratio * signs @ w - (1 - ratio) / 2 * w @ w}
    found = minimize(
        lambda w: ((y - X @ w) ** 2).sum() / 2, [0, 0], method="SLSQP", constraints=within, tol=1e-13
    )
    np.testing.assert_allclose(weights, found.x, atol=2e-5)


@given(BOWLS, LAMBDAS)
def test_the_shading_is_where_the_solver_gives_zeros(bowl, lam):
    def depth(pieces):
        return min((ConvexHull(piece).equations @ [*bowl.least_squares, 1]).max() for piece in pieces)

    depths = {
        name: depth(pieces[0]) for name, pieces in bowl.zero_regions(np.array([lam]), 4 * REACH).items()
    }
    first, second = bowl.solutions(np.array([lam]), 1)[0] == 0
    for zero, name in [(first, "first"), (second, "second")]:
        inside = min(depths[name], depths["both"])
        assert zero == (inside < 0) or abs(inside) < 1e-9


@pytest.mark.parametrize("correlation", [-0.9, 0, 0.4, 0.95])
def test_the_share_of_the_plane_is_the_solvers(correlation):
    lams, points = np.array([0.13, 0.77, 2.1]), REACH * (2 * qmc.Sobol(2, rng=0).random(256) - 1)
    zeroed = [(Bowl(tuple(point), correlation).solutions(lams, 1) == 0).any(axis=1) for point in points]
    shares = Bowl(correlation=correlation).zeroed_share(lams)
    np.testing.assert_allclose(shares, np.mean(zeroed, axis=0), atol=0.02)


def test_ridge_keeps_a_weight_however_small():
    assert Bowl((1e-9, 2e-9)).solutions(np.array([1e6]), 0).all()


def test_one_weight_is_shrunk_or_soft_thresholded():
    lone, lam = np.linspace(-3, 3, 13), np.array([0.8])
    np.testing.assert_allclose(shrinkage(lone, lam, 0)[0], lone / 1.8, atol=1e-12)
    np.testing.assert_allclose(
        shrinkage(lone, lam, 1)[0], np.sign(lone) * np.maximum(abs(lone) - 0.8, 0), atol=1e-12
    )


@given(st.integers(0, 999), LAMBDAS)
def test_each_descent_reaches_fits_answer(seed, lam):
    rows = np.random.default_rng(seed).standard_normal((15, 4)) * [1, 2, 0.7, 1]
    X, y = (rows - rows.mean(axis=0))[:, :3], rows[:, 3] - rows[:, 3].mean()
    lasso, ridge = (fit(X, y, lam, l1_ratio=ratio, standardize=False).coef for ratio in (1, 0))
    coordinates = descent.coordinate_descent(X, y, lam, np.ones(3), 300).weights[-1]
    np.testing.assert_allclose(coordinates, lasso, atol=1e-9)
    np.testing.assert_array_equal(coordinates == 0, lasso == 0)
    np.testing.assert_allclose(descent.weight_decay(X, y, lam, np.ones(3), 3000)[-1], ridge, atol=1e-7)


def test_subgradient_descent_hovers_near_zero_without_landing():
    weights = descent.subgradient_descent(*Bowl().data(), 1.2, np.array([-1.5, 1.5]), 5000)
    assert Bowl().solutions(np.array([1.2]), 1)[0] == pytest.approx([1.14, 0])
    np.testing.assert_allclose(weights[-1], [1.14, 0], atol=0.02)
    assert weights[:, 1].all()
