"""The sentences of Dropout and Early stopping, against their readouts."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import along_the_slider, random_visits, says
from visit import Visit

from reglab.pages import open_link

SMALL = {"width": 16, "batch": "All", "n": 30}
METHODS = {"p": "dropout", "p_input": "input dropout", "l1": "L1", "l2": "L2"}
METHODS |= {"decay": "weight decay", "max_norm": "max-norm"}


def frames(visit):
    """The sentence and the readouts at every position of the slider."""
    scene = visit.opened.scene
    for frame, said in enumerate(scene.sentence.frames):
        hindsight = scene.hindsight.frames[frame] if scene.hindsight else ""
        yield f"{said} {hindsight}", {row.label: row.values(frame) for row in scene.readouts}


def assert_outcome_is_true(said, without, with_it, column="Test loss"):
    ratio = with_it[column] / without[column]
    gain = with_it.get("Test accuracy", 0) - without.get("Test accuracy", 0)
    if says(said, "helps"):
        assert ratio < 0.96 and gain > -0.1
    elif says(said, "hurts"):
        assert ratio > 1.04 and gain < 0.1
    elif says(said, "mixed"):
        assert abs(gain) > 0.01 and (gain > 0) == says(said, "accuracy rises")
        assert ratio > 0.95 if gain > 0 else ratio < 1.06
    else:
        assert says(said, "changes little") and 0.95 < ratio < 1.06 and abs(gain) < 0.1


def assert_fault_is_true(said, now, lowest):
    if says(said, "overfits?"):
        assert now["Validation loss"] > 1.1 * max(now["Training loss"], lowest)
    if says(said, "underfits?"):
        assert now["Training loss"] > lowest
        assert now.get("Training accuracy", 0) < 1 and now.get("Training error", 1) > 0


def has_blown_up(said, *trainings):
    """Whether the sentence says so, which has to agree with the training losses so far."""
    diverged = says(said, "diverged")
    if not all(own[-1] < 100 for own in trainings):
        assert diverged
    if diverged:
        assert not says(said, "(helps|hurts|overfits?|underfits?)")
        assert not all(np.max(own) < 2 for own in trainings)
    return diverged


@settings(max_examples=12)
@given(random_visits("dropout", epochs=20, **SMALL))
def test_dropout_in_training(visit):
    rows = list(visit.opened.readouts)
    on = {name for key, name in METHODS.items() if visit.controls[key]["default"]}
    assert set(re.split(", | and ", rows[1].removeprefix("With "))) == (on or {"dropout"})
    training, validation = (
        np.array([along_the_slider(visit, row, f"{name} loss") for row in rows])
        for name in ("Training", "Validation")
    )
    for seen, (said, now) in enumerate(frames(visit), start=1):
        if has_blown_up(said, *training[:, :seen]):
            continue
        if not on:
            assert says(said, "the same network")
            continue
        effect, *faults = said.split(". ")
        assert rows[1].removeprefix("With ") in effect
        assert_outcome_is_true(effect, *now.values())
        for fault in faults:
            for row in rows:
                if fault.split()[:1] in (["Both"], row.split()[:1]):
                    assert_fault_is_true(fault, now[row], validation[:, :seen].min())


@settings(max_examples=5)
@given(random_visits("dropout", view="The rate", epochs=20, **SMALL))
def test_the_rate(visit):
    (row,) = visit.opened.readouts
    lowest = min(along_the_slider(visit, row, "Validation loss"))
    for said, rows in frames(visit):
        ratio = rows[row]["Validation loss"] / lowest
        assert_fault_is_true(said, rows[row], lowest)
        assert says(said, "no other rate") <= (ratio == 1)
        assert says(said, "is among the best") <= (ratio < 1.2)
        assert says(said, "not among the best") <= (ratio > 1.1 or rows[row]["Training loss"] > lowest)


@settings(max_examples=4)
@given(random_visits("dropout", view="Scaling", epochs=10, **SMALL))
def test_scaling(visit):
    for said, rows in list(frames(visit))[1:]:
        assert_outcome_is_true(said, rows["Inverted"], rows["None"], "Validation loss")
        assert rows["Inverted"] == pytest.approx(rows["Test-time"], rel=1e-3, nan_ok=True)
        assert says(said, "trained one network")


@settings(max_examples=6)
@given(random_visits("dropout", view="An ensemble", epochs=10, **SMALL))
def test_an_ensemble(visit):
    for said, rows in frames(visit):
        ratio = rows["The whole network"]["Validation loss"] / rows["Average of k"]["Validation loss"]
        low, high = {"better": (0, 0.96), "about": (0.95, 1.06), "worse": (1.04, np.inf)}[said.split()[4]]
        assert low < ratio < high


@settings(max_examples=6)
@given(random_visits("dropout", view="The mask", epochs=10, **SMALL))
def test_the_mask(visit):
    for said, rows in frames(visit):
        thinned, whole = rows.values()
        assert f"switches off {thinned['Hidden units dropped']:.0f} of" in said
        quoted = re.search(r"loss of ([\d.]+), and the whole network has ([\d.]+)\.", said)
        if quoted:  # Very small and very large numbers are spelled otherwise.
            losses = [thinned["Validation loss"], whole["Validation loss"]]
            assert list(map(float, quoted.groups())) == pytest.approx(losses, rel=0.01)


@settings(max_examples=15)
@given(random_visits("early_stopping", epochs=60, **SMALL), st.integers(1, 12))
def test_early_stopping(drawn, patience):
    visit = Visit("early_stopping", **drawn.query | {"patience": patience})
    training, validation = (
        along_the_slider(visit, "Now", f"{name} loss") for name in ("Training", "Validation")
    )
    least_fall = visit.controls["min_delta"]["default"]
    assert len(training) == 60
    for epoch, (said, rows) in enumerate(frames(visit), start=1):
        kept, stop = rows["Best checkpoint"], int(rows["At the stop"]["Epoch"])
        if has_blown_up(said, training[:epoch]):
            continue
        if says(said, "so far"):
            assert validation[epoch - 1] == np.nanmin(validation[:epoch])
        if says(said, "never ran out"):
            assert stop == 60 and stop - kept["Epoch"] < patience
        if epoch > stop:
            assert_outcome_is_true(said, rows["Now"], kept)
            assert f"stops at epoch {stop}," in said and stop - kept["Epoch"] == patience
        if better := re.search(r"at epoch (\d+), down from", said):
            fall = kept["Validation loss"] - validation[int(better[1]) - 1]
            assert fall > 0 and says(said, "too soon") == (fall > least_fall)
            assert says(said, "too soon") <= (int(better[1]) > stop)


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ("dropout?view=The+rate&noise=0.15&rate=0.3", "among the best|overfits", "underfits"),
        ("dropout?p=0.0&l2=0.01", "L2 helps", "dropout"),
        ("dropout?lr=10", "diverged", "overfits|helps|hurts"),
        ("dropout?n=150&noise=0.15&label_noise=0.15&layers=3&p=0.9", "mixed effect.*underfits", "helps"),
        ("dropout?noise=0.15&label_noise=0.2", "helps.*Without it, the network overfits", "hurts"),
        ("early_stopping?lr=10", "diverged", "helps|hurts|too soon"),
        ("early_stopping?data=Circles&patience=20&min_delta=0.1", "minimum improvement", "too soon"),
    ],
)
def test_a_sentence_that_is_easy_to_get_wrong(link, true, false):
    said = open_link(link).sentence
    assert says(said, f"({true})") and not says(said, f"({false})"), said


@pytest.mark.parametrize("view", ["The mask", "An ensemble", "Scaling", "The rate"])
def test_a_view_of_final_networks_refuses_after_a_blow_up(view):
    assert "diverged" in Visit("dropout", view=view, lr=10, epochs=60).refusal


def test_flipped_labels_are_ringed_and_validation_points_can_be_hidden():
    def traces(**settings):
        return Visit("dropout", epochs=1, noise=0, data="Circles", **settings).shown["rows"][0][0]["traces"]

    named = {trace.get("name"): trace for trace in traces(label_noise=0.3)}
    rings, outer, inner = named["Flipped label"], named["Class 0"], named["Class 1"]
    astray = [
        *outer["x"][np.hypot(outer["x"], outer["y"]) < 1],
        *inner["x"][np.hypot(inner["x"], inner["y"]) > 1],
    ]
    assert sorted(rings["x"]) == sorted(astray) != []
    assert {trace.get("legendgroup") for trace in traces()} == {None, "validation"}
