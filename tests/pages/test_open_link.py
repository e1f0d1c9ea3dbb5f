"""A lesson as a function of its link."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Lasso
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from visit import Visit, unpack

from benchmarks import claims
from reglab.core.curves import Source
from reglab.pages import open_link
from reglab.ui.charts.scene import Scene
from reglab.ui.player.packing import packed_scene
from reglab.ui.work.cache import Cache


def test_readouts_are_unrounded_and_scikit_learns():
    source = Source(seed=5)
    (x, y), test = source.sample(), source.test()
    lasso = Lasso(0.1 / len(y), tol=1e-13, max_iter=10**7)
    model = make_pipeline(
        StandardScaler(), PolynomialFeatures(11, include_bias=False), StandardScaler(), lasso
    )
    error = np.mean((model.fit(x[:, None], y).predict(test.x[:, None]) - test.y) ** 2)
    shown = open_link("ridge_lasso?penalty=Lasso&lam=0.1&seed=5")
    assert shown.readouts["Lasso"]["Test error"] == pytest.approx(error, rel=1e-8)
    assert shown.readouts["Lasso"]["Non-zero weights"] == np.count_nonzero(lasso.coef_)
    assert f"It sets {11 - np.count_nonzero(lasso.coef_)} of 11 weights" in shown.sentence


@pytest.mark.parametrize(
    ("link", "plain"),
    [
        (
            "https://lab.example.org/course/geometry?view=Why%20zeros&r=0.4&a=b#top",
            "geometry?view=Why+zeros&lam=1",
        ),
        ("localhost:8501/overfitting/?n=20&seed=inf&present=1", "overfitting?n=20&degree=9"),
        (
            "./bias_variance?view=By+degree&degree=4&zoom2=0_1_0_1",
            "bias_variance?view=By+degree&power=9&zoom2=0_1_0_1",
        ),
        ("http://localhost:8501/?seed=3", "?seed=3&lam=0.01"),
        ("", "?lam=0.01"),
    ],
)
def test_the_link_has_the_settings_that_matter_and_no_others(link, plain):
    assert open_link(link).link == plain


@settings(max_examples=25)
@given(st.sampled_from(["home", "overfitting", "ridge_lasso", "geometry", "bias_variance"]), st.data())
def test_the_link_reproduces_what_was_shown(name, data):
    def values(control):
        if "range" in control:
            return st.floats(*control["range"])
        return st.sampled_from(control.get("options", ["true", "false"]))

    optional = {key: values(control) for key, control in Visit(name).controls.items()}
    shown = Visit(name, **data.draw(st.fixed_dictionaries({}, optional=optional))).opened
    again = open_link(shown.link)
    assert (again.link, again.sentence, repr(again.readouts)) == (
        shown.link,
        shown.sentence,
        repr(shown.readouts),
    )


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("ridge?lam=1", "no page 'ridge'.*ridge_lasso"),
        ("dropout?layers=4&width=256&batch=1&epochs=1000", "the limit is 10 s"),
        ("overfitting?n=5&edits=0~1~2~3", "at least 2 points"),
        ("compare?entries=", "at least one entry"),
        ("your_data?table=Your+own", "A link never carries one"),
    ],
)
def test_an_unknown_page_or_a_refused_run_says_so(link, message):
    with pytest.raises(ValueError, match=message):
        open_link(link)


def test_an_edit_waits_while_its_point_is_not_in_the_sample():
    assert (
        open_link("overfitting?degree=3&edits=15_-0.5_1.5&n=5").readouts
        == open_link("overfitting?degree=3&n=5").readouts
    )
    assert open_link("overfitting?edits=15_-0.5_1.5").readouts != open_link("overfitting").readouts


def test_two_lessons_whose_functions_read_alike_have_their_own_scenes():
    cache, said = Cache(1), []
    for words in ("first", "second"):
        lesson = {"Scene": Scene, "WORDS": words}
        exec("def scene(seed): return Scene(slider=None, rows=[], sentence=WORDS)", lesson)
        said.append(unpack(packed_scene(partial(lesson["scene"], 0), cache))["sentence"])
    assert said == ["first", "second"]


@pytest.mark.parametrize("name", claims.CLAIMS)
def test_each_claim_reads_its_page(name):
    trial = claims.trial(name, seed=1)
    assert trial.holds and trial.remedied < trial.without
