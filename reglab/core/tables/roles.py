"""Which columns make a sensible target and sensible predictors, until the user says otherwise."""

import re
from collections import Counter

import numpy as np
import pandas as pd

MAX_CATEGORIES = 50  # A column of text with more is not a predictor by default.
IDENTIFIER, ROW_NUMBER, CONSTANT = "is an identifier", "numbers the rows", "never varies"
_NAMED_AS_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|key|index|idx|row|no\.?|nr\.?|#)|unnamed: 0|row[ _.]?(names?|numbers?))"
    r"|.*[a-z](Id|ID)"
)
_NAMED_AS_TIME = re.compile(r"(?i)[xt]\d*|time|day|week|month|year")
_NAMED_AS_SPLIT = re.compile(
    r"(?i)(is|in)?[ _.]?(train(ing)?|test(ing)?|valid(ation)?|holdout)([ _.]?(set|flag))?"
)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev", "holdout"}
_NAMED_AS_TARGET = re.compile(r"(?i)y|target|label|class|outcome|response")


def is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "iufM"


def class_names(column: pd.Series) -> list[str]:
    """In sorted order."""
    return [
        f"{name:.12g}" if isinstance(name, float) else str(name) for name in column.factorize(sort=True)[1]
    ]


def unsuitable_columns(table: pd.DataFrame) -> dict[str, str]:
    """The columns that are not predictors by default, each with the reason."""
    reason = _reason_for_text, _reason_for_numbers
    reasons = {
        name: reason[not is_text(column)](str(name), column, table.shape[1]) for name, column in table.items()
    }
    return {name: reason for name, reason in reasons.items() if reason}


def naming_columns(table: pd.DataFrame) -> list[str]:
    """The columns that only say which row is which."""
    return [name for name, reason in unsuitable_columns(table).items() if reason in (IDENTIFIER, ROW_NUMBER)]


def _reason_for_text(name: str, column: pd.Series, width: int) -> str:
    """A gap is a category like any other, so a mostly empty column can still say much."""
    levels = column.dropna().unique()
    if len(levels) + column.hasnans < 2:
        return CONSTANT
    if len(levels) > max(0.6 * len(column), 3):
        return IDENTIFIER
    if len(levels) > MAX_CATEGORIES:
        return f"has {len(levels):,} categories"
    spells_splits = len(levels) > 1 and {str(level).lower() for level in levels} <= _SPLITS
    return _split_flag(name, len(levels), spells_splits)


def _reason_for_numbers(name: str, column: pd.Series, width: int) -> str:
    filled = column.to_numpy()[column.notna().to_numpy()]
    if len(filled) == 0 or (filled == filled[0]).all():
        return CONSTANT
    if len(filled) < len(column) / 2:
        return "is mostly empty"
    if column.dtype.kind == "M" or (filled[:100] % 1 != 0).any():
        return ""
    distinct = len(pd.unique(filled))
    if _NAMED_AS_IDENTIFIER.fullmatch(name) and distinct > 0.6 * len(filled):
        return IDENTIFIER
    # It may skip the numbers of rows that were taken out.
    steps = np.diff(filled)
    counts_rows = filled[0] in (0, 1) and (steps > 0).all() and np.mean(steps == 1) >= 0.9
    # With only two columns, or a name such as x, a count from 1 is the predictor itself.
    if counts_rows and width > 2 and not _NAMED_AS_TIME.fullmatch(name):
        return ROW_NUMBER
    return _split_flag(name, distinct)


def _split_flag(name: str, distinct: int, spells_splits: bool = False) -> str:
    return "marks a split" if spells_splits or (distinct == 2 and _NAMED_AS_SPLIT.fullmatch(name)) else ""


def is_named_as_target(name: str) -> bool:
    return _NAMED_AS_TARGET.fullmatch(name) is not None


def default_target(table: pd.DataFrame, unsuitable: dict[str, str]) -> str:
    """The one that is named as a target, or else the last that could be one."""
    usable = [
        name
        for name, dtype in table.dtypes.items()
        if unsuitable.get(name, CONSTANT) == CONSTANT and dtype.kind != "M"
    ]
    varying = [name for name in usable if name not in unsuitable]
    candidates = (varying if len(varying) > 1 else usable) or list(table)
    # Beside a series such as x1, x2, … or a spectrum's wavelengths, the target is the odd one out.
    patterns = {name: re.sub(r"[\d.]+", "0", name) for name in candidates}
    sizes = Counter(patterns.values())
    apart = [name for name in candidates if sizes[patterns[name]] <= max(2, len(candidates) / 2)]
    return ([name for name in usable if is_named_as_target(name)] or apart or candidates)[-1]
