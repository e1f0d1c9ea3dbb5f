"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset(
        "Into the corner",
        "Raise λ from 0 to 1.5. Which penalty puts a weight at exactly zero?",
        {"lam": 1.5},
        {"lam": 0},
    ),
    Preset(
        "Near-twins",
        "Two features say almost the same. Which penalty shares the weight between them?",
        {"r": 0.95, "w1": 2.0, "w2": 0.5, "lam": 1},
        {"r": 0.95, "w1": 2.0, "w2": 0.5, "lam": 0},
    ),
    Preset(
        "Luck, or the rule?",
        "For how much of the plane does lasso zero a weight at λ = 1?",
        {"view": "Why zeros", "lam": 1},
        {"view": "Why zeros", "lam": 0},
    ),
    Preset(
        "Never quite zero",
        "The best w₂ is 0. Does gradient descent on the lasso ever land there?",
        {"view": "How it is solved", "step": 60},
        {"view": "How it is solved", "step": 0},
    ),
]
