import pandas as pd
import pytest

from reglab.core.tables import read_table

POINTS = [[0.5, 1.25], [1.5, 2.75], [2.5, 3.5], [3.5, 4.5]]


def read(path):
    return read_table(path.read_bytes(), path.name)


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
