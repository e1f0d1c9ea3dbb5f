"""From a network's last layer to its predictions, its loss and its error. Every page's come from here."""

import numpy as np

from ..arrays import Array


def _log_softmax(outputs: Array) -> Array:
    """With the classes as the first axis: when they are few, NumPy is then many times faster."""
    by_class = np.moveaxis(outputs, -1, 0).copy()
    with np.errstate(invalid="ignore", over="ignore"):
        by_class -= by_class.max(axis=0)
        return by_class - np.log(np.exp(by_class).sum(axis=0))


def predictions(outputs: Array) -> Array:
    """The softmax of the last layer's outputs; a single output is a regression, and stays as it is."""
    if outputs.shape[-1] == 1:
        return outputs
    return np.moveaxis(np.exp(_log_softmax(outputs.astype(float))), 0, -1)


def score_outputs(outputs: Array, y: Array) -> tuple[Array, Array]:
    """The loss and the share misclassified, for outputs of shape (…, rows, outputs).

    Of classes that tie, the first is the answer, as with `argmax`. A regression has no share: it is NaN.
    """
    if outputs.shape[-1] == 1:
        with np.errstate(over="ignore"):
            loss = np.mean((outputs[..., 0] - y) ** 2, axis=-1, dtype=float)
        return loss, np.full_like(loss, np.nan)
    logs = np.moveaxis(_log_softmax(outputs), 0, -1)
    loss = -logs[..., np.arange(len(y)), y].mean(axis=-1, dtype=float)
    wrong = np.mean(outputs.argmax(axis=-1) != y, axis=-1)
    return loss, np.where(np.isnan(loss), np.nan, wrong)


def score(predicted: Array, y: Array) -> tuple[Array, Array]:
    """The same for `predictions`, or for an ensemble's mean of them."""
    if predicted.shape[-1] == 1:
        return score_outputs(predicted, y)
    return score_outputs(np.log(np.maximum(predicted, np.finfo(float).tiny, dtype=float)), y)
