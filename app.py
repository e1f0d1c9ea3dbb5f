"""Regularization Lab. Start it with `make run`, `reglab` or `streamlit run app.py`."""

from reglab.ui.navigation import run

run()
