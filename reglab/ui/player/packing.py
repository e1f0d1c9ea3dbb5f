"""A scene as bytes: a digest, the length of a JSON header, the header, and its arrays."""

import hashlib
import json
import struct
from dataclasses import is_dataclass
from functools import partial
from typing import Any

import numpy as np

from reglab.core.arrays import Array
from reglab.ui.charts.colours import COLOURS
from reglab.ui.charts.scene import Cell, Scene
from reglab.ui.work.cache import Cache


def packed_scene(build: partial[Scene], cache: Cache) -> bytes:
    """Viewers with equal settings share one result."""
    key = (build.func, build.args, tuple(build.keywords.items()))
    return cache.get(key, lambda: pack(build()))


def pack(scene: Scene) -> bytes:
    arrays = bytearray()
    written: dict[int, dict[str, Any]] = {}  # An array that several traces use is sent once.

    def plain(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Cell):
            return value.text
        if is_dataclass(value):
            return vars(value)
        if id(value) not in written:
            array = _compact(value)
            written[id(value)] = {"dtype": array.dtype.name, "offset": len(arrays), "shape": array.shape}
            arrays.extend(array.tobytes() + bytes(-array.nbytes % 8))
        return written[id(value)]

    content = vars(scene) | {"colours": COLOURS}
    if scene.slider:
        # These become links, so they keep every digit.
        content["slider"] = vars(scene.slider) | {"values": np.asarray(scene.slider.values).tolist()}
    header = json.dumps(
        content, default=plain, ensure_ascii=False, allow_nan=False, separators=(",", ":")
    ).encode()
    body = struct.pack("<Q", len(header)) + header + bytes(-len(header) % 8) + arrays
    return hashlib.sha1(body, usedforsecurity=False).digest()[:8] + body


def slider_of(packed: bytes) -> dict[str, Any] | None:
    """Its name in a link, and its values."""
    (length,) = struct.unpack_from("<Q", packed, 8)
    slider = json.loads(packed[16 : 16 + length])["slider"]
    return slider and {"param": slider["dial"]["param"], "values": slider["values"]}


def _compact(array: Array) -> Array:
    """Single precision, unless the values need more to tell them apart on a chart."""
    if array.dtype == np.uint8 or array.size == 0:
        return array.astype(np.uint8)
    low, high = np.fmin.reduce(array, axis=None), np.fmax.reduce(array, axis=None)
    size = float(max(-low, high))
    delicate = size > 1e37 or 0 < size < 1e-30 or (size > 0 and high - low < 1e-3 * size)
    return array.astype(np.float64 if delicate else np.float32)
