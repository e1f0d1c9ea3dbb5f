import itertools

import numpy as np
import pytest

from reglab.core import Recipe, Training, train
from reglab.core.experiments import dropout
from reglab.core.experiments.grids import including
from reglab.core.experiments.pictures import STEPS, UNSURE, picture, plane, probe
from reglab.core.shapes import Task

TASK, SHORT = Task(), Training(epochs=60)


def test_a_picture_holds_the_log_odds_at_each_place():
    (run,) = train(TASK.dataset(), training=SHORT)
    across, up = plane(TASK)
    odds = run.final.predict([[across[25], up[14]]])[0]
    shade = picture(run.final.predict(probe(TASK)))[14, 25]
    assert (shade - UNSURE) / STEPS == pytest.approx(np.arcsinh(np.log(odds[1] / odds[0])), abs=0.5 / STEPS)


def test_a_sub_network_is_the_network_without_its_dropped_units():
    result = dropout.masked(Task("Sine"), Recipe(dropout=0.4), SHORT)
    (first, second, last), biases = result.network.weights, result.network.biases
    _, one, two = (layer[7] for layer in result.kept)
    signal = np.maximum(probe(Task("Sine")) @ first[one].T + biases[0][one], 0) / 0.6
    signal = np.maximum(signal @ second[two][:, one].T + biases[1][two], 0) / 0.6
    np.testing.assert_allclose(
        result.subnetworks.pictures[7], (signal @ last[:, two].T + biases[2])[:, 0], atol=1e-5
    )


def test_weight_scaling_is_the_mean_over_all_masks_when_a_linear_layer_follows():
    (run,) = train(TASK.dataset(), [Recipe(dropout=0.5)], Training((6,), epochs=30))
    masks, X = np.array(list(itertools.product([0, 2], repeat=6)), np.float32), TASK.dataset().test.X
    np.testing.assert_allclose(
        run.final.outputs(X, [None, masks]).mean(axis=0), run.final.outputs(X)[0], atol=1e-5
    )


def test_averages_approach_the_scaled_network_where_that_is_exact():
    result = dropout.ensembles(Task("Sine"), Recipe(dropout=0.5), Training((32,), epochs=100))
    np.testing.assert_allclose(
        result.averages.pictures[9], result.subnetworks.pictures[:10].mean(axis=0), atol=1e-5
    )
    assert result.gap[-1] < result.gap[0] / 3


def test_two_scalings_agree_and_none_inflates_the_output():
    result = dropout.scalings(TASK, SHORT, rates=including(dropout.RATES, 0.35))
    np.testing.assert_allclose(result.outputs["Inverted"], result.outputs["Test-time"], atol=1e-4)
    sizes = {
        name: np.abs(own).mean(axis=1) / np.abs(result.in_training).mean(axis=1)
        for name, own in result.outputs.items()
    }
    moderate = result.rates <= 0.6
    np.testing.assert_allclose(sizes["Inverted"][moderate], 1, atol=0.15)
    np.testing.assert_allclose(sizes["None"][moderate], 1 / (1 - result.rates[moderate]) ** 2, rtol=0.3)


def test_the_sweep_runs_from_overfitting_to_underfitting():
    result = dropout.sweep(TASK, Recipe(), Training())
    training, validation = result.error.mean(axis=1)
    assert 0 < validation.argmin() < 9 and training[0] < 0.03 < 0.1 < training[-1]
    (alone,) = train(Task(seed=3).dataset(), [Recipe(dropout=0.7)], Training(seed=3))
    assert result.loss[1, 3, 7] == pytest.approx(alone.validation.loss[-1], rel=0.05)
