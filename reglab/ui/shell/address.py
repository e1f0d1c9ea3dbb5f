"""The viewer's address, as the server knows it.

Only the browser writes the address. It sends it whenever it follows one: a link, Back, or an edit on a
chart. What the viewer has changed with widgets since then is kept here, and handed to the browser to write.
"""

import secrets
from dataclasses import dataclass, field
from functools import reduce

import streamlit as st

from reglab.ui.controls.panel import Field
from reglab.ui.links import Query, changed, only, spell_link
from reglab.ui.shell import components, internals
from reglab.ui.steps.places import GUIDE


@dataclass
class Address:
    """A session has one for good: a widget's callback may come from a run before the last."""

    page: str
    # The browser applies each change once, by its id. Again, it could undo a later move of the slider.
    changes: dict[str, Query] = field(default_factory=dict)
    travelling: Query = field(default_factory=dict)  # What goes along to a page that is chosen in the menu.

    @property
    def query(self) -> Query:
        sent = {name: st.query_params.get_all(name) for name in st.query_params}
        return reduce(changed, self.changes.values(), sent)

    def change(self, changes: Query) -> None:
        self.changes = self.changes | {secrets.token_hex(6): changes}

    def publish(self, fields: list[Field], has_guide: bool) -> str:
        """Have the browser's address say what these controls show. Gives its ticket for a download."""
        settings = {each.control.key: each.in_link for each in fields if not each.control.private}
        if not has_guide:
            settings[GUIDE] = []
        data = {
            "path": spell_link(self.page, {}),
            "changes": self.changes,
            "settings": settings,
            "hasGuide": has_guide,
        }
        state = components.address(key="address", data=data, default={"ticket": ""}, on_ticket_change=list)
        return state["ticket"]


def current_address(page: str) -> Address:
    address: Address = st.session_state.setdefault("known address", Address(page))
    if internals.address_was_followed():
        address.changes = {}
    elif address.page != page:  # By the menu, which gives no settings.
        address.changes = {}
        address.change(address.travelling)
    seed = only(address.query, "seed")
    address.page, address.travelling = page, seed | {GUIDE: ["1"]} if seed else {}
    return address
