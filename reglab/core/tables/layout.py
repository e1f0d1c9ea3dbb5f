"""Where the table is in a grid, and what is left out around it."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .grid import BLANKS, Grid, Row, Table, is_value, is_word, sample
from .header import filled, find_header, is_units, value_columns
from .limits import TableError, quoted
from .numbers import decimal_marks, parse_numbers

HEAD_CELLS, HEAD_COLUMNS, TAIL_ROWS = 2_000, 50, 20  # what is looked at to find the table's ends
EMPTY = f"[{BLANKS},;]*"  # Spreadsheets leave stray separators in their padding.
FILLER = f"{EMPTY}| *(?:[-=+:|_ ]*[-=_]{{3}}[-=+:|_ ]*|:--?:?|--?:|```[a-z]*) *"  # or a rule, or a code fence
TOTAL = re.compile(r"(?i)((grand )?totals?|totale|totaal|sum|summe|gesamt|insgesamt):?")
AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|moyenne):?")
NOTE = re.compile(r"(?i)(sources?|notes?|quelle|exported|generated)( \w+)? ?:|[*©]+ ?\w.* |\(\d+ rows?\)")


def find_table(grid: Grid, header_line: int | None) -> Table:
    is_blank = _is_blank(grid, np.ones(len(grid.lines), bool), grid.columns)
    used = np.flatnonzero(~is_blank)
    if not len(used):
        raise TableError("The file is empty.")
    head, width = _head(grid, used)
    valued = value_columns([row for position, row in head.items() if position not in grid.odd_rows])
    top, has_header = _top(grid, used, header_line) if header_line else find_header(head, width, valued)
    has_header = has_header and header_line != 0

    left_out = {"titles or comments above the table": used[used < top]}
    body = used[used >= top + has_header]
    units: Row = []
    if has_header and len(body) > 1 and is_units(grid.row(body[0]), valued):
        units = ["" if unit == "-" else unit for unit in grid.row(body[0])]
        left_out["units, which are added to the column names"], body = body[:1], body[1:]
    footnotes, summaries = _footer(grid, body, valued)
    left_out |= {
        "comments": np.setdiff1d(_comments(grid, body), footnotes),
        "notes below the table": footnotes,
    }
    left_out["totals or averages of the rows above"] = summaries
    body = body[~np.isin(body, np.concatenate(list(left_out.values())))]
    if not len(body):
        raise TableError("The file has a header or a title, but no rows of data.")

    columns = _take(grid.columns, body)
    places = [place for place, cells in enumerate(columns) if _holds_anything(cells)]
    _check_lengths(grid, body, columns, needed=max(places, default=0) + 1)
    names = (
        _names(grid, top, columns, needed=max(places, default=0) + 1) if has_header else [""] * len(columns)
    )
    for place, unit in enumerate(units[: len(names)]):
        names[place] = f"{names[place]} {unit}".strip()
    notes = [_note(grid, positions, what) for what, positions in left_out.items() if len(positions)]
    if empty := [names[place] for place in np.setdiff1d(range(len(names)), places) if names[place]]:
        notes.append(f"Left out as empty columns: {_listed([quoted(name) for name in empty])}.")
    return Table(
        columns=[columns[place] for place in places],
        lines=grid.lines[body],
        names=[names[place] for place in places],
        header_line=int(grid.lines[top]) if has_header else 0,
        notes=notes,
        separator=grid.separator,
        unit=grid.unit,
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


def _head(grid: Grid, used: np.ndarray) -> tuple[dict[int, Row], int]:
    """The first rows that hold anything, and their usual length. Wide rows lose the same columns."""
    width = min(len(grid.columns), HEAD_COLUMNS)
    positions = used[: max(100, HEAD_CELLS // width) + len(grid.odd_rows)].tolist()
    columns = [cells[: positions[-1] + 1].take(positions).to_pylist() for cells in grid.columns[:width]]
    head = {}
    for position, *row in zip(positions, *columns, strict=True):
        if odd := grid.odd_rows.get(position):
            row = odd[: max(len(odd) - len(grid.columns) + width, min(len(odd), width - 2))]
        head[position] = [cell.strip(BLANKS) for cell in row]
    return head, width


def _top(grid: Grid, used: np.ndarray, header_line: int) -> tuple[int, bool]:
    found = used[grid.lines[used] == header_line]
    if not len(found):
        raise TableError(f"There is no header on {grid.unit} {header_line}: nothing starts there.")
    return int(found[0]), True


def _comments(grid: Grid, body: np.ndarray) -> np.ndarray:
    marked = _is_blank(grid, pc.starts_with(grid.columns[0], "# ").to_numpy().copy(), grid.columns[1:])
    for position, row in grid.odd_rows.items():
        marked[position] = row[0].startswith("#") and is_word(row[0])
    return body[marked[body]]


def _footer(grid: Grid, body: np.ndarray, valued: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The notes that close the table, and the rows there that sum it up."""
    tail = body[-TAIL_ROWS:]
    breaks = tail[1:][np.diff(tail) > 1]
    set_apart = breaks[-1] if 0 < len(breaks) < len(tail) / 2 else np.inf
    footnotes, labelled = [], []
    for position in tail[:0:-1].tolist():
        row, is_odd = grid.row(position), position in grid.odd_rows
        label, *rest = filled(row) or [""]
        among_numbers = row.index(label) in valued
        if TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and (among_numbers or len(body) > 5)):
            (footnotes if is_odd else labelled).append(position)
            continue
        is_alone = len(row) > 1 or is_odd
        is_alone = is_alone and (not rest or (is_odd and not any(map(is_value, rest))))
        out_of_place = position >= set_apart or (
            " " in label and (is_odd or (among_numbers and label == row[0]))
        )
        is_note = NOTE.match(label) and (not rest or is_odd or among_numbers or position >= set_apart)
        if not is_word(label) or not (is_note or (is_alone and out_of_place)):
            break
        footnotes.append(position)
    above = body[: len(body) - len(footnotes) - len(labelled)]
    summaries = [position for position in labelled if _sums_up(grid, position, above)]
    return np.array(footnotes[::-1], int), np.array(summaries[::-1], int)


def _sums_up(grid: Grid, position: int, above: np.ndarray) -> bool:
    """Whether at least half of a row's first numbers are the sum, mean or median of their column."""
    row = grid.row(position)
    places = [place for place, cell in enumerate(row) if is_value(cell)][:4]
    columns = _take([grid.columns[place] for place in places], above) if places else []
    is_total = TOTAL.fullmatch(filled(row)[0]) is not None
    agreeing = 0
    for place, cells in zip(places, columns, strict=True):
        counts = Counter(sample(cells, len(cells)))
        for mark in decimal_marks([*counts, row[place]]) or ".,":
            values, _ = parse_numbers([*counts, row[place]], {mark})
            numbers = [values[cell] for cell in counts.elements() if cell in values]
            if len(numbers) < 2 or row[place] not in values:
                continue
            expected = [np.sum(numbers)] if is_total else [np.mean(numbers), np.median(numbers)]
            decimals = re.search(f"[{mark}]([0-9]+)", row[place])
            rounding = 0.5 * 10.0 ** -(len(decimals[1] if decimals else "") + 2 * ("%" in row[place]))
            if np.isclose(values[row[place]], expected, rtol=1e-3, atol=rounding).any():
                agreeing += 1
                break
    return agreeing >= max(1, len(places) / 2)


def ragged_error(line: int, count: int, width: int) -> TableError:
    return TableError(
        f"Line {line} has {count} {'cell' if count == 1 else 'cells'} where other lines have {width}. "
        "Give every line a cell for each column, and put quotes around cells that contain the separator."
    )


def _check_lengths(grid: Grid, body: np.ndarray, columns: list[pa.ChunkedArray], needed: int) -> None:
    """Rows may differ in their closing separators, unless that can have shifted a cell."""
    odd = np.intersect1d(body, list(grid.odd_rows)).astype(int).tolist()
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
        f"Line {grid.lines[header]}, the header that starts with {quoted(row[0])}, has {len(row)} cells where "
        f"the rows have {width}. Name every column, and put quotes around cells that contain the separator."
    )


def _listed(items: list[str]) -> str:
    return ", ".join(items[:8]) + (f" and {len(items) - 8:,} more" if len(items) > 8 else "")


def _note(grid: Grid, positions: np.ndarray, what: str) -> str:
    lines = grid.lines[positions]
    runs = np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)
    where = _listed([f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs])
    first = quoted(" ".join(filled(grid.row(positions[0]))))
    if len(lines) == 1:
        return f"Left out as {what}: {grid.unit} {where}, {first}."
    return f"Left out as {what}: {grid.unit}s {where}, starting with {first}."
