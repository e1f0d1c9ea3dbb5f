"""Tables as people bring them: bytes -> rows of text -> header and data -> typed columns."""

import csv
import warnings

import pandas as pd

from .columns import typed_frame
from .declared import ARFF_START, read_arff, read_parquet
from .delimited import decode, read_delimited
from .layout import trim_to_data
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError, TableWarning, check_size
from .options import COLUMN_TYPES, ENCODINGS, Reading, ReadOptions
from .workbook import read_workbook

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


def read(data: bytes, name: str, options: ReadOptions = ReadOptions()) -> Reading:
    """Read text, a workbook, Parquet or ARFF, or raise a TableError that names the cause.

    Columns hold numbers, dates or text, with gaps as missing values, under unique names. Row names
    become the index. The content decides the format; `name` only helps to word a refusal.
    """
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is larger than {MAX_BYTES // 10**6} MB. Use fewer rows or columns.")
    encoding, types = None, dict(options.types)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or name.lower().endswith(".parquet")):
        table = read_parquet(data)
    elif data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):  # zip, .xls, or gzip to refuse
        table = read_workbook(data, options.sheet)
    else:
        text, encoding = decode(data, name, options.encoding)
        table = read_arff(text) if ARFF_START.match(text) else read_delimited(text)
    try:
        if table.source["format"] not in ("parquet", "arff"):
            trim_to_data(table, options.header_line)
        frame, faults = typed_frame(table, types)
    except csv.Error as error:
        raise TableError("The file has an overlong line, or a quotation mark that never closes.") from error
    check_size(*frame.shape)
    table.notes += [f"{faults.pop(key)}. Such cells are read as gaps." for key in types if key in faults]
    untyped = {key: f"{fault}, so the column is left as text." for key, fault in faults.items()}
    return Reading(frame=frame, encoding=encoding, notes=tuple(table.notes), untyped=untyped, **table.source)
