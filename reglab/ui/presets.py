"""Each lesson's "Try this": a prediction to make, and the settings that check it.

The answer is never written here. It is the sentence that the page computes from those settings.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Preset:
    title: str
    question: str
    after: Mapping[str, object]
    before: Mapping[str, object] = field(default_factory=dict)  # On screen while a presenter asks.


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
_DIGITS = {"data": "Digits", "measure": "Error", "digit_epochs": 100}

PRESETS = {
    "overfitting": [
        Preset(
            "A straight line",
            "A line is too stiff for this curve. Is its error high on training points, on new points, "
            "or both?",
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
    ],
    "ridge_lasso": [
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
    ],
    "geometry": [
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
    ],
    "bias_variance": [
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
            {"view": "Double descent", "lam": 0},
            {"view": "By degree", "power": 15},
        ),
    ],
    "dropout": [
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
    ],
    "early_stopping": [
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
    ],
    "augmentation": [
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
    ],
    "compare": [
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
    ],
    "your_data": [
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
    ],
}
