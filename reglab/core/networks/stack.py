"""Several networks of one shape, held so that each layer of all of them is one batched product."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from ..arrays import Array

# Each activation, in place, and its slope in terms of its output.
_ACTIVATIONS: dict[str, tuple[Callable[[Tensor], Tensor], Callable[[Tensor], Tensor]]] = {
    "relu": (torch.relu_, torch.sign),
    "tanh": (torch.tanh_, lambda out: 1 - out * out),
    "sigmoid": (torch.sigmoid_, lambda out: out * (1 - out)),
}
Masks = Sequence[Tensor | None]
Layers = tuple[Array, ...]  # One network's weights, or its biases.


@contextmanager
def one_thread() -> Iterator[None]:
    """Results then cannot depend on the core count. Decayed weights also stop slowing the arithmetic."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


class Stack:
    """Signals have the shape (networks, units, rows). All parameters are views of `flat`, weights first."""

    def __init__(self, count: int, sizes: Sequence[int], activation: str):
        self.count, self.sizes, self.activation = count, sizes, activation
        self._activate, self._slope = _ACTIVATIONS[activation]
        shapes = [(count, outputs, inputs) for inputs, outputs in pairwise(sizes)]
        shapes += [(count, outputs, 1) for outputs in sizes[1:]]
        lengths = [int(np.prod(shape)) for shape in shapes]
        self.flat = torch.zeros(sum(lengths), dtype=torch.float32)
        views = [part.view(shape) for part, shape in zip(self.flat.split(lengths), shapes, strict=True)]
        self.weights, self.biases = views[: len(sizes) - 1], views[len(sizes) - 1 :]

    def like(self) -> "Stack":
        """Zeros of the same shape."""
        return Stack(self.count, self.sizes, self.activation)

    def put(self, place: int, weights: Layers, biases: Layers) -> None:
        for own, given in zip(self.weights + self.biases, weights + biases, strict=True):
            own[place] = torch.tensor(given).view_as(own[place])

    def take(self, place: int) -> tuple[Layers, Layers]:
        """Copies of one network's weights and biases."""
        weights = tuple(layer[place].numpy().copy() for layer in self.weights)
        return weights, tuple(layer[place, :, 0].numpy().copy() for layer in self.biases)

    def forward(
        self, inputs: Tensor, masks: Masks = (), tape: list[tuple[Tensor, Tensor]] | None = None
    ) -> Tensor:
        """The last layer's outputs. `tape` collects each layer's inputs, before and after their mask."""
        signal = inputs
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            whole = self._activate(signal) if layer else signal
            mask = masks[layer] if layer < len(masks) else None
            kept = whole if mask is None else whole * mask
            if tape is not None:
                tape.append((whole, kept))
            signal = torch.baddbmm(biases, weights, kept)
        return signal

    def backward(self, slope: Tensor, masks: Masks, tape: list[tuple[Tensor, Tensor]], into: "Stack") -> None:
        """Back-propagate the loss's slope at the outputs. At this size, autograd's bookkeeping would
        cost more than the arithmetic."""
        for layer in reversed(range(len(tape))):
            whole, kept = tape[layer]
            torch.bmm(slope, kept.mT, out=into.weights[layer])
            torch.sum(slope, dim=2, keepdim=True, out=into.biases[layer])
            if layer:
                slope = torch.bmm(self.weights[layer].mT, slope).mul_(self._slope(whole))
                if (mask := masks[layer]) is not None:
                    slope.mul_(mask)


def as_signal(X: Array, count: int) -> Tensor:
    """Rows of features as the input of `count` networks."""
    return torch.tensor(X).flatten(1).T.expand(count, -1, -1)


def outputs_of(
    weights: Layers, biases: Layers, activation: str, X: Array, masks: Sequence[Array | None]
) -> Array:
    passes = max((len(mask) for mask in masks if mask is not None), default=1)
    with one_thread():
        stack = Stack(1, [X[0].size, *map(len, biases)], activation)
        stack.put(0, weights, biases)
        inputs, outputs = as_signal(X, 1), []
        for each in range(passes):
            own = [None if mask is None else torch.tensor(mask[each, :, None]) for mask in masks]
            outputs.append(stack.forward(inputs, own)[0].T)
        return torch.stack(outputs).numpy()
