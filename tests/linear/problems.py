"""Random problems, and the optimality conditions that any fit to them must meet."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 10**6)
ratios = st.sampled_from([0, 0.3, 1])


def random_problem(seed, rows, columns):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1)) + rng.normal(size=columns)
    return X, X @ rng.normal(size=columns) + rng.normal(size=rows) + 3


def two_classes(seed, rows, columns):
    X, y = random_problem(seed, rows, columns)
    return X, (y > np.median(y)).astype(float)


def with_dependent_columns(X, seed=0):
    """X, then duplicates, a sum, a constant, and every level of some categories."""
    rng = np.random.default_rng(seed)
    one_hot = [np.eye(levels)[rng.integers(levels, size=len(X))] for levels in (2, 3, 7)]
    return np.column_stack([X, X[:, :3], -X[:, 0], X[:, :3].sum(axis=1), np.full(len(X), 0.1), *one_hot])


def penalised_features(X, model):
    if model.degree > 1:
        x = X[:, 0] - X.mean() if model.standardize else X[:, 0]
        X = np.vander(x, model.degree + 1, increasing=True)[:, 1:]
    if model.standardize:
        X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    return np.column_stack([np.ones(len(X)), X])


def assert_optimal(path, X, y, atol=1e-8):
    """For both losses, the pull on a weight is its feature times y less the prediction."""
    model, lams, weights = path.model, path.lams[:, None], path.penalised
    pull = (y - path.predict(X)) @ penalised_features(X, model)
    if not model.penalize_intercept:
        np.testing.assert_allclose(pull[:, 0], 0, atol=atol)
        pull = pull[:, 1:]
    pull -= lams * (1 - model.l1_ratio) * weights
    limit = lams * model.l1_ratio
    np.testing.assert_allclose(pull[weights != 0], (limit * np.sign(weights))[weights != 0], atol=atol)
    assert (np.abs(pull) <= limit + atol).all()
