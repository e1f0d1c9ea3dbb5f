"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset(
        "λ = 0 against λ = 1",
        "At degree 11, what does λ = 1 do to the mean weight, and to the test error?",
        {"lam": 1},
        {"lam": 0},
    ),
    Preset(
        "Ridge and lasso",
        "Both penalties shrink the weights. Which one sets some to exactly zero?",
        {"penalty": "Ridge and lasso", "lam": 0.1},
        {"penalty": "Ridge and lasso", "lam": 0},
    ),
    Preset("Too much", "If a little penalty helps, does a great deal help more?", {"lam": 1000}),
    Preset(
        "More weights than points",
        "Twenty weights and sixteen points: can a penalty still find the curve?",
        {"degree": 20, "lam": 0.1},
        {"degree": 20, "lam": 0},
    ),
]
