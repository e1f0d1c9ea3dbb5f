"""Images beside their variations, and how much of the subject each crop keeps."""

import functools
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..images.augmentation import Augmentation
from ..images.digits import Digits

PHOTOGRAPH_CHANGES = Augmentation(crop=0.45, flip=0.5, brightness=0.3, contrast=0.3, saturation=0.3, hue=0.05)
_DRAWS = 200  # A random stream that training does not use.


@dataclass(frozen=True)
class Gallery:
    originals: Array
    variations: Array  # (draws, originals, channels, height, width)
    windows: Array  # Each crop's left, right, top and bottom as shares of the image: (draws, originals, 4).
    kept: Array  # The share of the subject that is inside each crop.


def gallery(images: Array, subjects: Array, augmentation: Augmentation, draws: int, seed: int) -> Gallery:
    """`subjects` weighs each pixel of each image by how much of the subject it holds."""
    rng, copies = np.random.default_rng([seed, _DRAWS]), np.tile(images, (draws, 1, 1, 1))
    drawn = augmentation.draw(len(copies), rng)
    varied = augmentation.apply(copies, rng, drawn).reshape(draws, *images.shape)
    x, y, side = drawn.windows.T.reshape(3, draws, len(images))
    left, right, top, bottom = x - side / 2, x + side / 2, y - side / 2, y + side / 2
    inside = _covered(top, bottom, images.shape[2]), subjects, _covered(left, right, images.shape[3])
    kept = np.einsum("dih,ihw,diw->di", *inside, optimize=True) / subjects.sum(axis=(1, 2))
    return Gallery(images, varied, np.stack([left, right, top, bottom], axis=-1), kept)


def _covered(start: Array, end: Array, pixels: int) -> Array:
    """How much of each pixel lies between two shares of the side."""
    edges = np.arange(pixels + 1)
    return np.diff(np.clip(edges, pixels * start[..., None], pixels * end[..., None]))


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
    petals = image[:, 0] > image[:, 2] + 0.1  # The flower is orange, and all around it is blue-green.
    return gallery(image, petals.astype(float), augmentation, draws, seed)
