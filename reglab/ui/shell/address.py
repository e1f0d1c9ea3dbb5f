"""The viewer's address, as the server knows it.

Only the browser writes the address. It sends it whenever it follows one: a link, Back, or an edit on a
chart. What the viewer has changed with widgets since then is kept here, and handed to the browser to write.
"""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from reglab.ui.controls.panel import Field
from reglab.ui.links import Query, changed, only, spell_link
from reglab.ui.shell import components, internals


@dataclass
class Address:
    page: str
    query: Query = field(default_factory=dict)
    # The browser applies each change once, by its id. Again, it could undo a later move of the slider.
    changes: dict[str, Query] = field(default_factory=dict)

    def change(self, changes: Query) -> None:
        self.query = changed(self.query, changes)
        self.changes[secrets.token_hex(6)] = changes

    def publish(self, fields: list[Field]) -> str:
        """Have the browser's address say what these controls show. Gives its ticket for a download."""
        settings = {each.control.key: each.in_link for each in fields if not each.control.private}
        data = {"path": spell_link(self.page, {}), "changes": self.changes, "settings": settings}
        state = components.address(key="address", data=data, default={"ticket": ""}, on_ticket_change=list)
        return state["ticket"]


def current_address(page: str) -> Address:
    sent = {name: st.query_params.get_all(name) for name in st.query_params}
    known: Address | None = st.session_state.get("known address")
    if known is None or internals.address_was_followed():
        address = Address(page, sent)
    elif known.page != page:  # By the menu, which gives no settings. The seed goes along.
        address = Address(page, only(known.query, "seed"))
    else:
        address = known
        address.query = sent
        for changes in address.changes.values():
            address.query = changed(address.query, changes)
    st.session_state["known address"] = address
    return address
