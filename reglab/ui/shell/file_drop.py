"""Where a viewer uploads, pastes or removes a table."""

import streamlit as st

from reglab.ui.controls.kinds import FileDrop
from reglab.ui.shell import internals
from reglab.ui.shell.address import Address
from reglab.ui.shell.uploader import file_uploader


def draw(drop: FileDrop, address: Address) -> None:
    # New keys give empty widgets, so Streamlit keeps no copy of what has been handed over.
    turn = st.session_state.setdefault("drops", 0)
    file_key, text_key = f"file {turn}", f"pasted {turn}"

    def uploaded() -> None:
        if file := st.session_state[file_key]:
            address.change(drop.receive(file.getvalue(), file.name))
        internals.forget_own_files()
        st.session_state["drops"] += 1

    def pasted() -> None:
        changes = drop.receive(st.session_state[text_key].encode(), "The pasted table")
        address.change(changes)
        st.session_state["pasting"] = False
        if changes:  # Text that was not read stays, to be corrected.
            st.session_state["drops"] += 1

    file_uploader(
        "Upload a file",
        key=file_key,
        on_change=uploaded,
        max_upload_size=drop.megabytes,
        label_visibility="collapsed",
    )
    with st.container(horizontal=True, gap="xsmall", key="drop"):
        label = "Paste" if drop.remove else "Paste a table"
        with (
            st.popover(label, width="stretch", key="pasting", on_change="rerun"),
            st.form("paste", border=False, width=420),
        ):
            st.text_area("Rows copied from a spreadsheet, or typed", key=text_key, height=220)
            st.form_submit_button("Read the table", on_click=pasted)
        if remove := drop.remove:
            st.button("Remove", width="stretch", on_click=lambda: address.change(remove()))
