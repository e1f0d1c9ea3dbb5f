"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset("No penalty", "Each fit is wild. Is their average far from the true curve too?", {"lam": 0}),
    Preset("A heavy penalty", "At λ = 100 the fits agree with each other. Are they right?", {"lam": 100}),
    Preset(
        "More data",
        "With 200 points instead of 20, how much does having no penalty still cost?",
        {"n": 200, "lam": 0},
        {"lam": 0},
    ),
    Preset(
        "Past the peak",
        "With far more features than points, does the error keep rising?",
        {"view": "Double descent"},
        {"view": "By degree", "power": 15},
    ),
]
