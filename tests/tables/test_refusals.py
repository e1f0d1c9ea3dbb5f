import gzip
import io

import pytest
from PIL import Image

from reglab.core.tables import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TableError, read_table


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,oops\n5,6\n", 'Column "y", line 3: "oops" is not a number'),
        ("x,y\n1.5,oops\n3,4\n5,6\n", 'Column "y", line 2: "oops"'),
        ("who,y\nAnn,absent\nBo,4\nCy,6\n", 'Column "y", line 2: "absent"'),
        ("x,y\n1,2\n3,4\noops,6\n", 'Column "x", line 4: "oops"'),
        ("x\n1\n2\noops\n", 'Column "x", line 4: "oops"'),
        ('Title\n\nx,y\n"a\nb",2\n\nc,4\nd,oops\n', 'line 8: "oops"'),
        ("sep=;\nx;y\n1;2\n3;oops\n5;6\n", 'line 4: "oops"'),
        ("x,y\n1,2\n3,inf\n5,6\n", 'line 3: "inf"'),
        ("x,y\n1,2\n3,1e999\n5,6\n", 'line 3: "1e999" is too large'),
        ("x,y\n1,2\n3,4\nx,y\n5,6\n", 'line 4: "x"'),
        ("x,y\n1,2.5\n2,<LOD\n3,<LOD\n4,<LOD\n5,<LOD\n6,3.5\n7,4.5\n", 'line 3: "<LOD"'),
        ("x,y\n1,5%\n3,7\n", 'line 3: "7" is in another unit'),
        ("x,y\n1,$5\n3,€7\n", 'line 3: "€7" is in another unit'),
        ('x,y\n1,950\n2,"1,234"\n', 'line 3: "1,234" could be 1234 or 1.234'),
        ("x;y\n1;950\n2;1.234\n", 'line 3: "1.234" could be 1234 or 1.234'),
        ("d,y\n01/02/2024,1\n03/04/2024,2\n", 'line 2: "01/02/2024" could have the day or the month first'),
        ("d,y\n13/02/2024,1\n02/13/2024,2\n", 'line 3: "02/13/2024" is not a valid date'),
        ("d,y\n2024-02-01,1\n2024-02-30,2\n", 'line 3: "2024-02-30" is not a valid date'),
        ("d,y\n2024-02-01,1\nsoon,2\n2024-02-03,2\n", 'line 3: "soon" is not a date'),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells where other lines have 2"),
        ("x,y\n1,2,3\n4,5\n6,7\n", "Line 2 has 3 cells"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        ("x,y,z\n1,2,3\n6,7,8\n4,5", "Line 4 has 2 cells"),
        ("x,y,z\n1,2,\n4,5,6,\n6,7,8\n", "Line 3 has 4 cells"),
        ("x y z\n1 2 3\n4   6\n7 8 9\n", "Line 3 has 2 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Line 1, the header"),
        ("x,y\n1.5,2,3\n2.5,4,5\n", "Line 1, the header"),
        ('x,y\n1,a\n2,"b\n3,c\n4,d\n', "Line 3 has a quotation mark"),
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
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "old .xls"),
        (b"PK\x03\x04 and no more", "damaged"),
        (gzip.compress(b"x,y\n1,2\n", mtime=0), "compressed"),
    ],
    ids=["xls", "zip", "gzip"],
)
def test_other_formats(data, message):
    with pytest.raises(TableError, match=message):
        read_table(data, "table")


def test_a_stray_word_far_down_is_found():
    with pytest.raises(TableError, match='line 5002: "oops"'):
        read_table(b"x,y\n" + b"1.5,2\n" * 5000 + b"oops,3\n4,5\n", "table.csv")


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
    with pytest.raises(TableError, match="more than 500 columns"):
        read_table((b"1," + row) * 3, "table.csv")
