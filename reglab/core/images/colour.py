"""Colour changes, as torchvision defines them. Each takes one amount for each image."""

import numpy as np

from ..arrays import Array

_LUMA = np.array([0.2989, 0.587, 0.114], dtype=np.float32)


def _each(amounts: Array) -> Array:
    return np.asarray(amounts, dtype=np.float32).reshape(-1, 1, 1, 1)


def _grey(images: Array) -> Array:
    return images if images.shape[1] == 1 else np.einsum("nchw,c->nhw", images, _LUMA)[:, None]


def _away_from(neutral: Array | float, images: Array, factors: Array) -> Array:
    return np.clip(neutral + _each(factors) * (images - neutral), 0, 1)


def brighten(images: Array, factors: Array) -> Array:
    return _away_from(0.0, images, factors)


def contrast(images: Array, factors: Array) -> Array:
    return _away_from(_grey(images).mean(axis=(1, 2, 3), keepdims=True), images, factors)


def saturate(images: Array, factors: Array) -> Array:
    return _away_from(_grey(images), images, factors)


def turn_hue(images: Array, turns: Array) -> Array:
    """Add to the hue of HSV; 1 is a whole turn. Grey images have none."""
    if images.shape[1] == 1:
        return images
    red, green, blue = images[:, :1], images[:, 1:2], images[:, 2:]
    value = np.maximum(np.maximum(red, green), blue)
    chroma = value - np.minimum(np.minimum(red, green), blue)
    rise = np.where(
        value == red,
        green - blue,
        np.where(value == green, blue - red + 2 * chroma, red - green + 4 * chroma),
    )
    return from_hue(rise / np.maximum(chroma, 1e-20) / 6 + _each(turns), chroma, value)


def from_hue(hue: Array, chroma: Array, value: Array) -> Array:
    """RGB from arrays with one channel: a channel fades as the hue turns from 1/6 to 1/3 away from it."""
    away = hue - np.array([0, 1 / 3, 2 / 3], dtype=np.float32).reshape(3, 1, 1)
    away = np.abs(away - np.rint(away))
    return value - chroma * np.clip(6 * away - 1, 0, 1)
