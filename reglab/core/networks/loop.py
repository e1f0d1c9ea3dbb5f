"""The one training loop. All randomness comes from the run's own generators, never from torch's."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from ..arrays import Array
from ..progress import Progress
from .jobs import Job
from .monitor import Monitor
from .optimiser import Optimiser
from .results import Network, Run
from .settings import Recipe, Training
from .stack import Stack, as_signal, one_thread

# A stream for each use, so that no network's draws depend on which others train beside it.
_WEIGHTS, _ORDER, _INPUT_MASKS, _HIDDEN_MASKS, _AUGMENTATION = range(100, 105)


def initial_network(sizes: Sequence[int], training: Training, member: int = 0) -> Network:
    """Uniform within ±1/√inputs, like torch.nn.Linear."""
    rng = np.random.default_rng([training.seed, _WEIGHTS, member])
    layers = [
        rng.uniform(-1, 1, (outputs, inputs + 1)) / np.sqrt(inputs) for inputs, outputs in pairwise(sizes)
    ]
    return Network(
        tuple(layer[:, 1:] for layer in layers), tuple(layer[:, 0] for layer in layers), training.activation
    )


class Dropper:
    """Masks for inverted dropout, anew for each example: 0 with probability p, and else 1 / (1 − p)."""

    def __init__(self, rates: list[float], seed: list[int]):
        self._rng = np.random.default_rng(seed)
        self._rates = torch.tensor(rates, dtype=torch.float32).view(-1, 1, 1) if any(rates) else None
        self._gains = None if self._rates is None else 1 / (1 - self._rates)

    def draw(self, units: int, rows: int) -> Tensor | None:
        if self._rates is None or self._gains is None:
            return None
        uniform = torch.from_numpy(self._rng.random((units, rows), dtype=np.float32))
        mask = uniform.new_empty(len(self._rates), units, rows)
        return torch.ge(uniform, self._rates, out=mask).mul_(self._gains)


class Batches:
    """Each epoch's batches: the same rows for every network, each with its own augmentation."""

    def __init__(self, job: Job, recipes: Sequence[Recipe]):
        self._X, y = job.data.train
        self._targets = (np.eye(job.data.classes)[y] if job.data.classes else y[:, None]).astype(np.float32)
        self._size, seed = job.batch_size, job.training.seed
        self._order = np.random.default_rng([seed, _ORDER])
        self._wanted = [recipe.augmentation for recipe in recipes]
        self._draws = {each: np.random.default_rng([seed, _AUGMENTATION]) for each in self._wanted if each}
        self._constant = None if self._draws or self._size < len(y) else self._shuffled()

    def epoch(self) -> list[tuple[Tensor, Tensor]]:
        return self._constant or self._shuffled()

    def _shuffled(self) -> list[tuple[Tensor, Tensor]]:
        rows = len(self._X)
        order = self._order.permutation(rows) if self._size < rows else np.arange(rows)
        X = self._X[order]
        if self._draws:
            varied = {None: X} | {each: each.apply(X, rng) for each, rng in self._draws.items()}
            inputs = torch.stack([torch.from_numpy(varied[each]).flatten(1) for each in self._wanted]).mT
        else:
            inputs = as_signal(X, len(self._wanted))
        targets = torch.from_numpy(self._targets[order]).T.contiguous()
        return list(zip(inputs.split(self._size, 2), targets.split(self._size, 1), strict=True))


def sample_masks(network: Network, recipe: Recipe, passes: int, seed: int) -> list[Array | None]:
    """Masks as training draws them, in the shape that `Network.outputs` takes."""
    on_inputs, on_hidden = _droppers([recipe], seed)
    droppers = [on_inputs, *[on_hidden] * (len(network.weights) - 1)]
    masks = [
        dropper.draw(layer.shape[1], passes) for dropper, layer in zip(droppers, network.weights, strict=True)
    ]
    return [None if mask is None else mask[0].T.numpy() for mask in masks]


def _droppers(recipes: Sequence[Recipe], seed: int) -> tuple[Dropper, Dropper]:
    return (
        Dropper([recipe.input_dropout for recipe in recipes], [seed, _INPUT_MASKS]),
        Dropper([recipe.dropout for recipe in recipes], [seed, _HIDDEN_MASKS]),
    )


def run_job(job: Job, progress: Progress) -> list[Run]:
    training, sizes = job.training, job.training.sizes(job.data)
    recipes = list(dict.fromkeys(job.recipes))  # Equal recipes are one network.
    with one_thread():
        stack = Stack(len(recipes), sizes, training.activation)
        for place, recipe in enumerate(recipes):
            start = initial_network(sizes, training, recipe.member)
            stack.put(place, start.weights, start.biases)
        optimiser = Optimiser(stack, recipes, training)
        batches = Batches(job, recipes)
        monitor = Monitor(job, stack)
        on_inputs, on_hidden = _droppers(recipes, training.seed)

        for epoch in range(1, training.epochs + 1):
            for inputs, targets in batches.epoch():
                rows = targets.shape[1]
                masks = [
                    on_inputs.draw(sizes[0], rows),
                    *(on_hidden.draw(units, rows) for units in training.hidden),
                ]
                tape: list[tuple[Tensor, Tensor]] = []
                outputs = stack.forward(inputs, masks, tape)
                # The slope of the mean cross-entropy, or of the mean squared error.
                slope = (
                    outputs.softmax(1).sub_(targets).div_(rows)
                    if job.data.classes
                    else outputs.sub_(targets).mul_(2 / rows)
                )
                stack.backward(slope, masks, tape, optimiser.gradient)
                optimiser.step()
            monitor.after(epoch)
            progress(epoch / training.epochs)
        runs = dict(zip(recipes, monitor.runs(recipes), strict=True))
    return [runs[recipe] for recipe in job.recipes]
