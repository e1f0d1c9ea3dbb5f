"""Regularization Lab. Start it with `make run`, `reglab` or `streamlit run app.py`."""

import streamlit as st

from reglab.pages.contents import PAGES
from reglab.ui.shell import navigation, server


def lab() -> None:
    navigation.run(PAGES)


app = st.App(lab, lifespan=server.lifespan, middleware=server.MIDDLEWARE)
