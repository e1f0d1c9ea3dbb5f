"""The early-stopping rule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, whole_number


@dataclass(frozen=True)
class Stop:
    """Epochs are counted from 1."""

    best_epoch: int
    stop_epoch: int
    ran_out: bool  # Whether patience ran out, as opposed to the epochs.
    waits: Array  # The patience counter after each epoch, up to the stop.


def early_stop(validation_losses: ArrayLike, patience: int = 5, min_delta: float = 0.0) -> Stop:
    """Stop once `patience` epochs in a row have failed to beat the best loss by more than `min_delta`.

    A NaN loss, as after a divergence, is never the best.
    """
    losses = np.asarray(validation_losses, dtype=float)
    patience = whole_number(patience, "patience", 0)
    if losses.ndim != 1 or len(losses) == 0:
        raise ValueError("validation_losses must be a flat list of at least one loss.")
    if not min_delta >= 0:
        raise ValueError(f"min_delta must be 0 or more, not {min_delta}.")
    best_loss, best_epoch, waits = np.inf, 1, []
    for epoch, loss in enumerate(losses.tolist(), start=1):
        if loss < best_loss - min_delta:
            best_loss, best_epoch = loss, epoch
        waits.append(epoch - best_epoch)
        if waits[-1] >= max(patience, 1):
            return Stop(best_epoch, epoch, True, np.array(waits))
    return Stop(best_epoch, len(losses), False, np.array(waits))
