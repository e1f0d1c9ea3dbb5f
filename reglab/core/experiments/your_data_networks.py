"""A pair of networks, without and with dropout, on a user's table."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import SHOWN_ROWS, Design, Outline
from ..networks.jobs import Job
from ..networks.results import Curves, Run
from ..networks.settings import Dataset, Examples, Recipe, Training
from ..networks.training import LIMIT_SECONDS, train_jobs
from ..progress import Progress, unwatched
from ..tables.encoding import Encoder, Request
from ..tables.suspicions import giveaways
from .grids import Grid
from .your_data import confusions

DEFAULT_TRAINING = Training(hidden=(64, 64), learning_rate=0.003, batch_size=64, epochs=200)
CHECKPOINTS = 40


@dataclass(frozen=True, kw_only=True)
class Networks:
    """Without and with dropout. Losses and predictions are in the target's units."""

    outline: Outline
    giveaways: list[str]
    runs: list[
        Run
    ]  # `probed` has the predictions for the test rows that the outline shows, or their confusions.
    final: list[Array]  # Each network's prediction for every row, after the last epoch.


def networks(
    table: pd.DataFrame,
    request: Request,
    rate: float,
    training: Training,
    checkpoints: Grid,
    progress: Progress = unwatched,
) -> Networks:
    """Trains for fewer epochs than asked where the table is so large that they would pass the limit."""
    encoder = Encoder(table, request)
    outline, dataset, centre, scale = _standardised(encoder.design())
    assert dataset.test
    recipes = [Recipe(), Recipe(dropout=rate)]
    job = Job(dataset, recipes, training, checkpoints, dataset.test.X[:SHOWN_ROWS])
    while job.training.epochs > 1 and job.seconds() > LIMIT_SECONDS / 2:
        job = replace(job, training=replace(training, epochs=job.training.epochs * 4 // 5))

    def answers(predicted: Array) -> Array:
        return (
            predicted.argmax(axis=-1) if dataset.classes else predicted[..., 0].astype(float) * scale + centre
        )

    def in_units(run: Run) -> Run:
        assert run.test and run.probed is not None
        train, validation, test = (
            Curves(own.loss * scale**2, own.error) for own in (run.train, run.validation, run.test)
        )
        probed = answers(run.probed)
        if dataset.classes:
            probed = confusions(outline.shown_test[1], probed, dataset.classes)
        baseline = run.baseline * scale**2
        return replace(run, train=train, validation=validation, test=test, baseline=baseline, probed=probed)

    (runs,) = train_jobs([job], progress)
    return Networks(
        outline=outline,
        giveaways=giveaways(encoder),
        runs=list(map(in_units, runs)),
        final=[np.concatenate([answers(run.final.predict(X)) for X, _ in dataset.splits]) for run in runs],
    )


def _standardised(data: Design) -> tuple[Outline, Dataset, float, float]:
    """With the target's centre and scale. It uses up `data.X`, so that a large table is never held twice."""
    outline, fitted = Outline.of(data), slice(data.before_validation)
    for column in data.X.T:
        column[:] = (column - column[fitted].mean()) / _spread(column[fitted])
    centre, scale = (0.0, 1.0) if data.classes else (float(data.y[fitted].mean()), _spread(data.y[fitted]))
    ends = [data.before_validation, data.training]
    train, validation, test = map(
        Examples, np.split(data.X.astype(np.float32), ends), np.split((data.y - centre) / scale, ends)
    )
    return outline, Dataset(train, validation, test, classes=len(data.classes)), centre, scale


def _spread(values: Array) -> float:
    return float(values.std()) if (values != values[0]).any() else 1.0
