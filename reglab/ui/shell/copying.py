"""Text with a button that copies it. Streamlit's own does nothing over plain http, or in a frame."""

import streamlit as st

from reglab.ui.shell import components


def copyable(title: str, text: str, key: str, language: str | None = None, wrap: bool = False) -> None:
    # copier.js and the style know it by the start of its key.
    with st.container(key=f"copyable-{key}", gap="xxsmall"):
        components.copier(key=f"copier-{key}", data={"title": title, "text": text})
        st.code(text, language, wrap_lines=wrap)
