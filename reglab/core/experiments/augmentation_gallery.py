"""Images beside their variations, and how much of the subject each keeps in view."""

import functools
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..images.augmentation import Augmentation
from ..images.digits import Digits

PHOTOGRAPH_CHANGES = Augmentation(crop=0.45, flip=0.5, brightness=0.3, contrast=0.3, saturation=0.3, hue=0.05)
_DRAWS = 200  # A random stream that training does not use.
_FLOWER_X, _FLOWER_Y, _FLOWER_RADIUS = 102, 73, 47  # In pixels. A second flower and some buds lie outside.


@dataclass(frozen=True)
class Gallery:
    originals: Array
    variations: Array  # (draws, originals, channels, height, width)
    corners: Array  # Of the part of the original that each shows, in pixels: (draws, originals, x or y, 4).
    kept: Array  # The share of the subject that is in that part.


def gallery(images: Array, subjects: Array, augmentation: Augmentation, draws: int, seed: int) -> Gallery:
    """`subjects` weighs each pixel of each image by how much of the subject it holds."""
    rng, copies = np.random.default_rng([seed, _DRAWS]), np.tile(images, (draws, 1, 1, 1))
    drawn = augmentation.draw(len(copies), rng)
    varied = augmentation.apply(copies, rng, drawn).reshape(draws, *images.shape)
    size = np.array(images.shape[:1:-1])[:, None]
    maps = drawn.whole_maps(*size[:, 0]).reshape(draws, len(images), 2, 3)
    linear, shift = maps[..., :2], maps[..., 2:] + size / 2
    corners = linear @ (size / 2 * [[-1, 1, 1, -1], [-1, -1, 1, 1]]) + shift
    weights = subjects.reshape(len(images), -1)
    kept = (_in_view(linear, shift, size) * weights).sum(axis=-1) / weights.sum(axis=-1)
    return Gallery(images, varied, corners, kept)


def _in_view(linear: Array, shift: Array, size: Array) -> Array:
    """How much of each pixel of an original lands inside the edges of its variation."""
    centres = np.reshape(np.meshgrid(*map(np.arange, size[:, 0])), (2, -1)) + 0.5
    landed = np.linalg.inv(linear) @ (centres - shift)
    pixel = np.abs(np.linalg.det(linear))[..., None, None] ** -0.5
    return np.clip((size / 2 - np.abs(landed)) / pixel + 0.5, 0, 1).prod(axis=-2)


def digit_gallery(digits: Digits, augmentation: Augmentation, draws: int) -> Gallery:
    images = digits.training(10).X
    return gallery(images, images.max(axis=1), augmentation, draws, digits.seed)


@functools.cache
def _flower() -> Array:
    from sklearn.datasets import load_sample_image  # Slow to import, and few views need it.

    pixels = load_sample_image("flower.jpg")[:426, :639].reshape(142, 3, 213, 3, 3).mean(axis=(1, 3))
    return (pixels.transpose(2, 0, 1)[None] / 255).astype(np.float32)


def photograph_gallery(augmentation: Augmentation, draws: int, seed: int) -> Gallery:
    image = _flower()
    orange = image[:, 0] > image[:, 2] + 0.1  # The leaves are blue-green.
    y, x = np.indices(image.shape[2:])
    petals = orange & (np.hypot(x - _FLOWER_X, y - _FLOWER_Y) < _FLOWER_RADIUS)
    return gallery(image, petals.astype(float), augmentation, draws, seed)
