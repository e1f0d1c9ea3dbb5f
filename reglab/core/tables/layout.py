"""Where the table is in a grid, and what is left out around it."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .columns import table_marks, typed_column
from .grid import BLANKS, Grid, Row, is_value, is_word, sample
from .header import filled, find_header, is_units, value_columns
from .limits import TableError, quoted, ragged_error

HEAD_CELLS, HEAD_COLUMNS, TAIL_ROWS = 2_000, 50, 20  # what is looked at to find the table's ends
EMPTY = f"[{BLANKS},;]*"  # Spreadsheets leave stray separators in their padding.
FILLER = f"{EMPTY}| *(?:[-=+:|_ ]*[-=_]{{3}}[-=+:|_ ]*|:--?:?|--?:|```[a-z]*) *"  # or a rule, or a code fence
TOTAL = re.compile(r"(?i)((grand )?totals?|totale|totaal|sum|summe|gesamt|insgesamt):?")
AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|moyenne):?")
NOTE = re.compile(r"(?i)(sources?|notes?|quelle|exported|generated)( \w+)? ?:|[*©]+ ?\w.* |\(\d+ rows?\)")


def find_table(grid: Grid, header_line: int | None) -> Grid:
    used = np.flatnonzero(~_is_blank(grid, np.ones(len(grid.lines), bool), grid.columns))
    if not len(used):
        raise TableError("The file is empty.")
    head = _head(grid, used)
    valued = value_columns([row for position, row in head.items() if position not in grid.odd_rows])
    if not header_line:
        top, has_header = find_header(head, min(len(grid.columns), HEAD_COLUMNS), valued)
        has_header = has_header and header_line is None
    elif header_line in grid.lines[used]:
        top, has_header = int(np.searchsorted(grid.lines, header_line)), True
    else:
        raise TableError(f"There is no header on {grid.unit} {header_line}: nothing starts there.")

    body = used[used >= top + has_header]
    has_units = has_header and len(body) > 1 and is_units(grid.row(body[0]), valued)
    units, body = np.split(body, [int(has_units)])
    comments, body = _comments(grid, body)
    footnotes, totals = _footer(grid, body, valued)
    body = body[~np.isin(body, footnotes + totals)]
    if not len(body):
        raise TableError("The file has a header or a title, but no rows of data.")
    left_out = {
        "titles or comments above the table": used[used < top].tolist(),
        "units, which are added to the column names": units.tolist(),
        "comments": comments.tolist(),
        "totals or averages of the rows above": totals,
        "notes below the table": footnotes,
    }
    notes = [_note(grid, positions, what) for what, positions in left_out.items() if positions]

    columns = _take(grid.columns, body)
    places = [place for place, cells in enumerate(columns) if _holds_anything(cells)]
    needed = max(places, default=0) + 1
    _check_lengths(grid, body, columns, needed)
    names = _names(grid, top, columns, needed) if has_header else [""] * len(columns)
    for place, unit in enumerate(grid.row(units[0])[: len(names)] if has_units else []):
        names[place] += "" if unit in ("", "-") else f" {unit}"
    if empty := [quoted(names[place]) for place in np.setdiff1d(range(len(names)), places) if names[place]]:
        notes.append(f"Left out as empty columns: {_listed(empty)}.")
    return replace(
        grid,
        columns=[columns[place] for place in places],
        names=[names[place] for place in places],
        lines=grid.lines[body],
        odd_rows={},
        header_line=int(grid.lines[top]) if has_header else 0,
        notes=grid.notes + notes,
    )


def _matches(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$").to_numpy()


def _take(columns: list[pa.ChunkedArray], positions: np.ndarray) -> list[pa.ChunkedArray]:
    if positions[-1] - positions[0] + 1 == len(positions):  # a slice copies nothing
        return [cells.slice(positions[0], len(positions)) for cells in columns]
    return pa.table(columns, names=[""] * len(columns)).take(positions).columns


def _is_blank(grid: Grid, candidates: np.ndarray, columns: list[pa.ChunkedArray]) -> np.ndarray:
    """Which of the candidate rows hold nothing in these columns, nor beyond the last."""
    for cells in columns:
        if not candidates.any():
            break
        candidates[candidates] = _matches(cells if candidates.all() else cells.filter(candidates), FILLER)
    for position, row in grid.odd_rows.items():
        candidates[position] &= re.fullmatch(EMPTY, "".join(row[len(grid.columns) :])) is not None
    return candidates


def _holds_anything(cells: pa.ChunkedArray) -> bool:
    return not re.fullmatch(EMPTY, cells[0].as_py()) or not _matches(cells, EMPTY).all()


def _head(grid: Grid, used: np.ndarray) -> dict[int, Row]:
    """The first cells of the first rows that hold anything, by position."""
    positions = used[: max(100, HEAD_CELLS // len(grid.columns)) + len(grid.odd_rows)].tolist()
    columns = [
        cells[: positions[-1] + 1].take(positions).to_pylist() for cells in grid.columns[:HEAD_COLUMNS]
    ]
    return {
        position: [cell.strip(BLANKS) for cell in grid.odd_rows.get(position, row)[:HEAD_COLUMNS]]
        for position, *row in zip(positions, *columns, strict=True)
    }


def _comments(grid: Grid, body: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The comments among these rows, and the rest."""
    is_comment = _is_blank(grid, pc.starts_with(grid.columns[0], "# ").to_numpy().copy(), grid.columns[1:])
    for position, row in grid.odd_rows.items():
        is_comment[position] = row[0].startswith("#") and is_word(row[0])
    return body[is_comment[body]], body[~is_comment[body]]


def _footer(grid: Grid, body: np.ndarray, valued: list[int]) -> tuple[list[int], list[int]]:
    """The notes that close the table, and the rows there that sum it up."""
    tail = body[-TAIL_ROWS:]
    breaks = tail[1:][np.diff(tail) > 1]
    set_apart = breaks[-1] if 0 < len(breaks) < len(tail) / 2 else np.inf
    footnotes: list[int] = []
    labelled: list[int] = []
    for position in reversed(tail[1:].tolist()):
        row, is_odd = grid.row(position), position in grid.odd_rows
        label, *rest = filled(row) or [""]
        among_numbers = row.index(label) in valued
        out_of_place = is_odd or among_numbers or position >= set_apart
        if TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and (out_of_place or len(body) > 5)):
            (footnotes if is_odd else labelled).insert(0, position)
            continue
        is_marked = NOTE.match(label) and (out_of_place or not rest)
        is_alone = not any(map(is_value, rest)) if is_odd else len(row) > 1 and not rest
        is_prose = position >= set_apart or (out_of_place and " " in row[0])
        if not is_word(label) or not (is_marked or (is_alone and is_prose)):
            break
        footnotes.insert(0, position)
    above = body[: len(body) - len(footnotes) - len(labelled)]
    return footnotes, [position for position in labelled if _sums_up(grid, position, above)]


def _sums_up(grid: Grid, position: int, above: np.ndarray) -> bool:
    """Whether at least half of a row's first numbers are the sum, or the average, of their column."""
    row = grid.row(position)
    candidates = [cells for cells, cell in zip(grid.columns, row, strict=True) if is_value(cell)][:10]
    columns = _take(candidates, np.append(above, position)) if candidates else []
    marks = table_marks(columns) or {"," if grid.separator == ";" else "."}
    agrees = []
    for cells in columns:
        numbers = pd.Series(typed_column(cells, "numbers", marks, grid.separator).values)
        statistics = numbers[:-1].agg(["sum"] if TOTAL.fullmatch(filled(row)[0]) else ["mean", "median"])
        rounded = [statistics.round(digits) for digits in range(6)]
        agrees.append(numbers[:-1].count() > 1 and np.isclose(rounded, numbers.iloc[-1], rtol=1e-3).any())
    return bool(sum(agrees) >= max(1, len(agrees) / 2))


def _check_lengths(grid: Grid, body: np.ndarray, columns: list[pa.ChunkedArray], needed: int) -> None:
    """Rows may differ in their closing separators, unless that can have shifted a cell."""
    odd = body[np.isin(body, list(grid.odd_rows))].tolist()
    width = len(columns)
    # Where the last column has gaps, a surplus empty cell may be that gap, pushed out by a split cell.
    may_be_longer = needed < width or not (odd and _matches(columns[-1], EMPTY).any())
    for position in odd:
        row = grid.row(position)
        if len(row) < needed or any(row[width:]) or (len(row) > width and not may_be_longer):
            raise ragged_error(grid.lines[position], len(row), width)


def _names(grid: Grid, header: int, columns: list[pa.ChunkedArray], needed: int) -> Row:
    """The header's cells, one over each column."""
    row, width = ["" if re.fullmatch(EMPTY, cell) else cell for cell in grid.row(header)], len(columns)
    if row[0] == "#" and len(row) == width + 1:
        row = row[1:]
    elif not row[0].startswith("# of"):
        row[0] = row[0].removeprefix("# ")
    if len(row) >= needed and not any(row[width:]):
        return (row + [""] * width)[:width]
    if len(row) == width - 1 and len(columns[0].unique()) == len(columns[0]):  # R's row names have no name
        are_labels = all(label.isdigit() or not is_value(label) for label in sample(columns[0], 50))
        if are_labels and _matches(columns[-1], EMPTY).mean() <= 0.5:
            return ["", *row]
    raise TableError(
        f"Line {grid.lines[header]}, the header, has {len(row)} cells where the rows have {width}. "
        "Name every column, and put quotes around cells that contain the separator."
    )


def _listed(items: list[str]) -> str:
    return ", ".join(items[:8]) + (f" and {len(items) - 8:,} more" if len(items) > 8 else "")


def _note(grid: Grid, positions: list[int], what: str) -> str:
    lines = grid.lines[positions]
    runs = np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)
    where = _listed([f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs])
    first = quoted(" ".join(filled(grid.row(positions[0]))))
    if len(lines) == 1:
        return f"Left out as {what}: {grid.unit} {where}, {first}."
    return f"Left out as {what}: {grid.unit}s {where}, starting with {first}."
