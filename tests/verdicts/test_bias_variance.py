"""The sentences of Bias and variance, against its readouts."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from sentences import along_the_slider, random_visits, says
from visit import Visit

from reglab.pages.bias_variance.estimates import estimated

ROW, ERROR = "Over 60 sets", "= Expected test error"
PARTS = {"bias²": "Bias²", "variance": "+ Variance", "noise": "+ Noise"}


def assert_split_is_true(visit):
    said, now = visit.sentence, visit.opened.readouts[ROW]
    error, training = now[ERROR], now["Training error"]
    errors, trainings = (along_the_slider(visit, ROW, column) for column in (ERROR, "Training error"))
    lowest, at_best = min(errors), trainings[np.argmin(errors)]
    assert error == pytest.approx(sum(now[column] for column in PARTS.values()))
    if says(said, "lowest here"):
        assert error <= lowest + 1e-8
    if says(said, "no error at all"):
        assert error == 0
        return
    if says(said, "underfits"):
        assert training > now["+ Noise"] and (training > at_best or training > max(trainings) / 2)
    elif says(said, "overfits"):
        assert error > 1.1 * max(training, lowest) and training <= at_best + 1e-8
    elif says(said, "not near its best"):
        assert error > 1.1 * lowest
    else:
        assert says(said, "near its best") and error <= 1.2 * lowest + 1e-8
    named = [now[column] for name, column in PARTS.items() if f"{name} (" in said]
    others = [now[column] for name, column in PARTS.items() if f"{name} (" not in said]
    assert says(said, "about equal") == (len(named) > 1)
    assert max(named) <= (1.35 if "(about" in said else 1.06) * min(named)
    assert max(named) > 1.04 * max(others, default=0)


@pytest.mark.parametrize("view", ["By λ", "By degree"])
@pytest.mark.parametrize(
    ("fixed", "examples"),
    [
        ({"penalty": "Ridge", "new_x": "false"}, 15),
        ({"penalty": "Ridge", "new_x": "true", "n": 12}, 2),
        ({"penalty": "Lasso", "new_x": "false", "n": 8}, 2),
    ],
)
def test_the_parts_of_the_error(view, fixed, examples):
    settings(max_examples=examples)(
        given(random_visits("bias_variance", view=view, **fixed))(assert_split_is_true)
    )()


@settings(max_examples=6)
@given(random_visits("bias_variance", view="Double descent", n=10))
def test_double_descent(visit):
    said, shown = visit.sentence, visit.opened.readouts["Median test error"]
    (curve,) = [trace for trace in visit.shown["rows"][0][0]["traces"] if trace.get("name") == "Test"]
    errors = dict(zip(curve["x"].tolist(), curve["customdata"].tolist(), strict=True))
    first, middle, last = map(int, re.findall(r"(\d+) features", said))
    few, many = (shown[f"With {size} features"] for size in (first, last))
    highest = max(error for size, error in errors.items() if size >= first)
    if says(said, "has a peak"):
        assert first < middle < last and errors[middle] == highest > 1.1 * max(few, many)
        assert not says(said, "a second time") or errors[2] > few
    else:
        assert says(said, "no clear peak") and highest < 3.2 * max(few, many) + 1e-8


@pytest.mark.parametrize(
    ("link", "true"),
    [
        ("seed=1&lam=0.215", "near its best. The largest part of its error is noise"),
        ("noise=0.6&view=By+degree&power=4", "near its best. The largest part of its error is noise"),
        ("lam=0", "overfits. The largest part of its error is variance (2.31)"),
        ("penalty=Lasso&degree=3&lam=3", "underfits. The largest part of its error is bias² (about"),
        ("view=By+degree&spacing=Even&curve=Line&power=0&noise=0.52", "are bias² (0.270) and noise"),
        ("curve=Cubic&noise=0&lam=0", "no error at all"),
        ("view=Double+descent", "falls a second time"),
        ("view=Double+descent&descent_lam=1", "no clear peak"),
    ],
)
def test_a_sentence_that_is_easy_to_get_wrong(link, true):
    visit = Visit.of(f"bias_variance?{link}")
    assert true in visit.sentence


@pytest.mark.parametrize(
    ("value", "doubt", "text"),
    [
        (2.3094, 0, "2.31"),
        (0.02651, 0.004, "about 0.027"),
        (0.02651, 0.02, "about 0.03"),
        (0.22741, 1e-5, "about 0.227"),
        (1954.2, 1500, "about 2,000"),
        (9.96e7, 3e6, "about 1.00×10⁸"),
        (5.2e-4, 2e-4, "about 5×10⁻⁴"),
        (2e-4, 0.003, "about 0"),
        (np.nan, np.nan, "–"),
    ],
)
def test_an_estimate_stops_at_the_first_digit_in_doubt(value, doubt, text):
    assert estimated(value, doubt) == text
