"""Tables as people bring them: bytes -> a grid of text -> header and rows -> typed columns."""

import warnings

import pandas as pd

from .columns import typed_frame
from .declared import ARFF_START, read_arff, read_parquet
from .delimited import decode, read_delimited
from .layout import find_table
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError, TableWarning
from .options import COLUMN_TYPES, ENCODINGS, Reading, ReadOptions
from .workbook import read_workbook, workbook_format

__all__ = [
    "COLUMN_TYPES",
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "ReadOptions",
    "Reading",
    "TableError",
    "TableWarning",
    "read",
    "read_table",
]


def read_table(data: bytes, name: str, sheet: str | None = None) -> pd.DataFrame:
    """The table in a file, with a TableWarning for whatever was left out or could not be typed."""
    reading = read(data, name, ReadOptions(sheet=sheet))
    for message in (*reading.notes, *reading.untyped.values()):
        warnings.warn(message, TableWarning, stacklevel=2)
    return reading.frame


def read(data: bytes, name: str, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008 (it is frozen)
    """Read text, a workbook, Parquet or ARFF, or raise a TableError that names the cause.

    Columns hold numbers, dates or text, with gaps as missing values, under unique names. Row names
    become the index. The content decides the format; `name` only helps to word a refusal.
    """
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is larger than {MAX_BYTES // 10**6} MB. Use fewer rows or columns.")
    encoding = None
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or name.lower().endswith(".parquet")):
        file_format, table = "parquet", read_parquet(data)
    elif file_format := workbook_format(data):
        table = find_table(read_workbook(data, options.sheet), options.header_line)
    else:
        text, encoding = decode(data, name, options.encoding)
        if ARFF_START.match(text):
            file_format, table = "arff", read_arff(text.decode())
        else:
            file_format, table = "text", find_table(read_delimited(text), options.header_line)
    frame, column_notes, untyped = typed_frame(table, dict(options.types))
    return Reading(
        frame=frame,
        format=file_format,
        sheets=table.sheets,
        sheet=table.sheet,
        header_line=table.header_line,
        encoding=encoding,
        separator=table.separator,
        notes=(*table.notes, *column_notes),
        untyped=untyped,
    )
