"""The viewer's own lecture. It lives in their browser, and the session has a copy while it needs one."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from reglab.ui.shell import components
from reglab.ui.steps.lectures import MAX_BYTES

MOST_UNDONE = 20


@dataclass
class OwnLecture:
    markdown: str = ""
    revision: str = ""  # New with each change made here, which the browser then stores.
    earlier: list[str] = field(default_factory=list)
    problem: str = ""  # Why the last thing tried was not done.

    def change(self, markdown: str) -> None:
        self.earlier = [*self.earlier[1 - MOST_UNDONE :], self.markdown]
        self._keep(markdown)

    def undo(self) -> None:
        if self.earlier:
            self._keep(self.earlier.pop())

    def _keep(self, markdown: str) -> None:
        self.markdown, self.revision, self.problem = markdown, secrets.token_hex(6), ""


def own_lecture() -> OwnLecture:
    return st.session_state.setdefault("own lecture", OwnLecture())


def keep_in_step() -> None:
    """With the browser's storage. Once in each run that shows or changes the lecture."""
    own = own_lecture()

    def receive() -> None:
        stored = st.session_state["shelf"].get("stored")
        if isinstance(stored, str):
            own.markdown, own.revision = stored[: 2 * MAX_BYTES], ""

    data = {"markdown": own.markdown, "revision": own.revision}
    components.shelf(key="shelf", data=data, on_stored_change=receive)
