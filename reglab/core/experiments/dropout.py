"""The experiments on dropout. In each, `recipe` is the network with dropout."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..networks.jobs import Job
from ..networks.judging import errors, judged, losses
from ..networks.results import Network, Run
from ..networks.scoring import predictions, score
from ..networks.settings import Dataset, Recipe, Training
from ..networks.training import train_jobs, undiverged
from ..progress import Progress, unwatched
from ..shapes import Task
from ..verdicts import Verdict
from .grids import Grid
from .pictures import picture, pictured, probe

CHECKPOINTS = 80
RATES = tuple(tenths / 10 for tenths in range(10))
STEPS, SUBNETWORKS, MEMBERS, SEEDS = 40, 50, 8, 5


def pair(
    task: Task, recipe: Recipe, training: Training, epochs: Grid, progress: Progress = unwatched
) -> list[Run]:
    """The plain network and the one with dropout, with pictures."""
    job = Job(task.dataset(), [Recipe(), recipe], training, epochs, probe(task))
    return [pictured(run) for run in train_jobs([job], progress)[0]]


@dataclass(frozen=True)
class Models:
    """Several predictors for one task, a row each, measured on its validation set."""

    pictures: Array
    loss: Array
    error: Array


def _rows(task: Task, data: Dataset) -> Array:
    return np.r_[data.validation.X, probe(task)]


def _validated(predicted: Array, data: Dataset) -> Models:
    y = data.validation.y
    return Models(picture(predicted[:, len(y) :]), *score(predicted[:, : len(y)], y))


def _finals(data: Dataset, recipes: list[Recipe], training: Training, progress: Progress) -> list[Network]:
    return [run.final for run in undiverged(train_jobs([Job(data, recipes, training, ())], progress)[0])]


def _masks(network: Network, recipe: Recipe, passes: int, seed: int) -> list[Array]:
    from ..networks.loop import sample_masks

    drawn = zip(sample_masks(network, recipe, passes, seed), network.weights, strict=True)
    return [np.ones((passes, layer.shape[1]), np.float32) if mask is None else mask for mask, layer in drawn]


@dataclass(frozen=True)
class Masked:
    network: Network
    kept: list[Array]  # For the inputs and each hidden layer: (steps, units).
    subnetworks: Models
    whole: Models


def masked(task: Task, recipe: Recipe, training: Training, progress: Progress = unwatched) -> Masked:
    data = task.dataset()
    (network,), rows = _finals(data, [recipe], training, progress), _rows(task, data)
    masks = _masks(network, recipe, STEPS, training.seed)
    thinned, whole = (_validated(predictions(network.outputs(rows, each)), data) for each in (masks, []))
    return Masked(network, [mask > 0 for mask in masks], thinned, whole)


@dataclass(frozen=True)
class Ensembles:
    subnetworks: Models
    averages: Models  # Of the first 1, 2, … sub-networks.
    scaled: Models
    separate: Models  # Averages of the first 1, 2, … plain networks.
    gap: Array  # The mean distance of each average's predictions from the weight-scaled network's.


def ensembles(task: Task, recipe: Recipe, training: Training, progress: Progress = unwatched) -> Ensembles:
    data = task.dataset()
    recipes = [recipe, *(Recipe(member=member) for member in range(MEMBERS))]
    (network, *members), rows = _finals(data, recipes, training, progress), _rows(task, data)
    thinned = predictions(network.outputs(rows, _masks(network, recipe, SUBNETWORKS, training.seed)))
    averages, scaled = _running_mean(thinned), network.predict(rows)[None]
    separate = _running_mean(np.array([member.predict(rows) for member in members]))
    gap = np.abs(averages - scaled)[:, : len(data.validation.y)].mean(axis=(1, 2))
    sampled, averaged, whole, apart = (
        _validated(each, data) for each in (thinned, averages, scaled, separate)
    )
    return Ensembles(sampled, averaged, whole, apart, gap)


def _running_mean(predicted: Array) -> Array:
    return predicted.cumsum(axis=0) / np.arange(1, len(predicted) + 1)[:, None, None]


@dataclass(frozen=True)
class Scalings:
    """Arrays have a row for each rate. An output is the log-odds, or the prediction, of a validation row."""

    rates: Array
    schemes: dict[str, Models]
    outputs: dict[str, Array]
    in_training: Array  # The mean output over masks: what the network was trained to give.


def _times(network: Network, factor: float) -> Network:
    """With the weights that leave hidden units multiplied."""
    first, *later = network.weights
    return replace(network, weights=(first, *(layer * np.float32(factor) for layer in later)))


def scalings(task: Task, training: Training, rates: Grid = RATES, progress: Progress = unwatched) -> Scalings:
    """Bare 0/1 masks compute what inverted ones do if the weights are 1 / (1 − p) times as large.

    So one training serves all three schemes, and they differ only in what happens at test time.
    """
    data = task.dataset()
    recipes, rows = [Recipe(dropout=rate) for rate in rates], _rows(task, data)
    outputs: dict[str, list[Array]] = {"Inverted": [], "Test-time": [], "None": []}
    in_training = []
    for recipe, inverted in zip(recipes, _finals(data, recipes, training, progress), strict=True):
        keep = 1 - recipe.dropout
        bare = _times(inverted, 1 / keep)
        for own, network in zip(outputs.values(), [inverted, _times(bare, keep), bare], strict=True):
            own.append(network.outputs(rows)[0])
        masks = _masks(inverted, recipe, 2 * SUBNETWORKS, training.seed)
        in_training.append(inverted.outputs(data.validation.X, masks).mean(axis=0))
    contrast = np.array([-1, 1] if data.classes else [1])
    return Scalings(
        np.array(rates),
        {name: _validated(predictions(np.array(own)), data) for name, own in outputs.items()},
        {name: np.array(own)[:, : len(data.validation.y)] @ contrast for name, own in outputs.items()},
        np.array(in_training) @ contrast,
    )


@dataclass(frozen=True)
class Sweep:
    rates: Array
    loss: Array  # (training or validation, seeds, rates)
    error: Array
    pictures: Array  # Of the first seed.
    verdicts: list[Verdict]  # On the means over the seeds.


def sweep(
    task: Task, recipe: Recipe, training: Training, rates: Grid = RATES, progress: Progress = unwatched
) -> Sweep:
    recipes = [replace(recipe, dropout=rate) for rate in rates]
    seeds = range(task.seed, task.seed + SEEDS)
    jobs = [
        Job(replace(task, seed=seed).dataset(), recipes, replace(training, seed=seed), ()) for seed in seeds
    ]
    runs = [undiverged(own) for own in train_jobs(jobs, progress)]
    loss, error = (
        np.array([[measure(run)[:, -1] for run in own] for own in runs]).transpose(2, 0, 1)
        for measure in (losses, errors)
    )
    baseline = float(np.mean([own[0].baseline for own in runs]))
    pictures = picture(np.array([run.final.predict(probe(task)) for run in runs[0]]))
    return Sweep(np.array(rates), loss, error, pictures, judged(loss.mean(1), error.mean(1), baseline))
