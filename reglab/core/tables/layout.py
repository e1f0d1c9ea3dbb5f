"""Where the table is in a grid: titles above, the header, the rows, notes below."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from .dates import DATE
from .limits import TableError, check_shape, quoted
from .numbers import NUMBER, NUMBER_GAPS

HEAD_ROWS = 1_000  # the header is within this many lines
TAIL_ROWS = 20
VALUE = re.compile(f"{NUMBER}|{DATE}")
FILLER = (
    "[ \t]*(?:[-=+:|_ ]*[-=_]{3}[-=+:|_ ]*|:?--?:|:--?|```[a-z]*)?[ \t]*"  # nothing, a rule or a code fence
)
UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-%$€£]|°[CF]?|[kcmµn]?(m|g|s|V|A|W|N|Pa|Hz|J|L|mol)[23²³]?(/\w+)?|K|h|min|ppm"
)
TOTAL = re.compile(r"(?i)((grand )?totals?|totale|totaal|sum|summe|gesamt|insgesamt):?")
AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|moyenne):?")
NOTE = re.compile(r"(?i)(sources?|notes?|quelle|exported|generated)\b|[#*©]|\(\d+ rows?\)")

Row = list[str]


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # text, indexed by line number
    odd_rows: dict[int, Row] = field(default_factory=dict)  # lines with another number of cells
    separator: str = ""


@dataclass(frozen=True)
class Table:
    cells: pd.DataFrame  # the data rows, still text, indexed by line number
    names: Row | None  # one for each column, "" where the header gives none


def is_value(cell: str) -> bool:
    return len(cell) < 100 and VALUE.fullmatch(cell) is not None


def ragged_error(line: int, count: int, width: int) -> TableError:
    return TableError(
        f"Line {line} has {count} {'cell' if count == 1 else 'cells'} where other lines have {width}. "
        "Give every line a cell for each column, and put quotes around cells that contain the separator."
    )


def find_table(grid: Grid) -> Table:
    width = grid.cells.shape[1]
    reach = max(25, min(HEAD_ROWS, 5_000 // max(width, 1)))
    head = _rows(grid, grid.cells.iloc[: reach + _empty_at_start(grid.cells)], from_top=True)
    if not head:
        raise TableError("The file is empty.")
    valued = _value_columns([row for row in head.values() if len(row) == width])
    header, first = _find_header(head, width, valued)
    names = None if header is None else _names(head[header], header, grid.cells.loc[header + 1 :])
    if names and first in head and _is_units(head[first], valued):
        units = ["" if unit == "-" else unit for unit in head[first]] + [""] * width
        names = [f"{name} {unit}".strip() for name, unit in zip(names, units, strict=False)]
        first += 1

    cells = grid.cells.loc[first:]
    tail = _rows(grid, cells.iloc[-TAIL_ROWS - _empty_at_start(cells, reverse=True) :], from_top=False)
    footer = _find_footer({line: row for line, row in tail.items() if line >= first}, cells, valued)
    cells = cells.loc[: footer - 1]
    odd_rows = {line: row for line, row in grid.odd_rows.items() if first <= line < footer}
    if odd_rows and len(mended := _odd_data_rows(odd_rows, cells)):
        cells = pd.concat([cells, mended]).sort_index()
    cells = _without_fillers(cells)
    if cells.empty:
        raise TableError("The file has a header or a title, but no rows of data.")
    check_shape(rows=len(cells))
    return Table(cells, names)


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def _is_blank(row: Row) -> bool:
    return all(re.fullmatch(FILLER, cell[:50]) for cell in row if cell)


def _is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_value(cell)


def _empty_at_start(cells: pd.DataFrame, reverse: bool = False) -> int:
    """How many empty rows open (or close) the grid: spreadsheets export thousands of them."""
    end = -1 if reverse else 0
    if cells.empty or cells.iat[end, 0] or any(cells.iloc[end]):
        return 0
    used = (cells != "").any(axis=1).to_numpy()
    return int((used[::-1] if reverse else used).argmax())


def _rows(grid: Grid, part: pd.DataFrame, from_top: bool) -> dict[int, Row]:
    """The lines of one end of the file that hold anything, odd ones included, in order."""
    low = part.index[0] if len(part) and not from_top else 0
    high = part.index[-1] if from_top and len(part) < len(grid.cells) else np.inf
    part = part.iloc[_empty_at_start(part) :] if from_top else part
    part = part.iloc[: len(part) - _empty_at_start(part, reverse=True)]
    rows = dict(zip(part.index.tolist(), part.to_numpy().tolist(), strict=True))
    rows |= {line: row for line, row in grid.odd_rows.items() if low <= line <= high}
    stripped = {line: [cell.strip() for cell in rows[line]] for line in sorted(rows)}
    return {line: row for line, row in stripped.items() if not _is_blank(row)}


def _value_columns(rows: list[Row]) -> list[int]:
    """The columns of numbers or dates, where a word stands out as a name, a title or a note."""
    fullest = max((len(_filled(row)) for row in rows), default=0)
    rows = [row for row in rows if len(_filled(row)) > fullest / 2]
    columns = zip(*(rows[1:] or rows)[-20:], strict=True)
    return [
        place
        for place, column in enumerate(columns)
        if sum(map(is_value, column)) >= max(1, sum(map(_is_word, column)))
    ]


def _find_header(head: dict[int, Row], width: int, valued: list[int]) -> tuple[int | None, int]:
    """The line of the header, if there is one, and the first line after it or of the data."""
    counts = {line: len(_filled(row)) for line, row in head.items()}
    usual = float(np.median(list(counts.values())[-20:]))
    full = [line for line, row in head.items() if len(row) == width and counts[line] > usual / 2]
    full = [line for line in full if not _is_remark(head[line], valued)] or full or list(head)
    if not valued:  # all text: the first full row is the header, unless its cells recur as categories
        most = max(counts[line] for line in full)
        line = next(line for line in head if line in full or (counts[line] >= max(2, most - 1)))
        below = [head[other] for other in full if other > line and len(head[other]) == len(head[line])]
        recurs = all(any(row[place] == cell for row in below) for place, cell in enumerate(head[line]))
        return (None, line) if recurs else (line, line + 1)

    start = next((line for line in full if _is_data(head[line], valued)), full[-1])
    following = [head[line] for line in full if line > start]
    above = [line for line in head if line < start and not _is_data(head[line], valued)]
    titled = [line for line in above if not _is_remark(head[line], valued)]
    titled = [line for line in titled if counts[line] <= width or line + 1 in head]  # Else a title, split up.
    named = [line for line in titled if counts[line] > usual / 2 or _names_one_column(head[line], width)]
    if not named and _is_numbered_header(head[start], following, valued):
        return start, start + 1
    if not named and above and _is_commented_header(head[above[-1]], head[start]):
        return above[-1], above[-1] + 1
    if not named and start - 1 in titled and 1 < len(head[start - 1]) == counts[start - 1]:
        return start - 1, start  # Too short a header, as over split decimal commas. `_names` reports it.
    if not named:
        last_title = above[-1] if above else 0
        return None, next(line for line in head if line > last_title)
    # Of adjacent candidates take the first: a later one is a row with stray words, which must be reported.
    block = [named.pop()]
    while named and named[-1] == block[0] - 1:
        block.insert(0, named.pop())
    header = max(block, key=lambda line: (len(head[line]) == width, min(counts[line], width - 1)))
    if counts[header] < counts[block[-1]] and head[header][0]:
        header = block[-1]
    return header, header + 1


def _is_data(row: Row, valued: list[int]) -> bool:
    cells = [row[place] for place in valued if place < len(row)]
    values, words = [cell for cell in cells if is_value(cell)], sum(map(_is_word, cells))
    if not words:
        return bool(values) or not any(map(_is_word, row))
    return len(values) > words or not all(cell.isdigit() for cell in values)


def _is_remark(row: Row, valued: list[int]) -> bool:
    """A comment, or a line such as "Operator:, Ann". A column may still be called "#" or "# of rooms"."""
    first, *rest = _filled(row)
    if first.endswith(":"):
        return len(rest) <= 1 and not any(cell.endswith(":") for cell in rest)
    return first.startswith("#") and _is_word(first) and not (rest and _is_data(row, valued))


def _is_units(row: Row, valued: list[int]) -> bool:
    over_values = any(cell for place, cell in enumerate(row) if place in valued)
    return over_values and all(UNIT.fullmatch(cell) and not is_value(cell) for cell in _filled(row))


def _names_one_column(row: Row, width: int) -> bool:
    return width == 2 and len(row) == 2 and not row[0]


def _is_commented_header(row: Row, first_data: Row) -> bool:
    """The header as numpy.savetxt writes it, or one whose first column is "#"."""
    count = len(_filled(row))
    wanted = len(_filled(first_data))
    return row[0].startswith("#") and (
        count in (wanted, len(first_data)) or (row[0], count - 1) == ("#", wanted)
    )


def _is_numbered_header(row: Row, following: list[Row], valued: list[int]) -> bool:
    """Years, wavelengths or 0, 1, 2 as names: evenly rising whole numbers above numbers of another kind."""
    places = [place for place in valued if is_value(row[place])]
    if len(places) < 2 or not following or not all(re.fullmatch("[0-9]+", row[place]) for place in places):
        return False
    numbers = [int(row[place]) for place in places]
    steps = {after - before for before, after in pairwise(numbers)}
    if min(steps) <= 0:
        return False
    columns = [[other[place] for other in following[:20]] for place in places]
    if numbers[0] >= 1900 and numbers[-1] <= 2100:
        return not all(any(re.fullmatch(r"(19|20)\d\d", cell) for cell in column) for column in columns)
    if len(steps) > 1:
        return False
    has_decimals = all(any(is_value(cell) and not cell.isdigit() for cell in column) for column in columns)
    return (not row[0] and numbers[0] == 0) or (len(places) > 2 and has_decimals)


def _names(row: Row, header: int, below: pd.DataFrame) -> Row:
    """The header's cells, one over each column."""
    width = below.shape[1]
    if row[0] == "#" and len(row) == width + 1:
        row = row[1:]
    elif row[0].startswith("# ") and not row[0].startswith("# of"):
        row = [row[0][2:], *row[1:]]
    if len(row) == width or (not any(row[width:]) and len(row) >= _fitting_lengths(below)[0]):
        return (row + [""] * width)[:width]
    if len(row) == width - 1:  # R writes no name above its row names
        labels = below[0].str.strip()
        labels = labels[labels != ""]
        if labels.is_unique and all(label.isdigit() or not is_value(label) for label in labels.iloc[:50]):
            return ["", *row]
    raise TableError(
        f"Line {header}, the header that starts with {quoted(_filled(row)[0])}, has {len(row)} cells where "
        f"the rows have {width}. Name every column, and put quotes around cells that contain the separator."
    )


def _fitting_lengths(cells: pd.DataFrame) -> tuple[int, float]:
    """The fewest and most cells that a row can have and still differ only by closing separators."""
    width = used = cells.shape[1]
    while used > 1 and len(cells) and not (cells[used - 1].str.strip() != "").any():
        used -= 1
    # Where the last column has gaps, a surplus empty cell may be that gap, pushed out by a split cell.
    has_gaps = used == width and ((cells[width - 1] == "") & (cells[0] != "")).any()
    return used, width if has_gaps else np.inf


def _odd_data_rows(rows: dict[int, Row], cells: pd.DataFrame) -> pd.DataFrame:
    """Pad or trim the rows of another length where that cannot have shifted a cell, and refuse the rest."""
    width = cells.shape[1]
    fewest, most = _fitting_lengths(cells)
    kept = {}
    for line, row in rows.items():
        row = [cell.strip() for cell in row]
        if _is_blank(row) or (row[0].startswith("#") and _is_word(row[0])):
            continue
        if not fewest <= len(row) <= most or any(row[fewest:]):
            raise ragged_error(line, len(row), width)
        kept[line] = (row + [""] * width)[:width]
    return pd.DataFrame(list(kept.values()), index=list(kept), dtype="str")


def _find_footer(tail: dict[int, Row], cells: pd.DataFrame, valued: list[int]) -> int:
    """The first line of the totals and notes that close the table."""
    width = cells.shape[1]
    footer = max(tail, default=0) + 1
    lines = list(tail)
    breaks = [after for before, after in pairwise(lines) if after > before + 1]
    set_apart = breaks[-1] if 0 < len(breaks) < len(lines) / 2 else footer
    for line in reversed(lines[1:]):
        row = tail[line]
        label, *rest = _filled(row)
        place = row.index(label)
        out_of_place = place in valued or len(row) != width or line >= set_apart
        if TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and out_of_place):
            is_footer = bool(valued) and (len(row) != width or (cells[place].str.strip() == label).sum() == 1)
        elif not _is_word(label):
            is_footer = False
        elif NOTE.match(label):
            is_footer = out_of_place or (not rest and width > 1 and " " in label)
            is_footer &= not any(map(is_value, rest)) or len(row) != width or ":" in label
        else:
            is_prose = not any(map(is_value, rest)) and (len(row) != width or not rest)
            is_footer = (
                is_prose and place == 0 and out_of_place and width > 1 and (" " in label or line >= set_apart)
            )
        if not is_footer:
            break
        footer = line
    return footer


def _without_fillers(cells: pd.DataFrame) -> pd.DataFrame:
    """Drop empty rows, ruled lines and comments between the rows."""
    if cells.empty:
        return cells
    filler = cells[0].str.fullmatch(f"{FILLER}|# .*").to_numpy(copy=True)
    for place in cells.columns[1:]:
        if not filler.any():
            return cells
        filler[filler] = cells[place][filler].str.fullmatch(FILLER).to_numpy()
    return cells[~filler] if filler.any() else cells
