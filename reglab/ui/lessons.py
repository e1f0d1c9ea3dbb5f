"""The table of contents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    name: str  # Its script in pages/, and its address.
    title: str
    section: str
    question: str
    views: tuple[str, ...] = ()


HOME = Lesson("home", "Regularization Lab", "", "See a model overfit, and what cures it.")
LESSONS = [
    Lesson(
        "overfitting",
        "Overfitting",
        "Linear models",
        "Why can a closer fit to the data make worse predictions?",
    ),
    Lesson(
        "ridge_lasso",
        "Ridge and lasso",
        "Linear models",
        "What does a penalty on large weights buy, and how strong should it be?",
    ),
    Lesson(
        "geometry",
        "The geometry of penalties",
        "Linear models",
        "Why does lasso reach exact zeros, and ridge not?",
        ("The constraint", "Why zeros", "How it is solved"),
    ),
    Lesson(
        "bias_variance",
        "Bias and variance",
        "Linear models",
        "What does a penalty trade away, and for what?",
        ("By λ", "By degree", "Double descent"),
    ),
    Lesson(
        "dropout",
        "Dropout",
        "Networks",
        "Why does switching off units at random help?",
        ("Training", "The mask", "An ensemble", "Scaling", "The rate"),
    ),
    Lesson(
        "early_stopping",
        "Early stopping",
        "Networks",
        "When should training stop, and which weights should be kept?",
    ),
    Lesson(
        "augmentation",
        "Augmentation",
        "Networks",
        "Can varied copies stand in for more data?",
        ("Training", "Gallery", "A photograph", "More data"),
    ),
    Lesson(
        "compare",
        "A fair comparison",
        "In practice",
        "Which method is best, and can we tell?",
        ("Verdict", "Predictions", "Curves", "Weights"),
    ),
    Lesson(
        "your_data",
        "Your own data",
        "In practice",
        "Does regularization help on your table?",
        ("Linear model", "Network", "Preview"),
    ),
]
