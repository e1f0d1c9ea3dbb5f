"""The lab's numbers, for the pages and for notebooks. Importing this loads neither Streamlit nor torch."""

from .linear.fitting import fit, fit_path
from .linear.validation import cross_validate

__all__ = ["cross_validate", "fit", "fit_path"]
