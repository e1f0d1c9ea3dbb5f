"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset(
        "A straight line",
        "A line is too stiff for this curve. Is its error high on training points, on new points, or both?",
        {"degree": 1},
        {"degree": 3},
    ),
    Preset(
        "Through every point",
        "Degree 15 can pass through 16 points exactly. How well does it predict between them?",
        {"degree": 15},
        {"degree": 3},
    ),
    Preset(
        "Other samples",
        "Draw the points again from the same source. How far does a degree-12 fit move?",
        {"degree": 12, "others": "true"},
        {"degree": 3, "others": "true"},
    ),
    Preset(
        "Ten times the data",
        "Degree 12 is wild on 16 points. Is it still wild on 160?",
        {"degree": 12, "n": 160},
        {"degree": 12},
    ),
]
