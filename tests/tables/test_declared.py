import io
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reglab.core.tables import MAX_ROWS, TableError, read

ARFF = """% Trial 3
@RELATION trial
@ATTRIBUTE 'body mass'\tREAL
@attribute count integer
@attribute sick {0,1}
@attribute town string
@attribute day date "yyyy-MM-dd"

@data
1.5,2,0,'São Paulo',2024-01-31
% a pause
?,2.5,1,"a, b",?
"""


def parquet(columns, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, **options)
    return file.getvalue()


def cells(reading):
    return reading.frame.astype(object).fillna("gap").to_dict("list")


def test_arff():
    reading = read(ARFF.encode(), "trial")
    assert (reading.format, reading.header_line) == ("arff", None)
    assert cells(reading) == {
        "body mass": [1.5, "gap"],
        "count": [2, 2.5],
        "sick": ["0", "1"],
        "town": ["São Paulo", "a, b"],
        "day": [pd.Timestamp("2024-01-31"), "gap"],
    }


def test_sparse_arff():
    text = "@relation r\n@attribute a numeric\n@attribute b {no,yes}\n@data\n{0 1.5}\n{1 yes}\n"
    assert cells(read(text.encode(), "a.arff")) == {"a": [1.5, 0], "b": ["no", "yes"]}


def test_faults_in_arff_are_named():
    assert 'line 12: "oops"' in read(ARFF.replace("?,2.5", "oops,2.5").encode(), "a").untyped["body mass"]
    with pytest.raises(TableError, match="line 13"):
        read(f"{ARFF}1,2\n".encode(), "a.arff")


def test_parquet_keeps_its_types():
    columns = {
        "x": [1.234, None],
        "id": [2**53 + 1, 1],
        "price": [Decimal("1.234"), Decimal("2.000")],
        "ok": [True, False],
        "code": pa.array(["1", "2"]).dictionary_encode(),
        "note": ["0,5", "1,5"],
        "day": [date(2024, 1, 2), None],
        "at": pd.to_datetime(["2024-01-05T10:00+02:00"] * 2),
        "tags": [[1], [2, 3]],
    }
    reading = read(parquet(columns), "a")
    assert cells(reading) == {
        "x": [1.234, "gap"],
        "id": [2**53 + 1, 1],
        "price": [1.234, 2],
        "ok": ["true", "false"],
        "code": ["1", "2"],
        "note": [0.5, 1.5],
        "day": [pd.Timestamp("2024-01-02"), "gap"],
        "at": [pd.Timestamp("2024-01-05 08:00")] * 2,
    }
    assert reading.format == "parquet" and '"tags"' in reading.notes[0]


def test_row_names_in_parquet():
    table = pd.DataFrame({"x": [1, 2]}, index=["a", "b"])
    pd.testing.assert_frame_equal(read(table.to_parquet(), "a").frame, table)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"x": np.zeros(MAX_ROWS + 1)}, "rows"),
        (dict.fromkeys(map(str, range(51)), np.zeros(MAX_ROWS)), "cells"),
        ({"x": pa.DictionaryArray.from_arrays(np.zeros(MAX_ROWS, int), ["a" * 100_000])}, "unpacks"),
    ],
)
def test_a_small_parquet_file_that_holds_too_much(columns, message):
    data = parquet(columns, store_schema=False)
    assert len(data) < 100_000
    with pytest.raises(TableError, match=message):
        read(data, "a.parquet")


def test_a_cut_off_parquet_file():
    with pytest.raises(TableError, match="damaged"):
        read(parquet({"x": [1, 2]})[:-20], "a.parquet")


def test_a_small_sparse_arff_file_that_holds_too_much(monkeypatch):
    monkeypatch.setattr("reglab.core.tables.limits.MAX_UNPACKED_BYTES", 10**6)
    text = f"@relation r\n@attribute a numeric\n@attribute b {{{'x' * 10_000},y}}\n@data\n" + "{0 1}\n" * 200
    with pytest.raises(TableError, match="unpacks"):
        read(text.encode(), "a.arff")


def test_a_parquet_row_of_gaps_is_kept():
    assert cells(read(parquet({"x": [None, 1.5, None]}), "a")) == {"x": ["gap", 1.5, "gap"]}
