"""A host's course tables: the files of one folder, which links name as they do the examples."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from reglab.core.limits import Refusal
from reglab.core.tables import MAX_BYTES, TableError, read
from reglab.core.tables.limits import quoted
from reglab.core.tables.suspicions import gap_codes
from reglab.pages.your_data.tables import EXAMPLES, Table
from reglab.pages.your_data.upload import OWN, READING, spelled_code
from reglab.ui.charts.words import some
from reglab.ui.controls.kinds import Choice

FOLDER = "REGLAB_TABLES"
# For each file and name: the version that was read, and its table or why there is none.
_READ: dict[tuple[Path, str], tuple[tuple[int, int], Table | str]] = {}


@dataclass(frozen=True, kw_only=True)
class TableChoice(Choice):
    """A name that this server lacks is an option too, so that it stays in the link. No lecture may use it."""

    lacking: str = ""

    def takes(self, texts: list[str]) -> bool:
        return super().takes(texts) and texts != [self.lacking]


def course_files() -> tuple[dict[str, Path], str]:
    """By the name that a link gives each, and why there are none if the folder cannot be read."""
    folder = os.environ.get(FOLDER)
    try:
        entries = sorted(Path(folder).iterdir()) if folder else []
        # Neither hidden files, nor the ones with which Excel marks an open workbook.
        files = [file for file in entries if not file.name.startswith((".", "~$")) and file.is_file()]
    except OSError as error:
        return {}, f"The folder of course tables, which {FOLDER} names, cannot be read: {error.strerror}."
    # A name that two could claim goes to neither, so that a link never shows another table.
    claims = Counter([*EXAMPLES, OWN, *(name for file in files for name in {file.stem, file.name})])
    return {file.stem if claims[file.stem] == 1 else file.name: file for file in files}, ""


def course_table(name: str, files: dict[str, Path]) -> Table:
    if name not in files:
        raise Refusal(
            f"This server has no table named {quoted(name)}. Choose another under Table, "
            "or ask for the file and upload it."
        )
    try:
        outcome = _once(name, files[name])
    except OSError as error:
        outcome = f"{error.strerror}."
    if isinstance(outcome, str):
        raise Refusal(f"The course table {quoted(name)} cannot be read. {outcome}")
    return outcome


def _once(name: str, file: Path) -> Table | str:
    """A file is read again only when its host has changed it."""
    status, key = file.stat(), (file, name)
    version = (status.st_mtime_ns, status.st_size)

    def is_known() -> bool:
        return key in _READ and _READ[key][0] == version

    if not is_known():
        with READING:
            if not is_known():  # A class opens its link all at once.
                _READ[key] = version, _read(name, file)
    return _READ[key][1]


def _read(name: str, file: Path) -> Table | str:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        reading = read(data, file.name)
    except TableError as error:
        return str(error)
    codes = [
        f"{spelled_code(code)} in {some(columns)} may stand for a gap, but is fitted as a number."
        for code, columns in gap_codes(reading.frame).items()
    ]
    return Table(
        name=name + (f", sheet “{reading.sheet}”" if len(reading.sheets) > 1 else ""),
        frame=reading.frame,
        example=name,
        untyped=tuple(reading.untyped),
        notes=(*codes, *reading.notes),
    )
