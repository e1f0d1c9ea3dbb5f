"""The lab's numbers, for the pages and for notebooks. Importing this loads neither Streamlit nor torch."""

from .images.augmentation import Augmentation
from .linear.fitting import fit, fit_path
from .linear.validation import cross_validate
from .networks.settings import Dataset, Recipe, Training
from .networks.stopping import early_stop
from .networks.training import train
from .tables import TableError, read_table

__all__ = [
    "Augmentation",
    "Dataset",
    "Recipe",
    "TableError",
    "Training",
    "cross_validate",
    "early_stop",
    "fit",
    "fit_path",
    "read_table",
    "train",
]
