"""What the pages say, against independent numbers; and what they must keep to themselves."""

from unittest import mock

import numpy as np
import pytest
from visit import Visit

from reglab.core import Training, early_stop, train
from reglab.core.shapes import Task
from reglab.ui.work import queue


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
    restored, then = (
        next(trace["z"] for trace in chart["traces"] if "z" in trace)
        for chart in (visit.shown["rows"][0][1], at_best.shown["rows"][0][0])
    )
    np.testing.assert_array_equal(restored, then)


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
