"""Tables as people bring them: bytes -> a grid of text -> header and rows -> typed columns."""

import pandas as pd

from .columns import typed_table
from .delimited import read_delimited
from .layout import find_table
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, TableError
from .workbook import read_workbook

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_WORKBOOK_BYTES",
    "MAX_WORKBOOK_CELLS",
    "TableError",
    "read_table",
]


def read_table(data: bytes, name: str) -> pd.DataFrame:
    """Read delimited text or an .xlsx workbook, or raise a TableError that names the cause.

    Columns hold numbers, dates or text, with gaps as missing values, under unique names. Row names
    become the index. The content decides the format; `name` only helps to word a refusal.
    """
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is larger than {MAX_BYTES // 10**6} MB. Use fewer rows or columns.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(
            "This is an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV."
        )
    grid = read_workbook(data) if data.startswith(b"PK\x03\x04") else read_delimited(data, name)
    return typed_table(find_table(grid), grid.separator)
