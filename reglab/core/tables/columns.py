"""What each column holds (numbers, dates or categories), and what it is called."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .dates import parse_dates
from .grid import BLANKS, Grid, is_value, is_word, sample
from .limits import TableError, check_size, quoted
from .numbers import AMBIGUOUS, NUMBER_GAPS, TEXT_GAPS, decimal_marks, parse_numbers
from .options import DATE_ORDERS, DECIMAL_MARKS

PROBE = 200  # cells that are enough to rule a reading out
FEW = 10  # distinct values
PLAIN_TYPES = (pa.float64(), pa.timestamp("us"), pa.timestamp("us", "UTC"))
GAP_CELLS = pa.array(TEXT_GAPS)


@dataclass(frozen=True)
class Column:
    values: np.ndarray | pa.ChunkedArray  # numbers or dates, or else text
    odd_cell: str = ""  # the first that has no place among the numbers or dates
    problem: str = ""


def typed_frame(table: Grid, types: dict[str, str]) -> tuple[pd.DataFrame, list[str], dict[str, str]]:
    """The frame, notes on the cells that `types` made gaps, and why each untyped column is left as text."""
    given, columns = table.names, table.columns
    if not columns or not len(table.lines):
        raise TableError("The file has a header or a title, but no rows of data.")
    index = _row_names(columns[0]) if any(given) and not given[0] else None
    if index is not None:
        given, columns = given[1:], columns[1:]
    check_size(rows=len(table.lines), columns=len(columns))
    marks = table_marks(columns)

    arrays, notes, untyped = {}, [], {}
    for name, cells in zip(_unique_names(given), columns, strict=True):
        asked = types.get(name, "categories" if name in table.categories else "")
        column = typed_column(cells, asked, marks, table.separator)
        is_text = not isinstance(column.values, np.ndarray)
        arrays[name] = pd.array(column.values, dtype="str") if is_text else column.values
        if column.problem:
            line = table.lines[pc.index(_trimmed(cells), column.odd_cell).as_py()]
            fault = f"Column {quoted(name)}, {table.unit} {line}: {quoted(column.odd_cell)} {column.problem}"
            if is_text:
                untyped[name] = f"{fault}, so the column is left as text."
            else:
                notes.append(f"{fault}. Such cells are read as gaps.")
    return pd.DataFrame(arrays, index=index, copy=False), notes, untyped


def table_marks(columns: list[pa.ChunkedArray]) -> set[str]:
    """The decimal marks in use, which settle 1,234 in a column that shows none of its own."""
    texts = [cells for cells in columns[:50] if cells.type == pa.string()]
    return decimal_marks({cell for cells in texts for cell in sample(cells, 50)})


def _row_names(cells: pa.ChunkedArray) -> pd.Index | None:
    """Distinct words or whole numbers. Measurements and dates stay a column, named or not."""
    labels = pd.Index(pd.array(_trimmed(cells), dtype="str"))
    if labels.str.fullmatch("[0-9]{1,18}").all():
        labels = labels.astype("int64[pyarrow]").astype("int64")
    elif (labels == "").any() or np.mean([is_value(label) for label in labels[:PROBE]]) > 0.5:
        return None
    return labels if labels.is_unique else None


def _unique_names(given: list[str]) -> list[str]:
    given = [_tidy(name) for name in given]
    taken, names = set(given), []
    copies: dict[str, count[int]] = {}
    for position, wanted in enumerate(given, start=1):
        name = stem = wanted or f"column {position}"
        is_first = bool(wanted) and stem not in copies
        numbers = copies.setdefault(stem, count(2))
        while not is_first and name in taken:
            name = f"{stem} ({next(numbers)})"
        taken.add(name)
        names.append(name)
    return names


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))  # macOS may store an accent apart


def _trimmed(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.utf8_trim(cells.cast(pa.string()).fill_null(""), BLANKS)


def _text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    is_gap = pc.is_in(cells, GAP_CELLS)
    return pc.if_else(is_gap, None, cells) if pc.any(is_gap).as_py() else cells


def typed_column(cells: pa.ChunkedArray, asked: str, marks: set[str], separator: str | None) -> Column:
    """`asked` is one of COLUMN_TYPES, or "" to go by the cells."""
    # With nothing else to go by, 1.234 has decimals, except in the files of decimal-comma countries.
    customary = set() if separator == ";" else {"."}
    marks = marks if cells.type == pa.string() else {"."}  # Arrow spells real numbers with a point
    if not asked and (values := _plain(cells, marks or customary)) is not None:
        return Column(values)
    cells = _trimmed(cells)
    if asked == "categories" or (not asked and _is_free_text(cells)):
        return Column(_text(cells))
    if asked in ("", "numbers") and (column := _plain_but_for_words(cells, marks or customary, asked)):
        return replace(column, values=_text(cells)) if column.problem and not asked else column
    return _spelled(cells, asked, marks, customary)


def _plain(cells: pa.ChunkedArray, marks: set[str]) -> np.ndarray | None:
    """The fast path: numbers and ISO dates as programs write them. None for any other column."""
    is_text = cells.type == pa.string()
    if is_text and marks != {"."}:
        cells = _with_decimal_points(cells, marks if len(marks) == 1 else decimal_marks(sample(cells, 10)))
    for kind in PLAIN_TYPES if is_text else [cells.type]:
        with suppress(pa.ArrowInvalid):
            if len(cells) > PROBE:
                cells[:PROBE].cast(kind)  # a cast that fails is slow, so let it fail early
            values = cells.cast(kind).to_numpy()
            return None if np.isinf(values).any() else _whole_if_possible(values, cells)
    return None


def _with_decimal_points(cells: pa.ChunkedArray, marks: set[str]) -> pa.ChunkedArray:
    """The one decimal mark becomes a point, and any other spoils the cell. Raw bytes are quickest to swap."""
    swaps = bytes.maketrans(b".,", {".": b".?", ",": b"?."}.get("".join(marks), b"??"))
    chunks = []
    for chunk in cells.chunks:
        valid, offsets, characters = chunk.buffers()
        buffers = [valid, offsets, pa.py_buffer(characters.to_pybytes().translate(swaps))]
        chunks.append(pa.Array.from_buffers(chunk.type, len(chunk), buffers, offset=chunk.offset))
    return pa.chunked_array(chunks)


def _whole_if_possible(values: np.ndarray, cells: pa.ChunkedArray) -> np.ndarray:
    if values.dtype != float or not values[0].is_integer() or (values != np.rint(values)).any():
        return values
    if np.abs(values).max() < 2**53:
        return values.astype("int64")
    with suppress(pa.ArrowInvalid):  # long identifiers have to stay exact
        return cells.cast(pa.int64()).to_numpy()
    return values


def _is_free_text(cells: pa.ChunkedArray) -> bool:
    """Names and remarks, which hardly ever repeat, so that merging their spellings is wasted time."""
    spread = [cell.lower() for cell in sample(cells, PROBE // 2)]
    return len(set(spread)) == len(spread) >= PROBE and not any(map(is_value, spread))


def _plain_but_for_words(cells: pa.ChunkedArray, marks: set[str], asked: str) -> Column | None:
    """The fast path again, for a column with gaps, or a long one with a few stray words."""
    if not any(map(is_value, sample(cells, PROBE // 2))):
        return None
    is_plain = pc.ascii_is_decimal(pc.utf8_slice_codeunits(pc.ascii_ltrim(cells, "-+.,"), 0, 1))
    others = cells.filter(pc.invert(is_plain))
    strays = [cell for cell in others.unique().to_pylist() if cell.lower() not in NUMBER_GAPS]
    if strays and (len(others) > len(cells) / 100 or not all(map(is_word, strays))):
        return None
    values = _plain(pc.if_else(is_plain, cells, None), marks)
    if values is None or (values.dtype.kind == "M" and (strays or asked)):
        return None
    return Column(values, strays[0], "is not a number") if strays else Column(values)


def _spelled(cells: pa.ChunkedArray, asked: str, marks: set[str], customary: set[str]) -> Column:
    """Any other column. Each distinct spelling is read once."""
    encoded = cells.combine_chunks().dictionary_encode()
    codes, spellings = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    counts = dict(zip(spellings, np.bincount(codes).tolist(), strict=True))
    filled = [cell for cell in spellings if cell.lower() not in NUMBER_GAPS]
    if not asked and counts.keys() <= TEXT_GAPS:
        return Column(np.full(len(cells), np.nan))

    if asked in DECIMAL_MARKS:
        marks = {DECIMAL_MARKS[asked]}
    elif any(map(AMBIGUOUS.search, filled)):
        has_commas = any("," in cell for cell in filled)
        marks = decimal_marks(filled) or marks or (set() if has_commas else customary)
    numbers, number_problems = parse_numbers([] if asked.startswith("dates") else filled, marks)
    rest = [] if asked.startswith("numbers") else [cell for cell in filled if cell not in numbers]
    dates, date_problems = parse_dates(rest, DATE_ORDERS.get(asked))
    is_dates = asked.startswith("dates") or len(dates) + len(date_problems) > len(numbers)
    values, problems = (dates, date_problems) if is_dates else (numbers, number_problems)

    strays = [cell for cell in filled if cell not in values and cell not in problems]
    if not asked and _are_categories(strays, {cell: counts[cell] for cell in filled}):
        return Column(pa.chunked_array([pa.array(_categories(counts), pa.string()).take(codes)]))
    odd_cell = next((cell for cell in filled if cell not in values), "")
    problem = odd_cell and problems.get(odd_cell, "is not a date" if is_dates else "is not a number")
    if problem and not asked:
        return Column(_text(cells), odd_cell, problem)
    distinct = np.array([values.get(cell) for cell in spellings], "datetime64[us]" if is_dates else float)
    return Column(_whole_if_possible(distinct[codes], cells), odd_cell, problem)


def _are_categories(strays: list[str], counts: dict[str, int]) -> bool:
    """Whether the words in a column belong there, rather than being slips among numbers or dates."""
    if len(strays) == len(counts):
        return True
    if not strays:
        return False
    share = sum(counts[cell] for cell in strays) / sum(counts.values())
    values = counts.keys() - set(strays)
    mostly_words = share > 0.5 and len(values) <= max(2, len(strays))
    lettered = [cell for cell in strays if cell[0].isalpha()]
    codes = share > 0.1 and len(lettered) > max(FEW, len(strays) / 2)  # tickets: 113803, PC 17599
    few_levels = len(counts) <= FEW and all(cell.isdigit() for cell in values)
    recur = len(counts) <= 3 or all(counts[cell] > 1 for cell in strays)
    as_common_as_numbers = share * len(counts) > 0.5  # 2, 4, more
    bands = all(re.search("[0-9]", cell) for cell in strays)  # 1, 2, 3+
    return mostly_words or codes or (few_levels and recur and (as_common_as_numbers or bands))


def _categories(counts: dict[str, int]) -> list[str | None]:
    """A label for each spelling. Those that differ only in case or spacing take the commonest of them."""
    # In short codes case has a meaning, as in the genotypes AA, Aa and aa.
    are_codes = all(len(cell) <= 2 for cell in counts.keys() - TEXT_GAPS)
    keys = {cell: _tidy(cell if are_codes else cell.lower()) for cell in counts if cell not in TEXT_GAPS}
    commonest: dict[str, str] = {}
    for cell in sorted(keys, key=lambda cell: -counts[cell]):
        commonest.setdefault(keys[cell], _tidy(cell))
    return [commonest[keys[cell]] if cell in keys else None for cell in counts]
