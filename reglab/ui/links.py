"""Links that change the page without reloading it; ui/player/browser/address.js follows them."""

import math
from collections.abc import Container, Mapping
from html import escape
from urllib.parse import urlencode

import streamlit as st

from reglab.ui.figures.scene import Dial
from reglab.ui.lessons import HOME, Lesson

Query = Mapping[str, object]


def query_string(query: Query) -> str:
    return urlencode({name: value for name, value in query.items() if value not in ("", [])}, doseq=True)


def current_query() -> dict[str, object]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def kept(*names: str) -> dict[str, object]:
    return {name: st.query_params[name] for name in names if name in st.query_params}


def link(text: str, lesson: Lesson, query: Query, key: str = "") -> str:
    """To a lesson with exactly these settings. A press of `key` follows it too."""
    address = f"./{'' if lesson == HOME else lesson.name}?{query_string(query)}".rstrip("?")
    return _anchor(text, {"href": address, "aria-keyshortcuts": key})


def change_link(text: str, changes: Query, key: str = "") -> str:
    """To the page as it is, with these settings changed; "" removes one."""
    address = "?" + query_string({**current_query(), **changes})
    return _anchor(text, {"href": address, "data-set": urlencode(changes), "aria-keyshortcuts": key})


def _anchor(text: str, attributes: dict[str, str]) -> str:
    spelled = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f'<a class="go" {spelled}>{escape(text)}</a>'


def position(dial: Dial) -> float:
    """Where the link puts a slider; its default if the link says nothing usable."""
    try:
        value = float(st.query_params.get(dial.param, ""))
    except ValueError:
        return dial.default
    usable = dial.low <= value <= dial.high and (value.is_integer() or not dial.whole)
    return abs(value) if usable else dial.default


def drop_infinities() -> None:
    """Streamlit passes over other bad values in a link, but raises where a whole number is infinite."""
    infinite = [name for name in st.query_params if any(map(_is_infinite, st.query_params.get_all(name)))]
    for name in infinite:
        del st.query_params[name]
    if infinite:
        st.rerun()


def _is_infinite(text: str) -> bool:
    try:
        return math.isinf(float(text))
    except ValueError:
        return False


def follow_slider() -> None:
    """Ask the player for a rerun on each release, because something on screen depends on its position."""
    st.html('<span class="follows-slider"></span>')


def off_grid(value: float, grid: Container[float]) -> float | None:
    """A position that has to be added to a slider. Any other leaves the scene, and its cache entry, alone."""
    return None if value in grid else value
