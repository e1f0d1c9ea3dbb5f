"""“Copy link”: the address of what is on screen, its QR code, and the HTML that embeds it."""

from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from reglab.ui.shell import components
from reglab.ui.shell.address import Address
from reglab.ui.shell.copying import copyable
from reglab.ui.steps.shared import bare_frame, shared_link, whole_frame


def copy_link(known: Address, is_private: bool) -> None:
    panel = st.popover("Copy link", key="share", on_change="rerun", type="tertiary")
    if not panel.open:
        return
    with panel, st.container(key="shared", width=660, gap=None):
        if page := _page_address():
            with st.container(horizontal=True):
                with st.container(key="texts", gap="xsmall"):
                    _texts(page, known, is_private)
                with st.container(key="qr"):
                    _qr_code(shared_link(page, known.query))


def _page_address() -> str:
    """Empty until the browser has told it."""
    known = st.session_state.get("whereabouts", {}).get("page", "")
    state = components.whereabouts(
        key="whereabouts", data={"known": known}, default={"page": ""}, on_page_change=list
    )
    return state["page"]


def _texts(page: str, known: Address, is_private: bool) -> None:
    copyable("The link", shared_link(page, known.query), "link", wrap=True)
    if urlsplit(page).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption("This address works on this computer only. A room needs a hosted lab.")
    if is_private:
        st.caption("This link carries no table. Whoever opens it has to upload the file themselves.")
    else:
        copyable("An embed of the charts", bare_frame(page, known.query), "bare")
        st.caption("The slider, charts and sentence, for a course site. For one chart, enlarge it first.")
    copyable("An embed of the whole lab", whole_frame(page, known.query), "whole")


def _qr_code(link: str) -> None:
    try:
        code = segno.make(link, error="l", micro=False).svg_data_uri(light="white", border=3, omitsize=True)
        st.html(f'<img class="qr" alt="QR code of this link" src="{escape(code)}">')
    except segno.DataOverflowError:
        st.caption("This link is too long for a QR code.")
