"""Measures a stack at its checkpoints, and keeps each network's best weights."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..arrays import Array
from .jobs import Job
from .results import Curves, Network, Run, predictions
from .settings import Recipe
from .stack import Stack, as_signal
from .stopping import early_stop

WAITING_NUMBERS = 500_000  # Checkpoints are scored in bulk once they hold this many.
CACHED_NUMBERS = 120_000  # A layer's outputs are kept to this many, which fit the processor's cache.
DIVERGED = 1e6  # A training loss this many times the untrained one.


class Monitor:
    def __init__(self, job: Job, stack: Stack):
        self._job, self._stack, self._copy = job, stack, stack.like()
        self._inputs = [as_signal(X, stack.count) for X, _ in job.data.splits]
        self._targets = [torch.tensor(y) for _, y in job.data.splits]
        if job.probe is not None:
            self._inputs.append(as_signal(job.probe, stack.count))
        untrained = self._score(stack.forward(self._inputs[0])[None], self._targets[0])[0, :, 0]
        self._ceiling = DIVERGED * np.maximum(untrained, 1e-6)
        outputs = sum(each.shape[2] for each in self._inputs) * stack.count * stack.sizes[-1]
        self._bulk = max(1, WAITING_NUMBERS // (len(stack.flat) + outputs))
        self._waiting: list[list[Tensor]] = []
        # Each becomes an array of shape (checkpoints, networks, …).
        self._scores: list[Array] = []
        self._sizes: list[Array] = []
        self._probed: list[Array] = []
        self._best: dict[int, tuple[Network, int]] = {}

    def checkpoint(self) -> None:
        self._waiting.append([self._stack.flat.clone(), *map(self._forward, self._inputs)])
        if len(self._waiting) == self._bulk:
            self._catch_up()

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
        self._scores.append(np.stack(list(map(self._score, outputs, self._targets)), axis=2))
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
                self._best[place] = self._copy.take(place), int(self._job.epochs[best])

    def _score(self, outputs: Tensor, y: Tensor) -> Array:
        """The loss and the error, as (checkpoints, networks, 2)."""
        if self._job.data.classes:
            logs = outputs.log_softmax(2)
            right = logs.gather(2, y.expand(*outputs.shape[:2], 1, -1))[:, :, 0]
            # A tie for the top goes against the network.
            wrong = (logs >= right[:, :, None]).sum(2, dtype=torch.float32) > 1
            loss, error = -right.mean(2), wrong.float().mean(2)
        else:
            loss = (outputs[:, :, 0] - y).square().mean(2)
            error = loss * torch.nan
        return torch.stack([loss, error], 2).double().numpy()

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
            (scores[:, :, 0, 0] <= self._ceiling)
            & np.isfinite(scores[..., 0]).all(axis=2)
            & np.isfinite(sizes[..., -1])
        )
        diverged = ~np.logical_and.accumulate(sound)
        for measured in (scores, sizes) if probed is None else (scores, sizes, probed):
            measured[diverged] = np.nan
        runs = []
        for place, recipe in enumerate(recipes):
            train, validation, *test = (Curves(*split.T) for split in scores[:, place].swapaxes(0, 1))
            lost = self._job.epochs[diverged[:, place]]
            runs.append(
                Run(
                    recipe,
                    self._job.epochs,
                    train,
                    validation,
                    test[0] if test else None,
                    sizes[:, place, :-1],
                    sizes[:, place, -1],
                    None if probed is None else probed[:, place],
                    int(lost[0]) if len(lost) else None,
                    self._stack.take(place),
                    *self._best[place],
                )
            )
        return runs
