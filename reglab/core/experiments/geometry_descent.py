"""Textbook iterations, to be watched. The lab's own fits come from core.linear, which is exact.

X and y are taken as centred. Each returns the start, and then the weights after every step.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array


@dataclass(frozen=True)
class Coordinates:
    weights: Array
    # For each step: which weight it sets, and that weight's ρ.
    updated: Array
    rho: Array


def soft_threshold(rho: Array, lam: float) -> Array:
    return rho - np.clip(rho, -lam, lam)


def coordinate_descent(X: Array, y: Array, lam: float, start: Array, steps: int) -> Coordinates:
    """Lasso: set one weight at a time to its best value, given the others."""
    weights, updated, rho = (
        np.tile(start.astype(float), (steps + 1, 1)),
        np.arange(steps) % len(start),
        np.zeros(steps),
    )
    z = (X**2).sum(axis=0)[updated]
    for step, j in enumerate(updated):
        w = weights[step]
        rho[step] = X[:, j] @ (y - X @ w + X[:, j] * w[j])
        weights[step + 1 :, j] = soft_threshold(rho[step], lam) / z[step]
    return Coordinates(weights, updated, rho)


def subgradient_descent(X: Array, y: Array, lam: float, start: Array, steps: int) -> Array:
    """Lasso: follow the slope, with sign(w) as the slope of |w|, in steps that shrink as 1/√k."""
    weights, rate = [start], 1 / (np.linalg.norm(X, 2) ** 2 + lam / 2)
    for step in range(1, steps + 1):
        w = weights[-1]
        weights.append(w - rate / np.sqrt(step) * (X.T @ (X @ w - y) + lam * np.sign(w)))
    return np.array(weights)


def weight_decay(X: Array, y: Array, lam: float, start: Array, steps: int) -> Array:
    """Ridge: shrink the weights, and follow the slope of the loss alone."""
    weights, rate = [start], 0.5 / (np.linalg.norm(X, 2) ** 2 + lam)
    for _ in range(steps):
        w = weights[-1]
        weights.append((1 - rate * lam) * w - rate * X.T @ (X @ w - y))
    return np.array(weights)
