import io
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
import xlwt
from openpyxl.styles import Font

from reglab.core.tables import ReadOptions, TableError, TableWarning, read, read_table
from reglab.core.tables.limits import MAX_UNPACKED_BYTES

ROWS = [["x", "y"], [0.5, 1], [1.234, 2]]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_part(data, name, content):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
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
    assert read(workbook(*sheets), "a.xlsx").frame.to_dict("list") == {"x": [0.5, 1.234], "y": [1, 2]}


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
        read_table(with_part(workbook(ROWS), "xl/more.xml", bytes(MAX_UNPACKED_BYTES)), "a.xlsx")


@pytest.mark.parametrize("cell", ["T200000", "CAA40000", "XFD1048576"])
def test_one_far_away_cell(cell):
    book = openpyxl.load_workbook(io.BytesIO(workbook(ROWS)))
    book.active[cell] = 1
    with pytest.raises(TableError, match="far from the table"):
        read_table(saved(book), "a.xlsx")


def test_formatting_on_empty_cells_is_ignored():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["x", "y"], *([n, n / 2] for n in range(30))])))
    for row in [*range(40, 2000), 2**20]:
        book.active.cell(row, 16_000).font = Font(bold=True)
    assert read_table(saved(book), "a.xlsx").shape == (30, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Title"], [], *ROWS, ["oops", 3], [4, 5]], 'Column "x", row 6: "oops"'),
        ([[], *ROWS, ["1,234", 3]], 'row 5: "1,234" could be 1234 or 1.234'),
    ],
)
def test_odd_cells_are_named(rows, message):
    assert message in read(workbook(rows), "a.xlsx").untyped["x"]


def test_a_formula_with_no_result_is_a_named_gap():
    with pytest.warns(TableWarning, match="formula in cell B4 has no saved result"):
        assert read_table(workbook([*ROWS, [2, "=A4*2"]]), "a.xlsx")["y"].isna().tolist() == [0, 0, 1]


def several_sheets(kind, name):
    sheets = {"Summary": [["what", "mean"], ["x", 0.867]], name: ROWS, "Empty": []}
    if kind == "xls":
        book = xlwt.Workbook()
        for title, rows in sheets.items():
            sheet = book.add_sheet(title)
            for line, row in enumerate(rows):
                for place, cell in enumerate(row):
                    sheet.write(line, place, cell)
        return saved(book)
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as writer:
        for title, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=title, header=False, index=False)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
@pytest.mark.parametrize("name", ["Data", "Trial 3"])
def test_the_data_wins_over_a_summary_before_it(kind, name):
    reading = read(several_sheets(kind, name), "book")
    assert reading.frame.to_dict("list") == {"x": [0.5, 1.234], "y": [1, 2]}
    assert (reading.format, reading.sheet, reading.sheets) == (kind, name, ("Summary", name, "Empty"))
    assert reading.notes == (f'The sheet "{name}" is read. Left out as other sheets: "Summary".',)


def test_a_sheet_can_be_chosen():
    data = several_sheets("xlsx", "Data")
    assert read_table(data, "a.xlsx", sheet="Summary").to_dict("list") == {"what": ["x"], "mean": [0.867]}
    with pytest.raises(TableError, match=r'no sheet "Sums"\. Its sheets are "Summary", "Data", "Empty"'):
        read(data, "a.xlsx", ReadOptions(sheet="Sums"))


def test_a_hidden_sheet_is_read_only_when_asked_for():
    book = openpyxl.load_workbook(io.BytesIO(workbook(ROWS, ROWS + ROWS[1:])))
    book["Sheet1"].sheet_state = "hidden"
    assert read(saved(book), "a.xlsx").sheet == "Sheet"
    assert len(read_table(saved(book), "a.xlsx", sheet="Sheet1")) == 4
