import gzip
import io

import pytest
from PIL import Image

from reglab.core.tables import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError, read_table


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells where other lines have 2"),
        ("x,y\n1,2,3\n4,5\n6,7\n", "Line 2 has 3 cells"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        ("x,y,z\n1,2,3\n6,7,8\n4,5", "Line 4 has 2 cells"),
        ("x,y,z\n1,2,\n4,5,6,\n6,7,8\n", "Line 3 has 4 cells"),
        ("x y z\n1 2 3\n4   6\n7 8 9\n", "Line 3 has 2 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Line 1, the header"),
        ("x,y\n1.5,2,3\n2.5,4,5\n", "Line 1, the header"),
        ('x,y\n1,a\n2,"b\n3,c\n4,d\n', "Line 3 has a quotation mark"),
        ("city      n\nNew York  1\nOslo      2\n", "Line 2 has 3 cells"),
        ("x,y\n1,2\n3,4,\n5,6\n", "Line 3 has 3 cells"),
        ('x,y\n1,"a \\"b\\" c"\n2,d\n', "Line 2 has a quotation mark"),
        ("", "empty"),
        ("\ufeff \n\n", "empty"),
        (",,\n,,\n", "empty"),
        ("x,y\n", "no rows"),
        ("x,y", "no rows"),
        ("x,y\n,\n", "no rows"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        ("<!DOCTYPE html>\n<html></html>", "HTML"),
    ],
)
def test_text(text, message):
    with pytest.raises(TableError) as refusal:
        read_table(text.encode(), "table.csv")
    assert message in str(refusal.value)


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "pdf"])
def test_pictures_and_documents(kind):
    with pytest.raises(TableError, match="PDF" if kind == "pdf" else "picture"):
        read_table(picture(kind), "table.csv")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
        (gzip.compress(b"x,y\n1,2\n", mtime=0), "compressed"),
    ],
    ids=["xls", "zip", "gzip"],
)
def test_other_formats(data, message):
    with pytest.raises(TableError, match=message):
        read_table(data, "table")


def test_a_file_whose_width_changes_for_good():
    with pytest.raises(TableError, match="Line 2002 has 3 cells"):
        read_table(b"x,y\n" + b"1,2\n" * 2000 + b"1,2,3\n" * 9000, "table.csv")


def test_the_limit_on_bytes():
    with pytest.raises(TableError, match="larger than 50 MB"):
        read_table(bytes(MAX_BYTES + 1), "table.csv")


def test_the_limit_on_rows():
    data = b"x,y\n" + b"1,2\n" * MAX_ROWS
    assert len(read_table(data, "table.csv")) == MAX_ROWS
    with pytest.raises(TableError, match="more than 200,000 rows"):
        read_table(data + b"1,2\n", "table.csv")


def test_the_limit_on_columns():
    row = b"1.5," * (MAX_COLUMNS - 1) + b"2\n"
    assert read_table(row * 3, "table.csv").shape == (3, MAX_COLUMNS)
    with pytest.raises(TableError, match="more than 5,000 columns"):
        read_table((b"1," + row) * 3, "table.csv")


def test_the_limit_on_cells():
    with pytest.raises(TableError, match="more than 10,000,000 cells"):
        read_table((b"1," * 99 + b"2\n") * (MAX_CELLS // 100 + 1), "table.csv")


def test_empty_lines_below_a_wide_table_are_not_filled_in():
    assert read_table((b"1," * 4000 + b"2\n") * 3 + b"\n" * 100_000, "table.csv").shape == (3, 4001)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"12," * 3_000_000, "columns"), (b"1" + b"\n" * 10**6, "rows")],
    ids=["wide", "long"],
)
def test_hopeless_files(data, message):
    with pytest.raises(TableError, match=message):
        read_table(data, "table.csv")
