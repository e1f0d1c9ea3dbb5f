"""One run of the lab for one viewer: the menu and the style, and then the page that the address names."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME, LECTURES
from reglab.ui.shell import downloads, lectures_page, server, sessions
from reglab.ui.shell.address import current_address
from reglab.ui.shell.page import draw_page

SIDEBAR_PX = 240
_HERE = Path(__file__).parent
_STYLE = "".join(
    (_HERE / name).read_text(encoding="utf-8") for name in ("streamlit.css", "style.css", "steps.css")
)
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")


def run(pages: Mapping[str, Lesson]) -> None:
    server.prepare()
    name, lab = _menu(pages), pages[HOME].title
    title = lab if name == HOME else f"{pages[name].title if name in pages else lectures_page.TITLE} · {lab}"
    st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state=SIDEBAR_PX)
    st.html(f"<style>{_STYLE}</style>")
    address = current_address(name)
    if name in pages:
        draw_page(pages[name], pages, address, sessions.own_locker())
    else:
        ticket = address.publish([], has_guide=False)
        lectures_page.draw_lectures(pages)
        downloads.mark_ready(ticket)


def _menu(pages: Mapping[str, Lesson]) -> str:
    """Draws the menu, and gives the name of the page chosen.

    Its pages are empty. Were a lesson drawn in one, Back would not tell the server what its widgets show.
    """
    sections: dict[str, list[st.Page]] = {}
    for name, lesson in pages.items():
        title = "Home" if name == HOME else lesson.title
        page = st.Page(lambda: None, title=title, url_path=name, default=name == HOME)
        sections.setdefault(lesson.section, []).append(page)
    sections[""].append(st.Page(lambda: None, title=lectures_page.TITLE, url_path=LECTURES))
    return st.navigation(sections, position="top").url_path or HOME
