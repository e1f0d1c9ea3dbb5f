"""What "Try this" offers."""

from reglab.ui.lesson import Preset

_NOISY = {
    "data": "Spiral",
    "noise": 0.1,
    "n": 300,
    "width": 8,
    "activation": "tanh",
    "lr": 0.03,
    "batch": 8,
    "epochs": 100,
}
_FLIPPED = {"label_noise": 0.2, "noise": 0.15}

PRESETS = [
    Preset(
        "Pattern first",
        "One label in five is flipped. Does the network learn the pattern first, or the mistakes?",
        _FLIPPED,
        {**_FLIPPED, "epoch": 1},
    ),
    Preset(
        "Too impatient",
        "Small batches make a noisy curve. What does a patience of 2 miss?",
        {**_NOISY, "patience": 2},
        {**_NOISY, "patience": 2, "epoch": 1},
    ),
    Preset(
        "Patient enough",
        "The same curve, with a patience of 40. Does waiting pay?",
        {**_NOISY, "patience": 40},
        {**_NOISY, "patience": 2},
    ),
    Preset(
        "Nothing to stop",
        "With 500 clean points, does stopping early still lower the test loss?",
        {"n": 500, "noise": 0.05},
        {"n": 500, "noise": 0.05, "epoch": 1},
    ),
]
