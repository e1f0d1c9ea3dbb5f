"""The training loop against plain torch, closed forms, and itself."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import log_loss
from torch import nn

from reglab.core import Augmentation, Dataset, Recipe, Training, early_stop, train
from reglab.core.limits import Refusal
from reglab.core.networks.loop import Dropper, initial_network
from reglab.core.networks.optimiser import Optimiser
from reglab.core.networks.scoring import score, score_outputs
from reglab.core.networks.stack import Stack
from reglab.core.shapes import Task

MOONS = Task().dataset()
SHORT = Training(hidden=(16, 8), epochs=25, batch_size=32)
ACTIVATIONS = {"relu": nn.ReLU, "tanh": nn.Tanh, "sigmoid": nn.Sigmoid}
OPTIMISERS = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam, "adamw": torch.optim.AdamW}


class Masking(nn.Module):
    """Inverted dropout, from a given random stream."""

    def __init__(self, rate, seed):
        super().__init__()
        self.rate, self.rng = rate, np.random.default_rng(seed)

    def forward(self, signal):
        if not self.training or not self.rate:
            return signal
        kept = self.rate <= self.rng.random(signal.shape[::-1], dtype=np.float32).T
        return signal * torch.tensor(kept) / (1 - self.rate)


def plain_torch(data, recipe, training):
    """The weights and training losses of the usual loop, from the same start and batch order."""
    start = initial_network(training.sizes(data), training)
    linears = [nn.Linear(*layer.shape[::-1]) for layer in start.weights]
    for linear, weights, biases in zip(linears, start.weights, start.biases, strict=True):
        linear.weight.data, linear.bias.data = torch.tensor(weights).float(), torch.tensor(biases).float()
    # The lab's own draws, so that autograd differentiates through the same masks.
    on_inputs = Masking(recipe.input_dropout, [training.seed, 102])
    on_hidden = Masking(recipe.dropout, [training.seed, 103])
    hidden = [
        each for linear in linears[:-1] for each in (linear, ACTIVATIONS[training.activation](), on_hidden)
    ]
    model = nn.Sequential(on_inputs, *hidden, linears[-1])
    weights = [linear.weight for linear in linears]
    groups = [
        {"params": weights, "weight_decay": recipe.l2},
        {"params": [linear.bias for linear in linears], "weight_decay": 0},
    ]
    momentum = {"momentum": training.momentum} if training.optimiser == "sgd" else {}
    optimiser = OPTIMISERS[training.optimiser](groups, lr=training.learning_rate, **momentum)
    X, y = map(torch.tensor, data.train)
    y, loss_of = (y, nn.CrossEntropyLoss()) if data.classes else (y[:, None], nn.MSELoss())
    order, losses = np.random.default_rng([training.seed, 101]), []
    for _ in range(training.epochs):
        model.train()
        for rows in torch.tensor(order.permutation(len(y))).split(training.batch_size or len(y)):
            optimiser.zero_grad()
            (loss_of(model(X[rows]), y[rows]) + recipe.l1 * sum(w.abs().sum() for w in weights)).backward()
            for w in weights:
                w.data *= 1 - training.learning_rate * recipe.weight_decay
            optimiser.step()
            for w in weights if recipe.max_norm else []:
                w.data *= (recipe.max_norm / w.data.norm(dim=1, keepdim=True)).clamp(max=1)
        losses.append(loss_of(model.eval()(X), y).item())
    return [w.detach().numpy() for w in weights], losses


def assert_matches_torch(data, recipe, training):
    (run,), (weights, losses) = train(data, [recipe], training), plain_torch(data, recipe, training)
    np.testing.assert_allclose(run.train.loss, losses, rtol=2e-4)
    for own, theirs in zip(run.final.weights, weights, strict=True):
        np.testing.assert_allclose(own, theirs, atol=2e-4)
    np.testing.assert_allclose(run.layer_weights[-1], [np.abs(w).mean() for w in weights], rtol=1e-3)
    assert run.weight_norm[-1] == pytest.approx(np.sqrt(sum((w**2).sum() for w in weights)), rel=1e-3)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("data", [MOONS, Task("Sine").dataset()], ids=["classes", "curve"])
def test_the_loop_is_torchs(optimiser, activation, data):
    assert_matches_torch(data, Recipe(), replace(SHORT, optimiser=optimiser, activation=activation))


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize(
    "recipe", [Recipe(l2=0.02), Recipe(l1=0.001), Recipe(weight_decay=0.1), Recipe(max_norm=0.6)], ids=repr
)
def test_each_penalty_is_torchs(optimiser, recipe):
    assert_matches_torch(MOONS, recipe, replace(SHORT, optimiser=optimiser, activation="tanh", epochs=6))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    "recipe", [Recipe(dropout=0.4), Recipe(dropout=0.6, input_dropout=0.2)], ids=["hidden", "both"]
)
def test_the_gradient_under_dropout_is_autograds(activation, recipe):
    """Plain SGD, since Adam would hide a gradient that is wrong by a factor."""
    training = replace(SHORT, optimiser="sgd", momentum=0, learning_rate=0.3, activation=activation, epochs=6)
    assert_matches_torch(MOONS, recipe, training)


def test_a_strength_of_zero_is_no_augmentation():
    recipes = [Recipe(augmentation=Augmentation(noise=spread)) for spread in (0, 0.1)]
    (none, some), (plain,) = train(MOONS, recipes, SHORT), train(MOONS, training=SHORT)
    np.testing.assert_allclose(none.validation.loss, plain.validation.loss, rtol=1e-4)
    assert abs(some.validation.loss[-1] - plain.validation.loss[-1]) > 1e-3


@given(
    st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=1, max_size=9), st.integers(0, 9)
)
def test_scores_are_torchs_and_a_tie_goes_to_the_first_class(rows, seed):
    outputs, y = (
        torch.tensor(rows).double(),
        torch.tensor(np.random.default_rng(seed).integers(0, 3, len(rows))),
    )
    expected = nn.functional.cross_entropy(outputs, y), (outputs.argmax(1) != y).double().mean()
    np.testing.assert_allclose(score_outputs(outputs.numpy(), y.numpy()), expected)
    np.testing.assert_allclose(score(outputs.softmax(1).numpy(), y.numpy()), expected)


RECIPES = st.builds(
    Recipe,
    dropout=st.sampled_from([0, 0.3, 0.6]),
    input_dropout=st.sampled_from([0, 0.2]),
    l2=st.sampled_from([0, 0.01]),
    max_norm=st.sampled_from([0, 1]),
    augmentation=st.sampled_from([None, Augmentation(noise=0.2)]),
    member=st.integers(0, 1),
)


@settings(max_examples=20)
@given(st.lists(RECIPES, min_size=2, max_size=4), st.integers(0, 99))
def test_a_network_in_a_stack_is_the_one_trained_alone(recipes, seed):
    training = replace(SHORT, epochs=8, activation="tanh", seed=seed)
    for recipe, stacked in zip(recipes, train(MOONS, recipes, training), strict=True):
        (alone,) = train(MOONS, [recipe], training)
        np.testing.assert_allclose(stacked.validation.loss, alone.validation.loss, rtol=1e-4)


def test_curves_are_measured_with_dropout_augmentation_and_penalty_off():
    recipe = Recipe(dropout=0.5, input_dropout=0.2, l2=0.01, augmentation=Augmentation(noise=0.3))
    (run,) = train(Dataset(MOONS.train, MOONS.train, classes=2), [recipe], SHORT)
    np.testing.assert_array_equal(run.train.loss, run.validation.loss)
    predicted = run.final.predict(MOONS.train.X)
    np.testing.assert_array_equal(predicted, run.final.predict(MOONS.train.X))
    assert run.train.loss[-1] == pytest.approx(log_loss(MOONS.train.y, predicted), rel=1e-5)
    assert run.train.error[-1] == pytest.approx(np.mean(predicted.argmax(axis=1) != MOONS.train.y))


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_masks_drop_a_share_p_anew_for_each_example(rate):
    dropper = Dropper([rate], [0])
    (mask,), (later,) = dropper.draw(400, 500).numpy(), dropper.draw(400, 500).numpy()
    assert np.mean(mask == 0) == pytest.approx(rate, abs=0.005)
    np.testing.assert_allclose(np.unique(mask), [0, 1 / (1 - rate)], rtol=1e-6)
    assert len(np.unique(np.c_[mask, later], axis=1).T) == 1000


def test_input_dropout_on_a_linear_model_is_ridge():
    X, y = np.array([[1, 2], [3, 1], [0, 1]]), np.array([1, 2, 3])
    np.testing.assert_allclose(
        np.linalg.solve(X.T @ X + 0.25 * np.diag((X**2).sum(axis=0)), X.T @ y), [14 / 55, 42 / 55]
    )
    # Mirrored copies hold the intercept at zero, and many copies average the masks.
    rows = np.tile(np.r_[X, -X], (1000, 1)), np.tile(np.r_[y, -y], 1000)
    training = Training(hidden=(), optimiser="sgd", momentum=0, learning_rate=0.02, epochs=600)
    (run,) = train(Dataset(rows, (X, y)), [Recipe(input_dropout=0.2)], training, checkpoints=[])
    np.testing.assert_allclose(run.final.weights[0][0], [14 / 55, 42 / 55], atol=0.005)


@pytest.mark.parametrize(("optimiser", "expected"), [("sgd", 0.999), ("adamw", 0.999), ("adam", 0.9)])
def test_l2_is_weight_decay_except_under_adam(optimiser, expected):
    stack = Stack(1, [1, 1], "relu")
    stack.flat.fill_(1)
    Optimiser(stack, [Recipe(l2=0.01)], Training(optimiser=optimiser, learning_rate=0.1)).step()
    assert stack.flat.tolist() == pytest.approx([expected, 1], abs=1e-6)


@pytest.mark.parametrize("patience", [None, 2, 5])
def test_the_restored_weights_are_a_copy_from_the_best_epoch(patience):
    training = Training(hidden=(128, 128), batch_size=16, epochs=80)
    (run,) = train(MOONS, training=training, patience=patience)
    assert run.best_epoch == early_stop(run.validation.loss, patience or 80).best_epoch < 80
    restored = log_loss(MOONS.validation.y, run.best.predict(MOONS.validation.X))
    assert restored == pytest.approx(run.validation.loss[run.best_epoch - 1], rel=1e-5)
    (stopped,) = train(MOONS, training=replace(training, epochs=run.best_epoch))
    np.testing.assert_array_equal(run.best.weights[1], stopped.final.weights[1])


def test_two_threads_give_the_runs_of_one():
    def losses(seed):
        torch.manual_seed(seed + 1)
        return train(MOONS, [Recipe(dropout=0.5)], replace(SHORT, epochs=150, seed=seed))[0].validation.loss

    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(losses, [1, 2]))
    np.testing.assert_array_equal(together, [losses(1), losses(2)])
    assert (together[0] != together[1]).all()


def test_a_run_that_diverges_says_so_and_keeps_its_curves():
    (run,) = train(Task("Sine").dataset(), training=Training(optimiser="sgd", learning_rate=1, epochs=60))
    assert 1 < run.diverged_at < 60
    assert run.train.loss[run.diverged_at - 2] < 10 < run.train.loss[run.diverged_at - 1]
    assert np.isnan(run.train.loss[-1])


@pytest.mark.parametrize("checkpoints", [None, ()], ids=["every epoch", "the last only"])
def test_a_wrecked_run_has_diverged_even_if_its_loss_comes_back(checkpoints):
    (run,) = train(Task().dataset(), training=Training(learning_rate=10, epochs=200), checkpoints=checkpoints)
    assert run.train.loss[-1] < 1 and run.diverged_at


def test_a_run_that_gets_over_a_spike_has_not_diverged():
    (run,) = train(Task("Sine").dataset(), training=Training(learning_rate=0.3, epochs=60))
    spike = int(run.train.loss.argmax())
    assert run.train.loss[spike] > 20 and run.diverged_since(spike) <= spike + 1
    assert run.diverged_at is None


def test_a_costly_run_is_refused_before_it_starts():
    with pytest.raises(Refusal, match="the limit is 10 s"):
        train(MOONS, training=Training((256,) * 4, batch_size=1, epochs=1000), progress=pytest.fail)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Recipe(dropout=1), "dropout must be"),
        (lambda: Training(hidden=(300,)), "width"),
        (lambda: Training(optimiser="Adam"), "one of adam"),
        (lambda: Dataset(([1, 2], [1]), ([1], [1])), "2 rows of X and 1 of y"),
        (lambda: Dataset(([1, np.nan], [1, 2]), ([1], [1])), "NaN"),
        (lambda: Dataset((np.ma.masked_equal(np.float32([1, 2]), 2), [1, 2]), ([1], [1])), "masked"),
        (lambda: Dataset(([1, 2], [1, 2]), ([1], [1]), classes=2), "labels from 0 to 1"),
    ],
)
def test_bad_settings_name_their_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()
