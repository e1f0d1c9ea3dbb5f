from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from reglab.core.curves import SPACINGS, Source
from reglab.core.edits import apply_edits, parse_edits
from reglab.core.limits import Refusal
from reglab.core.shapes import SHAPES, Task


@pytest.mark.parametrize("spacing", SPACINGS)
def test_more_points_or_more_noise_keep_the_points(spacing):
    source = Source(spacing=spacing, seed=3)
    (x, y), more, noisier = (
        source.sample(),
        replace(source, n=60).sample(),
        replace(source, noise=0.6).sample(),
    )
    np.testing.assert_allclose(more.x[:16], x, atol=0.15 if spacing == "Even" else 0)
    np.testing.assert_allclose((more.y - source.truth(more.x))[:16], y - source.truth(x), atol=1e-12)
    np.testing.assert_allclose(noisier.y - source.truth(x), 2 * (y - source.truth(x)), atol=1e-12)


def test_noise_and_outliers_are_as_stated():
    source = Source(n=20_000, noise=0.4)
    x, y = source.sample()
    assert np.std(y - source.truth(x)) == pytest.approx(0.4, rel=0.02)
    thrown = np.abs(replace(source, outliers=3).sample().y - y)
    assert (thrown >= 1.5).sum() == np.count_nonzero(thrown) == 3


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_are_separable_until_labels_are_flipped(name):
    clean, flipped = (Task(name, 2000, 0.0, share).dataset() for share in (0, 0.2))
    assert KNeighborsClassifier(1).fit(*clean.train).score(*clean.test) > 0.96
    assert np.mean(clean.train.y != flipped.train.y) == pytest.approx(0.2, abs=0.03)
    np.testing.assert_array_equal(Task(name, 50, 0.0).dataset().train.X, clean.train.X[:50])


def test_edits_move_add_and_remove_and_pass_over_junk():
    sample = Source(n=5).sample()
    edited = apply_edits(sample, parse_edits("0_0.5_1~2~1000_-1_2~3_nan_1~4_9_9~x~~1_0.2"))
    assert edited.ids.tolist() == [0, 1, 3, 4, 1000]
    assert edited.points.x.tolist() == [0.5, *sample.x[[1, 3, 4]], -1]
    with pytest.raises(Refusal, match="at least 2 points"):
        apply_edits(sample, parse_edits("0~1~2~3"))
