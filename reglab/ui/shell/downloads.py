"""Download buttons. A file is made at the click, and for the settings that are on screen by then."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.lesson import Download
from reglab.ui.shell import internals
from reglab.ui.work.lockers import Locker
from reglab.ui.work.queue import watched_by


def buttons(downloads: Sequence[Download], locker: Locker) -> None:
    with st.container(horizontal=True):
        for each in downloads:
            button(each, locker)


def button(download: Download, locker: Locker) -> None:
    contents = partial(_while_wanted, download, locker, locker.showing, internals.session_id())
    key = f"download-{download.file_name}"  # address.js knows a download by the start of its key.
    st.download_button(
        download.label, contents, download.file_name, download.kind, key=key, on_click="ignore"
    )


def _while_wanted(download: Download, locker: Locker, showing: int, session: str) -> bytes:
    def watch(share: float, text: str) -> None:
        if locker.showing != showing or not internals.is_connected(session):
            raise Refusal("The viewer has moved on.")

    with watched_by(watch):
        contents = download.contents()
    watch(1, "")  # A page is made even of runs that were cut short.
    return contents


def mark_ready(ticket: str) -> None:
    """At a click, address.js asks for one more run, and lets the click through when that run gets here."""
    st.html(f'<span class="ready" data-ticket="{escape(ticket)}"></span>')
