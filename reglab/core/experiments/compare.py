"""Every entry on the same data, initial weights, batches and epochs, over several seeds."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..images.digits import Digits, SealedDigits
from ..limits import Refusal
from ..networks.jobs import Job
from ..networks.results import Run
from ..networks.scoring import score
from ..networks.settings import Dataset, Recipe, Training
from ..networks.training import train_jobs, undiverged
from ..progress import Progress, unwatched
from ..shapes import Task
from .compare_methods import METHODS, PLAIN, Candidate, candidates
from .pictures import picture, probe

DEFAULT_ENTRIES = (PLAIN, *METHODS)
DIGIT_TRAINING = Training(hidden=(64,), learning_rate=0.01, batch_size=64, epochs=40)
DIGIT_COUNT = 200
MEASURES = ("Loss", "Error")
MAX_ENTRIES, SEEDS, CHECKPOINTS = 8, 5, 24
MOST_SEEDS = 10  # Each of the user's seeds has a block of its own, so two of them share no run.
WEIGHT_BINS = np.linspace(-5, 1, 25)  # Of log₁₀ |w|; the first and last hold all beyond them.


@dataclass(frozen=True)
class Outcome:
    """An entry at one strength. Arrays have a row for each seed."""

    candidate: Candidate
    validation: Array  # The loss and the error.
    test: Array
    epoch_kept: Array
    curves: Array  # (seeds, training or validation, checkpoints): the loss, averaged over an ensemble.
    pictures: Array  # Of the plane; for digits, the validation error of each.
    weight_shares: Array  # In each of the WEIGHT_BINS.
    mean_weight: Array


@dataclass(frozen=True)
class Comparison:
    seeds: list[int]
    epochs: Array
    tried: dict[str, list[Outcome]]

    def tuned(self, measure: int) -> dict[str, Outcome]:
        """Each entry at the strength with the best mean on validation data."""
        return {
            name: min(own, key=lambda each: each.validation[:, measure].mean())
            for name, own in self.tried.items()
        }


def run_data(source: Task | Digits, seed: int) -> Dataset:
    own = SealedDigits(n=source.n) if isinstance(source, Digits) else source
    return replace(own, seed=seed).dataset()


def comparison_jobs(
    source: Task | Digits, entries: tuple[str, ...], training: Training, seeds: int
) -> list[Job]:
    """One for each seed. A network that several entries need is trained once."""
    wanted = [candidate for entry in entries for candidate in candidates(entry, isinstance(source, Digits))]
    recipes = list(dict.fromkeys(recipe for candidate in wanted for recipe in candidate.recipes))
    checkpoints = np.geomspace(1, training.epochs, CHECKPOINTS).round()
    return [
        Job(
            replace(run_data(source, seed), test=None),
            recipes,
            replace(training, seed=seed),
            checkpoints,
        )
        for seed in range(MOST_SEEDS * source.seed, MOST_SEEDS * source.seed + seeds)
    ]


def compare(
    source: Task | Digits,
    entries: tuple[str, ...],
    training: Training,
    seeds: int = SEEDS,
    progress: Progress = unwatched,
) -> Comparison:
    if not entries:
        raise Refusal("Choose at least one entry to compare.")
    jobs = comparison_jobs(source, entries, training, seeds)
    trained = [{run.recipe: run for run in undiverged(runs)} for runs in train_jobs(jobs, progress)]
    wanted = {entry: candidates(entry, isinstance(source, Digits)) for entry in entries}
    by_seed = []
    for job, runs in zip(jobs, trained, strict=True):
        data = run_data(source, job.training.seed)
        by_seed.append({each: _measured(each, runs, source, data) for own in wanted.values() for each in own})

    def outcome(candidate: Candidate) -> Outcome:
        rows = [seed[candidate] for seed in by_seed]
        return Outcome(candidate, **{name: np.array([row[name] for row in rows]) for name in rows[0]})

    tried = {entry: [outcome(candidate) for candidate in own] for entry, own in wanted.items()}
    return Comparison([job.training.seed for job in jobs], jobs[0].epochs, tried)


def _measured(
    candidate: Candidate, runs: dict[Recipe, Run], source: Task | Digits, data: Dataset
) -> dict[str, object]:
    """One seed's row of each array of an Outcome."""
    assert data.test
    members = [runs[recipe] for recipe in candidate.recipes]
    networks = [run.best if candidate.stops_early else run.final for run in members]

    def predict(X: Array) -> Array:
        return np.mean([network.predict(X) for network in networks], axis=0)

    validated, labels = predict(data.validation.X), data.validation.y
    if isinstance(source, Digits):
        shown = np.bincount(labels, validated.argmax(axis=1) != labels) / np.bincount(labels)
    else:
        shown = picture(predict(probe(source)))
    sizes = np.abs(np.concatenate([layer.ravel() for network in networks for layer in network.weights]))
    counts, _ = np.histogram(np.log10(sizes + 1e-30).clip(*WEIGHT_BINS[[0, -1]]), WEIGHT_BINS)
    return {
        "validation": score(validated, labels),
        "test": score(predict(data.test.X), data.test.y),
        "epoch_kept": np.mean(
            [run.best_epoch if candidate.stops_early else run.epochs[-1] for run in members]
        ),
        "curves": np.mean([[run.train.loss, run.validation.loss] for run in members], axis=0),
        "pictures": shown,
        "weight_shares": counts / len(sizes),
        "mean_weight": sizes.mean(),
    }
