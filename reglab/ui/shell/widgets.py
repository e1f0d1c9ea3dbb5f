"""Controls as Streamlit's widgets. A widget shows what the link says, and a change to it changes the link."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st

from reglab.ui.controls.kinds import Choice, Control, FileDrop, Names, Number, Range, Several, Steps, Switch
from reglab.ui.controls.panel import Field, Panel
from reglab.ui.lesson import Offer
from reglab.ui.links import ZOOMS, Query
from reglab.ui.shell import file_drop
from reglab.ui.shell.address import Address
from reglab.ui.shell.markdown import plain_markdown

MOST_PILLS = 100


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
                    file_drop.draw(item, self.address)
                elif not item.folded:
                    self.draw(item)
        if folded:
            with st.sidebar.expander("More settings"), st.container(gap="xsmall"):
                for item in folded:
                    self.draw(item)

    def bound(self, field: Field, also: Callable[[Any], Query] = lambda value: {}) -> dict[str, Any]:
        """The keywords that tie a widget to the link. `also` gives further changes for a new value."""
        key = f"{self.address.page}-{field.control.key}"  # Lessons share names, such as "noise".
        if st.session_state.get(key) != field.value:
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
            case Names() if len(control.options) <= MOST_PILLS:
                st.pills(
                    options=control.options,
                    selection_mode="multi",
                    default=value,
                    format_func=plain_markdown,
                    **common,
                )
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

    def offer(self, offer: Offer) -> None:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="offer"):
            st.html(f"<p>{escape(offer.text)}</p>")
            for label, choices in offer.answers.items():
                st.button(label, on_click=self.panel.locker.choices.update, args=(choices,))
