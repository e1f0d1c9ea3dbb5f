"""The frame around every page: its configuration, the menu and the style."""

from pathlib import Path
from urllib.parse import parse_qs

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx
from threadpoolctl import threadpool_limits

from reglab.ui.lessons import HOME, LESSONS
from reglab.ui.links import drop_infinities

_UI = Path(__file__).parent
_STYLE = f"<style>{(_UI / 'style.css').read_text(encoding='utf-8')}</style>"
_ICON = (_UI / "icon.svg").read_text(encoding="utf-8")
# What a viewer takes from one lesson to the next.
_TRAVELS = {"framed", "upload"}


@st.cache_resource(show_spinner=False)
def _prepare_process() -> None:
    # Viewers already fill the cores, and idle BLAS threads spin.
    threadpool_limits(1, "blas")
    # Otherwise an upload of over 1 MB passes through a temporary file.
    MultiPartParser.spool_max_size = 2**40


def _menu() -> st.Page:
    sections: dict[str, list[st.Page]] = {}
    for lesson in [HOME, *LESSONS]:
        title = "Home" if lesson == HOME else lesson.title
        page = st.Page(_UI.parent / "pages" / f"{lesson.name}.py", title=title, default=lesson == HOME)
        sections.setdefault(lesson.section, []).append(page)
    return st.navigation(sections, position="top")


def run() -> None:
    _prepare_process()
    page = _menu()
    title = HOME.title if page.url_path == "" else f"{page.title} · {HOME.title}"
    st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state="auto")
    st.html(_STYLE)
    previous, st.session_state["framed"] = st.session_state.get("framed"), page.url_path
    if previous is None:
        drop_infinities()
    elif previous != page.url_path:
        _start_afresh()
    page.run()


def _start_afresh() -> None:
    """Give a new page its link's settings and no others. Lessons share names, such as "noise"."""
    seed = st.session_state.get("seed")
    for key in set(st.session_state) - _TRAVELS:
        del st.session_state[key]
    # Streamlit has stripped the link of every name that the last page used. The menu gives no link.
    context = get_script_run_ctx()
    if context and context.is_history_navigation:
        wanted = parse_qs(context.query_string)
    else:
        wanted = {"seed": [str(seed)]} if seed else {}
    lost = {
        name: values
        for name, values in wanted.items()
        if name not in st.query_params and not name.startswith("embed")
    }
    if lost:
        st.query_params.update(lost)
        st.rerun()


def ensure_frame() -> None:
    """On a cold server, Streamlit runs a deep-linked file in pages/ without app.py. This mends that."""
    if "framed" not in st.session_state:
        _menu()
        st.rerun()
