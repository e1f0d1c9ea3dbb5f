"""What a network has learnt about a task, in a form small enough to keep for every epoch."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..networks.results import Run
from ..shapes import SHAPES, Task

SIDE = 40
UNSURE, STEPS = 127.5, 28  # A byte holds UNSURE + STEPS · asinh(log-odds), which is smooth at a boundary.
CURVE_X = np.linspace(-1, 1, 161)


def plane(task: Task) -> tuple[Array, Array]:
    """The x₁ and x₂ at which a classifier is drawn."""
    steps = np.linspace(0, 1, 25)
    clean = SHAPES[task.name](*np.meshgrid([0, 1], steps, steps))
    across, up = (np.abs(part).max() + 0.2 + 2.2 * task.noise for part in (clean.real, clean.imag))
    return np.linspace(-across, across, SIDE), np.linspace(-up, up, SIDE)


def probe(task: Task) -> Array:
    rows = CURVE_X[:, None] if task.curve else np.stack(np.meshgrid(*plane(task)), axis=-1).reshape(-1, 2)
    return rows.astype(np.float32)


def shade(log_odds: Array | float) -> Array:
    return UNSURE + STEPS * np.arcsinh(log_odds)


def picture(predicted: Array) -> Array:
    """Predictions for the probe's rows as curves, or as shades of shape (…, SIDE, SIDE)."""
    if predicted.shape[-1] == 1:
        return predicted[..., 0].astype(np.float32)
    logs = np.log(predicted + 1e-30)
    shades = shade(np.nan_to_num(logs[..., 1] - logs[..., 0])).clip(0, 255)
    return np.rint(shades).astype(np.uint8).reshape(*shades.shape[:-1], SIDE, SIDE)


def pictured(run: Run) -> Run:
    """The run with pictures in place of its predictions for the probe."""
    assert run.probed is not None
    return replace(run, probed=picture(run.probed))
