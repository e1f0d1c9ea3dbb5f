"""Input that could give a wrong number without a word gives the right one, or a ValueError."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from linear.problems import random_problem, ratios, two_classes

from reglab.core import cross_validate, fit, fit_path

families = st.sampled_from(["gaussian", "binomial"])


@given(st.sampled_from([0.3, -7e9, 1e-30]), st.integers(1, 4), ratios, st.booleans(), families)
def test_x_that_is_constant_to_rounding_gets_no_weight(value, degree, l1_ratio, standardize, family):
    x, y = [value, np.nextafter(value, 0)] * 2, [0, 1, 0, 1]
    path = fit_path(x, y, [0, 1], degree=degree, l1_ratio=l1_ratio, standardize=standardize, family=family)
    assert not path.coefs.any()
    np.testing.assert_allclose(path.predict([value, 2 * value]), 0.5)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("rows, columns", [(30, 2), (30, 60), (12_000, 3)])
def test_a_column_that_is_constant_to_rounding_changes_nothing(rows, columns, family):
    X, y = two_classes(1, rows, columns)
    padded = np.c_[X, np.where(y, 0.3, 0.1 + 0.2)]
    assert fit(padded, y, 1, family=family).coef[-1] == 0
    with_it, without = (cross_validate(inputs, y, [1], family=family).mean for inputs in (padded, X))
    assert with_it == pytest.approx(without)


def test_a_small_spread_on_a_large_offset_is_not_rounding():
    assert fit(1.7e15 + np.arange(10), np.arange(10)).coef == pytest.approx([1])


def test_a_data_frame_is_matched_by_name():
    X, y = random_problem(1, 20, 3)
    table = pd.DataFrame(X, columns=["a", "b", "c"])
    model, expected = fit(table, y, 1), fit(X, y, 1).predict(X)
    for given_as in (table[["c", "a", "b"]], table.assign(note="text").iloc[:, ::-1], X):
        np.testing.assert_allclose(model.predict(given_as), expected)
    np.testing.assert_allclose(model.predict(table.iloc[4, ::-1]), expected[4:5])
    assert fit_path(table, y, [1]).loss(table.iloc[:, ::-1], y) == pytest.approx(np.mean((expected - y) ** 2))
    with pytest.raises(ValueError, match=r"lacks columns .*\['b'\]"):
        model.predict(table.rename(columns={"b": "B"}))
    with pytest.raises(ValueError, match=r"repeat: \['a'\]"):
        model.predict(table[["a", "a", "b", "c"]])


MASKED = np.ma.masked_equal([1.0, -999, 3], -999)


@pytest.mark.parametrize(
    "call",
    [
        lambda: fit(MASKED, [1, 2, 3]),
        lambda: fit([1, 2, 3], MASKED),
        lambda: fit([MASKED, MASKED], [1, 2]),
        lambda: fit_path([1, 2], [1, 2], abs(MASKED)),
        lambda: fit([1, 2], [1, 2]).predict(MASKED),
        lambda: fit_path([1, 2], [1, 2], [1]).loss([1, 2, 3], MASKED),
    ],
)
def test_masked_values_are_refused(call):
    with pytest.raises(ValueError, match=r"masked value at index (1|\(0, 1\))"):
        call()


def test_a_masked_array_that_hides_nothing_is_fitted():
    assert fit(np.ma.masked_equal([1, 2, 3], 9), [2, 4, 6]).coef == pytest.approx([2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize("power", [-305, -250, -160, -150, -55, 55, 150, 160, 250, 305])
def test_extreme_units_give_the_same_curve_or_a_refusal(power, degree, standardize, family):
    rng, unit = np.random.default_rng(0), 10.0**power
    x, y = rng.uniform(1, 2, 3_000), rng.integers(2, size=3_000)
    settings = {"degree": degree, "standardize": standardize, "family": family}
    if degree > 1 and abs(power) * degree >= 300:
        try:
            model = fit(x * unit, y, **settings)
        except ValueError as refusal:
            assert "too large or too small" in str(refusal)
            return
    else:
        model = fit(x * unit, y, **settings)
    plain = fit(x, y, **settings)
    np.testing.assert_allclose(model.predict(x * unit), plain.predict(x), atol=1e-8)
    np.testing.assert_allclose(model.coef * unit ** np.arange(1, degree + 1), plain.coef, rtol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "call",
    [
        lambda: fit(np.arange(9) * 1e-150, np.arange(9) ** 2, degree=5),
        lambda: fit(np.arange(9) * 1e150, np.arange(9) ** 2, degree=5),
        lambda: fit([1e-200, 2e-200], [0, 1e200]),
        lambda: fit([1e200, 2e200], [0, 1e-200]),
        lambda: fit([-1.7e308, 1.7e308], [0, 1]),
        lambda: fit(range(9), range(9), degree=5).predict([1e100]),
        lambda: cross_validate(range(9), np.arange(9) * 1e200, [1]),
    ],
)
def test_results_beyond_the_range_of_floats_are_refused(call):
    with pytest.raises(ValueError, match="too large or too small"):
        call()
