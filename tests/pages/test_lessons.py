"""What the pages say, against independent numbers; and what they must keep to themselves."""

import re
from unittest import mock

import numpy as np
import pytest
from visit import LESSONS, Visit

from reglab.core import Training, early_stop, train
from reglab.core.shapes import Task
from reglab.pages.ridge_lasso.presets import PRESETS
from reglab.ui.work import queue

# A preset's question, and what the page has to answer: on 9 seeds of 10, or on both of 2 for slow runs.
ANSWERS = {
    "A straight line": "underfits",
    "Through every point": "passes through all 16",
    "Ten times the data": "close to the best|predicts new points best",
    "Ridge and lasso": "ridge keeps 11 of 11 weights and lasso keeps [1-8]",
    "Too much": "prefers a weaker",
    "Into the corner": "sets w₂ to exactly zero",
    "Never quite zero": "exactly 0.*landed on it 0 times",
    "No penalty": "Variance dominates.*their mean",
    "A heavy penalty": "Bias dominates",
    "Past the peak": "falls a second time",
    "Wrong labels": r"plain network overfits.*% below the plain",
    "A tiny network": "times the plain",
    "Pattern first": "% below the last epoch's",
    "Too impatient": "stopped too soon",
    "Gentle changes": "% below the plain",
    "A half turn": (
        r"(above|times) the plain.*6 and 9 are taken for each other \d\d times with augmentation, "
        r"and \d times? without"
    ),
    "A hard crop": r"times the plain.*Crops keep [12]?\d\.\d% of the ink",
    "Telltale lighting": r"[89]\d% below.*colour gives them away",
    "An unfair race": "so better.*no fair test",
    "The same race, fair": "so no clear difference|so worse",
    "Many predictors": "Yes, it helps|It probably helps",
    "A network": "plain network overfits.*% below the plain",
}


@pytest.mark.parametrize("title", ANSWERS)
def test_a_preset_does_what_it_says(title):
    ((name, preset),) = [(own.name, each) for own in LESSONS for each in own.presets if each.title == title]
    seeds, misses = (2, 0) if name in ("augmentation", "compare") or title == "Many predictors" else (10, 1)
    said = [Visit(name, seed=seed, **preset.after).sentence for seed in range(seeds)]
    assert sum(not re.search(ANSWERS[title], each) for each in said) <= misses, said


def test_the_classic_preset_has_both_fits_side_by_side():
    visit = Visit("ridge_lasso", **PRESETS[0].after)
    for column, factor in [("Mean |w|", 100), ("Test error", 2)]:
        assert visit.readout("No penalty (λ = 0)", column) > factor * visit.readout("Ridge", column)


def test_early_stopping_shows_the_rule_applied_to_the_run():
    (run,) = train(Task(seed=3).dataset(), training=Training(seed=3))
    visit, stop = (
        Visit("early_stopping", seed=3, patience=12, min_delta=0.001),
        early_stop(run.validation.loss, 12, 0.001),
    )
    for label, epoch in [
        ("Best checkpoint", stop.best_epoch),
        ("At the stop", stop.stop_epoch),
        ("Last epoch", 400),
    ]:
        assert visit.readout(label, "Epoch") == epoch
        assert visit.readout(label, "Test loss") == pytest.approx(run.test.loss[epoch - 1], rel=0.01)
    at_best = Visit("early_stopping", seed=3, patience=12, min_delta=0.001, epoch=stop.best_epoch)
    np.testing.assert_array_equal(
        visit.shown["rows"][0][1]["traces"][0]["z"], at_best.shown["rows"][0][0]["traces"][0]["z"]
    )


def test_patience_never_retrains_and_views_train_only_when_opened():
    with mock.patch.object(queue._WORKER, "run", wraps=queue._WORKER.run) as run:
        for query in [{}, {"patience": 9}, {"min_delta": 0.01}, {"epoch": 333}]:
            assert Visit("early_stopping", seed=4321, **query).sentence
        assert Visit("dropout", seed=4321).sentence
    assert [call.args[0][0].__name__ for call in run.call_args_list] == ["every_epoch", "pair"]


def test_divergence_and_too_costly_a_run_are_said_plainly():
    wild = {"data": "Sine", "optimiser": "SGD", "lr": 3}
    assert "Training diverged by epoch" in Visit("dropout", **wild).sentence
    assert "Training diverged by epoch" in Visit("early_stopping", **wild).sentence
    assert "diverged" in Visit("dropout", view="The mask", **wild).refusal
    assert "the limit is 10 s" in Visit("dropout", layers=4, width=256, batch=1, epochs=1000).refusal


def test_the_test_column_opens_only_for_the_experiment_committed_to():
    sealed = Visit("compare", epochs=40)
    assert {row["cells"]["Test loss"] for row in sealed.shown["readouts"]} == {"sealed"}
    seal = re.search(r"seal=(\w+)", sealed.page.above)[1]
    opened = Visit("compare", epochs=40, commit="L2", seal=seal)
    assert 0 < opened.readout("L2 (chosen)", "Test loss") < 1 and "You chose “L2”" in opened.sentence
    assert (
        Visit("compare", epochs=40, seed=1, commit="L2", seal=seal).packed
        == Visit("compare", epochs=40, seed=1).packed
    )
