"""The sidebar controls for augmentation."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reglab.core.images.augmentation import Augmentation
from reglab.ui import controls

# name: label, largest value, step, help
_STRENGTHS = {
    "rotation": ("Rotation", 180.0, 3.0, "Up to this many degrees, either way."),
    "translation": ("Translation", 8.0, 0.5, "Up to this many pixels, each way."),
    "scale": ("Scaling", 0.6, 0.05, "Larger or smaller by up to this share."),
    "crop": ("Random crop", 0.95, 0.05, "Cuts this share of each side at random, and enlarges the rest."),
    "flip": ("Flip", 1.0, 0.1, "The chance of a left-right mirror."),
    "noise": ("Noise", 0.6, 0.05, "The standard deviation of noise in each pixel."),
    "brightness": ("Brightness", 0.9, 0.05, "Changes it by up to this share."),
    "contrast": ("Contrast", 0.9, 0.05, "Changes it by up to this share."),
    "saturation": ("Saturation", 0.9, 0.05, "Changes it by up to this share. Grey images have none."),
    "hue": ("Hue", 0.5, 0.05, "Up to this share of the colour wheel, either way. Grey images have none."),
}


def augmentation(
    default: Augmentation, foremost: list[str], more: DeltaGenerator, prefix: str = ""
) -> Augmentation:
    """The `foremost` strengths go where this is called, and the others into `more`."""
    here, strengths = st.container(gap="xsmall"), {}
    for name, (label, high, step, help) in _STRENGTHS.items():
        with here if name in foremost else more:
            strengths[name] = controls.slider(
                label, prefix + name, 0.0, high, float(getattr(default, name)), step, help, format="%g"
            )
    return Augmentation(**strengths)
