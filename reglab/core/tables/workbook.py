"""A sheet of an .xlsx, .xls or .ods workbook as rows."""

import io
import pickle
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from .columns import Table
from .limits import MAX_WORKBOOK_CELLS, TableError, check_size

FAULTS = {
    MemoryError: f"The workbook is too large, or a sheet spans more than {MAX_WORKBOOK_CELLS:,} cells. "
    "Delete any cells far from the table, or save the sheet as CSV.",
    OSError: "This is a zip archive, a compressed file, or a damaged or locked workbook. Use .xlsx or CSV.",
}


def read_workbook(data: bytes, sheet: str | None) -> Table:
    sizes = {}
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):  # then it is .xls, or damaged
        sizes = {entry.filename: entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()}
    check_size(unpacked_bytes=sum(sizes.values()))
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_reader.py"))]
    job = subprocess.run(command, input=pickle.dumps((data, sheet, MAX_WORKBOOK_CELLS)), capture_output=True)
    if job.returncode == 1:  # the script itself failed, as for lack of a library
        raise RuntimeError(job.stderr.decode(errors="replace"))
    found = MemoryError() if job.returncode else pickle.loads(job.stdout)  # calamine aborts without memory
    if isinstance(found, Exception):
        raise TableError(FAULTS.get(type(found), str(found)))
    found["source"]["format"] = "ods" if "content.xml" in sizes else "xlsx" if sizes else "xls"
    return Table(**found)
