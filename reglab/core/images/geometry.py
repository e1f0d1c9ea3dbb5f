"""Moving each image of a batch by its own affine map."""

import numpy as np

from ..arrays import Array

CHUNK_PIXELS = 40_000  # Keeps the working arrays in the processor's cache.


def source_maps(turn: Array, shift: Array, zoom: Array, mirror: Array) -> Array:
    """For each image, the 2×3 map from an output (x, y, 1) to its source, in pixels from the centre.

    The picture is mirrored, zoomed, turned anticlockwise by `turn` degrees, and moved right and down.
    """
    cos, sin = np.cos(np.radians(turn)) / zoom, np.sin(np.radians(turn)) / zoom
    side = np.where(mirror, -1, 1)
    linear = np.array([[side * cos, -side * sin], [sin, cos]]).transpose(2, 0, 1)
    return np.concatenate([linear, -linear @ shift[:, :, None]], axis=2)


def warp(images: Array, maps: Array) -> Array:
    """Sample the images bilinearly through `maps`. What lies outside an image is black."""
    count, channels, height, width = images.shape
    y, x = np.indices((height, width)).reshape(2, -1)
    grid = np.array([x - (width - 1) / 2, y - (height - 1) / 2, np.ones_like(x)], dtype=np.float32)
    # A black border of one pixel before and two after lets every lookup skip its bounds check.
    padded = np.zeros((channels, count, height + 3, width + 3), dtype=np.float32)
    padded[:, :, 1:-2, 1:-2] = images.swapaxes(0, 1)
    maps = maps.astype(np.float32)
    maps[:, :, 2] += [(width + 1) / 2, (height + 1) / 2]
    line, chunk = width + 3, max(1, CHUNK_PIXELS // len(x))
    warped = np.empty((count, channels, len(x)), dtype=np.float32)
    for start in range(0, count, chunk):
        part = slice(start, start + chunk)
        across = np.clip(maps[part, 0] @ grid, 0, width + 1)
        down = np.clip(maps[part, 1] @ grid, 0, height + 1)
        left, top = np.floor(across), np.floor(down)
        across -= left
        down -= top
        corner = (top * line + left).astype(np.intp)
        corner += np.arange(len(corner))[:, None] * padded[0, 0].size
        for channel in range(channels):
            pixels = padded[channel, part].ravel()
            near = [pixels[offset:].take(corner, mode="wrap") for offset in (0, 1, line, line + 1)]
            warped[part, channel] = _blend(
                _blend(near[0], near[1], across), _blend(near[2], near[3], across), down
            )
    return warped.reshape(images.shape)


def _blend(first: Array, second: Array, share: Array) -> Array:
    second -= first
    second *= share
    second += first
    return second
