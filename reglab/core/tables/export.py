"""Tables for download."""

import pandas as pd

from .roles import is_text

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. The mark is for Excel."""
    safe = table.copy(deep=False)
    for place in range(table.shape[1]):
        if is_text(column := table.iloc[:, place]):
            safe.isetitem(place, column.astype("str").str.replace(_FORMULA, r"'\1", regex=True))
    safe.columns = table.columns.str.replace(_FORMULA, r"'\1", regex=True)
    return safe.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
