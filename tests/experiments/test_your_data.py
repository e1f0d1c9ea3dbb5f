import csv
import io

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from reglab.core import Training, read_table
from reglab.core.experiments import your_data, your_data_networks
from reglab.core.limits import Refusal
from reglab.core.linear.problem import Model
from reglab.core.tables.encoding import Request, design, gaps
from reglab.core.tables.export import to_csv
from reglab.core.tables.roles import default_target, unsuitable_columns

RNG = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "id": RNG.permutation(90) + 500,
        "street": [f"Street {row}" for row in range(90)],
        "area": RNG.uniform(30, 120, 90),
        "city": ["Oslo", "Oslo", "Bergen", "Oslo", "Tromsø"] * 18,
        "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(RNG.integers(0, 900, 90), "D"),
        "country": "Norway",
    }
)
FLATS["price"] = (
    3 * FLATS["area"]
    - 40 * (FLATS["city"] == "Bergen")
    + 0.1 * (FLATS["sold"] - pd.Timestamp("1970")).dt.days
)
REQUEST = Request("price", ("area", "city", "sold"))


def test_identifiers_and_constants_are_not_predictors_by_default():
    unsuitable = unsuitable_columns(FLATS.assign(count=np.arange(90) + 1))
    assert unsuitable == {
        "id": "is an identifier",
        "street": "is an identifier",
        "country": "never varies",
        "count": "numbers the rows",
    }
    assert default_target(FLATS.assign(count=np.arange(90) + 1), unsuitable) == "price"
    assert not unsuitable_columns(
        pd.DataFrame({"x": range(9), "Year": range(2000, 2009), "paid": range(3, 12)})
    )


def test_categories_and_dates_give_coefficients_in_the_datas_units():
    table = your_data.coefficients(design(FLATS, REQUEST), Model(), 0).set_index("term")
    expected = {
        "intercept": 0,
        "area": 3,
        "city: Bergen (against Oslo)": -40,
        "city: Tromsø (against Oslo)": 0,
        "sold (days since 1970)": 0.1,
    }
    for column in table:
        assert table[column].to_dict() == pytest.approx(expected, abs=1e-8)


def test_only_gaps_in_chosen_columns_leave_rows_out():
    table = FLATS.copy()
    table.loc[[1, 2], "area"] = table.loc[[2, 3], "city"] = table.loc[[4], "street"] = np.nan
    assert gaps(table, REQUEST)[1] == {"area": 2, "city": 2}
    predictions = your_data.linear_predictions(design(table, REQUEST), Model(), 0, table.index)
    assert predictions["row"].tolist() == [1, *range(5, 91)]
    np.testing.assert_allclose(predictions["predicted"], table["price"].drop([1, 2, 3]))


def test_a_sorted_file_is_shuffled_before_it_is_split():
    data = design(FLATS.sort_values("price"), REQUEST)
    assert data.training == 72 and data.test[1].min() < np.median(data.y) < data.test[1].max()


@pytest.mark.parametrize("l1_ratio", [0, 1])
@pytest.mark.parametrize(("shift", "scale", "unit"), [(2000, 20, 1), (0, 1e-9, 1e6), (1.7e9, 1e5, 1e-9)])
def test_years_and_other_units_fit_as_well_as_tidy_numbers(l1_ratio, shift, scale, unit):
    x = np.linspace(-1, 1, 60)
    y, model, errors = np.sin(3 * x) + np.random.default_rng(1).normal(0, 0.1, 60), Model(l1_ratio, 9), []
    for columns in ({"x": x, "y": y}, {"x": shift + scale * x, "y": unit * y}):
        data = design(pd.DataFrame(columns), Request("y", ("x",)))
        fitted = your_data.penalised(data, model, your_data.lambda_grid(data, model), 0)
        errors.append(fitted.test_error[fitted.best])
        assert np.abs(fitted.path.weights[-1]).max() < 0.01 * data.y.std()
    assert errors[1] / unit**2 == pytest.approx(errors[0], rel=1e-3)


@pytest.mark.parametrize(
    ("table", "request_", "message"),
    [
        (FLATS.head(4), REQUEST, "Too few rows: the table has 4"),
        (FLATS.head(1), Request("price", ()), "Too few rows: the table has 1"),
        (FLATS.assign(area=np.nan), REQUEST, "0 with no gap"),
        (FLATS, Request("country", ("area",)), '"country" is constant'),
        (FLATS, Request("price", ()), "at least one predictor"),
        (FLATS, Request("price", ("country",)), "None of the chosen predictors varies"),
        (FLATS, Request("street", ("area",)), "90 classes"),
        (FLATS.assign(area=FLATS["area"] * 1e200), REQUEST, "too large"),
        (
            pd.DataFrame({"y": range(300), "name": map(str, range(300))}),
            Request("y", ("name",)),
            '"name" alone has 300 categories',
        ),
    ],
)
def test_refusals_name_their_cause(table, request_, message):
    with pytest.raises(Refusal, match=message):
        design(table, request_)


def test_networks_report_in_the_targets_units_and_name_its_classes():
    data = design(FLATS, REQUEST)
    result = your_data_networks.networks(data, 0.2, Training(epochs=100))
    assert result.runs[0].test.loss[-1] == pytest.approx(
        np.mean((result.final[0] - data.y)[72:] ** 2), rel=1e-3
    )
    assert result.runs[0].test.loss[-1] < 0.02 * data.y.var()
    data = design(
        FLATS.assign(size=np.where(FLATS["area"] > 75, "large", "small")), Request("size", ("area",))
    )
    predicted = your_data_networks.networks(data, 0.2, Training(epochs=100)).final[1]
    table = your_data.predictions_table(data, {"predicted": predicted}, FLATS.index)
    assert (table["actual"] == table["predicted"]).mean() > 0.95 and set(table["actual"]) == {
        "large",
        "small",
    }


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    table = pd.DataFrame(
        {"=name": ["=1+1", "+a", "-b", "@c", " =d", 'fine, "really"'], "value": [-1.5, 2, 3, 4, 5, 6]}
    )
    header, *rows = csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig")))
    assert header == ["'=name", "value"] and rows[0] == ["'=1+1", "-1.5"]
    assert [row[0] for row in rows[1:]] == ["'+a", "'-b", "'@c", "' =d", 'fine, "really"']


def test_the_wine_file_gives_scikit_learns_coefficients(reference):
    table = read_table((reference / "files" / "winequality-red.csv").read_bytes(), "wine.csv")
    assert not unsuitable_columns(table) and default_target(table, {}) == "quality"
    ours = your_data.coefficients(design(table, Request("quality", tuple(table)[:-1])), Model(), 0)
    theirs = LinearRegression().fit(table.iloc[:, :-1], table["quality"])
    np.testing.assert_allclose(ours["refitted on all rows"], [theirs.intercept_, *theirs.coef_], rtol=1e-7)
