"""Factors of AᵀA + l2·I, over a changing choice of A's columns."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

from ...arrays import Array


class Factor(NamedTuple):
    """The Cholesky factor of AᵀA + l2·I; or, where `wide` holds Aᵀ, of the smaller AAᵀ + l2·I."""

    lower: Array
    l2: float
    least_pivot: float  # As a share of its diagonal entry: 1 for orthogonal columns, 0 for dependent ones.
    wide: Array | None = None

    @classmethod
    def of(cls, products: Array, l2: float, wide: Array | None = None) -> "Factor":
        """Overwrites `products`."""
        diagonal = products.diagonal() + l2
        if l2:
            products.flat[:: len(products) + 1] = diagonal
        lower, failed = lapack.dpotrf(products.T, lower=True, overwrite_a=True, clean=False)
        pivots = lower.diagonal() ** 2 / diagonal
        return cls(lower, l2, 0.0 if failed else pivots.item(pivots.argmin()), wide)

    def solve(self, side: Array) -> Array:
        """(AᵀA + l2·I)⁻¹ side."""
        if self.wide is None:
            return self.substitute(side)
        return (side - self.wide @ self.substitute(side @ self.wide)) / self.l2  # Woodbury's identity.

    def substitute(self, side: Array) -> Array:
        """Solve the system that was factorised."""
        return blas.dtrsv(self.lower, blas.dtrsv(self.lower, side, lower=True), lower=True, trans=True)


class NormalEquations:
    """Keeps the products of columns from one choice to the next, and never forms all those of a wide A."""

    def __init__(self, A: Array) -> None:
        self.rows, count = A.shape
        self.columns = np.ascontiguousarray(A.T)
        self.whole_gram = self.columns @ self.columns.T if count <= 2 * self.rows else None
        # A wider A has its products learnt as they are needed.
        self._known, self._gram = np.arange(0), np.empty((0, 0))
        self._slots = np.full(count, -1)  # Where each known column stands in `_gram`.
        self._in_kernel, self._kernel = np.zeros(count, dtype=bool), np.empty((0, 0))
        self._last: tuple[bytes, Factor] | None = None

    def factor(self, chosen: Array, l2: float) -> Factor:
        key = chosen.tobytes()
        if self._last is None or self._last[0] != key or self._last[1].l2 != l2:
            if l2 and len(chosen) > 1.2 * self.rows:
                self._last = key, Factor.of(self._row_products(chosen), l2, self.columns[chosen])
            else:
                self._last = key, Factor.of(self.gram(chosen), l2)
        return self._last[1]

    def gram(self, chosen: Array) -> Array:
        """AᵀA over the chosen columns."""
        if self.whole_gram is not None:
            return self.whole_gram.take(chosen, 0).take(chosen, 1)
        slots = self._slots[chosen]
        if slots.min() < 0:
            self._learn(chosen[slots < 0])
            slots = self._slots[chosen]
        return self._gram.take(slots, 0).take(slots, 1)

    def _learn(self, new: Array) -> None:
        old, self._known = len(self._known), np.concatenate([self._known, new])
        size = len(self._known)
        if size > len(self._gram):
            self._gram = np.pad(
                self._gram, (0, min(size + size // 4 + 32, len(self._slots)) - len(self._gram))
            )
        self._slots[new] = np.arange(old, size)
        self._gram[old:size, :size] = self.columns[new] @ self.columns[self._known].T
        self._gram[:old, old:size] = self._gram[old:size, :old].T

    def _row_products(self, chosen: Array) -> Array:
        """AAᵀ over the chosen columns."""
        wanted = np.zeros_like(self._in_kernel)
        wanted[chosen] = True
        changed = (wanted != self._in_kernel).nonzero()[0]
        if 4 * len(changed) > len(chosen):
            columns = self.columns[chosen]
            self._kernel = columns.T @ columns
        elif len(changed):
            columns = self.columns[changed]
            self._kernel += (columns.T * np.where(wanted[changed], 1, -1)) @ columns
        self._in_kernel = wanted
        return self._kernel.copy()
