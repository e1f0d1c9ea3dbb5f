import pandas as pd
import pytest

from reglab.core.tables import read as read_file

POINTS = [[0.5, 1.25], [1.5, 2.75], [2.5, 3.5], [3.5, 4.5]]


def read(path):
    reading = read_file(path.read_bytes(), path.name)
    assert not reading.untyped
    return reading.frame


@pytest.mark.parametrize(
    ("name", "shape", "column", "mean"),
    [
        ("winequality-red.csv", (1599, 12), "quality", 5.636023),
        ("co2_annmean_mlo.csv", (64, 3), "mean", 358.295156),
    ],
)
def test_published_files(reference, name, shape, column, mean):
    table = read(reference / "files" / name)
    assert table.shape == table.select_dtypes("number").shape == shape
    assert table[column].mean() == pytest.approx(mean, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "columns", "rows"),
    [
        ("title-semicolon-decimal-comma.csv", ["Größe", "Zeit"], 4),
        ("title-padded-empty-rows.csv", ["x", "y"], 4),
        ("spaces-no-header.txt", ["column 1", "column 2"], 4),
        ("row-names-and-gaps.csv", ["x", "y", "group"], 6),
    ],
)
def test_the_four_points(reference, name, columns, rows):
    table = read(reference / "files" / name)
    assert (table.columns.tolist(), len(table)) == (columns, rows)
    assert table.iloc[:, :2].dropna().to_numpy().tolist() == POINTS


def test_clean_files_are_read_to_the_last_bit(reference):
    for path in reference.glob("*.csv"):
        expected = pd.read_csv(path, engine="pyarrow")
        pd.testing.assert_frame_equal(read(path), expected, check_exact=True, check_dtype=False)


@pytest.mark.parametrize(
    ("name", "shape", "numeric", "column", "mean"),
    [
        ("ames-house-prices.csv", (1460, 81), 38, "SalePrice", 180921.196),
        ("gasoline.csv", (60, 402), 402, "octane", 87.1775),
        ("auto-mpg.data", (398, 9), 8, "column 1", 23.514573),
        ("saheart.csv", (462, 11), 10, "chd", 160 / 462),
    ],
)
def test_the_classics(reference, name, shape, numeric, column, mean):
    table = read(reference / "files" / name)
    assert (table.shape, table.select_dtypes("number").shape[1]) == (shape, numeric)
    assert table[column].mean() == pytest.approx(mean, rel=1e-7)


def test_gaps_in_auto_mpg(reference):
    assert read(reference / "files" / "auto-mpg.data").isna().sum().tolist() == [0, 0, 0, 6, 0, 0, 0, 0, 0]


def test_air_quality(reference):
    table = read(reference / "files" / "AirQualityUCI.csv")
    numbers = table.select_dtypes("number")
    assert (table.shape, numbers.shape[1]) == ((9357, 15), 13)
    assert table.iloc[0, :2].tolist() == [pd.Timestamp("2004-03-10"), "18.00.00"]
    assert (numbers == -200).sum().sum() == 16_701
    assert table["T"][table["T"] != -200].mean() == pytest.approx(18.317829, abs=1e-6)


def test_cars_are_all_categories(reference):
    path = reference / "files" / "car-evaluation.csv"
    pd.testing.assert_frame_equal(read(path), pd.read_csv(path, dtype="str"))


def test_comments_over_lines(reference):
    path = reference / "files" / "comments-over-lines.csv"
    assert read(path).shape == (300, 3)
    pd.testing.assert_frame_equal(read(path), pd.read_csv(path))
