"""What training returns. All of it is NumPy, so that holding a result needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .scoring import predictions
from .settings import Recipe, as_inputs


@dataclass(frozen=True, eq=False)
class Network:
    weights: tuple[Array, ...]  # Each (outputs, inputs), as in torch.nn.Linear.
    biases: tuple[Array, ...]
    activation: str

    def predict(self, X: ArrayLike) -> Array:
        """With dropout off: class probabilities as (rows, classes), or for regression (rows, 1)."""
        return predictions(self.outputs(X)[0])

    def outputs(self, X: ArrayLike, masks: Sequence[Array | None] = ()) -> Array:
        """What the last layer computes, as (passes, rows, outputs).

        `masks[layer]`, of shape (passes, units), multiplies that layer's inputs.
        """
        from .stack import outputs_of  # Here, because it loads torch.

        inputs = as_inputs(X, "X")
        if inputs[0].size != self.weights[0].shape[1]:
            raise ValueError(
                f"X has {inputs[0].size} features, but the network takes {self.weights[0].shape[1]}."
            )
        return outputs_of(self.weights, self.biases, self.activation, inputs, masks)


@dataclass(frozen=True, eq=False)
class Curves:
    """Measured at each checkpoint with dropout and augmentation off, and without the penalty."""

    loss: Array  # Cross-entropy, or mean squared error.
    error: Array  # The share misclassified; NaN for regression.


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    """One network's training. Arrays have a row for each checkpoint, and are NaN once the loss overflows."""

    recipe: Recipe
    epochs: Array
    train: Curves
    validation: Curves
    test: Curves | None
    baseline: float  # The training loss of the best constant prediction.
    layer_weights: Array  # Mean |w| of each layer.
    weight_norm: Array
    probed: Array | None  # Predictions for the probe's rows.
    diverged: Array  # Whether the training loss has blown up, by `verdicts.has_diverged`.
    final: Network
    best: Network  # The copy that early stopping restores.
    best_epoch: int

    def diverged_since(self, checkpoint: int) -> int | None:
        """If it is diverged at a checkpoint, the epoch since which it has been."""
        if not self.diverged[checkpoint]:
            return None
        sound = np.flatnonzero(~self.diverged[:checkpoint])
        return int(self.epochs[sound[-1] + 1 if len(sound) else 0])

    @property
    def diverged_at(self) -> int | None:
        """None if it ends sound, even after a spike."""
        return self.diverged_since(-1)
