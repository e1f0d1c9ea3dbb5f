"""Random variations of training examples."""

from dataclasses import asdict, dataclass

import numpy as np

from ..arrays import Array
from . import colour
from .geometry import source_maps, warp

_LARGEST = {
    "rotation": 180,
    "scale": 0.9,
    "crop": 0.95,
    "flip": 1,
    "brightness": 1,
    "contrast": 1,
    "saturation": 1,
    "hue": 0.5,
}


@dataclass(frozen=True)
class Variation:
    """What was drawn for each image."""

    maps: Array  # The turn, shift, scale and flip, for `warp`.
    windows: Array  # The crop's centre x, centre y and side, as shares of the image.
    tones: Array  # The changes of brightness, contrast, saturation and hue.

    def whole_maps(self, width: int, height: int) -> Array:
        """One map for the crop and the other moves, so that an image is resampled, and blurred, only once."""
        maps = self.maps * self.windows[:, 2, None, None]
        maps[:, :, 2] += (self.windows[:, :2] - 0.5) * [width, height]
        return maps


@dataclass(frozen=True)
class Augmentation:
    """Each strength bounds a uniform draw that is made anew for each example; 0 turns it off."""

    rotation: float = 0.0  # ± degrees.
    translation: float = 0.0  # ± pixels, each way.
    scale: float = 0.0  # ± this share of the size.
    crop: float = 0.0  # The share of each side to cut away, at a random place; the rest is enlarged.
    flip: float = 0.0  # The chance of a left-right mirror.
    noise: float = 0.0  # The standard deviation of added noise: the one change that suits any features.
    brightness: float = 0.0  # ± this share, as are the next two.
    contrast: float = 0.0
    saturation: float = 0.0
    hue: float = 0.0  # ± turns of the colour wheel.

    def __post_init__(self) -> None:
        for name, strength in asdict(self).items():
            if not 0 <= strength <= _LARGEST.get(name, 1e6):
                raise ValueError(f"{name} must be from 0 to {_LARGEST.get(name, 1e6):g}, not {strength}.")

    def __bool__(self) -> bool:
        return self._moves or self._recolours or self.noise > 0

    @property
    def _moves(self) -> bool:
        return any((self.rotation, self.translation, self.scale, self.crop, self.flip))

    @property
    def _recolours(self) -> bool:
        return any((self.brightness, self.contrast, self.saturation, self.hue))

    def nanoseconds_a_value(self) -> float:
        """For the estimate of a run's cost."""
        tones = np.count_nonzero([self.brightness, self.contrast, self.saturation])
        return float(7 * self._moves + 9 * (self.noise > 0) + 1.5 * tones + 4 * (self.hue > 0))

    def draw(self, count: int, rng: np.random.Generator) -> Variation:
        u = rng.uniform(-1, 1, (11, count))
        maps = source_maps(
            self.rotation * u[0],
            self.translation * u[1:3].T,
            1 + self.scale * u[3],
            (u[4] + 1) / 2 < self.flip,
        )
        side = np.full(count, 1 - self.crop)
        windows = np.c_[0.5 + u[5:7].T * (1 - side[:, None]) / 2, side]
        return Variation(maps, windows, u[7:].T * [self.brightness, self.contrast, self.saturation, self.hue])

    def apply(self, X: Array, rng: np.random.Generator, variation: Variation | None = None) -> Array:
        """A varied copy of X, which stays as it is."""
        if self._moves or self._recolours:
            if X.ndim != 4 or X.shape[1] not in (1, 3):
                raise ValueError(
                    "Every change but noise needs images, as (rows, 1 or 3 channels, height, width)."
                )
            variation = variation or self.draw(len(X), rng)
            if self._moves:
                X = warp(X, variation.whole_maps(X.shape[3], X.shape[2]))
            for change, amounts in zip(
                (colour.brighten, colour.contrast, colour.saturate), variation.tones.T, strict=False
            ):
                X = change(X, 1 + amounts) if amounts.any() else X
            X = colour.turn_hue(X, variation.tones[:, 3]) if self.hue else X
        if self.noise:
            X = X + np.float32(self.noise) * rng.standard_normal(X.shape, dtype=np.float32)
            X = np.clip(X, 0, 1) if X.ndim == 4 else X
        return X
