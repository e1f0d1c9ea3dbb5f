"""Results that others have published, from ../shared/reference."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes

from reglab.core import fit, fit_path


@pytest.fixture(scope="module")
def expected(reference):
    return json.loads((reference / "expected.json").read_text())


def all_coefficients(model):
    return np.r_[model.intercept, model.coef]


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree, tolerance", [(0, 0.005), (1, 0.005), (3, 0.005), (9, 0.15)])
def test_bishop_table(reference, expected, degree, tolerance, standardize):
    x, t = pd.read_csv(reference / "bishop.csv").to_numpy().T
    found = all_coefficients(fit(x, t, degree=degree, standardize=standardize))
    assert found == pytest.approx(expected["bishop"]["coefficients"][str(degree)], abs=tolerance)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("name", ["Filip", "Longley", "Pontius", "Wampler5"])
def test_nist_to_seven_digits(reference, expected, name, standardize):
    case = expected["nist"][name]
    table = pd.read_csv(reference / case["file"])
    model = fit(table.drop(columns="y"), table["y"], degree=case["degree"], standardize=standardize)
    np.testing.assert_allclose(all_coefficients(model), case["coefficients"], rtol=1e-7)


@pytest.mark.parametrize("method", ["least_squares", "ridge", "lasso"])
def test_prostate_table(reference, expected, method):
    case, table = expected["prostate"][method], pd.read_csv(reference / "prostate.csv")
    X, y, train = table.iloc[:, :8], table["lpsa"], table["train"] == 1
    X = (X - X.mean()) / X.std()
    model = fit(X[train], y[train], **case["arguments"])
    intercept = 2.464 if method == "ridge" else case["coefficients"][0]  # The book fixes ridge's at ȳ.
    book = [intercept, *case["coefficients"][1:]]
    assert all_coefficients(model) == pytest.approx(book, abs=case["tolerance"])
    test_mse = np.mean((model.predict(X[~train]) - y[~train]) ** 2)
    assert test_mse == pytest.approx(case["test_mse"], abs=case["tolerance"])


def test_diabetes_variables_enter_and_leave_in_order(expected):
    data, case = load_diabetes(), expected["diabetes"]
    for move, lam in zip(case["moves"], case["lambda_at_each_move"], strict=True):
        path = fit_path(data.data, data.target, [lam * 1.00001, lam * 0.99999], l1_ratio=1, standardize=False)
        before, after = ({*np.array(data.feature_names)[row != 0]} for row in path.coefs)
        assert [*(after - before), *(f"-{name}" for name in before - after)] == [move]
