"""A script: from a line of JSON and a workbook on standard input, to a line of JSON and one sheet as CSV.

Calamine holds every cell of the rectangle that a sheet spans, so one far-away cell can ask for gigabytes.
It therefore runs in a process of its own, under a limit on memory, and imports nothing of the lab.
"""

import csv
import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 500_000_000
COMMA_NUMBER = re.compile(r"\W*[0-9. ]*,[0-9][0-9.,]*\W*")
# Programs other than spreadsheets write formulas without their results.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def convert(data: bytes, sheet: str | None, max_cells: int, max_bytes: int) -> tuple[dict[str, Any], bytes]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = [entry.name for entry in listed]
    if sheet is not None and sheet not in names:
        return {"sheets": names}, b""
    visible = [entry.name for entry in listed if entry.visible == SheetVisibleEnum.Visible]
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False)
        for name in ([sheet] if sheet else visible)
    }
    sheets = {name: cells for name, cells in sheets.items() if cells.start is not None}
    if not sheets:
        return {"refusal": "empty"}, b""
    if any(cells.height * cells.width > max_cells for cells in sheets.values()):
        return {"refusal": "large"}, b""
    chosen = max(sheets.values(), key=_merit) if len(sheets) > 1 else next(iter(sheets.values()))
    rows = chosen.to_python()
    text = _as_csv(rows)
    if len(text) > max_bytes:
        return {"refusal": "large"}, b""
    others = [name for name in names if name != chosen.name and (name in sheets or name not in visible)]
    return {
        "sheets": names,
        "sheet": chosen.name,
        "others": [] if sheet else others,
        "first_row": (chosen.start or (0, 0))[0] + 1,
        "width": chosen.width,
        "uncalculated": _uncalculated(data),
    }, text


def _merit(sheet: CalamineSheet) -> tuple[bool, int]:
    """A sheet that is called the data is the data. Otherwise the fullest is, and numbers count twice."""
    cells = (cell for row in sheet.iter_rows() for cell in row if cell != "")
    return sheet.name.strip().lower() == "data", sum(1 if isinstance(cell, str) else 2 for cell in cells)


def _as_csv(rows: list[list[Any]]) -> bytes:
    """Every cell is spelled, so that one reader types both real numbers and numbers stored as text."""
    has_commas = any(isinstance(cell, str) and COMMA_NUMBER.fullmatch(cell) for row in rows for cell in row)

    def spell(cell: object) -> str:
        if not isinstance(cell, float):
            return str(cell)
        text = repr(cell).removesuffix(".0")
        # A real number has no decimal mark. With an exponent, it neither settles the text 1,234 nor follows it.
        return f"{text}e0" if has_commas and "." in text and "e" not in text else text

    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(spell, row) for row in rows)
    return file.getvalue().encode(errors="replace")


def _uncalculated(data: bytes) -> str:
    if not data.startswith(b"PK"):
        return ""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        formulas = (UNCALCULATED.search(part) for part in parts if b"</f>" in part)
        return next((formula[1].decode() for formula in formulas if formula), "")


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS rejects the second
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the workbook on disk
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    request = json.loads(sys.stdin.buffer.readline())
    try:
        found, text = convert(sys.stdin.buffer.read(), **request)
    except PasswordError:
        found, text = {"refusal": "password"}, b""
    except BaseException as error:  # a panic in calamine is no Exception
        is_large = isinstance(error, MemoryError) or "limit exceeded" in str(error).lower()
        found, text = {"refusal": "large" if is_large else "damaged"}, b""
    sys.stdout.buffer.writelines([json.dumps(found).encode(), b"\n", text])
