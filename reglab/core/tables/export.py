"""Tables for download."""

import pandas as pd

from ..progress import Progress, unwatched
from .roles import is_text

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
CELLS_AT_ONCE = 500_000


def to_csv(table: pd.DataFrame, progress: Progress = unwatched) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. The mark is for Excel."""
    safe = table.copy(deep=False)
    for place in range(table.shape[1]):
        if is_text(column := table.iloc[:, place]):
            safe.isetitem(place, column.astype("str").str.replace(_FORMULA, r"'\1", regex=True))
    safe.columns = table.columns.str.replace(_FORMULA, r"'\1", regex=True)
    parts, rows = ["\ufeff".encode()], max(1, CELLS_AT_ONCE // table.shape[1])
    for start in range(0, len(safe), rows):
        parts.append(
            safe[start : start + rows].to_csv(index=False, header=start == 0, lineterminator="\n").encode()
        )
        progress(start / len(safe))
    return b"".join(parts)
