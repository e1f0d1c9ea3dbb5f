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

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES, CPU_SECONDS = 700_000_000, 60
COMMA_NUMBER = re.compile(r"\W*[0-9. ]*,[0-9][0-9.,]*\W*")
# Programs other than spreadsheets write formulas without their results.
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_sheet(data: bytes, wanted: str | None, max_cells: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    kept = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = {entry.name: f'"{entry.name}"' for entry in kept}
    if wanted and wanted not in names:
        raise LookupError(f'The file has no sheet "{wanted}". Its sheets are {", ".join(names.values())}.')
    visible = [entry.name for entry in kept if entry.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(n, load_merged_cells=False) for n in ([wanted] if wanted else visible)]
    cells = {sheet.name: sheet.height * sheet.width for sheet in sheets}
    chosen = max(sheets, key=lambda s: (s.name.lower() == "data" and s.height > 0, cells[s.name]))
    if cells[chosen.name] > max_cells:
        raise MemoryError
    others = ", ".join(names[name] for name in names if name != chosen.name and cells.get(name, 1))
    notes = []
    if others and not wanted:
        notes.append(f'The sheet "{chosen.name}" is read. Left out as other sheets: {others}.')
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if formula := next(filter(None, map(UNCALCULATED.search, parts)), None):
            notes.append(f"A formula in cell {formula[1].decode()} has no saved result. Such cells are gaps.")
    rows = dict(enumerate(_spelled(chosen.to_python()), start=(chosen.start or (0, 0))[0] + 1))
    return {"rows": rows, "source": {"sheets": tuple(names), "sheet": chosen.name}, "notes": notes}


def _spelled(rows: list[list[Any]]) -> list[str]:
    """Rows of CSV, so that one reader types both real numbers and numbers stored as text."""
    has_commas = any(isinstance(cell, str) and COMMA_NUMBER.fullmatch(cell) for row in rows for cell in row)

    def spell(cell: object) -> str:
        if not isinstance(cell, float):
            return '"' + str(cell).replace('"', '""') + '"'
        text = repr(cell).removesuffix(".0")
        # With an exponent, a real number neither settles what the text 1,234 means nor is taken for it.
        return f"{text}e0" if has_commas and "." in text and "e" not in text else text

    return [",".join(map(spell, row)) for row in rows]


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS may reject the last
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the workbook on disk
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        answer = pickle.dumps(read_sheet(*pickle.load(sys.stdin.buffer)))
    except BaseException as error:  # a panic in calamine is no Exception
        error = MemoryError() if "limit exceeded" in str(error).lower() else error
        answer = pickle.dumps(error if type(error) in (LookupError, MemoryError) else OSError())
    sys.stdout.buffer.write(answer)
