"""The sentences of Your own data, against its readouts."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from sentences import along_the_slider, random_visits, says
from visit import Visit

from reglab.pages import open_link

DIABETES, PRODUCTS, CANCER = "Diabetes example", "Diabetes with products", "Breast cancer"
FEW = {"table": DIABETES, "predictors": ["bmi", "s1", "s2"]}
TWO_CLASSES = {"table": CANCER, "target": "diagnosis", "predictors": ["worst area", "worst texture"]}


def assert_linear_is_true(visit):
    (_, unpenalised), (row, now) = visit.opened.readouts.items()
    said, measure = visit.sentence, "error" if "Training error" in now else "loss"
    training, crossed = now[f"Training {measure}"], now["Cross-validated"]
    trainings, crossings = (
        np.array(along_the_slider(visit, row, name)) for name in (f"Training {measure}", "Cross-validated")
    )
    best = np.nanargmin(crossings)
    if says(said, "underfits"):
        assert training > crossings[best] and (
            training > trainings[best] or training > np.nanmax(trainings) / 2
        )
    elif says(said, "overfits"):
        assert crossed > 1.1 * max(training, crossings[best]) and training <= trainings[best]
    elif says(said, "not among the best"):
        assert crossed > 1.1 * crossings[best]
    elif says(said, "among the best"):
        assert crossed <= 1.2 * crossings[best]
    else:
        assert np.isnan(crossed)
    if says(said, "no best fit"):
        assert np.isnan(unpenalised[f"Training {measure}"])
    if direction := re.search("prefers a (stronger|weaker)", said):
        assert (direction[1] == "stronger") == (visit.opened.frame < best)
    if zeros := re.search(r"sets (\d+) of (\d+)", said):
        assert int(zeros[2]) - int(zeros[1]) == now["Non-zero weights"]


@pytest.mark.parametrize(
    ("fixed", "examples"),
    [({"table": DIABETES}, 15), ({"table": PRODUCTS, "target": "progression"}, 5), (TWO_CLASSES, 2)],
)
def test_the_linear_model(fixed, examples):
    visits = random_visits("your_data", view="Linear model", **fixed)
    settings(max_examples=examples)(given(visits)(assert_linear_is_true))()


@settings(max_examples=4)
@given(random_visits("your_data", view="Does it help?", target="progression", **FEW))
def test_does_it_help(visit):
    said, rows = visit.sentence, visit.opened.readouts
    best = rows[re.search(r"penalties, ([\w ]+) does best", said)[1].capitalize()]
    change = best["Against the baseline"]
    assert (
        change <= min(rows[name]["Against the baseline"] for name in ("Ridge", "Lasso", "Elastic net")) + 1e-9
    )
    assert f"wins on {best['Splits won']:.0f} of" in said
    low, high = (end.startswith("−") for end in best["95% interval"].split(" to "))
    if says(said, "penalty helps"):
        assert change < 0 and not re.search(r"to \+(?!0\.0)", best["95% interval"])
    elif says(said, "hurts"):
        assert change > 0 and not low
    else:
        assert says(said, "(no clear difference|probably helps)") and not high
    assert not says(said, "a little") or abs(change) < 0.06


@settings(max_examples=15)
@given(random_visits("your_data", view="Network", target="progression", epochs=20, width=16, batch=64, **FEW))
def test_the_networks(visit):
    said, (plain, dropped) = visit.sentence, visit.opened.readouts.values()
    constant = Visit("your_data", **visit.query | {"view": "Linear model", "lam": 1e100})
    flat = list(constant.opened.readouts.values())[1]["Training error"]
    if says(said, "diverged"):
        losses = [along_the_slider(visit, row, "Training loss") for row in visit.opened.readouts]
        assert not np.max(losses) < 5 * flat and not says(said, "(helps|hurts|overfits?)")
        return
    assert max(plain["Training loss"], dropped["Training loss"]) < 100 * flat
    ratio = dropped["Test loss"] / plain["Test loss"]
    assert says(said, "helps") == (ratio < 1 / 1.05) and says(said, "hurts") == (ratio > 1.05)
    for side, own in [("Without", plain), ("With", dropped)]:
        if says(said, f"({side} it, the network overfits|Both networks overfit)"):
            assert own["Validation loss"] > 1.1 * own["Training loss"]
        if says(said, f"({side} it, the network underfits|Both networks underfit)"):
            assert own["Training loss"] > flat / 5


@pytest.mark.parametrize(
    ("settings", "true", "false"),
    [
        ("view=Network&lr=10", "diverged", "helps|hurts|overfits"),
        ("view=Network", "helps.*Without it, the network overfits", "underfits"),
        ("test=90&predictors=bmi&degree=10&lam=0", "overfits", "underfits"),
        ("penalty=Lasso&lam=3160", "sets [3-8] of 10 weights", "overfits"),
        ("table=Diabetes+with+products&test=80&lam=0", "overfits", "underfits"),
    ],
)
def test_a_sentence_that_is_easy_to_get_wrong(settings, true, false):
    said = open_link(f"your_data?{settings}").sentence
    assert says(said, f"({true})") and not says(said, f"({false})"), said


@pytest.mark.parametrize("seed", range(3))
def test_the_page_opens_where_a_penalty_halves_the_test_error(seed):
    plain, ridge = open_link(f"your_data?guide=1&seed={seed}").readouts.values()
    assert ridge["Test error"] < plain["Test error"] / 2
