"""A file's cells before they have types, and what a single cell looks like."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from .dates import DATE
from .numbers import NUMBER_GAPS, match_number

BLANKS = " \t\n\u00a0\u202f\u2009\u200b\ufeff\u3000"

Row = list[str]


@dataclass(frozen=True, kw_only=True)
class Grid:
    """Every row of a file at first. Once the columns have `names`, only the rows of data."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray  # where each row starts in the file, from 1
    unit: str = "line"  # what a message calls that place
    odd_rows: dict[int, Row] = field(default_factory=dict)  # by position; `columns` has them padded or cut
    names: Row = field(default_factory=list)  # "" where the file gives none
    categories: set[str] = field(default_factory=set)  # the columns that the file declares as such
    notes: list[str] = field(default_factory=list)
    header_line: int | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def row(self, position: int) -> Row:
        cells = self.odd_rows.get(position) or [column[position].as_py() for column in self.columns]
        return [cell.strip(BLANKS) for cell in cells]


def is_value(cell: str) -> bool:
    return len(cell) < 100 and bool(match_number(cell) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_value(cell)


def sample(cells: pa.ChunkedArray, size: int) -> Row:
    """The filled cells among the first and last `size`."""
    ends = cells[:size].to_pylist() + cells[max(size, len(cells) - size) :].to_pylist()
    return [cell.strip(BLANKS) for cell in ends if cell]
