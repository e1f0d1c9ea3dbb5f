"""What each column holds (numbers, dates or categories), and what it is called."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .dates import DATE, plain_dates, spelled_dates
from .layout import Table, is_value
from .limits import TableError, cell_error, check_shape
from .numbers import (
    AMBIGUOUS,
    NUMBER,
    NUMBER_GAPS,
    TEXT_GAPS,
    comma_numbers,
    decimal_marks,
    digits_of,
    has_character,
    plain_numbers,
    spelled_numbers,
    whole_numbers,
)

PROBE = 200  # cells that are enough to rule a reading out
USUAL_GAPS = pa.array(["", "NA", "?"], pa.large_string())
FEW = 10  # distinct values
BLANKS = " \t\n\u00a0\u202f\u2009\u200b\ufeff\u3000"


def typed_table(table: Table, separator: str) -> pd.DataFrame:
    given = table.names or [""] * table.cells.shape[1]
    places = [place for place, cells in table.cells.items() if _holds_anything(cells)]
    if not places:
        raise TableError("The file has a header or a title, but no rows of data.")
    index = None
    if table.names and len(places) > 1 and not given[places[0]]:
        index = _row_names(table.cells[places[0]])
        places = places if index is None else places[1:]
    check_shape(columns=len(places))
    names = _unique_names([given[place] for place in places])
    texts = [table.cells[place].rename(name) for place, name in zip(places, names, strict=True)]

    @cache
    def table_marks() -> set[str]:
        spread = table.cells.iloc[:: max(1, len(table.cells) // PROBE)]
        cells = pd.concat([spread[place] for place in places], ignore_index=True).str.strip(BLANKS)
        return decimal_marks(cells, digits_of(cells))

    columns = {text.name: _typed(text, table_marks, separator) for text in texts}
    frame = pd.DataFrame({name: column.array for name, column in columns.items()}, copy=False)
    return frame if index is None else frame.set_axis(index)


def _holds_anything(cells: pd.Series) -> bool:
    return bool(cells.iloc[0].strip(BLANKS) or (cells.str.strip(BLANKS) != "").any())


def _row_names(cells: pd.Series) -> pd.Index | None:
    """Distinct words or whole numbers. Measurements and dates stay a column, named or not."""
    labels = pd.Index(cells.str.strip(BLANKS)).rename(None)
    if labels.str.fullmatch("[0-9]{1,18}").all():
        labels = labels.astype("int64[pyarrow]").astype("int64")
    elif (labels == "").any() or labels[:PROBE].str.fullmatch(f"{NUMBER}|{DATE}").mean() > 0.5:
        return None
    return labels if labels.is_unique else None


def _unique_names(given: list[str]) -> list[str]:
    given = [" ".join(name.strip(BLANKS).split()) for name in given]
    names: list[str] = []
    for position, wanted in enumerate(given, start=1):
        name = stem = wanted or f"column {position}"
        copy = 1
        while name in names or (name != wanted and name in given):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return names


def _typed(cells: pd.Series, table_marks: Callable[[], set[str]], separator: str) -> pd.Series:
    if (column := _plain(cells, table_marks)) is not None:
        return column
    if _is_free_text(cells):
        cells = cells.str.strip(BLANKS)
        gaps = cells.isin(TEXT_GAPS)
        return cells.mask(gaps) if gaps.any() else cells
    # From here on, work on each spelling once, labelled with the line where it first appears.
    codes, spellings = cells.factorize()
    first_rows = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    distinct = pd.Series(spellings, index=cells.index[first_rows], name=cells.name).str.strip(BLANKS)
    counts = pd.Series(np.bincount(codes), index=distinct.index)
    filled = distinct[~distinct.str.lower().isin(NUMBER_GAPS)]
    if filled.empty and distinct.isin(TEXT_GAPS).all():
        values = pd.Series(np.nan, index=distinct.index)
    elif _is_column_of(NUMBER, "a number", filled, counts):
        digits = digits_of(filled)
        marks = decimal_marks(filled, digits)
        if not marks and digits.str.fullmatch(AMBIGUOUS).any():
            marks = table_marks() or _customary_marks(digits, separator)
        values = spelled_numbers(filled, digits, marks)
    elif _is_column_of(DATE, "a date", filled, counts):
        values = spelled_dates(filled)
    else:
        values = _categories(distinct, counts)
    return _whole_if_possible(values.reindex(distinct.index).take(codes))


def _plain(cells: pd.Series, table_marks: Callable[[], set[str]]) -> pd.Series | None:
    """Columns that Arrow can convert as they are, or with a point for the comma."""
    text = pa.table({"cells": cells})[0]
    probe = text[:20].to_pylist()
    if pc.any(pc.is_in(text[:PROBE], USUAL_GAPS)).as_py():
        text = pc.if_else(pc.is_in(text, USUAL_GAPS), None, text)
    if not text.null_count and (whole := whole_numbers(text)) is not None:
        return pd.Series(whole, copy=False)
    if any("," in cell for cell in probe):
        proves_comma = any(re.fullmatch("-?[0-9]+,(?![0-9]{3}$)[0-9]+|-?0,[0-9]+", cell) for cell in probe)
        numbers = comma_numbers(text) if proves_comma else None
    elif (numbers := plain_numbers(text)) is not None:
        proves_point = any("." in cell and cell[-4:-3] != "." for cell in probe)
        # 1.234 is a whole number where the other columns have decimal commas.
        if not proves_point and _could_be_thousands(text, numbers) and table_marks() != {"."}:
            return None
    else:
        return plain_dates(text)
    return None if numbers is None else _whole_if_possible(pd.Series(numbers, copy=False))


def _could_be_thousands(text: pa.ChunkedArray, numbers: np.ndarray) -> bool:
    if not has_character(text, "."):
        return False
    size = np.abs(numbers)
    return not ((size > 0) & (size < 1)).any()


def _is_free_text(cells: pd.Series) -> bool:
    """Names and remarks, which hardly ever repeat, so that merging their spellings is wasted time."""
    spread = cells.iloc[:: max(1, len(cells) // (5 * PROBE))].str.strip(BLANKS).str.lower()
    return len(spread) >= PROBE and spread.is_unique and not any(map(is_value, spread.tolist()))


def _customary_marks(digits: pd.Series, separator: str) -> set[str]:
    """With nothing else to go by, 1.234 has decimals, except in the files of decimal-comma countries."""
    return set() if separator == ";" or digits.str.contains(",", regex=False).any() else {"."}


def _whole_if_possible(column: pd.Series) -> pd.Series:
    if column.dtype != float:
        return column
    numbers = column.to_numpy()
    is_whole = (
        numbers[0].is_integer() and (numbers == np.rint(numbers)).all() and np.abs(numbers).max() < 2**53
    )
    return column.astype("int64") if is_whole else column


def _is_column_of(pattern: str, kind: str, distinct: pd.Series, counts: pd.Series) -> bool:
    """Whether every cell matches. Raises if the column is clearly meant to, but some cell does not."""
    if not any(
        re.fullmatch(pattern, cell[:100]) for cell in distinct.iloc[:: max(1, len(distinct) // PROBE)]
    ):
        return False
    matches = distinct.str.fullmatch(pattern)
    if matches.all():
        return True
    strays = distinct[~matches]
    stray_counts = counts[strays.index]
    stray_share = stray_counts.sum() / counts[distinct.index].sum()
    mostly_words = stray_share > 0.5 and matches.sum() <= max(2, len(strays))
    codes = len(strays) > FEW and stray_share > 0.1 and strays.str.contains("[A-Za-z]").mean() > 0.5
    codes = codes and strays.str.match("[^0-9<>~]").mean() > 0.5  # tickets: 113803, PC 17599, A/5 21171
    bands = len(distinct) <= FEW and stray_counts.min() > 1 and strays.str.contains("[0-9]").all()  # 1, 2, 3+
    if mostly_words or codes or bands:
        return False
    problem = f"is not {kind}, as other cells of the column are. Correct it or empty the cell."
    raise cell_error(distinct.name, strays.index[0], strays.iloc[0], problem)


def _categories(distinct: pd.Series, counts: pd.Series) -> pd.Series:
    """Spellings that differ only in letter case or spacing take the commonest of them."""
    labels = distinct[~distinct.isin(TEXT_GAPS)]
    untidy = labels.str.contains("  |[\t\n\u00a0]")
    if untidy.any():
        labels = labels.str.replace("[ \t\n\u00a0]+", " ", regex=True)
    if not labels.str.isascii().all():
        labels = labels.str.normalize("NFC")  # macOS may store an accent apart from its letter
    groups, keys = labels.str.lower().factorize()
    if len(keys) == len(labels):
        return labels
    commonest = counts[labels.index].groupby(groups).idxmax()
    return labels[commonest.to_numpy()].take(groups).set_axis(labels.index)
