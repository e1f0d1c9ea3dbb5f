"""A sheet of an .xlsx, .xls or .ods workbook as a grid of cells."""

import io
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa

from .grid import Grid
from .limits import MAX_WORKBOOK_CELLS, TableError, check_size

TOO_LARGE = (
    f"The workbook is too large, or a sheet spreads over more than {MAX_WORKBOOK_CELLS:,} cells. "
    "Delete any cells far from the table, or save the sheet as CSV."
)
DAMAGED = (
    "The workbook is damaged, far too large or locked by a password. Save it again as plain .xlsx or as CSV."
)


def workbook_format(data: bytes) -> str:
    """The kind of workbook, or "" for any other file."""
    if not data.startswith(b"PK\x03\x04"):
        return "xls" if data.startswith(b"\xd0\xcf\x11\xe0") else ""
    try:
        sizes = {entry.filename: entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise TableError(DAMAGED) from error
    check_size(unpacked_bytes=sum(sizes.values()))
    if not {"xl/workbook.xml", "content.xml"} & sizes.keys():
        raise TableError("This is a zip archive or another kind of document. Use CSV, text or a workbook.")
    return "ods" if "content.xml" in sizes else "xlsx"


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    # -P keeps this folder off the import path, where numbers.py would hide Python's own.
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_reader.py"))]
    process = subprocess.run(
        command, input=pickle.dumps((data, sheet, MAX_WORKBOOK_CELLS)), capture_output=True
    )
    if process.returncode == 1:  # the script itself failed, as for lack of a library
        raise RuntimeError(process.stderr.decode(errors="replace"))
    # Calamine aborts when it runs out of memory.
    found = MemoryError() if process.returncode else pickle.loads(process.stdout)
    if isinstance(found, Exception):
        raise TableError({MemoryError: TOO_LARGE, OSError: DAMAGED}.get(type(found), str(found)))
    columns = [pa.chunked_array([cells], pa.string()) for cells in found.pop("columns")]
    lines = found.pop("first_row") + np.arange(len(columns[0]))
    return Grid(columns=columns, lines=lines, unit="row", **found)
