"""What "Try this" offers."""

from reglab.ui.lesson import Preset

_DIGITS = {"data": "Digits", "measure": "Error", "digit_epochs": 100}

PRESETS = [
    Preset(
        "Accuracy, not loss",
        "The losses differ a great deal. Do the shares of wrong answers?",
        {"measure": "Error"},
    ),
    Preset(
        "A tougher baseline",
        "Doing nothing is easy to beat. Does anything clearly beat early stopping?",
        {"baseline": "Early stopping"},
    ),
    Preset(
        "An unfair race",
        "L2 with augmentation, against a plain network. Is L2 the winner?",
        {**_DIGITS, "entries": ["No regularization", "L2 + Augmentation"]},
        {**_DIGITS, "entries": ["No regularization"]},
    ),
    Preset(
        "The same race, fair",
        "Now the baseline has augmentation too. What is left of L2's lead?",
        {**_DIGITS, "entries": ["Augmentation", "L2 + Augmentation"]},
        {**_DIGITS, "entries": ["No regularization", "L2 + Augmentation"]},
    ),
]
