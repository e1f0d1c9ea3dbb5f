"""A place to upload a file, which gives way to a notice where the server would refuse every one."""

from typing import Any

import streamlit as st

from reglab.ui.shell import components


def file_uploader(label: str, **options: Any) -> None:
    with st.container(key="uploader", gap=None):
        components.uploads(key="uploads", data={"needsToken": st.get_option("server.enableXsrfProtection")})
        st.file_uploader(label, **options)
