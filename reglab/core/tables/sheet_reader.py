"""A script that takes a workbook on standard input and gives one sheet's cells on standard output.

Calamine holds every cell of the rectangle that a sheet spans, so one far-away cell can ask for gigabytes.
It therefore runs in a process of its own, under a limit on memory, and imports nothing of the lab.
"""

import io
import pickle
import re
import sys
import zipfile
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES, CPU_SECONDS = 700_000_000, 60
COMMA_NUMBER = re.compile(r"\W*[0-9. ]*,[0-9][0-9.,]*\W*")
# Programs other than spreadsheets write formulas without their results.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_sheet(data: bytes, wanted: str | None, max_cells: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = tuple(entry.name for entry in listed)
    if wanted is not None and wanted not in names:
        raise LookupError(f'The workbook has no sheet "{wanted}". Its sheets are {_listed(names)}.')
    visible = [entry.name for entry in listed if entry.visible == SheetVisibleEnum.Visible]
    sheets = [
        book.get_sheet_by_name(name, load_merged_cells=False) for name in ([wanted] if wanted else visible)
    ]
    if any(sheet.height * sheet.width > max_cells for sheet in sheets):
        raise MemoryError
    empty = {sheet.name for sheet in sheets if not sheet.height}
    if len(empty) == len(sheets):
        raise LookupError("The sheet is empty.")
    chosen = max(sheets, key=_merit)
    notes = _uncalculated(data)
    if not wanted and (others := tuple(name for name in names if name not in (chosen.name, *empty))):
        notes.append(f'The sheet "{chosen.name}" is read. Left out as other sheets: {_listed(others)}.')
    first_row = (chosen.start or (0, 0))[0] + 1
    columns = _spelled(chosen.to_python())
    return {"columns": columns, "first_row": first_row, "sheets": names, "sheet": chosen.name, "notes": notes}


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _merit(sheet: CalamineSheet) -> tuple[bool, int]:
    """A sheet that is called the data is the data. Otherwise the fullest is, and numbers count twice."""
    cells = (cell for row in sheet.to_python() for cell in row if cell != "")
    score = sum(1 if isinstance(cell, str) else 2 for cell in cells)
    return score > 0 and sheet.name.strip().lower() == "data", score


def _spelled(rows: list[list[Any]]) -> list[list[str]]:
    """Columns of text, so that one reader types both real numbers and numbers stored as text."""
    has_commas = any(isinstance(cell, str) and COMMA_NUMBER.fullmatch(cell) for row in rows for cell in row)

    def spell(cell: object) -> str:
        if not isinstance(cell, float):
            return str(cell)
        text = repr(cell).removesuffix(".0")
        # With an exponent, a real number neither settles what the text 1,234 means nor is taken for it.
        return f"{text}e0" if has_commas and "." in text and "e" not in text else text

    return [list(map(spell, column)) for column in zip(*rows, strict=True)]


def _uncalculated(data: bytes) -> list[str]:
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for part in (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/")):
            if b"</f>" in part and (formula := UNCALCULATED.search(part)):
                return [
                    f"A formula in cell {formula[1].decode()} has no saved result, and such cells are gaps. "
                    "Open the workbook in a spreadsheet program and save it again."
                ]
    return []


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS may reject the last
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the workbook on disk
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        answer = pickle.dumps(read_sheet(*pickle.load(sys.stdin.buffer)))
    except BaseException as error:  # a panic in calamine is no Exception
        if "limit exceeded" in str(error).lower():
            error = MemoryError()
        answer = pickle.dumps(error if type(error) in (LookupError, MemoryError) else OSError())
    sys.stdout.buffer.write(answer)
