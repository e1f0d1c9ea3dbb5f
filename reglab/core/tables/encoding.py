"""A table's chosen columns as numbers to fit, split into training and test rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import Design
from ..limits import Refusal
from . import splitting
from .limits import MAX_ENCODED_CELLS, MAX_PREDICTORS, quoted
from .roles import MAX_CATEGORIES, class_names, is_text, naming_columns, unsuitable_columns

GAP_LEVEL = "(gap)"
_EPOCH, _DAY = pd.Timestamp("1970-01-01"), pd.Timedelta(days=1)


@dataclass(frozen=True)
class Request:
    target: str
    predictors: tuple[str, ...]
    as_classes: bool = False  # Text, and a column of two values, are always taken as classes.
    positive: str | None = None  # The class to tell from all the others.
    log_target: bool = False
    complete_rows: bool = False  # Leaves out each row with a gap in a predictor.
    group: str | None = None  # Rows that agree in this column stay on one side of every split.
    in_time: bool = False  # Trains on earlier rows and tests on later ones.
    time: str | None = None  # The column that orders them; None is the table's own order.
    test_share: float = 0.2
    seed: int = 0

    @property
    def needed(self) -> list[str]:
        """The columns in which a gap leaves its row out."""
        names = [
            self.target,
            self.time if self.in_time else None,
            *(self.predictors if self.complete_rows else ()),
        ]
        return [name for name in dict.fromkeys(names) if name is not None]


def encode(
    table: pd.DataFrame, target: str, predictors: Sequence[str] | None = None, **options: Any
) -> Design:
    """The numbers that the page fits. By default, the predictors are all the suitable columns.

    The options are the further fields of a `Request`.
    """
    if predictors is None:
        ruled_out = {target, options.get("group"), *unsuitable_columns(table)}
        predictors = [name for name in table if name not in ruled_out]
    request = Request(target, tuple(predictors), **options)
    return Encoder(table, request).design()


@dataclass(frozen=True)
class Predictor:
    """One column of the table."""

    column: str
    names: list[str]  # Of the columns that it becomes.
    values: Array  # Numbers, with NaN for a gap; or each row's category, of which 0 gets no column.
    is_category: bool


class Encoder:
    """Does once what all the splits of a request share."""

    def __init__(self, table: pd.DataFrame, request: Request):
        self.request = request
        for name in (request.target, *request.predictors, request.group, request.time):
            if name is not None and name not in table:
                raise Refusal(f"The table has no column {quoted(name)}.")
        self.rows = _usable_rows(table, request)
        kept = table.take(self.rows)
        self.y, self.target, self.classes = _target(kept[request.target], request)
        if not request.predictors:
            raise Refusal(
                "There is nothing to predict from. Choose at least one predictor besides the target."
            )
        self.predictors = [_predictor(kept[name]) for name in request.predictors]
        self.names = [name for each in self.predictors for name in each.names]
        _check_predictors(self.predictors, len(kept))
        self._units = _units(kept, request)

    def design(self, seed: int | None = None, used_share: float = 1.0) -> Design:
        """In time order there is no seed, and `used_share` leaves out the latest rows."""
        request = self.request
        if request.in_time:
            split = splitting.split_in_time(self._units, request.test_share, used_share)
        else:
            two_classes = self.y if len(self.classes) == 2 else None
            own_seed = request.seed if seed is None else seed
            split = splitting.random_split(self._units, request.test_share, own_seed, two_classes)
        return Design(
            X=self.matrix(split.order, split.training),
            y=self.y[split.order],
            names=self.names,
            target=self.target,
            classes=self.classes,
            rows=self.rows[split.order],
            training=split.training,
            before_validation=split.before_validation,
            folds=split.folds,
            groups=split.groups,
        )

    def matrix(self, order: Array, training: int) -> Array:
        """The rows in `order`. A gap among numbers takes the median of the first `training` of them."""
        X, start = np.zeros((len(order), len(self.names))), 0
        for predictor in self.predictors:
            values = predictor.values[order]
            if predictor.is_category:
                X[values > 0, start + values[values > 0] - 1] = 1
            else:
                X[:, start] = _filled(values, training)
            start += len(predictor.names)
        return X


def _filled(values: Array, training: int) -> Array:
    gaps = np.isnan(values)
    if not gaps.any():
        return values
    known = values[:training][~gaps[:training]]
    return np.where(gaps, np.median(known) if len(known) else 0, values)


def _usable_rows(table: pd.DataFrame, request: Request) -> Array:
    rows = np.flatnonzero(table[request.needed].notna().all(axis=1))
    if len(rows) < splitting.FEWEST_UNITS:
        which = "" if len(rows) == len(table) else " once those with gaps are left out"
        raise Refusal(
            f"Too few rows: the table has {len(rows)}{which}, "
            f"and a fit with a test needs {splitting.FEWEST_UNITS}."
        )
    if request.in_time and request.time:
        return rows[table[request.time].take(rows).argsort(kind="stable").to_numpy()]
    return rows


def _units(table: pd.DataFrame, request: Request) -> Array:
    labellings, reasons = [], []
    # A running number must not hide that two rows are the same.
    if (copies := splitting.copies(table.drop(columns=naming_columns(table)))) is not None:
        labellings.append(copies)
        reasons.append("copies of a row")
    for name in filter(None, [request.group, request.time if request.in_time else None]):
        codes = table[name].factorize()[0]
        labellings.append(np.where(codes < 0, -1 - np.arange(len(codes)), codes))  # A gap is in no group.
        reasons.append(f"rows with the same {quoted(name)}")
    units = splitting.units_of(len(table), *labellings)
    splitting.check_units(units, f"Too few different rows: {' and '.join(reasons)} stay together")
    return units


def _predictor(column: pd.Series) -> Predictor:
    name = str(column.name)
    if not is_text(column):
        return Predictor(name, [_label(column)], _numbers(column), is_category=False)
    labels = column.astype("str").fillna(GAP_LEVEL)
    # The commonest comes first, and the others are measured against it.
    levels = labels.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    names = [f"{name}: {level} (against {levels[0]})" for level in levels[1:]]
    return Predictor(name, names, levels.get_indexer(labels), is_category=True)


def _check_predictors(predictors: list[Predictor], rows: int) -> None:
    width, most = sum(len(each.names) for each in predictors), min(MAX_PREDICTORS, MAX_ENCODED_CELLS // rows)
    if width > most:
        widest = max(predictors, key=lambda each: len(each.names))
        blame = ""
        if len(widest.names) > 1:
            blame = f" {quoted(widest.column)} alone has {len(widest.names) + 1:,} categories."
        raise Refusal(
            f"These make {width:,} predictors, and on {rows:,} rows the limit is {most:,}."
            f"{blame} Choose fewer."
        )
    if not any(np.fmax.reduce(each.values) > np.fmin.reduce(each.values) for each in predictors):
        raise Refusal("None of the chosen predictors varies. Choose others.")


def _label(column: pd.Series) -> str:
    return f"{column.name} (days since 1970)" if column.dtype.kind == "M" else str(column.name)


def _numbers(column: pd.Series) -> Array:
    values = ((column - _EPOCH) / _DAY if column.dtype.kind == "M" else column).to_numpy(
        float, na_value=np.nan
    )
    if (size := np.fmax.reduce(np.abs(values))) > 1e100 or 0 < size < 1e-100:
        raise Refusal(
            f"The numbers in {quoted(column.name)} are too large or too small to square. Rescale them."
        )
    return values


def _target(column: pd.Series, request: Request) -> tuple[Array, str, list[str]]:
    """Its numbers, its name and its classes."""
    name, distinct = quoted(column.name), column.nunique()
    if distinct == 1:
        raise Refusal(
            f"The target {name} is constant: it is always {quoted(column.iloc[0])}. Choose another."
        )
    if request.as_classes or is_text(column) or distinct == 2:
        if distinct > MAX_CATEGORIES:
            raise Refusal(f"The target {name} has {distinct:,} classes, and the limit is {MAX_CATEGORIES}.")
        return _classes(column, request.positive)
    values = _numbers(column)
    if not request.log_target:
        return values, _label(column), []
    if values.min() <= 0:
        raise Refusal(f"A log target has to be above 0, but {name} goes down to {values.min():g}.")
    return np.log(values), f"log {_label(column)}", []


def _classes(column: pd.Series, positive: str | None) -> tuple[Array, str, list[str]]:
    codes, names = column.factorize(sort=True)[0], class_names(column)
    if positive is None:
        return codes, str(column.name), names
    if positive not in names:
        raise Refusal(f"No row that is used has the class {quoted(positive)}.")
    y, others = (codes == names.index(positive)).astype(int), [name for name in names if name != positive]
    if (rarest := min(y.sum(), len(y) - y.sum())) < splitting.FEWEST_IN_A_CLASS:
        side = quoted(positive) if rarest == y.sum() else f"not {quoted(positive)}"
        raise Refusal(
            f"Too few rows are {side}: there are {rarest}, and a fit with a test needs "
            f"{splitting.FEWEST_IN_A_CLASS} of each class."
        )
    return y, str(column.name), [others[0] if len(others) == 1 else f"not {positive}", positive]
