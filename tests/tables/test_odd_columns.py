import numpy as np
import pandas as pd
import pytest

from reglab.core.tables import ReadOptions, TableWarning, read, read_table

LONG = "x,y\n" + "1.5,2\n" * 5000 + "oops,3\n4,5\n"


def reading(text, **types):
    return read(text.encode(), "table.csv", ReadOptions(types=types))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2.5\n3,oops\n5,6\n", 'Column "y", line 3: "oops" is not a number'),
        ("x,y\n1.5,oops\n3,4\n5,6\n7,8\n", 'Column "y", line 2: "oops"'),
        ("who,y\nAnn,absent\nBo,4\nCy,6\nDi,7\n", 'Column "y", line 2: "absent"'),
        ("x,y\n1,2\n3,4\n5,6\n7,oops\n", 'line 5: "oops"'),
        ("y\n1\n2\n3\noops\n", 'line 5: "oops"'),
        ('Title\n\nx,y\n"a\nb",2.5\n\nc,4\nd,oops\n', 'line 8: "oops"'),
        ("sep=;\nx;y\n1;2,5\n3;oops\n5;6\n", 'line 4: "oops"'),
        ("x,y\n" + "1,2\n1,3\n" * 20 + "1,oops\n", 'line 42: "oops"'),
        ("x,y\n1,2.5\n3,inf\n5,6\n", 'line 3: "inf"'),
        ("x,y\n1,2\n3,1e999\n5,6\n", 'line 3: "1e999" is too large'),
        ("x,y\n1,2\n3,4\nx,y\n5,6\n", 'line 4: "y"'),
        ("x,y\n1,2.5\n2,<LOD\n3,<LOD\n4,<LOD\n5,<LOD\n6,3.5\n7,4.5\n", 'line 3: "<LOD"'),
        ("x,y\n1,5%\n3,7\n", 'line 3: "7" is in another unit'),
        ("x,y\n1,$5\n3,€7\n", 'line 3: "€7" is in another unit'),
        ('x,y\n1,950\n2,"1,234"\n', 'line 3: "1,234" could be 1234 or 1.234'),
        ("x;y\n1;950\n2;1.234\n", 'line 3: "1.234" could be 1234 or 1.234'),
        ("y,x\n01/02/2024,1\n03/04/2024,2\n", 'line 2: "01/02/2024" could have the day or the month first'),
        ("y,x\n13/02/2024,1\n02/13/2024,2\n", 'line 3: "02/13/2024" is not a valid date'),
        ("y,x\n2024-02-01,1\n2024-02-30,2\n", 'line 3: "2024-02-30" is not a valid date'),
        ("y,x\n2024-02-01,1\nsoon,2\n2024-02-03,2\n", 'line 3: "soon" is not a date'),
    ],
)
def test_an_odd_column_stays_text_with_its_cell_named(text, message):
    found = reading(text)
    assert message in found.untyped["y"]
    assert found.frame["y"].dtype == "str" and found.frame["y"].notna().all()


@pytest.mark.parametrize("repeats", [1, 100])
def test_numbers_and_a_word_can_be_categories(repeats):
    found = reading("persons,n\n" + "2,1\n4,1\nmore,1\n" * repeats)
    assert (found.frame["persons"].tolist(), found.untyped) == (["2", "4", "more"] * repeats, {})


def test_read_table_warns_of_a_stray_word_far_down():
    with pytest.warns(TableWarning, match='Column "x", line 5002: "oops" is not a number'):
        table = read_table(LONG.encode(), "table.csv")
    assert table.tail(3).to_dict("list") == {"x": ["1.5", "oops", "4"], "y": [2, 3, 5]}


def test_strays_can_be_gaps():
    found = reading(LONG, x="numbers")
    np.testing.assert_array_equal(found.frame["x"].tail(3), [1.5, np.nan, 4])
    assert not found.untyped and 'line 5002: "oops"' in found.notes[0]


@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        (["1", "oops", "2.5"], "categories", ["1", "oops", "2.5"]),
        (["007", "7"], "categories", ["007", "7"]),
        (["Polish", "polish"], "categories", ["Polish", "polish"]),
        (["2", "4", "more"], "numbers", [2, 4, "gap"]),
        (["2024-02-01"], "numbers", ["gap"]),
        (["950", "1,234"], "numbers, decimal point", [950, 1234]),
        (["950", "1,234"], "numbers, decimal comma", [950, 1.234]),
        (["2024-02-01", "soon"], "dates", [pd.Timestamp("2024-02-01"), "gap"]),
        (["01/02/2024"], "dates, day first", [pd.Timestamp("2024-02-01")]),
        (["01/02/2024"], "dates, month first", [pd.Timestamp("2024-01-02")]),
    ],
)
def test_a_type_can_be_chosen(cells, kind, expected):
    found = reading("y;n\n" + "".join(f"{cell};1\n" for cell in cells), y=kind)
    assert (found.frame["y"].astype(object).fillna("gap").tolist(), found.untyped) == (expected, {})


def test_options_can_key_a_cache():
    types = {"a": "numbers", "b": "dates"}
    assert len({ReadOptions(types=types), ReadOptions(types=dict(reversed(types.items())))}) == 1
    with pytest.raises(ValueError, match="not 'money'"):
        ReadOptions(types={"a": "money"})
