"""Penalised fits, and a pair of networks, on a user's table."""

import functools
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..linear.fitting import path_of
from ..linear.problem import Model
from ..linear.validation import validation_of
from ..networks.jobs import Job
from ..networks.results import Curves, Run
from ..networks.settings import Dataset, Examples, Recipe, Training
from ..networks.training import LIMIT_SECONDS, Progress, train_jobs, unwatched
from ..tables.design import Design
from .grids import epoch_grid, lambdas
from .penalties import FOLDS, Penalised

DEFAULT_TRAINING = Training(hidden=(64, 64), learning_rate=0.003, batch_size=64, epochs=200)
SHOWN_ROWS = 400  # Of each split. Charts thin the points; fits use them all.
CHECKPOINTS = 40


@functools.cache
def diabetes() -> pd.DataFrame:
    from sklearn.datasets import load_diabetes  # Slow to import, and few views need it.

    return load_diabetes(as_frame=True, scaled=False).frame.rename(columns={"target": "progression"})


def own_grid(data: Design, model: Model, also: float | None = None) -> Array:
    """Down from the power of ten that leaves next to nothing of any weight, whatever the units."""
    y = data.train[1]
    # No standardised column can pull harder than n · sd(y).
    reach = len(y) * (y.std() / model.l1_ratio if model.l1_ratio else 100) or 1.0
    highest = int(np.ceil(np.log10(reach)))
    lowest = min(highest, int(np.log10(len(y))) + 3) if 0 < model.l1_ratio < 1 else highest
    lowest -= 12 if model.degree > 1 else 6 if model.l1_ratio == 1 else 8
    return lambdas(lowest, highest, max(1, 110 // (highest - lowest)), also)


def penalised(data: Design, model: Model, lams: Array, seed: int) -> Penalised:
    path = path_of(model, *data.train, lams)
    crossed = validation_of(model, *data.train, lams, FOLDS, seed)
    return Penalised(path, crossed, path.mse(*data.train), path.mse(*data.test))


def coefficients(data: Design, model: Model, lam: float) -> pd.DataFrame:
    """In the data's units: as on the page, and refitted with the test rows too."""
    terms = (
        data.names if model.degree == 1 else [f"{data.names[0]}^{power + 1}" for power in range(model.degree)]
    )
    fits = {
        "coefficient": path_of(model, *data.train, [lam]),
        "refitted on all rows": path_of(model, data.X, data.y, [lam]),
    }
    return pd.DataFrame(
        {"term": ["intercept", *terms]}
        | {name: np.r_[path.intercepts, path.coefs[0]] for name, path in fits.items()}
    )


def prepared(data: Design) -> pd.DataFrame:
    """What was fitted, with the target last."""
    table = pd.DataFrame(data.X, columns=data.names)
    table.insert(len(data.names), data.target, data.y, allow_duplicates=True)
    return table


def predictions_table(data: Design, predicted: dict[str, Array], row_names: pd.Index) -> pd.DataFrame:
    """In the table's own order. Rows count from 1, and those left out for gaps are missing."""

    def spelled(values: Array) -> Array:
        return np.array(data.classes)[values] if data.classes else values

    columns = {"row": data.rows + 1} | (
        {} if isinstance(row_names, pd.RangeIndex) else {"name": row_names.take(data.rows)}
    )
    columns["split"] = np.where(np.arange(len(data.y)) < data.training, "training", "test")
    columns |= {name: spelled(values) for name, values in {"actual": data.y, **predicted}.items()}
    return pd.DataFrame(columns).sort_values("row")


def linear_predictions(data: Design, model: Model, lam: float, row_names: pd.Index) -> pd.DataFrame:
    return predictions_table(
        data, {"predicted": path_of(model, *data.train, [lam]).predict(data.X)[0]}, row_names
    )


@dataclass(frozen=True)
class Networks:
    """Without and with dropout. Losses and predictions are in the target's units."""

    runs: list[Run]  # `probed` is for the first SHOWN_ROWS test rows.
    final: list[Array]  # Each network's prediction for every row, after the last epoch.


def fitted_rows(data: Design) -> int:
    """Networks keep a fifth of the training rows back for validation."""
    return data.training * 4 // 5


def networks(
    data: Design, rate: float, training: Training, also: float | None = None, progress: Progress = unwatched
) -> Networks:
    """Trains for fewer epochs than asked where the table is so large that they would pass the limit."""
    fitted = fitted_rows(data)
    X = ((data.X - data.X[:fitted].mean(axis=0)) / _spread(data.X[:fitted])).astype(np.float32)
    centre, scale = (0.0, 1.0) if data.classes else (data.y[:fitted].mean(), float(_spread(data.y[:fitted])))
    splits = [
        Examples(*own)
        for own in zip(
            *(np.split(part, [fitted, data.training]) for part in (X, (data.y - centre) / scale)), strict=True
        )
    ]
    dataset = Dataset(splits[0], splits[1], splits[2], len(data.classes))

    def job(epochs: int) -> Job:
        checkpoints = epoch_grid(epochs, CHECKPOINTS, also)
        return Job(
            dataset,
            [Recipe(), Recipe(dropout=rate)],
            replace(training, epochs=epochs),
            checkpoints,
            splits[2].X[:SHOWN_ROWS],
        )

    epochs = training.epochs
    while epochs > 1 and job(epochs).seconds() > LIMIT_SECONDS / 2:
        epochs = epochs * 4 // 5

    def answers(predicted: Array) -> Array:
        return predicted.argmax(axis=-1) if data.classes else predicted[..., 0].astype(float) * scale + centre

    def in_units(run: Run) -> Run:
        assert run.test and run.probed is not None
        train, validation, test = (
            Curves(own.loss * scale**2, own.error) for own in (run.train, run.validation, run.test)
        )
        return replace(run, train=train, validation=validation, test=test, probed=answers(run.probed))

    (runs,) = train_jobs([job(epochs)], progress)
    return Networks(list(map(in_units, runs)), [answers(run.final.predict(X)) for run in runs])


def _spread(values: Array) -> Array:
    return np.where((values != values[0]).any(axis=0), values.std(axis=0), 1)
