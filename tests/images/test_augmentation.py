import colorsys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageEnhance
from scipy import ndimage

from reglab.core import Augmentation, Recipe, Training, train
from reglab.core.experiments.augmentation_gallery import gallery, photograph_gallery
from reglab.core.images import colour
from reglab.core.images.digits import Digits, all_digits
from reglab.core.images.geometry import source_maps, warp

DIGITS = Digits().training(8).X
COLOURED = np.random.default_rng(0).integers(0, 256, (1, 3, 9, 12)).astype(np.float32) / 255
EACH = [Augmentation(**{name: 0.4}) for name in vars(Augmentation()) if name != "flip"]


def moved(images, turn=0.0, shift=(0, 0), zoom=1.0, mirror=False):
    return warp(
        images, source_maps(*(np.array([each] * len(images)) for each in (turn, shift, zoom, mirror)))
    )


def test_zero_strength_changes_nothing():
    np.testing.assert_array_equal(Augmentation().apply(DIGITS, np.random.default_rng(0)), DIGITS)
    np.testing.assert_array_equal(moved(DIGITS), DIGITS)
    for change in (colour.brighten, colour.contrast, colour.saturate):
        np.testing.assert_allclose(change(COLOURED, [1]), COLOURED, atol=1e-6)
    np.testing.assert_allclose(colour.turn_hue(COLOURED, [0]), COLOURED, atol=1e-6)


@pytest.mark.parametrize("augmentation", EACH)
def test_eight_copies_come_out_eight_ways(augmentation):
    copies, rng = np.repeat(COLOURED, 8, axis=0), np.random.default_rng(0)
    varied = np.r_[augmentation.apply(copies, rng), augmentation.apply(copies, rng)]
    assert len(np.unique(varied, axis=0)) == 16
    assert 0 <= varied.min() < varied.max() <= 1
    np.testing.assert_array_equal(copies, np.repeat(COLOURED, 8, axis=0))


def test_a_shift_a_quarter_turn_and_a_flip_are_numpys():
    padded = np.pad(DIGITS, [(0, 0), (0, 0), (3, 3), (3, 3)])
    np.testing.assert_allclose(moved(padded, shift=(3, -2)), np.roll(padded, (3, -2), (3, 2)), atol=1e-5)
    np.testing.assert_allclose(moved(DIGITS, turn=90), np.rot90(DIGITS, axes=(2, 3)), atol=1e-5)
    np.testing.assert_array_equal(
        Augmentation(flip=1).apply(DIGITS, np.random.default_rng(0)), DIGITS[..., ::-1]
    )


@given(st.floats(-180, 180))
def test_any_turn_is_scipys(turn):
    expected = ndimage.rotate(COLOURED, turn, (2, 3), reshape=False, order=1, mode="grid-constant")
    np.testing.assert_allclose(moved(COLOURED, turn), expected, atol=1e-5)


def test_a_crop_is_pillows_and_reports_what_it_keeps():
    shown = gallery(DIGITS[:1], DIGITS[:1, 0], Augmentation(crop=0.5), 6, seed=0)
    for varied, ((left, right, _, _), (top, _, bottom, _)), kept in zip(
        shown.variations[:, 0, 0], shown.corners[:, 0], shown.kept[:, 0], strict=True
    ):
        expected = Image.fromarray(DIGITS[0, 0]).resize(
            (28, 28), Image.Resampling.BILINEAR, (left, top, right, bottom)
        )
        np.testing.assert_allclose(varied[1:-1, 1:-1], np.array(expected)[1:-1, 1:-1], atol=1e-4)
        assert kept == pytest.approx(varied.sum() / 4 / DIGITS[0].sum(), abs=0.01)


@pytest.mark.parametrize(
    "changes",
    [Augmentation(translation=8), Augmentation(scale=0.6), Augmentation(180, 6, 0.3, crop=0.3, flip=0.5)],
)
def test_ink_that_any_move_takes_out_of_view_is_lost(changes):
    shown = gallery(DIGITS, DIGITS[:, 0], changes, 10, seed=0)
    sides = np.hypot(*(shown.corners[..., 1] - shown.corners[..., 0]).transpose(2, 0, 1)) / 28
    left = shown.variations.sum(axis=(2, 3, 4)) * sides**2 / DIGITS.sum(axis=(1, 2, 3))
    enlarged = sides <= 1.001  # Shrinking skips pixels, so it does not keep the sum of the ink.
    np.testing.assert_allclose(shown.kept[enlarged], left[enlarged], atol=0.03)
    assert shown.kept.min() < 0.9


def test_the_flowers_share_is_of_the_large_flower_alone():
    """It lies within columns 55 to 150 and rows 27 to 121. The second flower is below it."""
    shown = photograph_gallery(Augmentation(crop=0.25), 40, seed=0)
    (left, top), (right, bottom) = shown.corners[:, 0, :, 0].T, shown.corners[:, 0, :, 2].T
    whole = (left < 55) & (right > 150) & (top < 27) & (bottom > 121)
    assert (whole & (bottom < 130)).any() and not whole.all()
    np.testing.assert_allclose(shown.kept[whole], 1)


@given(st.floats(0.1, 1.9))
def test_tones_are_pillows(factor):
    picture = Image.fromarray(np.rint(255 * COLOURED[0]).astype(np.uint8).transpose(1, 2, 0))
    for change, theirs in [
        (colour.brighten, ImageEnhance.Brightness),
        (colour.contrast, ImageEnhance.Contrast),
        (colour.saturate, ImageEnhance.Color),
    ]:
        expected = np.array(theirs(picture).enhance(factor)).transpose(2, 0, 1) / 255
        np.testing.assert_allclose(
            change(COLOURED, [factor])[0], expected, atol=1.6 / 255
        )  # Pillow works in bytes.


@given(st.floats(-0.5, 0.5))
def test_hue_is_colorsyss(turn):
    pixels = [colorsys.rgb_to_hsv(*pixel) for pixel in COLOURED[0].reshape(3, -1).T.tolist()]
    expected = [colorsys.hsv_to_rgb((hue + turn) % 1, *rest) for hue, *rest in pixels]
    np.testing.assert_allclose(colour.turn_hue(COLOURED, [turn])[0].reshape(3, -1).T, expected, atol=1e-5)


def test_only_training_images_are_varied():
    data = Digits(50).dataset()
    for X, _ in data.splits:
        X.flags.writeable = False
    wild = Recipe(augmentation=Augmentation(rotation=180, noise=0.5, brightness=0.9))
    plain, varied = train(data, [Recipe(), wild], Training((16,), epochs=5))
    assert plain.train.loss[-1] != varied.train.loss[-1]
    for (X, y), curves in zip(
        Digits(50).dataset().splits, [varied.train, varied.validation, varied.test], strict=True
    ):
        assert curves.loss[-1] == pytest.approx(
            -np.log(varied.final.predict(X)[np.arange(len(y)), y]).mean(), rel=1e-5
        )


def test_the_digits_are_balanced_and_their_splits_are_apart():
    assert np.bincount(all_digits()[1]).tolist() == [500] * 10
    splits = Digits(3000, seed=4).dataset().splits
    assert all(len(set(np.bincount(y))) == 1 for _, y in splits)
    assert len({image.tobytes() for X, _ in splits for image in X}) == 4300


def test_tints_give_the_class_away_in_training_only():
    def hues(X):
        return np.array([colorsys.rgb_to_hsv(*image.sum(axis=(1, 2)))[0] for image in X])

    data = replace(Digits(), tinted=True).dataset()
    np.testing.assert_allclose(np.rint(10 * hues(data.train.X)) % 10, data.train.y, atol=1e-4)
    assert abs(np.corrcoef(hues(data.test.X), data.test.y)[0, 1]) < 0.1
