"""A request for a fit, and the checks of its input."""

import reprlib
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from ..arrays import Array, finite_numbers, whole_number
from ..limits import Refusal
from .basis import MAX_DEGREE

# BLAS starts no threads for so few, and limiting them would cost a tenth of the fit.
UNTHREADED_CELLS = 1_000
FAMILIES = ("gaussian", "binomial")
_LIBRARIES = ThreadpoolController()


@contextmanager
def arithmetic(cells: int) -> Iterator[None]:
    """The setting for a fit of so many cells. Overflow is silent, since results are checked instead."""
    # NumPy's and SciPy's thread pools fight over the cores, which makes these small steps 4 times slower.
    threads = _LIBRARIES.limit(limits=1, user_api="blas") if cells > UNTHREADED_CELLS else nullcontext()
    with threads, np.errstate(over="ignore", invalid="ignore"):
        yield


@dataclass(frozen=True)
class Model:
    """Everything that defines a linear fit, apart from the data and λ."""

    l1_ratio: float = 0.0
    degree: int = 1
    standardize: bool = True
    penalize_intercept: bool = False
    family: str = "gaussian"

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", whole_number(self.degree, "degree", 0, MAX_DEGREE))
        if not 0 <= self.l1_ratio <= 1:
            raise ValueError(f"l1_ratio must be from 0 to 1, not {self.l1_ratio}.")
        if self.family not in FAMILIES:
            raise ValueError(f"family must be 'gaussian' or 'binomial', not {self.family!r}.")

    @property
    def penalised(self) -> slice:
        """The part of (intercept, weights) that the penalty counts."""
        return slice(0 if self.penalize_intercept else 1, None)


def checked(X: ArrayLike, y: ArrayLike, lams: ArrayLike, model: Model) -> tuple[Array, Array, Array]:
    """X as columns, y as one column, and λ as a vector; or a ValueError that says what is wrong."""
    inputs = as_columns(X)
    targets = checked_targets(y, len(inputs), model)
    penalties = np.atleast_1d(finite_numbers(lams, "λ (lam)"))
    if model.family == "binomial" and targets.min() == targets.max():
        raise Refusal(f"Logistic regression needs both classes, but every y is {targets[0]:g}.")
    if model.degree != 1 and inputs.shape[1] != 1:
        raise ValueError(f"degree={model.degree} needs a single column, but X has {inputs.shape[1]}.")
    if penalties.ndim != 1 or len(penalties) == 0:
        raise ValueError("lams must be a flat list of at least one λ.")
    if penalties.min() < 0:
        raise ValueError(f"λ (lam) must not be negative, but it is {penalties.min():g}.")
    return inputs, targets[:, None], penalties


def checked_targets(y: ArrayLike, rows: int, model: Model) -> Array:
    targets = finite_numbers(y, "y")
    if targets.ndim == 0 or targets.size != len(targets):
        raise ValueError(f"y must be one column of numbers, not of shape {targets.shape}.")
    if rows != len(targets):
        raise ValueError(f"X and y differ in length: X has {rows} rows and y has {len(targets)}.")
    if rows == 0:
        raise ValueError("X and y are empty.")
    if model.family == "binomial" and len(others := targets[(targets != 0) & (targets != 1)]):
        raise ValueError(f"With family='binomial', y must be 0 or 1, but it holds {others[0]:g}.")
    return targets.ravel()


def as_columns(X: ArrayLike) -> Array:
    inputs = finite_numbers(X, "X")
    if inputs.ndim > 2:
        raise ValueError(f"X must have one or two dimensions, not {inputs.ndim}.")
    return inputs if inputs.ndim == 2 else inputs.reshape(-1, 1)


def column_names(X: Any) -> list[Hashable] | None:
    """The names of a DataFrame's columns."""
    return list(X.columns) if hasattr(X, "loc") and X.ndim == 2 else None


def matching_columns(X: Any, names: list[Hashable] | None, count: int) -> Array:
    """The `count` columns that a model was fitted on: by name where both sides have names."""
    if names is not None and hasattr(X, "loc"):
        if X.ndim == 1 and count > 1:
            X = X.to_frame().T  # One row, whose index names the columns.
        given = column_names(X)
        if given is not None and given != names:
            counts = Counter(given)
            if missing := [name for name in names if name not in counts]:
                raise ValueError(f"X lacks columns that the model was fitted on: {reprlib.repr(missing)}.")
            if repeated := [name for name, times in Counter(names).items() if times * counts[name] > 1]:
                raise ValueError(
                    f"Columns cannot be matched by name, as these repeat: {reprlib.repr(repeated)}."
                )
            X = X.loc[:, names]
    inputs = as_columns(X)
    if np.ndim(X) == 1 and len(inputs) == count:
        inputs = inputs.T  # One row of several columns.
    if inputs.shape[1] != count:
        raise ValueError(f"X has {inputs.shape[1]} columns, but the model was fitted on {count}.")
    return inputs
