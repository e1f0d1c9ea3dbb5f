import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglab.core import TableWarning, read_table
from reglab.core.tables import ReadOptions, TableError, read

FIRMS = "firm,revenue,staff\nBP,180,70\nEni,90,32\nShell,260,86\n"


def reading(text, **options):
    return read(text.encode(), "table.csv", ReadOptions(**options))


@pytest.mark.parametrize(
    ("text", "firms"),
    [
        (FIRMS + "Total,218,102", ["BP", "Eni", "Shell", "Total"]),
        (FIRMS + "Notes app,,", ["BP", "Eni", "Shell", "Notes app"]),
        (FIRMS + "Source Energy,,", ["BP", "Eni", "Shell", "Source Energy"]),
        (FIRMS.replace("BP", '"B\nP"') + "Notes app,,", ["B\nP", "Eni", "Shell", "Notes app"]),
        (FIRMS.replace("BP", "m,-,-\nBP"), ["m", "BP", "Eni", "Shell"]),
        ("firm,stars\nGood,1\nPoor,3\nAverage,2\n", ["Good", "Poor", "Average"]),
    ],
)
def test_rows_that_only_look_like_margins_are_data(text, firms):
    assert reading(text).frame["firm"].tolist() == firms
    assert reading(text).notes == ()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (FIRMS + "Total,530,188", 'totals or averages of the rows above: line 5, "Total 530 188".'),
        (FIRMS + "Source: reports,,", 'notes below the table: line 5, "Source: reports".'),
        (FIRMS + "\nAll in dollars,,", 'notes below the table: line 6, "All in dollars".'),
        (FIRMS.replace("Eni", "# checked\nEni"), 'comments: line 3, "# checked".'),
        (FIRMS.replace("BP", ",($),-\nBP"), 'units, which are added to the column names: line 2, "($) -".'),
        (
            "Oil\n# a\n# b\n\n# c\n" + FIRMS,
            'titles or comments above the table: lines 1, 2, 3 and 5, starting with "Oil".',
        ),
        (FIRMS.replace("\n", ",\n").replace("staff,", "staff,tax"), 'empty columns: "tax".'),
    ],
)
def test_what_is_left_out_is_named(text, note):
    with pytest.warns(TableWarning) as caught:
        table = read_table(text.encode(), "table.csv")
    assert table.to_numpy().tolist() == [["BP", 180, 70], ["Eni", 90, 32], ["Shell", 260, 86]]
    assert [str(warning.message) for warning in caught] == [f"Left out as {note}"]


@given(st.lists(st.integers(1, 500), min_size=2, max_size=30), st.sampled_from([0, 50, -50]))
def test_a_total_goes_only_if_it_is_the_sum(values, error):
    rows = "".join(f"item {place},{value}\n" for place, value in enumerate(values))
    found = reading(f"name,value\n{rows}Total,{sum(values) + error}\n")
    assert (len(found.frame), len(found.notes)) == (len(values) + bool(error), not error)


def test_read_reports_without_warning():
    with warnings.catch_warnings(action="error"):
        found = reading("Oil\n" + FIRMS.replace(",", ";"))
    assert (found.format, found.header_line, found.separator, found.encoding) == ("text", 2, ";", "ascii")
    assert (found.sheets, found.sheet, len(found.notes)) == ((), None, 1)


def test_the_header_can_be_chosen():
    text = "Lab 3,group B\n10,20\n1,2\n3,4\n"
    assert reading(text, header_line=2).frame.to_dict("list") == {"10": [1, 3], "20": [2, 4]}
    assert "line 1" in reading(text, header_line=2).notes[0]
    with pytest.raises(TableError, match="no header on line 9"):
        reading(text, header_line=9)


def test_the_header_can_be_taken_as_data():
    found = reading("A,2019,2020\nB,5,6\n", header_line=0)
    assert (found.header_line, found.frame.to_numpy().tolist()) == (0, [["A", 2019, 2020], ["B", 5, 6]])


@pytest.mark.parametrize(
    ("header", "row"), [("id,90.5,92.5,94.5", "A,0.1,0.2,0.3"), ("0,1,2", "0.5,1.5,2.5")]
)
def test_a_first_row_that_counts_up_is_data_with_a_note(header, row):
    text = f"{header}\n{row}\n"
    assert len(reading(text).frame) == 2
    assert reading(text).notes == ("The numbers on line 1 are read as data. Check the header row.",)
    chosen = reading(text, header_line=1)
    assert (chosen.frame.columns.tolist(), chosen.notes) == (header.split(","), ())


def test_a_stray_word_that_makes_a_header_gets_a_note():
    text = "1.5,oops\n3,4\n5,6\n"
    assert reading(text).notes == ("The numbers on line 1 are read as the header. Check the header row.",)
    assert len(reading(text, header_line=0).frame) == 3


def test_settings_as_wide_as_the_table_need_the_header_chosen():
    text = "Operator:,Ann\nRuns:,4\nx,y\n0.5,1.25\n1.5,2.75\n"
    assert 'line 3: "y" is not a number' in reading(text).untyped["Ann"]
    assert reading(text, header_line=3).frame.to_dict("list") == {"x": [0.5, 1.5], "y": [1.25, 2.75]}


def test_unquoted_names_of_two_words_are_split_with_a_note():
    assert "one name short" in reading("who      n\nAnn Lee  1\nBo Li    2\n").notes[0]
    assert 'line 1, "city"' in reading("city\nNew York\nSan Jose\n").notes[0]
    assert reading("sep=;\ncity\nNew York\nSan Jose\n").frame["city"].tolist() == ["New York", "San Jose"]


def test_a_sentence_right_below_padded_numbers_is_a_named_cell():
    found = reading("x,y\n0.5,1\n1.5,2\n2.5,3\nAll values are rounded.,\n")
    assert 'line 5: "All values are rounded."' in found.untyped["x"]
