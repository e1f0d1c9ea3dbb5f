"""The sentences of Augmentation, against its readouts and its pictures."""

import base64
import io
import re

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image
from sentences import along_the_slider, random_visits, says
from visit import Visit

from reglab.pages import open_link

ROWS = ("Without augmentation", "With augmentation")
SMALL = {"width": 16, "layers": 1, "batch": 64}


def shares(sentence):
    return [float(each) / 100 for each in re.findall(r"([\d.]+)%", sentence)]


def assert_effect_is_true(said, without, with_it):
    assert shares(said)[:2] == pytest.approx([without, with_it], abs=6e-4)
    gap = abs(with_it - without)
    if says(said, "changes little"):
        assert gap <= 0.06 * max(without, with_it) + 0.006
    else:
        assert says(said, "helps" if with_it < without else "hurts") and gap > 0.04 * min(without, with_it)


@settings(max_examples=20)
@given(random_visits("augmentation", view="Training", n=50, epochs=10, **SMALL))
def test_training(visit):
    said, rows = visit.sentence, [visit.opened.readouts[row] for row in ROWS]
    without, with_it = (1 - row["Test accuracy"] for row in rows)
    losses = np.array([along_the_slider(visit, row, "Training loss") for row in ROWS])
    if says(said, "diverged"):
        assert not losses[:, : visit.opened.frame + 1].max() < 8 * np.log(10) and not shares(said)
        return
    assert losses[:, visit.opened.frame].max() < 12 * np.log(10)
    if says(said, "same network"):
        assert rows[0] == rows[1]
    else:
        assert_effect_is_true(said, without, with_it)
    if says(said, "colours"):
        assert visit.controls["tinted"]["default"] and rows[0]["Training accuracy"] > 1 - without / 3


@settings(max_examples=4)
@given(random_visits("augmentation", view="More data", epochs=1, tinted="false", **SMALL))
def test_more_data(visit):
    assert_effect_is_true(visit.sentence, *(visit.readout(row, "Test error") for row in ROWS))
    assert "from 300 to 3,000 images" in visit.sentence and not says(visit.sentence, "same number")


def test_sizes_see_the_same_number_of_images_where_whole_epochs_allow_it():
    assert "same number of images" in Visit("augmentation", view="More data", epochs=10, **SMALL).sentence


@settings(max_examples=10)
@given(random_visits("augmentation", view="A photograph"))
def test_a_photograph(visit):
    ((_, _, chart),) = visit.shown["rows"]
    kept, said = chart["traces"][0]["y"], shares(visit.sentence)
    assert said[0] == pytest.approx(kept[visit.opened.frame], abs=6e-4)
    assert (said[1:] or [1, 1]) == pytest.approx([kept.mean(), kept.min()], abs=6e-4)


def inks(trace):
    """Of each digit in a picture of the gallery, without the faint marks that JPEG adds."""
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(trace["source"].partition(",")[2]))))
    return np.where(pixels > 12, pixels, 0).reshape(-1, 28, 10, 28).sum(axis=(1, 3))


@settings(max_examples=15)
@given(
    random_visits(
        "augmentation", view="Gallery", tinted="false", scale=0, crop=0, noise=0, brightness=0, contrast=0
    )
)
def test_the_gallery(visit):
    """With only the changes that neither add ink nor spread it, what a copy keeps can be counted."""
    originals, copies = map(inks, visit.shown["rows"][0][0]["traces"])
    kept = copies / originals
    assert (shares(visit.sentence) or [1, 1]) == pytest.approx([kept.mean(), kept.min()], abs=0.05)


@pytest.mark.parametrize(
    ("settings", "true", "false"),
    [
        ("lr=10&epochs=5", "diverged", "helps|hurts|changes little"),
        ("view=Gallery&translation=8", r"the worst keeps \d\d\.\d", "all of the ink"),
        ("view=Gallery&rotation=0&translation=0&scale=0", "all of the ink", "worst"),
        (
            "rotation=180&epochs=40",
            r"hurts.*6 and 9 are mixed up \d times? without it, and \d\d times",
            "helps",
        ),
        ("tinted=true&hue=0.5&n=100&epochs=40", "helps.*colours give them away", "hurts"),
        ("crop=0.7&n=100&epochs=40", r"hurts.*only about [12]\d% of the ink", "helps"),
        ("n=100&epochs=60", "helps", "ink"),
    ],
)
def test_a_sentence_that_is_easy_to_get_wrong(settings, true, false):
    said = open_link(f"augmentation?{settings}").sentence
    assert says(said, f"({true})") and not says(said, f"({false})"), said


def test_networks_that_blew_up_are_not_compared():
    titles = [chart["title"] for chart in Visit("augmentation", lr=10, epochs=5).shown["rows"][0]]
    assert titles == [f"{row}: diverged" for row in ROWS]
    assert "diverged" in Visit("augmentation", view="More data", lr=10, epochs=1, **SMALL).refusal
