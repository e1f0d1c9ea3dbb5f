""" "Copy link": the address of what is on screen, its QR code, and the HTML that embeds it."""

from html import escape
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from reglab.ui.shell.address import Address


def copy_link(known: Address, is_private: bool) -> None:
    panel = st.popover("Copy link", key="share", on_change="rerun", type="tertiary")
    if not panel.open:
        return
    page, query = st.context.url or "", known.query
    address = f"{page}?{urlencode(query, doseq=True)}".rstrip("?")
    with panel, st.container(key="shared", width=420, gap="xsmall"):
        st.code(address, language=None, wrap_lines=True)
        if is_private:
            st.caption("This link carries no table. Whoever opens it has to upload the file themselves.")
        try:
            code = segno.make(address, error="l", micro=False).svg_data_uri(
                light="white", border=3, omitsize=True
            )
            st.html(f'<img class="qr" alt="QR code of this link" src="{escape(code)}">')
        except segno.DataOverflowError:
            st.caption("This link is too long for a QR code.")
        if urlsplit(page).hostname in ("localhost", "127.0.0.1"):
            st.caption("This address works on this computer only. A room needs a hosted lab.")
        st.caption("To embed it in slides or a course site:")
        embedded = escape(f"{page}?{urlencode({**query, 'embed': 'true'}, doseq=True)}")
        st.code(
            f'<iframe src="{embedded}" title="Regularization Lab" width="100%" height="760"></iframe>', "html"
        )
