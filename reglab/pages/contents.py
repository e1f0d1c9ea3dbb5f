"""The table of contents: each page's folder, in the order of the menu."""

from importlib import import_module

from reglab.ui.lesson import Lesson

_FOLDERS = [
    "home",
    "overfitting",
    "ridge_lasso",
    "geometry",
    "bias_variance",
    "dropout",
    "early_stopping",
    "augmentation",
    "compare",
    "your_data",
]
PAGES: dict[str, Lesson] = {name: import_module(f"reglab.pages.{name}.page").LESSON for name in _FOLDERS}
