"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset(
        "Gentle changes",
        "Only 100 digits, each nudged a little at every epoch. How far does the error fall?",
        {"n": 100},
        {"n": 100, "view": "Gallery"},
    ),
    Preset(
        "A half turn",
        "Allow any rotation. What happens to 6 and 9?",
        {"rotation": 180},
        {"rotation": 180, "view": "Gallery"},
    ),
    Preset(
        "A hard crop",
        "Crops cut away 70% of each side. Is what is left still the digit?",
        {"crop": 0.7},
        {"crop": 0.7, "view": "Gallery"},
    ),
    Preset(
        "Telltale lighting",
        "In training, each digit has its own colour. What does the plain network learn?",
        {"tinted": "true", "hue": 0.5},
        {"tinted": "true", "view": "Gallery"},
    ),
    Preset(
        "More real data",
        "With 3,000 digits instead of 100, does augmentation help as much?",
        {"view": "More data", "size": 3000},
        {"view": "Gallery"},
    ),
]
