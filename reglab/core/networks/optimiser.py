"""One update of a whole stack, each network with its own penalties.

These are torch.optim's rules, and are tested against it. It cannot vary a strength within a tensor.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from .settings import Recipe, Training
from .stack import Stack

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class Optimiser:
    def __init__(self, stack: Stack, recipes: Sequence[Recipe], training: Training):
        self.stack, self.training, self.steps = stack, training, 0
        self.gradient = stack.like()
        self._mean, self._square = stack.like().flat, stack.like().flat
        decoupled = training.optimiser == "adamw"
        self._l1 = self._by_weight([recipe.l1 for recipe in recipes])
        self._l2 = None if decoupled else self._by_weight([recipe.l2 for recipe in recipes])
        self._decay = self._by_weight([recipe.weight_decay + decoupled * recipe.l2 for recipe in recipes])
        self._limited = [(place, recipe.max_norm) for place, recipe in enumerate(recipes) if recipe.max_norm]

    def _by_weight(self, strengths: list[float]) -> Tensor | None:
        if not any(strengths):
            return None
        spread = self.stack.like()
        for layer in spread.weights:
            layer.copy_(torch.tensor(strengths).view(-1, 1, 1))
        return spread.flat

    def step(self) -> None:
        """Apply `self.gradient`, which this uses up."""
        parameters, gradient, rate = self.stack.flat, self.gradient.flat, self.training.learning_rate
        self.steps += 1
        if self._l1 is not None:
            gradient.addcmul_(self._l1, parameters.sign())
        if self._l2 is not None:
            gradient.addcmul_(self._l2, parameters)
        if self._decay is not None:
            parameters.addcmul_(self._decay, parameters, value=-rate)

        if self.training.optimiser == "sgd":
            parameters.sub_(self._mean.mul_(self.training.momentum).add_(gradient), alpha=rate)
        else:
            self._mean.lerp_(gradient, 1 - BETA1)
            self._square.lerp_(gradient.square_(), 1 - BETA2)
            unbias = math.sqrt(1 - BETA2**self.steps)
            root = torch.sqrt(self._square, out=gradient).add_(EPSILON * unbias)
            parameters.addcdiv_(self._mean, root, value=-rate * unbias / (1 - BETA1**self.steps))

        for place, limit in self._limited:
            for layer in self.stack.weights:
                layer[place].renorm_(2, 0, limit)
