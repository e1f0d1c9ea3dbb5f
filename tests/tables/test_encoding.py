"""From a table to numbers: the columns' roles, gaps, splits, and what looks too good."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_samples import FLATS, REQUEST

from reglab.core import encode
from reglab.core.limits import Refusal
from reglab.core.linear.folds import splits_of
from reglab.core.tables.encoding import Encoder, Request
from reglab.core.tables.roles import default_target, unsuitable_columns
from reglab.core.tables.splitting import copies
from reglab.core.tables.suspicions import gap_codes, giveaways, without_codes


def test_names_numbers_flags_and_constants_are_neither_target_nor_predictor():
    table = FLATS.assign(count=np.r_[1:40, 41:92], train=[0, 1, 1] * 30, part=["Train", "test"] * 45)
    unsuitable = unsuitable_columns(table)
    assert unsuitable == {
        "id": "is an identifier",
        "street": "is an identifier",
        "country": "never varies",
        "count": "numbers the rows",
        "train": "marks a split",
        "part": "marks a split",
    }
    assert default_target(table, unsuitable) == "price"
    assert not unsuitable_columns(
        pd.DataFrame({"x": range(9), "Year": range(2000, 2009), "paid": range(3, 12), "test": [1, 5, 2] * 3})
    )


@pytest.mark.parametrize(
    ("name", "target", "unsuitable"),
    [
        ("ames-house-prices.csv", "SalePrice", ["Id"]),
        ("saheart.csv", "chd", ["row.names"]),
        ("gasoline.csv", "octane", []),
        ("winequality-red.csv", "quality", []),
        ("car-evaluation.csv", "class", []),
        ("../prostate.csv", "lpsa", ["train"]),
    ],
)
def test_the_classics_open_on_their_usual_target_with_nothing_suspect(classic, name, target, unsuitable):
    table = classic(name)
    assert (
        list(unsuitable_columns(table)) == unsuitable
        and default_target(table, unsuitable_columns(table)) == target
    )
    predictors = tuple(table.columns.drop([target, *unsuitable]))
    assert not gap_codes(table) and not giveaways(Encoder(table, Request(target, predictors)))


def test_a_gap_is_a_level_or_the_training_median_and_only_a_missing_target_loses_its_row():
    table = FLATS.copy()
    table.loc[1:30, "area"] = table.loc[[2, 3], "city"] = table.loc[[4], "price"] = np.nan
    data = encode(table, "price", ["area", "city"])
    assert sorted(data.rows) == [row for row in range(90) if row != 4]
    X = pd.DataFrame(data.X, data.rows, data.names)
    assert set(X.loc[[1, 2, 30], "area"]) == {table["area"][data.rows[: data.training]].median()}
    assert sorted(X.index[X["city: (gap) (against Oslo)"] == 1]) == [2, 3]
    assert len(encode(table, "price", ["area", "city"], complete_rows=True).y) == 60


def test_a_sorted_file_is_shuffled_before_it_is_split():
    data = Encoder(FLATS.sort_values("price"), REQUEST).design()
    assert data.training == 72 and data.test[1].min() < np.median(data.y) < data.test[1].max()


def test_a_rare_class_is_on_both_sides():
    table = FLATS.assign(sold_at_once=[1] * 5 + [0] * 85)
    for seed in range(20):
        assert encode(table, "sold_at_once", ["area"], seed=seed).test[1].sum() == 1


def sides(data):
    """The table's rows on the two sides of every split that a page makes."""
    _, folds = splits_of(data.folds, *data.train, seed=0, groups=data.groups, classes=False)
    cuts = [data.before_validation, data.training]
    return [
        *(np.split(data.rows, [cut]) for cut in cuts),
        *((data.rows[train], data.rows[test]) for train, test in folds),
    ]


@settings(max_examples=30)
@given(st.integers(0, 999), st.booleans(), st.sampled_from(["random", "group", "time"]), st.floats(0.1, 0.9))
def test_copies_groups_and_moments_stay_on_one_side_of_every_split(seed, copied, kind, share):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.random(60), "y": rng.random(60), "unit": rng.permutation(60) // 3})
    table = table.take(rng.integers(0, 60, 150) if copied else range(60)).reset_index(drop=True)
    options = {"random": {}, "group": {"group": "unit"}, "time": {"in_time": True, "time": "unit"}}[kind]
    data = encode(table.assign(id=table.index + 1), "y", ["x"], seed=seed, test_share=share, **options)
    assert sorted(data.rows) == list(table.index)
    for first, second in sides(data):
        assert len(first) and len(second) and not set(table["x"][first]) & set(table["x"][second])
        if kind != "random":
            assert not set(table["unit"][first]) & set(table["unit"][second])
        if kind == "time":
            assert table["unit"][first].max() < table["unit"][second].min()


def test_rows_that_are_equal_by_chance_are_no_copies():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"class": rng.integers(1, 4, 900), "sex": rng.integers(0, 2, 900)})
    assert copies(table.assign(survived=rng.random(900) < 0.2 + 0.5 * table["sex"])) is None


@pytest.mark.parametrize(
    ("table", "changes", "message"),
    [
        (FLATS.head(4), {}, "Too few rows: the table has 4"),
        (FLATS.head(1), {"predictors": ()}, "Too few rows: the table has 1"),
        (FLATS.assign(price=np.nan), {}, "0 once those with gaps are left out"),
        (FLATS, {"target": "country"}, '"country" is constant'),
        (FLATS, {"target": "prize"}, 'no column "prize"'),
        (FLATS, {"predictors": ()}, "at least one predictor"),
        (FLATS, {"predictors": ("country",)}, "None of the chosen predictors varies"),
        (FLATS, {"target": "street"}, "90 classes"),
        (FLATS, {"group": "city"}, 'the same "city" stay together, which leaves 3'),
        (FLATS.assign(price=FLATS["area"] - 50), {"log_target": True}, "has to be above 0"),
        (FLATS.assign(price=[1, 1] + [0] * 88), {"positive": "1"}, 'Too few rows are "1": there are 2'),
        (FLATS.assign(area=FLATS["area"] * 1e200), {}, "too large"),
        (
            pd.DataFrame({"price": range(6000), "name": map(str, range(6000))}),
            {"predictors": ("name",)},
            '"name" alone has 6,000 categories',
        ),
    ],
)
def test_refusals_name_their_cause(table, changes, message):
    with pytest.raises(Refusal, match=message):
        Encoder(table, replace(REQUEST, **changes))


def test_air_qualitys_code_is_found_in_every_column(classic):
    table = classic("AirQualityUCI.csv")
    codes = gap_codes(table)
    mended = without_codes(table, codes)
    assert list(codes) == [-200] and mended.isna().sum().sum() - table.isna().sum().sum() == 16_701
    assert mended["T"].mean() == pytest.approx(18.317829)


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([*range(20, 60), -999], -999),
        ([*range(20, 60), 999, 999], 999),
        ([*np.linspace(310, 420, 50), -99.99, -99.99], -99.99),
        ([*range(1, 400), *[-1] * 30], -1),
        (list(range(100)), None),
        (list(range(-200, 200)), None),
        ([-1, 0, 1, 2, 3, 4, 5, 6] * 9, None),
        ([-1, 1] * 20, None),
    ],
)
def test_a_code_for_a_gap_stands_apart(values, code):
    assert gap_codes(pd.DataFrame({"x": values})) == ({code: ["x"]} if code else {})


@pytest.mark.parametrize(
    ("formula", "named"),
    [
        (lambda t: t.a + 2 * t.c, ["a", "c"]),
        (lambda t: (t.a / t.b**2).round(6), ["a", "b"]),
        (lambda t: np.log(t.d), ["d"]),
        (lambda t: t.b + 7 * (t.kind == "x"), ["b", "kind"]),
        (lambda t: np.where(t.c > 2, "high", "low"), ["c"]),
        (lambda t: t.kind.str.upper(), ["kind"]),
        (lambda t: t.a + t.c + np.random.default_rng(1).normal(0, 0.01, len(t)), []),
    ],
)
@pytest.mark.parametrize("others", [0, 300])
def test_the_predictors_that_give_the_target_away_are_named(formula, named, others):
    columns = [*"abcd", *(f"x{each}" for each in range(others))]
    table = pd.DataFrame(np.random.default_rng(0).uniform(1, 3, (120, len(columns))), columns=columns)
    table = table.assign(kind=["x", "y", "z"] * 40)
    assert giveaways(Encoder(table.assign(y=formula), Request("y", tuple(table)))) == named
