"""The parts of a page that run in the browser."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from reglab.ui.shell.files import PLAYER_URL, PLOTLY_URL


def _component(module: str, failure: str) -> Callable[..., Any]:
    """Calls `mount` of one of the player's modules, and shows `failure` if that cannot be done."""
    script = f"""
    export default async (component) => {{
        const url = (path) => new URL(path, document.baseURI);
        try {{
            const {{ mount }} = await import(url("{PLAYER_URL}{module}.js"));
            return await mount(component, url("{PLOTLY_URL}"));
        }} catch (error) {{
            console.error(error);
            const notice = {{ className: "failure", role: "alert", textContent: "{failure}" }};
            component.parentElement.replaceChildren(Object.assign(document.createElement("p"), notice));
        }}
    }};
    """
    return st.components.v2.component(module, js=script, isolate_styles=False)


player = _component("player", "The charts could not be loaded. Check the connection, and reload the page.")
stepper = _component("stepper", "The guide could not be loaded. Check the connection, and reload the page.")
shelf = _component("shelf", "This browser cannot keep your lecture. Download it before you leave.")
copier = _component("copier", "The button that copies could not be loaded. Select the text to copy it.")
whereabouts = _component("whereabouts", "The link could not be made. Copy it from the address bar.")
uploads = _component("uploads", "Uploads may not work. Check the connection, and reload the page.")
address = _component(
    "address", "The link cannot follow your settings. Check the connection, and reload the page."
)
