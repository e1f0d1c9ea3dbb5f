"""What "Try this" offers."""

from reglab.ui.lesson import Preset

_FLIPPED = {"label_noise": 0.2, "noise": 0.15}

PRESETS = [
    Preset(
        "Early on",
        "At epoch 20, before anything is memorised, does dropout help yet?",
        {"epoch": 20},
        {"epoch": 1},
    ),
    Preset(
        "Wrong labels",
        "One label in five is flipped. Which network learns the mistakes?",
        _FLIPPED,
        {**_FLIPPED, "epoch": 1},
    ),
    Preset(
        "A tiny network",
        "Eight units a layer have little to spare. Can they lose 70% of them on a spiral?",
        {"data": "Spiral", "noise": 0.1, "n": 300, "width": 8, "p": 0.7},
        {"data": "Spiral", "noise": 0.1, "n": 300, "width": 8, "p": 0.7, "epoch": 1},
    ),
    Preset(
        "Fifty networks in one",
        "Can a single pass stand in for the average of 50 sub-networks?",
        {"view": "An ensemble", "k": 50},
        {"view": "An ensemble", "k": 1},
    ),
]
