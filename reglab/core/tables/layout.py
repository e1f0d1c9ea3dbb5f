"""Which row is the header, and what is left out around the table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np
import pyarrow as pa

from .columns import Table, typed_frame
from .limits import TableError, check_size, listed, quoted, ragged_error
from .values import BLANKS, PADDING, decimal_marks, is_value, is_word

HEAD_ROWS, HEAD_COLUMNS, TAIL_ROWS = 120, 50, 20  # what is looked at to find the table's ends
FEWEST_IN_A_SERIES = 4
COMMENT = re.compile(r'"?#([ #]\D|(?!\d|N/A|[A-Z/0]+[!?])[^,;\t|]*[,;\t|]*$)')  # but not #5 or #N/A
UNIT = r"-?|\(\D.*\)|\[.*\]|[%$€£]|°[CF]?|[kcmµn]?(m|g|s|V|A|W|N|Pa|Hz|J|L|mol)[23²³]?(/\w+)?|K|h|min|ppm"
SUMMARY = re.compile("(?i)(?:(?P<sum>(grand )?totaa?l[se]?|sum(me)?|gesamt)|mean|average|avg|mittelwert):?")


def trim_to_data(table: Table, header_line: int | None) -> None:
    """Name the columns, and take out every row but those of data."""
    # Only these can be empty, ruled or comments, and picking them first saves much time.
    unusual = [(line, row) for line, row in table.rows.items() if row[:1] == "#" or not row[-1:].isalnum()]
    empty = {line for line, row in unusual if not row.strip(BLANKS + ("-+:|,;" if "---" in row else ',;|"'))}
    for line in empty:
        del table.rows[line]
    if not table.rows:
        raise TableError("The file is empty.")
    if header_line and header_line not in table.rows:
        raise TableError(f"There is no header on {table.unit} {header_line}: nothing starts there.")
    comments = {line for line, row in unusual if COMMENT.match(row)}
    head = {line: table.cells(line) for line in islice(table.rows, HEAD_ROWS + min(len(comments), 1000))}
    lengths = Counter(len(row) for line, row in head.items() if line not in comments)
    width = max(lengths, key=lambda length: (length > 1, lengths[length], length), default=1)
    check_size(rows=len(table.rows) // 2, columns=width - 2)  # only the hopeless, as titles may still go
    top, has_header, numeric = _find_header(head, comments, width)
    if header_line is not None:
        top, has_header = header_line or top, header_line > 0
    elif _is_doubtful(head[top], has_header):
        role = "the header" if has_header else "data"
        table.notes.append(f"The numbers on {table.unit} {top} are read as {role}. Check the header row.")
    table.source["header_line"], table.names = top if has_header else 0, [""] * width
    _leave_out(table, [*takewhile(lambda line: line < top, table.rows)], "titles or comments above the table")
    _leave_out(table, sorted(line for line in comments if line > top), "comments")
    if has_header:
        _take_names(table, top, width, numeric)
    first = [cell for line, row in head.items() if line in table.rows for cell in row[:HEAD_COLUMNS]]
    table.marks = decimal_marks(pa.array(first, pa.string()))
    _trim_footer(table, empty)


def _full_rows(head: dict[int, list[str]], comments: set[int], width: int) -> dict[int, list[str]]:
    """Those of the usual length that are more than half filled."""
    usual = np.median([sum(map(bool, row)) for row in list(head.values())[-20:]])
    return {
        line: row
        for line, row in head.items()
        if len(row) == width
        and line not in comments
        and (sum(map(bool, row)) > usual / 2 or row[:-1] == [""])
    }


def _holds_values(cells: Sequence[str]) -> bool:
    return sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))


def _is_series(row: list[str], numeric: list[int], is_first: bool) -> bool:
    """Years; or in the first row, beside a word such as "id", wavelengths in even steps."""
    cells = [row[place] for place in numeric]
    if all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells):
        return len(cells) > 1
    if (
        not is_first
        or len(cells) < FEWEST_IN_A_SERIES
        or not all(re.fullmatch(r"\d+(\.\d+)?", cell) for cell in cells)
    ):
        return False
    steps = np.diff(np.array(cells, float))
    return bool(steps[0] and np.allclose(steps, steps[0], rtol=0.1) and any(map(is_word, row)))


def _find_header(head: dict[int, list[str]], comments: set[int], width: int) -> tuple[int, bool, list[int]]:
    """From the first rows, by line: where the table starts, whether with a header, and where values are."""
    rows = _full_rows(head, comments, width)
    first, *below = rows or head
    body = list(rows.values())[1:] or rows.values()
    columns = list(zip(*(row[:HEAD_COLUMNS] for row in body), strict=True))
    numeric = [place for place, cells in enumerate(columns) if _holds_values(cells[-20:])]
    series = [line for line, row in rows.items() if _is_series(row, numeric, line == first)]

    def names(line: int) -> set[str]:
        return {rows[line][place] for place in numeric if is_word(rows[line][place]) or series == [line]}

    # The header has the most names above the values. Of equals it is the first, or one after an empty line.
    if named := [*takewhile(names, rows)]:
        return max(named, key=lambda n: (len(names(n)), n > first and n - 1 not in head)), True, numeric
    # Or it is the line above: one of another length, as R writes it, or a comment, as numpy.savetxt does.
    above = [cell for cell in head.get(first - 1, []) if cell not in ("", "#")]
    fits = len(above) == width if first - 1 in comments else len(above) > 1
    if fits and (numeric or len(head[first - 1]) == width - 1):
        return first - 1, True, numeric
    # Above nothing but text, the first row is the header unless each of its cells recurs.
    recurs = below and all(cell in cells for cell, cells in zip(head[first], columns, strict=False))
    return first, not numeric and not recurs, numeric


def _is_doubtful(row: list[str], is_header: bool) -> bool:
    """Whether a header holds numbers in no order, or a first row of data counts up or down as names would."""
    numbers = [float(cell.replace(",", ".")) for cell in row if re.fullmatch("-?[0-9]+([.,][0-9]+)?", cell)]
    in_order = len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])
    return len(numbers) >= len(row) / 2 and not in_order if is_header else len(numbers) > 2 and in_order


def _take_names(table: Table, line: int, width: int, numeric: list[int]) -> None:
    """Put a cell of the header over each column, with its unit if the next row holds only units."""
    table.rows[line] = re.sub("^# (?!of )", "", table.rows[line])
    header, *rows = map(table.cells, islice(table.rows, TAIL_ROWS))
    del table.rows[line]
    names = ["" if re.fullmatch(PADDING, cell) else cell for cell in header]
    if any(names[width:]) or any(cell for row in rows for cell in row[len(names) : width]):
        labels = {row[0] for row in rows if row[0].isdigit() or is_word(row[0])}
        if len(names) != width - 1 or len(labels) < len(rows):
            raise ragged_error(f"{line}, the header,", len(names), width)
        names.insert(0, "")  # R gives its row names no name
        if table.dialect["delimiter"] == " " and not rows[0][0].isdigit():  # or they are halves of names
            table.notes.append("The header is one name short, so each row's first cell is read as its name.")
    names, units = names + [""] * width, (rows[0] if rows[1:] else []) + [""] * width
    if all(re.fullmatch(UNIT, cell) for cell in units) and any(is_word(units[place]) for place in numeric):
        names = [f"{name} {unit.strip('-')}" for name, unit in zip(names, units, strict=False)]
        _leave_out(table, [min(table.rows)], "units, which are added to the column names")
    table.names = names[:width]


def _trim_footer(table: Table, empty: set[int]) -> None:
    tail, statistics, notes = [*table.rows][-TAIL_ROWS:], {}, []
    for line in reversed(tail[1:]):
        row = table.cells(line)
        label, *rest = [cell for cell in row if cell] or [""]
        if len(row) != len(table.names):
            is_note = ": " in label or not any(map(is_value, row))
        elif summary := SUMMARY.fullmatch(label):
            statistics[line] = "sum" if summary["sum"] else "mean"
            continue
        else:
            is_note = not rest and (": " in label or any(tail[1] < gap < line for gap in empty))
        if not is_note or not is_word(label):
            break
        notes.append(line)
    _leave_out(table, notes[::-1], "notes below the table")
    totals = [line for line in sorted(statistics) if _sums_up(table, line, statistics)]
    _leave_out(table, totals, "totals or averages of the rows above")


def _sums_up(table: Table, last: int, statistics: dict[int, str]) -> bool:
    """Whether at least half of that line's numbers are the "sum" or the "mean" of the rows of data."""
    rows = {line: row for line, row in table.rows.items() if line == last or line not in statistics}
    numbers = typed_frame(replace(table, rows=rows, notes=[]), {})[0].select_dtypes("number")
    given, expected = numbers.iloc[-1], numbers[:-1].agg(statistics[last])
    agrees = np.isclose([expected.round(digits) for digits in range(6)], given, rtol=1e-3).any(axis=0)
    return len(rows) > (2 if statistics[last] == "sum" else 3) and agrees.sum() >= max(1, given.count() / 2)


def _leave_out(table: Table, lines: list[int], what: str) -> None:
    if lines:
        where, first = listed([str(line) for line in lines]), " ".join(filter(None, table.cells(lines[0])))
        where = f"s {where}, starting with" if len(lines) > 1 else f" {where},"
        table.notes.append(f"Left out as {what}: {table.unit}{where} {quoted(first)}.")
    for line in lines:
        del table.rows[line]
