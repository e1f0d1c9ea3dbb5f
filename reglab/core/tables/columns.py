"""What each column holds (numbers, dates or categories), and what it is called."""

import csv
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from .limits import TableError, check_size, listed, quoted, ragged_error
from .values import BLANKS, GAPS, PADDING, TEXT_GAPS, matches, parse_values

LONGEST_ROW = 2**22
CSV = {"delimiter": ",", "quotechar": '"'}


@dataclass(kw_only=True)
class Table:
    """What every format comes down to: rows of delimited text. Once it has `names`, they are all data."""

    rows: dict[int, str]  # by the place where each starts in the file, from 1
    source: dict[str, Any]  # the fields of a Reading that say how the file was read
    unit: str = "row"  # what a message calls that place
    names: list[str] = field(default_factory=list)  # "" where the file gives none
    dialect: dict[str, Any] = field(default_factory=CSV.copy)  # as csv.reader takes it
    marks: set[str] = field(default_factory=set)  # the decimal marks that the first rows prove
    categories: set[str] = field(default_factory=set)  # the columns that the file declares as such
    notes: list[str] = field(default_factory=list)

    def cells(self, line: int) -> list[str]:
        row = next(csv.reader([self.rows[line][:LONGEST_ROW]], **self.dialect), [])
        check_size(columns=len(row) - 2)  # row names and closing separators may still go
        return [cell.strip(BLANKS) for cell in row]


def typed_frame(table: Table, types: dict[str, str]) -> tuple[pd.DataFrame, dict[str, str]]:
    """The frame, and for each column with odd cells, where the first is and what is wrong with it."""
    if not table.rows or not table.names:
        raise TableError("The file has a header or a title, but no rows of data.")
    given = dict(zip(_unique(table.names), table.names, strict=True))
    asked = dict.fromkeys(table.categories, "categories") | types
    # With nothing else to go by, 1.234 has decimals, except in the files of decimal-comma countries.
    customary = table.marks or (set() if table.dialect["delimiter"] == ";" else {"."})
    point = min(customary) if len(customary) == 1 else "\x01"  # without one, only whole numbers are plain
    # Arrow types the plain columns. Any other that it has not left as text is split again.
    columns, found = {}, _split(table, [*given], null_values=TEXT_GAPS, decimal_point=point, check_utf8=False)
    for name, kind in ((name, cells.type) for name, cells in found.items() if name not in asked):
        if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
            columns[name] = np.array(found[name]).astype("datetime64[us]")
        elif kind in (pa.int64(), pa.float64()) and not np.isinf(numbers := np.array(found[name])).any():
            columns[name] = numbers
    rest, faults = [name for name in given if name not in columns], {}
    if again := {name: pa.string() for name in rest if found[name].type != pa.string()}:
        found |= _split(table, [*given], column_types=again, include_columns=[*again])
    for name in rest:
        cells = pc.utf8_trim(found[name].combine_chunks(), BLANKS)
        if not matches(cells, PADDING).all():
            columns[name], row, problem = _spelled(cells, asked.get(name, ""), table.marks, customary)
            if problem:
                faults[name] = f"Column {quoted(name)}, {table.unit} {[*table.rows][row]}: {problem}"
    if empty := [quoted(name) for name in given if name not in columns and given[name].strip()]:
        table.notes.append(f"Left out as empty columns: {listed(empty)}.")
    frame = pd.DataFrame({name: columns[name] for name in given if name in columns}, copy=False)
    # Distinct words or whole numbers under no name are row names. Measurements and dates stay a column.
    for name, labels in frame.iloc[:, :1].items() if any(table.names) else []:
        if not given[name].strip() and name not in faults and labels.dtype.kind in "iO" and labels.is_unique:
            frame = frame.set_index(name).rename_axis(None)
    return frame, faults


def _split(table: Table, names: list[str], **conversion: Any) -> dict[str, pa.ChunkedArray]:
    parsing = ParseOptions(delimiter=table.dialect["delimiter"], quote_char=table.dialect["quotechar"])
    parsing.newlines_in_values, parsing.ignore_empty_lines = True, False
    reading = ReadOptions(column_names=names, use_threads=False, block_size=LONGEST_ROW)
    text = "\n".join([*table.rows.values(), ""]).encode()
    with suppress(pa.ArrowInvalid):  # then the row at fault is looked for
        found = read_csv(pa.py_buffer(text), reading, parsing, ConvertOptions(**conversion))
        if len(found) == len(table.rows):
            return dict(zip(found.column_names, found.columns, strict=True))
    if line := next((line for line in table.rows if len(table.cells(line)) != len(names)), None):
        raise ragged_error(line, len(table.cells(line)), len(names))
    raise csv.Error


def _spelled(cells: pa.Array, asked: str, marks: set[str], customary: set[str]) -> tuple[Any, int, str]:
    """The column, with each distinct spelling read once, and the row and problem of its first odd cell."""
    text = pc.if_else(pc.is_in(cells, pa.array(TEXT_GAPS)), None, cells)
    if asked == "categories":
        return pd.array(text, "str"), 0, ""
    tally = text.drop_null().value_counts().sort("descending", by="counts")
    spellings, counts = tally.field("values"), np.array(tally.field("counts"))
    codes = pc.index_in(text, spellings)
    values, problems = parse_values(spellings, asked, marks, customary)
    filled = ~np.array(pc.is_in(pc.utf8_lower(spellings), pa.array(GAPS)))
    is_odd = filled & np.isnan(values)
    words = (is_odd & (problems == ""))[filled]
    if not asked and len(spellings) and _are_categories(spellings.filter(filled), words, counts[filled]):
        # Spellings that differ only in case or spacing take the first of them, which is the commonest.
        labels = pc.replace_substring_regex(pc.utf8_normalize(spellings, "NFC"), "  +|\u00a0", " ")
        keys = labels if matches(labels, "..?").all() else pc.utf8_lower(labels)  # genotypes: AA, Aa, aa
        return pd.array(labels.take(pc.index_in(keys, keys)).take(codes), "str"), 0, ""
    column = np.array(pa.array(values).take(codes))
    if not is_odd.any():
        return column, 0, ""
    row = pc.index(pa.array(is_odd).take(codes), True).as_py()
    problem = problems[codes[row].as_py()] or f"is not a {'number' if values.dtype == float else 'date'}"
    return column if asked else pd.array(text, "str"), row, f"{quoted(cells[row])} {problem}"


def _are_categories(spellings: pa.Array, words: np.ndarray, counts: np.ndarray) -> bool:
    """Whether the words in a column belong there, rather than being slips among numbers or dates."""
    if words.all() or not words.any():
        return bool(words.all())
    share = counts[words].sum() / counts.sum()
    if len(spellings) <= 10 and matches(spellings.filter(~words), "[0-9]+").all():  # 2, 4, more or 1, 2, 3+
        return share > 0.25 or bool(matches(spellings, "[<>]?[0-9].*").all() and counts[words].min() > 1)
    return share > 0.5 and words.mean() >= 0.5


def _unique(given: list[str]) -> list[str]:
    names, copies = dict[str, None](), Counter[str]()
    for position, wanted in enumerate(given, start=1):
        name = stem = unicodedata.normalize("NFC", " ".join(wanted.split())) or f"column {position}"
        while name in names or (name != stem and name in given):
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        names[name] = None
    return list(names)
