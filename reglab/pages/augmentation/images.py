"""Arrays of images as something that a browser can show."""

import base64
import io

import numpy as np
from PIL import Image

from reglab.core.arrays import Array
from reglab.ui.charts.scene import Spec, Text


def sheet(images: Array) -> Array:
    """Images of shape (rows, columns, channels, height, width) as one image."""
    rows, columns, channels, height, width = images.shape
    return images.transpose(2, 0, 3, 1, 4).reshape(channels, rows * height, columns * width)


def data_uri(image: Array, kind: str = "png") -> str:
    pixels = np.rint(255 * image.clip(0, 1)).astype(np.uint8)
    encoded = io.BytesIO()
    Image.fromarray(pixels[0] if len(pixels) == 1 else pixels.transpose(1, 2, 0)).save(
        encoded, kind, quality=88
    )
    return f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"


def image(source: Text, pixel: float = 1, corner: tuple[float, float] = (0, 0)) -> Spec:
    """A trace whose top left corner is at `corner`, with pixels of the given size."""
    place = {"x0": corner[0] + pixel / 2, "y0": corner[1] + pixel / 2, "dx": pixel, "dy": pixel}
    return {"type": "image", "source": source, "zsmooth": "fast", "hoverinfo": "skip", **place}
