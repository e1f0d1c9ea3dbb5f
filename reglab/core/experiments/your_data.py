"""Penalised fits on a user's table."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import SHOWN_ROWS, Design, Outline
from ..limits import Refusal
from ..linear.fitting import Path, path_of
from ..linear.logistic import SeparableClasses
from ..linear.problem import Model
from ..linear.validation import CrossValidation, validation_of
from ..progress import Progress, part_of, unwatched
from ..tables.encoding import Encoder, Request
from ..tables.suspicions import giveaways
from .grids import Grid, curve_grid, lambdas
from .penalties import Penalised

LIMIT_SECONDS = 15.0
FINE, COARSE = 110, 32  # About so many λ. A costly table gets the coarse grid.
COARSE_COST = 0.4  # As a share of the fine grid's.


@dataclass(frozen=True, kw_only=True)
class TableFits(Penalised):
    outline: Outline
    giveaways: list[str]
    predicted_train: Array  # Of the rows that the outline shows.
    predicted_test: Array
    curves: Array | None  # Of a single predictor, at `curve_x`.
    confusions: Array | None  # Of all the test rows, as (λ, actual, predicted).


def curve_x(outline: Outline) -> Array:
    low, high = outline.x_span
    return low + (curve_grid() + 1) / 2 * (high - low)


def estimated_seconds(rows: int, predictors: int, model: Model) -> float:
    """Of a fine, cross-validated path. It goes by size alone, so that every server gives the same answer.

    The rates were fitted on the hardware named in docs/performance.md.
    """
    width = predictors * model.degree
    rank = min(rows, width)
    seconds = 0.02 + 2e-4 * width + rows * width * (3e-8 + 1e-10 * rank) + 5e-9 * rank**3
    if model.family == "binomial":  # Each of Newton's steps goes through the rows again.
        seconds += 0.15 + 3e-8 * rows * rank * (rank + 60)
    return seconds


def lambda_grid(data: Design, model: Model, size: int = FINE) -> Grid:
    """Down from the power of ten that leaves next to nothing of any weight, whatever the units."""
    y = data.train[1]
    # No standardised column can pull harder than n · sd(y).
    reach = len(y) * (y.std() / model.l1_ratio if model.l1_ratio else 100) or 1.0
    highest = int(np.ceil(np.log10(reach)))
    lowest = min(highest, int(np.log10(len(y))) + 3) if 0 < model.l1_ratio < 1 else highest
    lowest -= 12 if model.degree > 1 else 6 if model.l1_ratio == 1 else 8
    return lambdas(lowest, highest, max(1, size // (highest - lowest)))


def validated(data: Design, model: Model, lams: Grid, seed: int, progress: Progress) -> CrossValidation:
    return validation_of(model, *data.train, lams, data.folds, seed, groups=data.groups, progress=progress)


def _grid_size(encoder: Encoder, model: Model) -> int:
    seconds = estimated_seconds(len(encoder.y), len(encoder.names), model)
    if COARSE_COST * seconds > LIMIT_SECONDS:
        raise Refusal(
            f"This fit would take about {COARSE_COST * seconds:,.0f} s, and the limit is "
            f"{LIMIT_SECONDS:g} s. Use fewer predictors or fewer rows."
        )
    return FINE if seconds < LIMIT_SECONDS / 3 else COARSE


def fit_table(
    table: pd.DataFrame, request: Request, model: Model, progress: Progress = unwatched
) -> TableFits:
    encoder = Encoder(table, request)
    size = _grid_size(encoder, model)
    data = encoder.design()
    lams = lambda_grid(data, model, size)
    if model.family == "binomial":
        lams = lams[1:]  # λ = 0 may have no optimum, so it is tried apart.
    crossed = validated(data, model, lams, request.seed, lambda share: progress(0.8 * share))
    path = path_of(model, *data.train, lams, progress=part_of(progress, 4, 5))
    fits = replace(_measured(data, path, crossed), giveaways=giveaways(encoder))
    if model.family == "gaussian":
        return fits
    try:
        return with_lambda(fits, _fit_at(data, model, 0.0, request.seed, validate=True))
    except SeparableClasses:
        unknown: dict = {
            name: np.full_like(rows[:1], np.nan, dtype=float) for name, rows in _by_lambda(fits).items()
        }
        return with_lambda(fits, replace(fits, crossed=_unvalidated(0.0), **unknown))


def fit_lambda(
    table: pd.DataFrame,
    request: Request,
    model: Model,
    lam: float,
    validate: bool,
    progress: Progress = unwatched,
) -> TableFits:
    """At one λ alone, to go `with_lambda`."""
    return _fit_at(Encoder(table, request).design(), model, lam, request.seed, validate, progress)


def _fit_at(
    data: Design, model: Model, lam: float, seed: int, validate: bool, progress: Progress = unwatched
) -> TableFits:
    path = path_of(model, *data.train, [lam], progress=progress)
    try:
        crossed = validated(data, model, (lam,), seed, unwatched) if validate else _unvalidated(lam)
    except SeparableClasses:  # In a fold, though not in all the training rows.
        crossed = _unvalidated(lam)
    return _measured(data, path, crossed)


def _unvalidated(lam: float) -> CrossValidation:
    return CrossValidation(np.array([lam]), np.array([np.nan]), np.array([np.nan]), lam, lam)


def _measured(data: Design, path: Path, crossed: CrossValidation) -> TableFits:
    outline = Outline.of(data)
    return TableFits(
        model=path.model,
        weights=path.weights,
        constant=int(np.sum(np.ptp(data.train[0], axis=0) == 0)) * path.model.degree,
        freedom=path.degrees_of_freedom(),
        crossed=crossed,
        training_error=path.loss(*data.train),
        test_error=path.loss(*data.test),
        outline=outline,
        giveaways=[],
        predicted_train=path.predict(data.train[0][:SHOWN_ROWS]),
        predicted_test=path.predict(data.test[0][:SHOWN_ROWS]),
        curves=path.predict(curve_x(outline)[:, None]) if len(data.names) == 1 else None,
        confusions=confusions(data.test[1], path.predict(data.test[0]) > 0.5, 2) if data.classes else None,
    )


def confusions(actual: Array, predicted: Array, classes: int) -> Array:
    """For each row of `predicted`, the counts as (actual, predicted)."""
    from sklearn.metrics import confusion_matrix

    distinct, places = np.unique(predicted.astype(np.uint8), axis=0, return_inverse=True)
    return np.array([confusion_matrix(actual, row, labels=np.arange(classes)) for row in distinct])[places]


def _by_lambda(fits: TableFits) -> dict:
    named = {field.name: getattr(fits, field.name) for field in fields(fits)}
    return {name: value for name, value in named.items() if isinstance(value, np.ndarray)}


def with_lambda(fits: TableFits, one: TableFits) -> TableFits:
    """The fits with one more λ in its place. λ_min and λ_1se stay as they were."""
    place = np.searchsorted(fits.lams, one.lams[0])

    def merged(usual: object, new: object, names: list[str]) -> dict:
        return {
            name: np.insert(getattr(usual, name).astype(float), place, getattr(new, name)[0], axis=0)
            for name in names
        }

    crossed = replace(fits.crossed, **merged(fits.crossed, one.crossed, ["lams", "mean", "se"]))
    return replace(fits, crossed=crossed, **merged(fits, one, list(_by_lambda(fits))))
