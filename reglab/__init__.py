"""Regularization Lab. `reglab.core` has the numbers, and `reglab.pages` the lessons."""
