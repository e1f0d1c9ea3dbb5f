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


@pytest.mark.parametrize(
    "lam, l1_ratio, glmnet",
    [
        (20, 1, "-3.304216 0 .04565353 .08513348 0 .5211778 .007207715 0 0 .03285591"),
        (
            50,
            0,
            "-4.584964 .00573587 .0593359 .114618 .0156691 .612901 .019675 -.0202425 .000636275 .0256682",
        ),
        (10, 0.5, "-5.448295 .004214276 .06837333 .1388044 0 .7647035 .02617635 -.01027359 0 .03997768"),
    ],
)
def test_heart_disease_matches_glmnet(reference, lam, l1_ratio, glmnet):
    table = pd.read_csv(reference / "files" / "saheart.csv", index_col=0)
    table["famhist"] = table["famhist"] == "Present"
    model = fit(table.drop(columns="chd"), table["chd"], lam, l1_ratio=l1_ratio, family="binomial")
    np.testing.assert_allclose(all_coefficients(model), np.array(glmnet.split(), dtype=float), rtol=1e-5)


def test_gasoline_lasso_matches_glmnet(reference):
    spectra = pd.read_csv(reference / "files" / "gasoline.csv", index_col=0)
    octane = spectra.pop("octane")
    path = fit_path(spectra, octane, [6], l1_ratio=1)
    kept = spectra.columns[path.coefs[0] != 0].str.extract(r"(\d+)")[0].astype(int)
    assert kept.tolist() == [912, 1208, 1224, 1362, 1634, 1636, 1698]
    assert path.loss(spectra, octane) == pytest.approx([0.0945261], rel=1e-5)
