"""What "Try this" offers."""

from reglab.ui.lesson import Preset

# Spelled out, since a link that names no table shows the viewer's own.
_DIABETES = {"table": "Diabetes example"}

PRESETS = [
    Preset(
        "Which predictors matter?",
        "Ten measurements of 442 patients. How many does a strong lasso keep?",
        {**_DIABETES, "penalty": "Lasso", "lam": 3160},
        {**_DIABETES, "penalty": "Lasso", "lam": 0},
    ),
    Preset(
        "Too few rows",
        "Train on a tenth of the patients. Does a penalty matter more now?",
        {**_DIABETES, "test": 90},
        {**_DIABETES, "test": 90, "lam": 0},
    ),
    Preset(
        "One predictor",
        "A degree-10 polynomial in body mass index, from 44 patients. Does it need a penalty?",
        {**_DIABETES, "predictors": "bmi", "degree": 10, "test": 90},
        {**_DIABETES, "predictors": "bmi", "degree": 10, "test": 90, "lam": 0},
    ),
    Preset(
        "Many predictors",
        "With all squares and products there are 65 predictors. Does a penalty help now?",
        {"table": "Diabetes with products", "view": "Does it help?"},
        {**_DIABETES, "view": "Does it help?"},
    ),
    Preset(
        "A network",
        "Does a network overfit the diabetes table, and does dropout help?",
        {**_DIABETES, "view": "Network"},
        {**_DIABETES, "view": "Network", "epoch": 1},
    ),
]
