"""Formulas under "The maths" that no other test holds against the code."""

import numpy as np
import pytest
import torch
from sklearn.linear_model import ElasticNet

from reglab.core import Augmentation, Dataset, Recipe, Training, fit, fit_path, train
from reglab.core.curves import Source
from reglab.core.experiments.overfitting import overfitting
from reglab.core.linear.conventions import equivalents
from reglab.core.networks.loop import initial_network

ROWS = np.random.default_rng(0).standard_normal((30, 4)) * [1, 2, 0.3, 3]
X, y = (ROWS - ROWS.mean(axis=0))[:, :3], ROWS[:, 3] - ROWS[:, 3].mean()


def test_training_error_only_falls_and_the_truth_has_the_noise_floor():
    assert (np.diff(overfitting(Source()).training_error) < 1e-12).all()
    assert overfitting(Source(n=200, curve="Line")).validation_error[1] == pytest.approx(0.09, rel=0.2)


def test_the_lasso_is_empty_from_the_largest_pull_on():
    pull = np.abs(X.T @ y).max()
    below, above = fit_path(X, y, [0.999 * pull, 1.001 * pull], l1_ratio=1, standardize=False).coefs
    assert np.count_nonzero(below) == 1 and not above.any()


def test_gradient_descent_reaches_a_share_of_each_direction_like_ridge():
    rate, steps = 0.001, 12
    training = Training((), optimiser="sgd", momentum=0, learning_rate=rate * len(y) / 2, epochs=steps)
    (run,), start = (
        train(Dataset((X, y), (X, y)), training=training),
        initial_network((3, 1), training).weights[0][0],
    )
    _, s, directions = np.linalg.svd(X, full_matrices=False)
    share = directions @ (run.final.weights[0][0] - start) / (directions @ (fit(X, y).coef - start))
    np.testing.assert_allclose(share, 1 - (1 - rate * s**2) ** steps, rtol=1e-3)
    ridge = directions @ fit(X, y, 1 / (rate * steps), standardize=False).coef / (directions @ fit(X, y).coef)
    assert share[-1] == pytest.approx(ridge[-1], rel=0.03)


def test_noise_on_the_inputs_is_ridge():
    rows = np.tile(X, (300, 1)), np.tile(y, 300)
    training = Training((), optimiser="sgd", momentum=0, learning_rate=0.02, epochs=400)
    (run,) = train(
        Dataset(rows, (X, y)), [Recipe(augmentation=Augmentation(noise=0.8))], training, checkpoints=[]
    )
    np.testing.assert_allclose(
        run.final.weights[0][0], fit(X, y, len(y) * 0.8**2, standardize=False).coef, atol=0.02
    )


@pytest.mark.parametrize("l1_ratio", [0, 0.4, 1])
def test_the_translations_of_lambda_give_the_same_fit(l1_ratio):
    ours, same = (
        fit(X, y, 1.5, l1_ratio=l1_ratio, standardize=False).coef,
        equivalents(1.5, l1_ratio, len(y), y.std()),
    )
    assert ours.all()
    w = torch.tensor(ours, requires_grad=True)
    optimiser = torch.optim.SGD([w], lr=1, weight_decay=same.torch_weight_decay)
    (torch.nn.MSELoss()(torch.tensor(X) @ w, torch.tensor(y)) + same.torch_l1 * w.abs().sum()).backward()
    optimiser.step()
    np.testing.assert_allclose(w.detach(), ours, atol=1e-10)
    # glmnet solves scikit-learn's problem for y and λ divided by the sd of y, and scales the answer back.
    glmnet = ElasticNet(same.glmnet_lambda / y.std(), l1_ratio=max(same.glmnet_alpha, 1e-12), tol=1e-12)
    np.testing.assert_allclose(glmnet.fit(X, y / y.std()).coef_ * y.std(), ours, atol=1e-6)
