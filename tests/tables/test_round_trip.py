import contextlib
import io
from datetime import date

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.core.tables import TableError, read

WORDS = ["red", "New York", "a, b", 'say "hi"', "x;y", "Zürich", "None", "it's"]
KINDS = [
    st.integers(-(10**9), 10**9),
    st.floats(allow_nan=False, allow_infinity=False),
    st.integers(-(10**6), 10**6).map(lambda cents: cents / 100),
    st.sampled_from(WORDS),
    st.dates(date(1900, 3, 1), date(2100, 1, 1)).map(lambda day: pd.Timestamp(day).as_unit("us")),
]


@st.composite
def tables(draw, kinds=tuple(KINDS)):
    rows = draw(st.integers(3, 12))
    table = {"n": range(rows)}
    for place, kind in enumerate(draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=4))):
        cells = [draw(kind), *draw(st.lists(kind | st.none(), min_size=rows - 1, max_size=rows - 1))]
        table[f"value {place}"] = draw(st.permutations(cells))
    return pd.DataFrame(table)


def assert_same(table, expected):
    pd.testing.assert_frame_equal(table, expected, check_exact=True, check_dtype=False)


@given(
    tables(),
    st.sampled_from([",.", ",,", ";.", ";,", "\t.", "\t,", "|."]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["", "Results\n", "# a comment, with a comma\n\n"]),
    st.sampled_from(["", "NA", "?"]),
)
def test_text(table, marks, line_end, encoding, title, gap):
    text = title + table.to_csv(index=False, sep=marks[0], decimal=marks[1], na_rep=gap, lineterminator="\n")
    reading = read(text.replace("\n", line_end).encode(encoding), "table.csv")
    assert all("could be" in reason for reason in reading.untyped.values())  # a lone 1,125
    assert_same(reading.frame.drop(columns=[*reading.untyped]), table.drop(columns=[*reading.untyped]))
    assert len(reading.notes) == bool(title)


@settings(max_examples=20)
@given(tables(kinds=(KINDS[0], *KINDS[2:])), st.integers(0, 3), st.integers(0, 2))
def test_workbooks(table, top, left):
    file = io.BytesIO()
    table.to_excel(file, index=False, startrow=top, startcol=left)
    assert_same(read(file.getvalue(), "table.xlsx").frame, table)


@given(tables())
def test_parquet(table):
    assert_same(read(table.to_parquet(), "table.parquet").frame, table)


@given(st.binary(max_size=60) | st.text("12.,;\t \n\n\"'#a-:/%|\\", max_size=60).map(str.encode))
def test_anything_is_read_or_refused(data):
    with contextlib.suppress(TableError):
        table = read(data, "table.csv").frame
        assert len(table) and table.columns.is_unique and all(table.columns)
