"""A sheet of an .xlsx, .xls or .ods workbook as a grid of cells."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from .grid import Grid
from .limits import MAX_COLUMNS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS, TableError, check_size, quoted

SECONDS = 60
REFUSALS = {
    "large": f"The workbook is too large, or a sheet spreads over more than {MAX_WORKBOOK_CELLS:,} cells. "
    "Delete any cells far from the table, or save the sheet as CSV.",
    "password": "The workbook has a password. Save it without one.",
    "damaged": "The workbook or zip file is damaged. Save it again as .xlsx or as CSV.",
    "empty": "The sheet is empty.",
}


def workbook_format(data: bytes) -> str:
    """The kind of workbook, or "" for any other file."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "xls"
    if not data.startswith(b"PK\x03\x04"):
        return ""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise TableError(REFUSALS["damaged"]) from error
    check_size(unpacked_bytes=sum(entry.file_size for entry in archive.infolist()))
    if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        raise TableError("This is a zip archive or another kind of document. Use CSV, text or a workbook.")
    return "ods" if "content.xml" in archive.namelist() else "xlsx"


def read_workbook(data: bytes, sheet: str | None) -> tuple[Grid, tuple[str, ...], str, list[str]]:
    """The grid, the names of all sheets and of the one read, and notes on what is left out."""
    request = {"sheet": sheet, "max_cells": MAX_WORKBOOK_CELLS, "max_bytes": MAX_UNPACKED_BYTES}
    # -P keeps this folder off the import path, where numbers.py would hide Python's own.
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_to_csv.py"))]
    try:
        output = subprocess.run(
            command, input=json.dumps(request).encode() + b"\n" + data, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise TableError(REFUSALS["large"]) from error
    if output.returncode == 1:  # an exception outside the reading, such as a missing library
        raise RuntimeError(output.stderr.decode(errors="replace"))
    if output.returncode:  # calamine aborts when it runs out of memory
        raise TableError(REFUSALS["large"])
    first_line, _, text = output.stdout.partition(b"\n")
    found = json.loads(first_line)
    if "refusal" in found:
        raise TableError(REFUSALS[found["refusal"]])
    if "sheet" not in found:
        listed = ", ".join(map(quoted, found["sheets"]))
        raise TableError(f"The workbook has no sheet {quoted(sheet)}. Its sheets are {listed}.")

    check_size(columns=min(found["width"] - 1, MAX_COLUMNS + 1))
    names = [str(place) for place in range(found["width"])]
    table = pyarrow.csv.read_csv(
        pa.py_buffer(text),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text)),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    notes = []
    if found["others"]:
        listed = ", ".join(map(quoted, found["others"]))
        notes.append(f"The sheet {quoted(found['sheet'])} is read. Left out as other sheets: {listed}.")
    if found["uncalculated"]:
        notes.append(
            f"A formula in cell {found['uncalculated']} has no saved result, and such cells are gaps. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    grid = Grid(
        columns=table.columns, lines=np.arange(len(table)) + found["first_row"], odd_rows={}, unit="row"
    )
    return grid, tuple(found["sheets"]), found["sheet"], notes
