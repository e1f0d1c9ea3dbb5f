"""The lab's numbers, for the pages and for notebooks. Importing this loads neither Streamlit nor torch."""

from typing import TYPE_CHECKING, Any

from .images.augmentation import Augmentation
from .linear.fitting import fit, fit_path
from .linear.validation import cross_validate
from .networks.settings import Dataset, Recipe, Training
from .networks.stopping import early_stop
from .networks.training import train

if TYPE_CHECKING:
    from .tables import TableError, TableWarning, read_table
    from .tables.encoding import encode

__all__ = [
    "Augmentation",
    "Dataset",
    "Recipe",
    "TableError",
    "TableWarning",
    "Training",
    "cross_validate",
    "early_stop",
    "encode",
    "fit",
    "fit_path",
    "read_table",
    "train",
]


def __getattr__(name: str) -> Any:
    """The table reader loads on first use: with pandas and Arrow, it doubles the cost of importing this."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import tables
    from .tables import encoding

    return getattr(encoding if name == "encode" else tables, name)
