import numpy as np
import pandas as pd
import pytest

from reglab.core.tables import ReadOptions, TableError
from reglab.core.tables import read as read_file

X, Y = [0.5, 1.5, 2.5, 3.5], [1.25, 2.75, 3.5, 4.5]
ROWS = "0.5,1.25\n1.5,2.75\n2.5,3.5\n3.5,4.5\n"
CLEAN = "x,y\n" + ROWS
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text):
    return read_file(text.encode(), "pasted.txt").frame


def column(*cells):
    return read("v;n\n" + "".join(f"{cell};{n}\n" for n, cell in enumerate(cells)))["v"]


SPELLINGS = {
    "clean": CLEAN,
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "one space": CLEAN.replace(",", " "),
    "aligned": "   x     y\n 0.5  1.25\n 1.5  2.75\n 2.5   3.5 \n 3.5   4.5\n",
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": 'x,y\n"0,5","1,25"\n"1,5", "2,75"\n"2,5","3,5"\n"3,5","4,5"\n',
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "empty lines": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "title": "My results\n" + CLEAN,
    "title with commas": "Lab 3, group B, Monday\n" + CLEAN,
    "title as wide as the table": "Lab 3, group B\n\n" + CLEAN,
    "long preamble": "Some words about the instrument.\n" * 80 + CLEAN,
    "comments": "# made by me, today\n" + CLEAN.replace("2.5,", "# paused\n2.5,"),
    "savetxt": "# x y\n" + ROWS.replace(",", " "),
    "savetxt with commas": "# x,y\n" + ROWS,
    "closing separators": CLEAN.replace("\n", ",\n"),
    "closing separators in rows": "x,y\n" + ROWS.replace("\n", ",\n"),
    "closing separator in the header": "x,y,\n" + ROWS,
    "margins": ",,,\n,Title,,\n" + "".join(f",{line},\n" for line in CLEAN.split()) + ",,,\n" * 3000,
    "stray spaces": " x , y \n" + ROWS.replace(",", " ,\u00a0"),
    "markdown": "| x | y |\n|---|--:|\n" + "".join(f"| {x} | {y} |\n" for x, y in zip(X, Y, strict=True)),
    "code fence": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,12\n",
    "mean and source": CLEAN + "Mean,3\n\nSource: my notebook, page 3, 2024\n",
    "note": CLEAN + "All values are rounded.\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_of_one_table(text):
    pd.testing.assert_frame_equal(read(text), pd.DataFrame({"x": X, "y": Y}), check_index_type=True)


@pytest.mark.parametrize("title", ["", "My own results\n\n"])
@pytest.mark.parametrize("rows", [ROWS, ROWS.replace(",", "  "), GERMAN[4:], GERMAN[4:].replace(";", "\t")])
def test_no_header(title, rows):
    assert read(title + rows).to_dict("list") == {"column 1": X, "column 2": Y}


def test_plain_text_is_not_taken_for_a_code_page():
    assert read_file(CLEAN.encode(), "a.csv").encoding == "ascii"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["Größe", "año", "t °C", "£ paid", "length µm", "café €"])
def test_unicode(encoding, name):
    reading = read_file(CLEAN.replace("x", name).encode(encoding), "a.csv")
    assert reading.frame.to_dict("list") == {name: X, "y": Y}
    assert reading.encoding == encoding.removesuffix("-sig")


@pytest.mark.parametrize(
    ("encoding", "name", "places"),
    [
        ("cp1252", "Größe", ["München", "Köln", "Düsseldorf"]),
        ("cp1252", "país", ["España", "México", "Perú"]),
        ("cp1253", "πόλη", ["Αθήνα", "Θεσσαλονίκη", "Πάτρα"]),
        ("cp1250", "miejscowość", ["Łódź", "Kraków", "Gdańsk"]),
        ("cp1251", "город", ["Москва", "Казань"]),
        ("cp932", "都市", ["東京", "大阪", "さいたま"]),
        ("cp949", "도시", ["서울", "부산"]),
        ("gb18030", "城市", ["北京", "上海"]),
    ],
)
def test_code_pages(encoding, name, places):
    text = f"{name};n\n" + "".join(f"{place};1\n" for place in places)
    chosen = None if encoding.startswith("cp12") else encoding  # The East Asian ones are not detected.
    reading = read_file(text.encode(encoding), "a.csv", ReadOptions(encoding=chosen))
    assert (reading.encoding, reading.frame[name].tolist()) == (encoding, places)


@pytest.mark.parametrize("name", ["Größe", "año", "t °C", "£ paid", "length µm", "café €"])
def test_one_accented_word_keeps_its_numbers_and_the_encoding_can_be_chosen(name):
    data = CLEAN.replace("x", name).encode("cp1252")
    assert read_file(data, "a.csv").frame.to_numpy().T.tolist() == [X, Y]
    assert read_file(data, "a.csv", ReadOptions(encoding="cp1252")).frame.columns[0] == name
    with pytest.raises(TableError, match="not in the encoding utf-8"):
        read_file(data, "a.csv", ReadOptions(encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file(encoding):
    text = "n,place\n" + "1,home\n" * 50_000 + "2,café\n"
    assert read_file(text.encode(encoding), "a.csv").frame["place"].iloc[-1] == "café"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1.5\n2.5\n", {"x": [1.5, 2.5]}),
        ("1.5\n2.5\n", {"column 1": [1.5, 2.5]}),
        ("x\n1,5\n2,25\n3\n", {"x": [1.5, 2.25, 3]}),
        ("body mass\n1.5\n2.5\n3.5\n", {"body mass": [1.5, 2.5, 3.5]}),
        ("at\n2024-01-05 10:00\n", {"at": [pd.Timestamp("2024-01-05 10:00")]}),
        ('city n\n"New York" 1\n"Oslo" 2\n', {"city": ["New York", "Oslo"], "n": [1, 2]}),
        ("a,b\nred,big\nblue,small\n", {"a": ["red", "blue"], "b": ["big", "small"]}),
        ("who,n\nAnn Lee Ray,1\nBo Li Wu,2\n", {"who": ["Ann Lee Ray", "Bo Li Wu"], "n": [1, 2]}),
        ("tags,n\na;b;c,1\nd;e;f,2\n", {"tags": ["a;b;c", "d;e;f"], "n": [1, 2]}),
        ('a,n\n"two\nlines",1\n"""b"", c",2\n', {"a": ["two\nlines", '"b", c'], "n": [1, 2]}),
        ("a,n\nb\0,1\nb,2\n" + "b,3\n" * 50, {"a": ["b"] * 52, "n": [1, 2] + [3] * 50}),
        ("#,hp\n1,45\n2,60\n", {"#": [1, 2], "hp": [45, 60]}),
        ("# of rooms,price\n1,45\n2,60\n", {"# of rooms": [1, 2], "price": [45, 60]}),
        ("ink,n\n#ff0000,1\n#00ff00,2\n", {"ink": ["#ff0000", "#00ff00"], "n": [1, 2]}),
        ("x,x,,x (2)\n1,2,3,4\n", {"x": [1], "x (3)": [2], "column 3": [3], "x (2)": [4]}),
        ("t,d\n(s),km\n1,2\n3,4\n", {"t (s)": [1, 3], "d km": [2, 4]}),
        ("t,n,price\n-,,$\n1,2,3\n", {"t": [1], "n": [2], "price $": [3]}),
        (
            "1.5,2.5,3.5\n0.5,0.6,0.7\n",
            {"column 1": [1.5, 0.5], "column 2": [2.5, 0.6], "column 3": [3.5, 0.7]},
        ),
        ("land,2019,2020\nA,5,6\nB,7,8\n", {"land": ["A", "B"], "2019": [5, 7], "2020": [6, 8]}),
        ("1,2,3\n4,5,6\n", {"column 1": [1, 4], "column 2": [2, 5], "column 3": [3, 6]}),
        ("a,1\nb,2\n", {"column 1": ["a", "b"], "column 2": [1, 2]}),
        ("grade,n\nGood,1\nPoor,2\nAverage,3\n", {"grade": ["Good", "Poor", "Average"], "n": [1, 2, 3]}),
        (
            "country,2019,2018\nAL,1.5,2.5\nBE,4.5,5.5",
            {"country": ["AL", "BE"], "2019": [1.5, 4.5], "2018": [2.5, 5.5]},
        ),
        (
            "id,a,b,c,\nx,1,2,3,4\ny,3,2,8,1",
            {"id": ["x", "y"], "a": [1, 3], "b": [2, 2], "c": [3, 8], "column 5": [4, 1]},
        ),
        (
            "id,900,902,904,906\na,1,5,2,7\nb,3,2,8,1",
            {"id": ["a", "b"], "900": [1, 3], "902": [5, 2], "904": [2, 8], "906": [7, 1]},
        ),
        (
            "y,900.5,902.5\n85.3,0.11,0.12\n88.4,0.21,0.22",
            {"y": [85.3, 88.4], "900.5": [0.11, 0.21], "902.5": [0.12, 0.22]},
        ),
        (",Year,Year\nland,2019,2020\nA,5,6\n", {"land": ["A"], "2019": [5], "2020": [6]}),
        ("1990,2001\n1985,1999\n", {"column 1": [1990, 1985], "column 2": [2001, 1999]}),
        (
            '1 2.5\t"a b"\n3 4.5\t"c"\n',
            {"column 1": [1, 3], "column 2": [2.5, 4.5], "column 3": ["a b", "c"]},
        ),
        (",y\n0.5,1\n1.5,2\n", {"column 1": [0.5, 1.5], "y": [1, 2]}),
    ],
)
def test_small_tables(text, expected):
    assert read(text).to_dict("list") == expected


@pytest.mark.parametrize("header", [",x,y", '"","x","y"', "x,y"])
@pytest.mark.parametrize("labels", [["Fiat 128", "Valiant"], [3, 7]])
def test_row_names_become_the_index(header, labels):
    table = read(f"{header}\n{labels[0]},1,2\n{labels[1]},3,4\n")
    assert table.index.tolist() == labels
    assert table.to_dict("list") == {"x": [1, 3], "y": [2, 4]}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["−1.5", "+2", "1e-3", ".5"], [-1.5, 2, 0.001, 0.5]),
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7]),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1 234,5", "2\u202f000", "3'000"], [1234.5, 2000, 3000]),
        (["12%", "7.5 %", "0"], [0.12, 0.075, 0]),
        (["$1,200", "-$5", "($30)", "$-2"], [1200, -5, -30, -2]),
        (["1,5 €", "20 €"], [1.5, 20]),
        (["1", "NA", "?", "n/a", "", "-", "#DIV/0!", "None", "2"], [1, *[np.nan] * 7, 2]),
        (["1.5", ":", "2"], [1.5, np.nan, 2]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
    ],
)
def test_numbers(cells, expected):
    np.testing.assert_array_equal(column(*cells).to_numpy(), np.array(expected), strict=False)
    assert column(*cells).dtype.kind in "if"


def test_other_columns_settle_a_thousands_separator():
    assert read("a;b\n1.200;0,5\n950;1,5\n")["a"].tolist() == [1200, 950]
    assert read("a\tb\n1,200\t0.5\n950\t1.5\n")["a"].tolist() == [1200, 950]
    assert read("a,b\n1.200,5\n950,1\n")["a"].tolist() == [1.2, 950]


@pytest.mark.parametrize(
    "pattern",
    ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d-%b-%y", "%A, %B %d, %Y"],
)
@pytest.mark.parametrize("clock", ["", " %H:%M", "T%H:%M:%SZ", " %I:%M:%S %p"])
def test_dates(pattern, clock):
    moments = pd.to_datetime(["2024-02-01 15:30", None, "2023-12-25 00:05"])
    dates = column(*moments.strftime(pattern + clock).fillna("NA"))
    assert dates.dtype.kind == "M"
    assert dates.tolist() == (moments if clock else moments.normalize()).tolist()


@pytest.mark.parametrize("cells", [("25/12/68", "01/02/03"), ("25-Dec-68", "1-Feb-03")])
def test_years_of_two_digits_are_past(cells):
    assert column(*cells).tolist() == [pd.Timestamp("1968-12-25"), pd.Timestamp("2003-02-01")]


@pytest.mark.parametrize(
    "cell",
    [
        "1. Sep 2024",
        "01Sep2024",
        "01SEP24",
        "Sept. 1st, 2024",
        "2024-Sep-01",
        "Sep 2024",
        "09/2024",
        "2024-09",
        "1. 9. 2024",
    ],
)
def test_other_spellings_of_a_date(cell):
    assert column(cell).tolist() == [pd.Timestamp("2024-09-01")]


def test_seconds_and_a_zone_after_a_spelled_date():
    assert column("25.12.2023 03:04:05.5 +02:00").tolist() == [pd.Timestamp("2023-12-25 01:04:05.5")]


def test_a_spreadsheet_error_is_no_comment():
    assert len(read("a,b\nx,1\n#N/A,\n#DIV/0!,\ny,2\n")) == 4


def test_time_zones_become_utc():
    assert column("2024-01-05T10:00:00+02:00", "2024-01-05T10:00:00Z").dt.hour.tolist() == [8, 10]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["yes", "Yes ", "Yes ", "no"], ["Yes", "Yes", "Yes", "no"]),
        (["None", "Na", "NA", "?", "-"], ["None", "Na", "gap", "gap", "-"]),
        (["u\u0308", "ü"], ["ü", "ü"]),
        (["True", "False"], ["True", "False"]),
        (["1", "2", "3+", "1", "3+"], ["1", "2", "3+", "1", "3+"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["2017-18", "2018-19"], ["2017-18", "2018-19"]),
        (["AA", "Aa", "aa", "Aa"], ["AA", "Aa", "aa", "Aa"]),
        (["18.00.00", "19.00.00", "10.00.00"], ["18.00.00", "19.00.00", "10.00.00"]),
        (["A", "B", "C", "1"], ["A", "B", "C", "1"]),
    ],
)
def test_categories(cells, expected):
    assert column(*cells).fillna("gap").tolist() == expected


def test_codes_that_are_often_numbers_stay_text_with_a_cell_named():
    tickets = [f"PC {n}" if n % 4 == 0 else str(n) for n in range(1, 100)]
    reading = read_file(("v,n\n" + "".join(f"{cell},1\n" for cell in tickets)).encode(), "a.csv")
    assert reading.frame["v"].tolist() == tickets and '"PC 4" is not a number' in reading.untyped["v"]


def test_spaces_in_a_long_file_of_timestamps_part_nothing():
    table = read("start,end\n" + "12/25/2023 03:04:05 PM,12/26/2023 04:04:05 AM\n" * 100)
    assert table.iloc[-1].tolist() == [
        pd.Timestamp("2023-12-25 15:04:05"),
        pd.Timestamp("2023-12-26 4:04:05"),
    ]


def test_whole_numbers_under_a_title_are_two_columns():
    assert read("Results\nx1,x2\n" + "1,25\n" * 100).shape == (100, 2)


def test_rows_with_gaps_are_kept_at_both_ends():
    table = read("a,b,c\n1,,\n2,3,4\n5,6,7\n,,8\n")
    assert table.fillna(0).to_dict("list") == {"a": [1, 2, 5, 0], "b": [0, 3, 6, 0], "c": [0, 4, 7, 8]}
