"""Which columns make a sensible target and sensible predictors, until the user says otherwise."""

import re

import numpy as np
import pandas as pd

MAX_CATEGORIES = 50  # A column of text with more is not a predictor by default.
_NAMED_AS_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|key|index|idx|row|no\.?|nr\.?|#)|unnamed: 0|rownames)|.*[a-z](Id|ID)"
)
_NAMED_AS_TARGET = re.compile(r"(?i)y|target|label|class|outcome|response")


def is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "iufM"


def unsuitable_columns(table: pd.DataFrame) -> dict[str, str]:
    """The columns that are not predictors by default, each with the reason."""
    reasons = {name: _reason(name, table[name], table.shape[1]) for name in table}
    return {name: reason for name, reason in reasons.items() if reason}


def _reason(name: str, column: pd.Series, width: int) -> str:
    filled = column.dropna()
    if filled.empty or (filled == filled.iloc[0]).all():
        return "never varies"
    if len(filled) < len(column) / 2:
        return "is mostly empty"
    if is_text(filled):
        distinct = filled.nunique()
        if distinct > max(0.6 * len(filled), 3):
            return "is an identifier"
        return f"has {distinct:,} categories" if distinct > MAX_CATEGORIES else ""
    if filled.dtype.kind == "M" or (filled.iloc[:100] % 1 != 0).any():
        return ""
    if _NAMED_AS_IDENTIFIER.fullmatch(name) and filled.nunique() > 0.6 * len(filled):
        return "is an identifier"
    # With only two columns, or a name such as x, a count from 1 is the predictor itself.
    counts_rows = filled.iloc[0] in (0, 1) and (np.diff(filled) == 1).all()
    return (
        "numbers the rows"
        if counts_rows and width > 2 and not re.fullmatch(r"(?i)[xt]\d*|time|day|week|month|year", name)
        else ""
    )


def default_target(table: pd.DataFrame, unsuitable: dict[str, str]) -> str:
    """The one that is named as a target, or else the last that is no identifier or date."""
    usable = [
        name
        for name in table
        if unsuitable.get(name, "never varies") == "never varies" and table[name].dtype.kind != "M"
    ]
    named = [name for name in usable if _NAMED_AS_TARGET.fullmatch(name)]
    varying = [name for name in usable if name not in unsuitable]
    return (named or (varying if len(varying) > 1 else usable) or list(table))[-1]
