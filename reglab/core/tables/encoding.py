"""A table's chosen columns as numbers to fit: complete rows, shuffled and split."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import Design
from ..limits import Refusal
from .limits import MAX_PREDICTORS, quoted
from .roles import MAX_CATEGORIES, is_text

FEWEST_ROWS, FEWEST_TRAINING = 6, 5
_EPOCH, _DAY = pd.Timestamp("1970-01-01"), pd.Timedelta(days=1)


@dataclass(frozen=True)
class Request:
    target: str
    predictors: tuple[str, ...]
    as_classes: bool = False  # A target of text is always taken as classes.
    test_share: float = 0.2
    seed: int = 0


def gaps(table: pd.DataFrame, request: Request) -> tuple[Array, dict[str, int]]:
    """Which rows have a gap in a chosen column, and how many gaps each such column has."""
    missing = table[[request.target, *request.predictors]].isna()
    return missing.any(axis=1).to_numpy(), {
        name: int(count) for name, count in missing.sum().items() if count
    }


def design(table: pd.DataFrame, request: Request) -> Design:
    incomplete, _ = gaps(table, request)
    rows = np.random.default_rng(request.seed).permutation(np.flatnonzero(~incomplete))
    if len(rows) < FEWEST_ROWS:
        complete = " with no gap in the chosen columns" if incomplete.any() else ""
        raise Refusal(
            f"Too few rows: the table has {len(rows)}{complete}, and a fit with a test needs {FEWEST_ROWS}."
        )
    y, classes = _target(table[request.target].take(rows), request.as_classes)
    if not request.predictors:
        raise Refusal("There is nothing to predict from. Choose at least one predictor besides the target.")

    columns = [table[name].take(rows) for name in request.predictors]
    levels = [_levels(column) if is_text(column) else None for column in columns]
    widths = [1 if own is None else len(own) - 1 for own in levels]
    if sum(widths) > MAX_PREDICTORS:
        widest = int(np.argmax(widths))
        blame = f" {quoted(columns[widest].name)} alone has {widths[widest] + 1:,} categories." * (
            widths[widest] > 1
        )
        raise Refusal(
            f"These make {sum(widths):,} predictors, and the limit is {MAX_PREDICTORS}.{blame} Choose fewer."
        )
    X = np.zeros((len(rows), sum(widths)))
    names: list[str] = []
    for column, own in zip(columns, levels, strict=True):
        if own is None:
            X[:, len(names)] = _numbers(column)
            names.append(_label(column))
        else:
            codes = own.get_indexer(column)
            X[codes > 0, len(names) + codes[codes > 0] - 1] = 1
            names += [f"{column.name}: {level} (against {own[0]})" for level in own[1:]]
    if not (X[:1] != X).any():
        raise Refusal("None of the chosen predictors varies. Choose others.")
    training = int(np.clip(round(len(rows) * (1 - request.test_share)), FEWEST_TRAINING, len(rows) - 1))
    return Design(X, y, names, _label(table[request.target]), classes, rows, training)


def _levels(column: pd.Series) -> pd.Index:
    """The commonest first. It gets no column of its own, and the others are measured against it."""
    return column.value_counts().sort_index().sort_values(ascending=False, kind="stable").index


def _label(column: pd.Series) -> str:
    return f"{column.name} (days since 1970)" if column.dtype.kind == "M" else str(column.name)


def _numbers(column: pd.Series) -> Array:
    values = ((column - _EPOCH) / _DAY if column.dtype.kind == "M" else column).to_numpy(float)
    if (size := np.abs(values).max()) > 1e100 or 0 < size < 1e-100:
        raise Refusal(
            f"The numbers in {quoted(column.name)} are too large or too small to square. Rescale them."
        )
    return values


def _target(column: pd.Series, as_classes: bool) -> tuple[Array, list[str]]:
    if (column == column.iloc[0]).all():
        raise Refusal(
            f"The target {quoted(column.name)} is constant: it is always {quoted(column.iloc[0])}. "
            "Choose another."
        )
    if not (as_classes or is_text(column)):
        return _numbers(column), []
    codes, classes = column.factorize(sort=True)
    if len(classes) > MAX_CATEGORIES:
        raise Refusal(
            f"The target {quoted(column.name)} has {len(classes):,} classes, "
            f"and the limit is {MAX_CATEGORIES}."
        )
    return codes, [str(name) for name in classes]
