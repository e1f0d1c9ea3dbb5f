"""An .xlsx workbook as a grid of cells."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pandas as pd

from .layout import Grid
from .limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, TableError, check_shape
from .numbers import AMBIGUOUS, ambiguity_error, decimal_marks, digits_of

Rows = dict[int, tuple[Any, ...]]
SHEET_ROWS = 2**20  # the most that Excel allows
MAX_STYLE_BYTES = 2_000_000  # styles are several times slower to parse than cells
# Programs other than spreadsheets write formulas without their results, which would read as gaps.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(data: bytes) -> Grid:
    """The first visible sheet that holds a table."""
    try:
        _check_archive(data)
        rows: Rows = {}
        for sheet in _sheets(data):
            if sum(len(row) - row.count(None) > 1 for row in sheet.values()) > 1:
                rows = sheet
                break
            rows = max(rows, sheet, key=len)  # a cover note, or a table of one column
    except TableError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each raise their own kinds
        raise TableError("The workbook or zip file is damaged. Save it again as .xlsx or as CSV.") from error
    return Grid(_as_text(rows))


def _too_large(what: str) -> TableError:
    return TableError(f"The workbook {what}. Save the sheet as CSV, which may be much larger.")


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than the size that an entry declares.
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        if not any(name.startswith("xl/workbook.xml") for name in sizes):
            raise TableError("This is a zip archive or another kind of document. Use CSV, text or .xlsx.")
        if sum(sizes.values()) > MAX_WORKBOOK_BYTES:
            raise _too_large(f"unpacks to more than {MAX_WORKBOOK_BYTES // 10**6} MB")
        if sizes.get("xl/styles.xml", 0) > MAX_STYLE_BYTES:
            raise _too_large(f"has more than {MAX_STYLE_BYTES // 10**6} MB of cell styles")
        sheets = [archive.read(name) for name in sizes if name.startswith("xl/worksheets/")]
    if sum(sheet.count(b"</c>") for sheet in sheets) > MAX_WORKBOOK_CELLS:
        raise _too_large(f"has more than {MAX_WORKBOOK_CELLS:,} cells")
    for sheet in sheets:
        if formula := UNCALCULATED.search(sheet):
            raise TableError(
                f"The formula in cell {formula[1].decode()} has no saved result. "
                "Open the workbook in a spreadsheet program and save it again."
            )


def _sheets(data: bytes) -> Iterator[Rows]:
    import openpyxl  # slow to import, and most files are text

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    spanned = 0
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # the declared size is often wrong
            rows = {}
            for line, row in enumerate(sheet.iter_rows(values_only=True), start=1):
                spanned += len(row) or 1
                if spanned > SHEET_ROWS + MAX_WORKBOOK_CELLS:
                    raise _too_large(f"spreads over more than {MAX_WORKBOOK_CELLS:,} cells")
                if row.count(None) < len(row):
                    rows[line] = tuple(row)
            yield rows


def _as_text(rows: Rows) -> pd.DataFrame:
    """Spell every cell, so that one reader types both real numbers and numbers stored as text."""
    used = sorted({place for row in rows.values() for place, cell in enumerate(row) if cell is not None})
    check_shape(columns=len(used) - 1)
    if len(rows) * len(used) > 10 * MAX_WORKBOOK_CELLS:
        raise _too_large(f"spreads over more than {MAX_WORKBOOK_CELLS:,} cells")
    mark = _decimal_mark_of_text(rows)

    def spell(cell: object) -> str:
        if isinstance(cell, float):
            return repr(cell).replace(".", mark)
        return "" if cell is None else str(cell).removesuffix(" 00:00:00")

    spelled = [[spell(row[place]) if place < len(row) else "" for place in used] for row in rows.values()]
    return pd.DataFrame(spelled, index=list(rows), dtype="str")


def _decimal_mark_of_text(rows: Rows) -> str:
    """Real numbers have no decimal mark of their own, so they must not settle what the text 1,234 means."""
    found = [
        (line, place, cell)
        for line, row in rows.items()
        for place, cell in enumerate(row, start=1)
        if isinstance(cell, str)
    ]
    texts = pd.Series([cell for _, _, cell in found], dtype="str").str.strip()
    digits = digits_of(texts)
    marks = decimal_marks(texts, digits)
    unclear = digits.str.fullmatch(AMBIGUOUS) & digits.str.contains(",", regex=False)
    if not marks and unclear.any():
        line, place, cell = found[unclear.argmax()]
        raise ambiguity_error(place, line, cell)
    return "," if marks == {","} else "."
