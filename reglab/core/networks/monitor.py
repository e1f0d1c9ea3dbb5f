"""Measures a stack at its checkpoints, and keeps each network's best weights."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..arrays import Array
from ..verdicts import has_diverged
from .jobs import Job
from .results import Curves, Network, Run
from .scoring import predictions, score_outputs
from .settings import Recipe
from .stack import Stack, as_signal
from .stopping import early_stop

WAITING_NUMBERS = 500_000  # Checkpoints are scored in bulk once they hold this many.
CACHED_NUMBERS = 120_000  # A layer's outputs are kept to this many, which fit the processor's cache.
OVERFLOW = 1e6  # Curves end at a training loss this many times the untrained one.


def _scores(outputs: Tensor, y: Array) -> Array:
    """The loss and the error, as (checkpoints, networks, 2)."""
    return np.stack(score_outputs(outputs.mT.numpy(), y), axis=2)


def _network(stack: Stack, place: int) -> Network:
    return Network(*stack.take(place), stack.activation)


class Monitor:
    def __init__(self, job: Job, stack: Stack):
        self._job, self._stack, self._copy = job, stack, stack.like()
        self._inputs = [as_signal(X, stack.count) for X, _ in job.data.splits]
        self._targets = [y for _, y in job.data.splits]
        if job.probe is not None:
            self._inputs.append(as_signal(job.probe, stack.count))
        self._untrained = np.maximum(self._training_loss(), 1e-6)
        self._checkpoints = set(job.epochs.tolist())
        self._glimpses: dict[int, Array] = {}  # The training loss at epochs that are not checkpoints.
        outputs = sum(each.shape[2] for each in self._inputs) * stack.count * stack.sizes[-1]
        self._bulk = max(1, WAITING_NUMBERS // (len(stack.flat) + outputs))
        self._waiting: list[list[Tensor]] = []
        # Each becomes an array of shape (checkpoints, networks, …).
        self._scores: list[Array] = []
        self._sizes: list[Array] = []
        self._probed: list[Array] = []
        self._best: dict[int, tuple[Network, int]] = {}

    def after(self, epoch: int) -> None:
        if epoch in self._checkpoints:
            self._waiting.append([self._stack.flat.clone(), *map(self._forward, self._inputs)])
            if len(self._waiting) == self._bulk:
                self._catch_up()
        elif epoch.bit_count() == 1:  # A loss mostly blows up early, and may be over it by a checkpoint.
            self._glimpses[epoch] = self._training_loss()

    def _training_loss(self) -> Array:
        return _scores(self._forward(self._inputs[0])[None], self._targets[0])[0, :, 0]

    def _diverged(self, losses: Array) -> Array:
        """From the training losses at the checkpoints and the glimpses between them."""
        order = np.argsort([*self._job.epochs, *self._glimpses])
        seen = np.array([*losses, *self._glimpses.values()])[order]
        return has_diverged(seen / self._untrained, 1)[order < len(losses)]

    def _forward(self, inputs: Tensor) -> Tensor:
        rows = max(64, CACHED_NUMBERS // (self._stack.count * max(self._stack.sizes[1:])))
        if inputs.shape[2] <= rows:
            return self._stack.forward(inputs)
        return torch.cat([self._stack.forward(part) for part in inputs.split(rows, 2)], 2)

    def _catch_up(self) -> None:
        if not self._waiting:
            return
        parameters, *outputs = (torch.stack(parts) for parts in zip(*self._waiting, strict=True))
        self._waiting.clear()
        self._scores.append(np.stack(list(map(_scores, outputs, self._targets)), axis=2))
        self._sizes.append(self._weight_sizes(parameters))
        if self._job.probe is not None:
            self._probed.append(predictions(outputs[-1].mT.numpy()).astype(np.float32))

        losses = np.concatenate([scores[:, :, 1, 0] for scores in self._scores])
        first = len(losses) - len(parameters)
        for place in range(self._stack.count):
            own = losses[:, place]
            if self._job.patience is None:
                best = int(np.where(np.isnan(own), np.inf, own).argmin())
            else:
                best = early_stop(own, self._job.patience).best_epoch - 1
            if best >= first:
                self._copy.flat.copy_(parameters[best - first])
                self._best[place] = _network(self._copy, place), int(self._job.epochs[best])

    def _weight_sizes(self, parameters: Tensor) -> Array:
        """Each layer's mean |w|, and then the norm of all the weights."""
        lengths = [layer.numel() for layer in self._stack.weights]
        layers = [
            part.unflatten(1, (self._stack.count, -1))
            for part in parameters[:, : sum(lengths)].split(lengths, 1)
        ]
        norm = torch.stack([layer.norm(dim=2) for layer in layers]).norm(dim=0)
        return torch.stack([*(layer.abs().mean(2) for layer in layers), norm], 2).double().numpy()

    def runs(self, recipes: Sequence[Recipe]) -> list[Run]:
        self._catch_up()
        scores, sizes = np.concatenate(self._scores), np.concatenate(self._sizes)
        probed = np.concatenate(self._probed) if self._probed else None
        sound = (
            (scores[:, :, 0, 0] <= OVERFLOW * self._untrained)
            & np.isfinite(scores[..., 0]).all(axis=2)
            & np.isfinite(sizes[..., -1])
        )
        overflowed = ~np.logical_and.accumulate(sound)
        for measured in (scores, sizes) if probed is None else (scores, sizes, probed):
            measured[overflowed] = np.nan
        diverged = self._diverged(scores[:, :, 0, 0])
        runs = []
        for place, recipe in enumerate(recipes):
            train, validation, *test = (Curves(*split.T) for split in scores[:, place].swapaxes(0, 1))
            best, best_epoch = self._best[place]
            runs.append(
                Run(
                    recipe=recipe,
                    epochs=self._job.epochs,
                    train=train,
                    validation=validation,
                    test=test[0] if test else None,
                    baseline=self._job.data.baseline,
                    layer_weights=sizes[:, place, :-1],
                    weight_norm=sizes[:, place, -1],
                    probed=None if probed is None else probed[:, place],
                    diverged=diverged[:, place],
                    final=_network(self._stack, place),
                    best=best,
                    best_epoch=best_epoch,
                )
            )
        return runs
