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
    """Every row of a text file or a sheet."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray  # where each row starts in the file, from 1
    odd_rows: dict[int, Row]  # by position: rows of another length, which `columns` holds padded or cut
    separator: str | None = None
    unit: str = "line"

    def row(self, position: int) -> Row:
        cells = self.odd_rows.get(position) or [column[position].as_py() for column in self.columns]
        return [cell.strip(BLANKS) for cell in cells]


@dataclass(frozen=True, kw_only=True)
class Table:
    """The rows of data alone."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray
    names: Row  # "" where the file gives none
    header_line: int | None = None
    categories: set[str] = field(default_factory=set)  # the columns that the file declares as such
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    unit: str = "line"


def is_value(cell: str) -> bool:
    return len(cell) < 100 and bool(match_number(cell) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_value(cell)


def sample(cells: pa.ChunkedArray, size: int) -> Row:
    """The first and last cells: `take` would first join a long column's chunks."""
    ends = (
        cells
        if len(cells) <= size
        else pa.chunked_array(cells[: size // 2].chunks + cells[-size // 2 :].chunks)
    )
    return [cell.strip(BLANKS) for cell in ends.to_pylist() if cell]
