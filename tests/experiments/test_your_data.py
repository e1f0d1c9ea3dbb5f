"""Fits on tables, against scikit-learn and published values."""

import csv
import io
from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from table_samples import FLATS, REQUEST

from reglab.core import Training, encode
from reglab.core.experiments import your_data, your_data_networks
from reglab.core.experiments import your_data_downloads as downloads
from reglab.core.experiments.your_data_examples import breast_cancer, diabetes, diabetes_with_products
from reglab.core.experiments.your_data_splits import MEAN, UNPENALISED, repeated_splits
from reglab.core.limits import Refusal
from reglab.core.linear.problem import Model
from reglab.core.tables.encoding import Encoder, Request
from reglab.core.tables.export import to_csv
from reglab.core.tables.roles import unsuitable_columns

LOGISTIC = Model(family="binomial")


def everything(table, target, **options):
    return Request(target, tuple(table.columns.drop([target, *unsuitable_columns(table)])), **options)


def test_categories_and_dates_give_coefficients_in_the_datas_units():
    table = downloads.coefficients(FLATS, REQUEST, Model(), 0).set_index("term")
    expected = {
        "intercept": 0,
        "area": 3,
        "city: Bergen (against Oslo)": -40,
        "city: Tromsø (against Oslo)": 0,
        "sold (days since 1970)": 0.1,
    }
    for column in ("coefficient", "refitted on all rows"):
        assert table[column].to_dict() == pytest.approx(expected, abs=1e-8)


def test_predictions_are_in_the_tables_order_with_its_identifiers_and_their_lambda():
    table = FLATS.assign(price=FLATS["price"].mask(FLATS.index == 1))
    predictions = downloads.linear_predictions(table, REQUEST, Model(), 1e-9)
    assert predictions["row"].tolist() == [1, *range(3, 91)] and set(predictions["lambda"]) == {1e-9}
    assert predictions[["id", "street"]].to_dict("list") == FLATS[["id", "street"]].drop(1).to_dict("list")
    np.testing.assert_allclose(predictions["predicted"], FLATS["price"].drop(1))


def test_a_log_target_is_predicted_in_both_units():
    table = FLATS.assign(price=np.exp(FLATS["area"] / 50)).set_index("street")
    predictions = downloads.linear_predictions(table, replace(REQUEST, log_target=True), Model(), 0)
    np.testing.assert_allclose(
        predictions[["predicted", "predicted log"]], np.c_[table["price"], table["area"] / 50]
    )
    assert predictions["name"].tolist() == table.index.tolist()


@pytest.mark.parametrize("l1_ratio", [0, 1])
@pytest.mark.parametrize(("shift", "scale", "unit"), [(2000, 20, 1), (0, 1e-9, 1e6), (1.7e9, 1e5, 1e-9)])
def test_years_and_other_units_fit_as_well_as_tidy_numbers(l1_ratio, shift, scale, unit):
    x = np.linspace(-1, 1, 60)
    y, errors = np.sin(3 * x) + np.random.default_rng(1).normal(0, 0.1, 60), []
    for columns in ({"x": x, "y": y}, {"x": shift + scale * x, "y": unit * y}):
        fits = your_data.fit_table(pd.DataFrame(columns), Request("y", ("x",)), Model(l1_ratio, 9))
        errors.append(fits.test_error[fits.best])
        assert np.abs(fits.weights[-1]).max() < 0.01 * columns["y"].std()
    assert errors[1] / unit**2 == pytest.approx(errors[0], rel=1e-3)


def test_two_classes_get_scikit_learns_logistic_regression_and_its_confusions():
    table = breast_cancer()
    request = Request("diagnosis", tuple(table)[:4], positive="malignant")
    fits, data = your_data.fit_table(table, request, LOGISTIC), Encoder(table, request).design()
    for at in (0, fits.best, len(fits.lams) // 2):
        logistic = LogisticRegression(
            C=1 / fits.lams[at] if at else np.inf, solver="newton-cholesky", tol=1e-10
        )
        model, (X, y) = make_pipeline(StandardScaler(), logistic).fit(*data.train), data.test
        assert fits.test_error[at] == pytest.approx(log_loss(y, model.predict_proba(X)), rel=1e-5)
        counts = [
            [np.sum((y == actual) & (model.predict(X) == said)) for said in (0, 1)] for actual in (0, 1)
        ]
        assert fits.confusions[at].tolist() == counts
    predictions = downloads.linear_predictions(table, request, LOGISTIC, 1)
    assert predictions["actual"].tolist() == table["diagnosis"].tolist()
    assert (
        (predictions["probability of malignant"] > 0.5) == (predictions["predicted"] == "malignant")
    ).all()


def test_one_more_lambda_is_fitted_alone_and_is_the_one_a_whole_path_gives():
    table, model = diabetes(), Model(1.0)
    request = everything(table, "progression")
    usual, lam = your_data.fit_table(table, request, model), 123.456
    with mock.patch.object(your_data, "validation_of", wraps=your_data.validation_of) as validation:
        one = your_data.fit_lambda(table, request, model, lam, validate=True)
        your_data.fit_lambda(table, request, model, lam, validate=False)
    assert [call.args[3] for call in validation.call_args_list] == [(lam,)]
    merged = your_data.with_lambda(usual, one)
    with mock.patch.object(your_data, "lambda_grid", return_value=tuple(merged.lams)):
        whole = your_data.fit_table(table, request, model)
    for name in ("weights", "test_error", "freedom", "predicted_test"):
        np.testing.assert_allclose(getattr(merged, name), getattr(whole, name), atol=1e-7)
    np.testing.assert_allclose(merged.crossed.mean, whole.crossed.mean)


def test_too_costly_a_fit_is_refused_before_it_starts():
    table = pd.DataFrame(np.random.default_rng(0).random((9000, 800))).add_prefix("x").assign(y=[0, 1] * 4500)
    for experiment in (your_data.fit_table, repeated_splits):
        with pytest.raises(Refusal, match="the limit is 15 s"):
            experiment(table, everything(table, "y", positive="1"), LOGISTIC, pytest.fail)


def test_copies_of_noise_are_not_predicted():
    scores = []
    for seed in range(10):
        noise = pd.DataFrame(np.random.default_rng(seed).standard_normal((20, 19))).add_prefix("x")
        table = pd.concat([noise] * 3, ignore_index=True).assign(id=range(1, 61))
        fits = your_data.fit_table(table, everything(table, "x0", seed=seed), Model())
        scores.append(1 - fits.test_error[fits.best] / fits.outline.test_variance)
    assert np.median(scores) < 0 and max(scores) < 0.8


def test_repeated_splits_are_scikit_learns_with_nadeau_and_bengios_interval():
    table = diabetes_with_products()
    result = repeated_splits(table, everything(table, "progression"), Model())
    for split in (0, 19):
        data = encode(table, "progression", seed=split)
        (X, y), fitted = data.test, LinearRegression().fit(*data.train)
        assert result.errors[UNPENALISED][split] == pytest.approx(
            np.mean((fitted.predict(X) - y) ** 2), rel=1e-6
        )
        assert result.errors[MEAN][split] == pytest.approx(np.mean((data.train[1].mean() - y) ** 2))
    logs = np.log(result.errors["Lasso"] / result.errors[UNPENALISED])
    interval = stats.t.interval(0.95, 19, logs.mean(), np.sqrt(logs.var(ddof=1) * (1 / 20 + 88 / 354)))
    assert result.log_ratio("Lasso", UNPENALISED).ends == pytest.approx(interval)
    kept = dict(zip(result.names, result.kept("Lasso"), strict=True))
    assert len(kept) == 65 and kept["bmi"] == 1 and np.median(list(kept.values())) < 0.3


def test_networks_report_in_the_targets_units_and_name_its_classes():
    result = your_data_networks.networks(FLATS, REQUEST, 0.2, Training(epochs=100), ())
    y = Encoder(FLATS, REQUEST).design().y
    assert result.runs[0].test.loss[-1] == pytest.approx(np.mean((result.final[0] - y)[72:] ** 2), rel=1e-3)
    assert result.runs[0].test.loss[-1] < 0.02 * y.var()
    table, request = (
        FLATS.assign(size=np.where(FLATS["area"] > 75, "large", "small")),
        Request("size", ("area",)),
    )
    result = your_data_networks.networks(table, request, 0.2, Training(epochs=100), ())
    predictions = downloads.predictions(table, request, {"predicted": result.final[1]})
    assert (predictions["predicted"] == table["size"].to_numpy()).mean() > 0.95
    assert np.trace(result.runs[1].probed[-1]) / 18 == pytest.approx(1 - result.runs[1].test.error[-1])


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    table = pd.DataFrame(
        {"=name": ["=1+1", "+a", "-b", "@c", " =d", 'fine, "really"'], "value": [-1.5, 2, 3, 4, 5, 6]}
    )
    with mock.patch("reglab.core.tables.export.CELLS_AT_ONCE", 8):
        header, *rows = csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig")))
    assert header == ["'=name", "value"] and rows[0] == ["'=1+1", "-1.5"]
    assert [row[0] for row in rows[1:]] == ["'+a", "'-b", "'@c", "' =d", 'fine, "really"']


def test_the_wine_file_gives_scikit_learns_coefficients(classic):
    table = classic("winequality-red.csv")
    ours = downloads.coefficients(table, everything(table, "quality"), Model(), 0)
    theirs = LinearRegression().fit(table.iloc[:, :-1], table["quality"])
    np.testing.assert_allclose(ours["refitted on all rows"], [theirs.intercept_, *theirs.coef_], rtol=1e-7)


def test_ames_keeps_every_row_and_validates_as_published(classic):
    table = classic("ames-house-prices.csv")
    fits = your_data.fit_table(table, everything(table, "SalePrice", log_target=True), Model(1.0))
    assert len(fits.outline.rows) == 1460 and not fits.giveaways
    assert np.sqrt(fits.crossed.mean[fits.best]) == pytest.approx(0.15, abs=0.015)


def test_the_heart_file_gives_glmnets_coefficients(classic):
    table = classic("saheart.csv")
    ours = downloads.coefficients(
        table, everything(table, "chd", positive="1"), replace(LOGISTIC, l1_ratio=1), 20
    )
    expected = [-3.304216, 0, 0.04565353, 0.08513348, 0, 0.5211778, 0.007207715, 0, 0, 0.03285591]
    np.testing.assert_allclose(ours["refitted on all rows"], expected, rtol=1e-4)


def test_the_gasoline_file_keeps_glmnets_wavelengths(classic):
    table = classic("gasoline.csv")
    ours = downloads.coefficients(table, everything(table, "octane"), Model(1.0), 6)[1:]
    assert [int(term.split()[0][4:]) for term in ours["term"][ours["refitted on all rows"] != 0]] == [
        912,
        1208,
        1224,
        1362,
        1634,
        1636,
        1698,
    ]
