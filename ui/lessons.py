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
    Lesson("overfitting", "Overfitting", "Linear models", "Why can a closer fit to the data make worse predictions?"),
    Lesson("ridge_lasso", "Ridge and lasso", "Linear models", "What does a penalty on large weights buy, and how strong should it be?"),
]
