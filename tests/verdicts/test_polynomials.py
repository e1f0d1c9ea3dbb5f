"""The sentences of the home page, Overfitting, and Ridge and lasso, against their readouts."""

import numpy as np
import pytest
from hypothesis import given, settings
from sentences import along_the_slider, random_visits, says
from visit import Visit

from reglab.pages import open_link


def assert_verdict_is_true(visit, row, held_out="Validation error", said=None):
    said, columns = said or visit.sentence, ("Training error", held_out)
    training, validation = (visit.readout(row, column) for column in columns)
    trainings, validations = (along_the_slider(visit, row, column) for column in columns)
    lowest, flat, floor = min(validations), max(trainings), visit.controls["noise"]["default"] ** 2
    if says(said, "underfits"):
        assert training > floor and (training > trainings[np.argmin(validations)] or training > flat / 2)
    elif says(said, "overfits"):
        assert validation > 1.1 * training and validation > 1.1 * lowest and validation > 1e-12
        assert training <= trainings[np.argmin(validations)] + 1e-8
    elif says(said, "not among the best"):
        assert validation > 1.1 * lowest
    else:
        assert says(said, "among the best|exactly") and validation <= 1.2 * lowest + 1e-7
    if says(said, "passes through"):
        assert training < 1e-12


@settings(max_examples=40)
@given(random_visits("overfitting"))
def test_overfitting(visit):
    assert_verdict_is_true(visit, "Least squares")


@pytest.mark.parametrize("penalty", ["Ridge", "Lasso", "Elastic net"])
def test_ridge_and_lasso(penalty):
    @settings(max_examples=12)
    @given(random_visits("ridge_lasso", penalty=penalty))
    def check(visit):
        _, row = visit.opened.readouts
        assert_verdict_is_true(visit, row)
        zeros = [trace for trace in visit.shown["rows"][0][1]["traces"] if trace["name"] == "Exactly zero"]
        crosses = int(np.isfinite(zeros[0]["y"]).sum()) if zeros else 0
        if crosses and visit.opened.frame:
            assert f"sets {crosses} of {len(zeros[0]['x'])} weights to exactly zero" in visit.sentence

    check()


@settings(max_examples=10)
@given(random_visits("home"))
def test_home(visit):
    same = Visit("ridge_lasso", **visit.query)
    assert_verdict_is_true(same, "Ridge", "Test error", visit.sentence)


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ("overfitting?seed=3&degree=5", "not among the best", "underfits"),
        ("overfitting?noise=0&degree=13", "among the best|exactly", "underfits|overfits"),
        ("overfitting?noise=0&degree=7", "not among the best", "underfits"),
        ("overfitting?noise=0&curve=Cubic&degree=15&n=5", "overfits", "among the best"),
        ("?seed=4&lam=1000", "underfits", "overfits"),
        ("ridge_lasso?lam=1000", "underfits", "below|against"),
        ("ridge_lasso?curve=Cubic&noise=0", "validation error", "times"),
        ("ridge_lasso?penalty=Lasso&intercept=true&lam=1000", "12 of 12", "11"),
    ],
)
def test_a_sentence_that_is_easy_to_get_wrong(link, true, false):
    said = open_link(link).sentence
    assert says(said, f"({true})") and not says(said, f"({false})"), said
