"""What the user can decide about the reading of a file, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

ENCODINGS = {
    "ascii": "Plain text (ASCII)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16, little-endian)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "gb18030": "Chinese (GB 18030)",
}
# The last four settle what 1,234 and 01/02/2024 mean.
DECIMAL_MARKS = {"numbers, decimal point": ".", "numbers, decimal comma": ","}
DATE_ORDERS = {"dates, day first": "day", "dates, month first": "month"}
COLUMN_TYPES = ("numbers", "categories", "dates", *DECIMAL_MARKS, *DATE_ORDERS)


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    header_line: int | None = None  # Counted from 1. With 0 there is no header, and None finds it.
    encoding: str | None = None
    types: Mapping[str, str] | tuple[tuple[str, str], ...] = ()  # column name -> one of COLUMN_TYPES

    def __post_init__(self) -> None:
        if unknown := set(dict(self.types).values()) - set(COLUMN_TYPES):
            raise ValueError(f"A column's type is one of {COLUMN_TYPES}, not {unknown.pop()!r}.")
        object.__setattr__(self, "types", tuple(sorted(dict(self.types).items())))  # pairs can be hashed


@dataclass(frozen=True, kw_only=True)
class Reading:
    frame: pd.DataFrame
    format: str  # "text", "xlsx", "xls", "ods", "parquet" or "arff"
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    header_line: int | None = None  # 0 for no header, and None in formats that declare their columns
    encoding: str | None
    separator: str | None = None
    notes: tuple[str, ...]  # what was left out
    untyped: dict[str, str]  # column name -> why it was left as text
