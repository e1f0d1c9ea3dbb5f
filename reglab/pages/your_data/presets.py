"""What "Try this" offers."""

from reglab.ui.lesson import Preset

PRESETS = [
    Preset(
        "Which predictors matter?",
        "Ten measurements of 442 patients. How many does a strong lasso keep?",
        {"penalty": "Lasso", "lam": 3160},
        {"penalty": "Lasso", "lam": 0},
    ),
    Preset(
        "Too few rows",
        "Train on a tenth of the patients. Does a penalty matter more now?",
        {"test": 90},
        {"test": 90, "lam": 0},
    ),
    Preset(
        "One predictor",
        "A degree-10 polynomial in body mass index, from 44 patients. Does it need a penalty?",
        {"predictors": "bmi", "degree": 10, "test": 90},
        {"predictors": "bmi", "degree": 10, "test": 90, "lam": 0},
    ),
    Preset(
        "A network",
        "Does a network overfit the diabetes table, and does dropout help?",
        {"view": "Network"},
        {"view": "Network", "epoch": 1},
    ),
]
