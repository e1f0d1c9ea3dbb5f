"""`train`: the checked way into the training loop."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..limits import Refusal
from ..progress import Progress, unwatched
from .jobs import Job
from .results import Run
from .settings import Dataset, Recipe, Training, as_inputs

LIMIT_SECONDS = 10.0


def train(
    data: Dataset,
    recipes: Sequence[Recipe] = (Recipe(),),
    training: Training = Training(),
    *,
    checkpoints: Sequence[int] | None = None,
    probe: ArrayLike | None = None,
    patience: int | None = None,
    progress: Progress = unwatched,
    limit: float = LIMIT_SECONDS,
) -> list[Run]:
    """Train one network for each recipe, from the same data, initial weights and batch order.

    Curves are measured at the epochs in `checkpoints` (by default all), where the rows of `probe` are
    predicted too. `patience` sets which weights become `Run.best`; training always runs to the end.
    A run estimated at over `limit` seconds is refused.
    """
    rows = None if probe is None else as_inputs(probe, "probe")
    if rows is not None and rows.shape[1:] != data.train.X.shape[1:]:
        raise ValueError(f"probe has the shape {rows.shape}, unlike train X, {data.train.X.shape}.")
    if not recipes:
        raise ValueError("Give at least one recipe.")
    return train_jobs([Job(data, recipes, training, checkpoints, rows, patience)], progress, limit)[0]


def train_jobs(
    jobs: Sequence[Job], progress: Progress = unwatched, limit: float = LIMIT_SECONDS
) -> list[list[Run]]:
    """Several comparisons, under one limit and one measure of progress."""
    ends = np.cumsum([0, *(job.seconds() for job in jobs)]).tolist()
    if ends[-1] > limit:
        raise Refusal(
            f"This would take about {ends[-1]:,.1f} s to train, and the limit is {limit:g} s. "
            "Use fewer epochs, a smaller network, larger batches or less data."
        )
    from .loop import run_job

    def report(place: int) -> Progress:
        return lambda share: progress((ends[place] + share * (ends[place + 1] - ends[place])) / ends[-1])

    return [run_job(job, report(place)) for place, job in enumerate(jobs)]


def undiverged(runs: list[Run]) -> list[Run]:
    """For experiments that compare final networks, of which a diverged run has none."""
    if any(run.diverged_at for run in runs):
        raise Refusal("Training diverged, so there is no network to show. Lower the learning rate.")
    return runs
