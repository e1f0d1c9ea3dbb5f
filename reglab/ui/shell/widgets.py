"""Controls as Streamlit's widgets. A widget shows what the link says, and a change to it changes the link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from reglab.ui.controls.kinds import Choice, Control, FileDrop, Number, Range, Several, Steps, Switch
from reglab.ui.controls.panel import Field, Panel
from reglab.ui.links import ZOOMS, Query
from reglab.ui.shell.address import Address


@dataclass(frozen=True)
class Widgets:
    address: Address
    panel: Panel

    def sidebar(self) -> None:
        shown = [item for item in self.panel.sidebar if isinstance(item, FileDrop) or item.shown]
        folded = [item for item in shown if isinstance(item, Field) and item.folded]
        with st.sidebar.container(gap="xsmall"):
            for item in shown:
                if isinstance(item, FileDrop):
                    self._file_drop(item)
                elif not item.folded:
                    self.draw(item)
        if folded:
            with st.sidebar.expander("More settings"), st.container(gap="xsmall"):
                for item in folded:
                    self.draw(item)

    def bound(self, field: Field, also: Callable[[Any], Query] = lambda value: {}) -> dict[str, Any]:
        """The keywords that tie a widget to the link. `also` gives further changes for a new value."""
        key = f"{self.address.page}-{field.control.key}"  # Lessons share names, such as "noise".
        if key in st.session_state and st.session_state[key] != field.value:
            st.session_state[key] = field.value

        def on_change() -> None:
            value = st.session_state[key]
            self.address.change(self._changes(field.control, value) | also(value))

        return {"key": key, "on_change": on_change}

    def _changes(self, control: Control[Any], value: Any) -> Query:
        changes: Query = {zoom: [] for zoom in ZOOMS} if control.new_axes else {}
        # Spelled out even at its default, which may be about to change with another control.
        (self.panel.locker.choices if control.private else changes)[control.key] = control.spell(value)
        return changes

    def draw(self, field: Field) -> None:
        control, value = field.control, field.value
        common = {
            "label": control.label,
            "help": control.help,
            "disabled": field.disabled,
            **self.bound(field),
        }
        match control:
            case Range():
                widget: Any = st.number_input if isinstance(control, Number) else st.slider
                limits = {"min_value": control.low, "max_value": control.high, "step": control.step}
                widget(value=value, format=control.format, **limits, **common)
            case Steps():
                st.select_slider(options=control.options, value=value, format_func="{:g}".format, **common)
            case Choice():
                st.selectbox(options=control.options, index=control.options.index(value), **common)
            case Several():
                st.multiselect(
                    options=control.options,
                    default=value,
                    max_selections=control.most,
                    placeholder=control.placeholder,
                    select_all=False,
                    **common,
                )
            case Switch():
                st.toggle(value=value, **common)

    def _file_drop(self, drop: FileDrop) -> None:
        def uploaded() -> None:
            if file := st.session_state["file"]:
                self.address.change(drop.receive(file.getvalue(), file.name))

        def pasted() -> None:
            self.address.change(drop.receive(st.session_state["pasted"].encode(), "The pasted table"))
            st.session_state["pasting"] = False

        st.file_uploader(
            "Upload a file",
            key="file",
            on_change=uploaded,
            max_upload_size=drop.megabytes,
            help=drop.help,
            label_visibility="collapsed",
        )
        with (
            st.popover("Paste a table", width="stretch", key="pasting", on_change="rerun"),
            st.form("paste", border=False, width=420),
        ):
            st.text_area("Rows copied from a spreadsheet, or typed", key="pasted", height=220)
            st.form_submit_button("Read the table", on_click=pasted)
