"""What to train: the data, what a comparison's networks share, and what sets each apart."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite_numbers, whole_number
from ..images.augmentation import Augmentation

ACTIVATIONS = ("relu", "tanh", "sigmoid")
OPTIMISERS = ("adam", "adamw", "sgd")
MAX_LAYERS, MAX_WIDTH = 4, 256


class Examples(NamedTuple):
    X: Array  # Rows of features, or images as (rows, channels, height, width).
    y: Array


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Examples
    validation: Examples
    test: Examples | None = None
    classes: int = 0  # With labels from 0 to classes − 1. For regression, 0.

    def __post_init__(self) -> None:
        if self.classes != 0:
            whole_number(self.classes, "classes", 2)
        for name in ("train", "validation", "test"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, self._checked(name, *getattr(self, name)))

    def _checked(self, name: str, X: ArrayLike, y: ArrayLike) -> Examples:
        inputs, targets = as_inputs(X, f"{name} X"), finite_numbers(y, f"{name} y").ravel()
        if len(inputs) != len(targets) or len(targets) == 0:
            raise ValueError(f"{name} has {len(inputs)} rows of X and {len(targets)} of y.")
        if name != "train" and inputs.shape[1:] != self.train.X.shape[1:]:
            raise ValueError(f"{name} X has the shape {inputs.shape}, unlike train X, {self.train.X.shape}.")
        if self.classes and not np.isin(targets, np.arange(self.classes)).all():
            raise ValueError(f"{name} y must hold labels from 0 to {self.classes - 1}.")
        return Examples(inputs, targets.astype(np.int64 if self.classes else np.float32))

    @property
    def baseline(self) -> float:
        """The training loss of the best constant prediction."""
        if not self.classes:
            return float(self.train.y.var(dtype=float))
        shares = np.unique(self.train.y, return_counts=True)[1] / len(self.train.y)
        return float(-shares @ np.log(shares))

    @property
    def splits(self) -> list[Examples]:
        return [split for split in (self.train, self.validation, self.test) if split is not None]


def as_inputs(X: ArrayLike, name: str) -> Array:
    single = type(X) is np.ndarray and X.dtype == np.float32 and np.isfinite(X).all()
    inputs = np.asarray(X if single else finite_numbers(X, name), dtype=np.float32)
    return inputs if inputs.ndim > 1 else inputs.reshape(-1, 1)


@dataclass(frozen=True)
class Training:
    """Shared by the networks of a comparison. The seed fixes weights, batches, masks and augmentation."""

    hidden: tuple[int, ...] = (32, 32)
    activation: str = "relu"
    optimiser: str = "adam"
    learning_rate: float = 0.01
    momentum: float = 0.9  # For SGD.
    batch_size: int | None = None  # None is the whole training set.
    epochs: int = 400
    seed: int = 0

    def __post_init__(self) -> None:
        widths = tuple(whole_number(width, "A hidden layer's width", 1, MAX_WIDTH) for width in self.hidden)
        object.__setattr__(self, "hidden", widths)
        whole_number(len(widths), "The number of hidden layers", 0, MAX_LAYERS)
        for name, least in [("epochs", 1), ("seed", 0), ("batch_size", 1)]:
            if name != "batch_size" or self.batch_size is not None:
                object.__setattr__(self, name, whole_number(getattr(self, name), name, least))
        for name, options in [("activation", ACTIVATIONS), ("optimiser", OPTIMISERS)]:
            if getattr(self, name) not in options:
                raise ValueError(f"{name} must be one of {', '.join(options)}, not {getattr(self, name)!r}.")
        if not 0 < self.learning_rate < np.inf:
            raise ValueError(f"learning_rate must be above 0, not {self.learning_rate}.")
        _check_range(self, 1, "momentum")

    def sizes(self, data: Dataset) -> tuple[int, ...]:
        return (data.train.X[0].size, *self.hidden, data.classes or 1)


@dataclass(frozen=True)
class Recipe:
    """One network's regularization. Biases are never penalised."""

    dropout: float = 0.0  # The probability of dropping a hidden unit.
    input_dropout: float = 0.0
    l1: float = 0.0  # Adds l1 · ‖W‖₁ to the mean loss.
    l2: float = 0.0  # Adds ½ l2 · ‖W‖². AdamW applies it as weight decay instead: that is what AdamW is.
    weight_decay: float = 0.0  # Each step scales the weights by 1 − learning rate · weight_decay.
    max_norm: float = 0.0  # The limit on the length of each unit's incoming weights; 0 is none.
    augmentation: Augmentation | None = None
    member: int = 0  # Another number gives other initial weights, as an ensemble needs.

    def __post_init__(self) -> None:
        _check_range(self, 1, "dropout", "input_dropout")
        _check_range(self, np.inf, "l1", "l2", "weight_decay", "max_norm")
        whole_number(self.member, "member", 0)
        # With every strength at zero it is no augmentation, and the recipe equals one without.
        object.__setattr__(self, "augmentation", self.augmentation or None)


def _check_range(settings: object, below: float, *names: str) -> None:
    for name in names:
        if not 0 <= getattr(settings, name) < below:
            raise ValueError(f"{name} must be at least 0 and below {below}, not {getattr(settings, name)}.")
