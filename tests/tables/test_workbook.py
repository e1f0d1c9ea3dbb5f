import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from reglab.core.tables import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, TableError, read_table

ROWS = [["x", "y"], [0.5, 1], [1.234, 2]]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_part(data, name, content):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        [ROWS],
        [[], ROWS],
        [[["Read me"], ["The data is on the next sheet."]], ROWS],
        [[["Results"], [], *([None, *row] for row in ROWS), [], ["Source: my notebook"]]],
        [[["x", "y"], ["0,5", "1"], [1.234, " 2 "]]],
        [[*ROWS, ["Total", 3]]],
    ],
    ids=["clean", "empty sheet", "cover sheet", "title and margin", "numbers as text", "total"],
)
def test_layouts(sheets):
    assert read_table(workbook(*sheets), "a.xlsx").to_dict("list") == {"x": [0.5, 1.234], "y": [1, 2]}


def test_kinds_of_cell():
    days = [datetime(2024, 1, 2), datetime(2024, 3, 4, 5, 6)]
    rows = [["day", "ok", "ratio"], [days[0], True, "#DIV/0!"], [days[1], False, 1 / 3]]
    table = read_table(workbook(rows), "a.xlsx").fillna({"ratio": -1})
    assert table.to_dict("list") == {"day": days, "ok": ["True", "False"], "ratio": [-1, 1 / 3]}


def test_the_content_decides_the_format():
    assert read_table(workbook(ROWS), "a.csv").equals(read_table(b"x,y\n0.5,1\n1.234,2\n", "a.xlsx"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "empty"),
        (ROWS[:1], "no rows"),
        ([["Title"], [], *ROWS, ["oops", 3], [4, 5]], 'Column "x", line 6: "oops"'),
        ([*ROWS, ["1,234", 3]], 'line 4: "1,234" could be 1234 or 1.234'),
        ([*ROWS, [2, "=A4*2"]], "formula in cell B4 has no saved result"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(TableError, match=message):
        read_table(workbook(rows), "a.xlsx")


def test_a_cut_off_workbook():
    with pytest.raises(TableError, match="damaged"):
        read_table(workbook(ROWS)[:2000], "a.xlsx")


def test_another_kind_of_zip():
    with pytest.raises(TableError, match="zip archive"):
        read_table(with_part(b"", "table.csv", "x,y\n1,2\n"), "a.zip")


def test_a_small_workbook_that_unpacks_to_a_huge_one():
    with pytest.raises(TableError, match="unpacks to more than"):
        read_table(with_part(workbook(ROWS), "xl/more.xml", bytes(MAX_WORKBOOK_BYTES)), "a.xlsx")


def test_the_limit_on_cells():
    data = with_part(workbook(ROWS), "xl/worksheets/sheet2.xml", "<c><v>1</v></c>" * MAX_WORKBOOK_CELLS)
    with pytest.raises(TableError, match=f"more than {MAX_WORKBOOK_CELLS:,} cells"):
        read_table(data, "a.xlsx")
