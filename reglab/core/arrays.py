"""The array type that results are made of, and the check that users' numbers pass on the way in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def finite_numbers(values: ArrayLike, name: str) -> Array:
    """Return `values` as floats, or raise a ValueError that names the first bad entry."""
    try:
        given = np.asarray(values)
        array = given.astype(float, copy=False) if given.dtype.kind in "biufOUS" else None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    if array is None:
        raise ValueError(f"{name} must hold real numbers, not {given.dtype}.")
    # np.asarray drops the mask of a masked array, and those of masked rows in a list.
    if isinstance(values, np.ma.MaskedArray | list | tuple) and np.ma.is_masked(
        hidden := np.ma.asarray(values)
    ):
        raise ValueError(f"{name} contains a masked value at index {_first(np.ma.getmaskarray(hidden))}.")
    if not np.isfinite(array).all():
        where = _first(~np.isfinite(array))
        kind = "NaN" if np.isnan(np.atleast_1d(array)[where]) else "an infinite value"
        raise ValueError(f"{name} contains {kind} at index {where}.")
    return array


def _first(flags: Array) -> int | tuple[int, ...]:
    where = tuple(np.argwhere(np.atleast_1d(flags))[0].tolist())
    return where[0] if len(where) == 1 else where


def whole_number(value: float, name: str, low: int, high: float = np.inf) -> int:
    """Return `value` as an int, or raise a ValueError if it is no whole number from `low` to `high`."""
    if not isinstance(value, int | float | np.number) or not low <= value <= high or value % 1 != 0:
        allowed = f"of {low} or more" if high == np.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}.")
    return int(value)
