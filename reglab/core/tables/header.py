"""Which row names the columns, and where the data starts."""

import re
from itertools import pairwise
from statistics import median

import numpy as np

from .grid import Row, is_value, is_word
from .numbers import NUMBER_GAPS, parse_numbers

UNIT = re.compile(
    r"\(.*\)|\[.*\]|[%$€£]|°[CF]?|[kcmµn]?(m|g|s|V|A|W|N|Pa|Hz|J|L|mol)[23²³]?(/\w+)?|K|h|min|ppm"
)


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def value_columns(rows: list[Row]) -> list[int]:
    """The columns of numbers or dates, where a word stands out as a name, a title or a note."""
    fullest = max((len(filled(row)) for row in rows), default=0)
    rows = [row for row in rows if len(filled(row)) > fullest / 2]
    columns = enumerate(zip(*(rows[1:] or rows)[-20:], strict=True))
    return [
        place for place, cells in columns if sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))
    ]


def find_header(head: dict[int, Row], width: int, valued: list[int]) -> tuple[int, bool]:
    """The position of the table's first row among the file's first rows, and whether it is a header."""
    usual = median(len(filled(row)) for row in list(head.values())[-20:])
    rows = {position: row for position, row in head.items() if not _is_remark(row, valued)} or head
    full = [position for position, row in rows.items() if len(filled(row)) > usual / 2] or list(rows)
    regular = [position for position in full if len(rows[position]) == width] or full
    if not valued:  # All text: the first full row is the header, unless its cells recur as categories.
        first = next(position for position in full if len(rows[position]) >= width - 1 or position in regular)
        below = [rows[position] for position in regular if position > first]
        return first, not all(_recurs(cell, place, below) for place, cell in enumerate(rows[first]))

    start = next((position for position in regular if _is_data(rows[position], valued)), regular[-1])
    above = [position for position in head if position < start and not _is_data(head[position], valued)]
    named = [position for position in above if position in rows and _could_name(rows, position, width, usual)]
    fully_named = any(len({*filled(rows[position])}) >= usual - 1 for position in named if rows[position][0])
    below = [rows[position] for position in regular if position > start]
    if not fully_named and _is_numbered_header(rows[start], below, valued, alone=not named):
        return start, True
    if named:
        # An empty line parts a title from the header. Without one, a later row is data with stray words.
        spacing = median(after - before for before, after in pairwise(head))
        parted = max((after for before, after in pairwise(named) if after - before > spacing), default=0)

        def merit(position: int) -> tuple[bool, int, bool]:
            words = {cell for cell in _cells(rows[position], valued) if is_word(cell)}
            return len(rows[position]) == width, len(words), position >= parted

        return max(named, key=merit), True
    if above and _is_commented_header(head[above[-1]], rows[start]):
        return above[-1], True
    return next(position for position in head if position > max(above, default=-1)), False


def is_units(row: Row, valued: list[int]) -> bool:
    only_units = all(cell in ("", "-") or (UNIT.fullmatch(cell) and not is_value(cell)) for cell in row)
    return only_units and bool(_cells(row, valued))


def _cells(row: Row, places: list[int]) -> Row:
    return [row[place] for place in places if place < len(row) and row[place].lower() not in NUMBER_GAPS]


def _recurs(cell: str, place: int, rows: list[Row]) -> bool:
    return any(row[place : place + 1] == [cell] for row in rows)


def _is_data(row: Row, valued: list[int]) -> bool:
    cells = _cells(row, valued)
    return sum(map(is_value, cells)) > len(cells) / 2 if cells else not any(map(is_word, row))


def _is_remark(row: Row, valued: list[int]) -> bool:
    """A comment, or a line such as "Operator:, Ann"."""
    first, *rest = filled(row) or [""]
    if first.endswith(":") and first != ":":
        return len(rest) <= 1 and not any(cell.endswith(":") for cell in rest)
    return first.startswith("#") and is_word(first) and not (rest and _is_data(row, valued))


def _could_name(rows: dict[int, Row], position: int, width: int, usual: float) -> bool:
    row = rows[position]
    if len(row) == width or width - 1 <= len(filled(row)) <= width:
        return len(filled(row)) > usual / 2 or (len(row) == width == 2 and not row[0])
    # Right above the rows, even a line of the wrong length is their header, and its length is reported.
    return position + 1 in rows and len(filled(row)) > 1 and (all(row) or len(filled(row)) > usual / 2)


def _is_commented_header(row: Row, first_data: Row) -> bool:
    """The header as numpy.savetxt writes it, or one whose first column is "#" or "# of rooms"."""
    names = len(filled(row))
    counts = (names, names - 1) if row[0] == "#" else (names,)
    return row[0].startswith("#") and (len(first_data) in counts or len(filled(first_data)) in counts)


def _is_numbered_header(row: Row, below: list[Row], valued: list[int], alone: bool) -> bool:
    """Whether years, wavelengths or 0, 1, 2 are names. `alone` says that no other row could be the header."""
    valued = [place for place in valued if place < len(row)]
    below = [other for other in below if len(other) == len(row)]
    if alone and any(is_word(row[place]) and not _recurs(row[place], place, below) for place in valued):
        return True
    columns = {place: [other[place] for other in below[:20]] for place in valued if is_value(row[place])}
    if len({row[place] for place in columns}) < max(2, len(columns)) or not below:
        return False
    if all(_is_year(row[place]) for place in columns):
        return not all(any(map(_is_year, cells)) for cells in columns.values())
    numbers, _ = parse_numbers([row[place] for place in columns], {"."})
    if not alone or len(numbers) < len(columns):
        return False
    steps = np.diff(list(numbers.values()))
    if not np.allclose(steps, steps[0], rtol=0.1):
        return False
    if not row[0] and row[min(columns)] == "0":  # as pandas writes a frame with no names
        return True
    return len(numbers) > 2 and all(_stands_out(row[place], cells) for place, cells in columns.items())


def _stands_out(number: str, cells: Row) -> bool:
    """Whether it is whole above decimals, or far larger than any of them."""
    if number.isdigit():
        return any(re.search("[.,][0-9]", cell) for cell in cells)
    values, _ = parse_numbers([number, *cells], {"."})
    return all(
        values[number] > 10 * abs(values[cell]) for cell in cells if cell in values and number in values
    )


def _is_year(cell: str) -> bool:
    return re.fullmatch("(19|20)[0-9]{2}", cell) is not None
