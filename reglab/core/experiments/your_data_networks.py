"""A pair of networks, without and with dropout, on a user's table."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..design import Design
from ..networks.jobs import Job
from ..networks.results import Curves, Run
from ..networks.settings import Dataset, Examples, Recipe, Training
from ..networks.training import LIMIT_SECONDS, Progress, train_jobs, unwatched
from .grids import Grid, epoch_grid

DEFAULT_TRAINING = Training(hidden=(64, 64), learning_rate=0.003, batch_size=64, epochs=200)
SHOWN_ROWS = 400  # Of each split. Charts thin the points; fits use them all.
CHECKPOINTS = 40


@dataclass(frozen=True)
class Networks:
    """Without and with dropout. Losses and predictions are in the target's units."""

    runs: list[Run]  # `probed` is for the first SHOWN_ROWS test rows.
    final: list[Array]  # Each network's prediction for every row, after the last epoch.


def fitted_rows(data: Design) -> int:
    """Networks keep a fifth of the training rows back for validation."""
    return data.training * 4 // 5


def networks(
    data: Design, rate: float, training: Training, checkpoints: Grid = (), progress: Progress = unwatched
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
        return Job(
            dataset,
            [Recipe(), Recipe(dropout=rate)],
            replace(training, epochs=epochs),
            (*epoch_grid(epochs, CHECKPOINTS), *checkpoints),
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
