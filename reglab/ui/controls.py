"""Widgets that live in the page's address. Their keys and option labels are part of every shared link."""

from collections.abc import Collection
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Number = TypeVar("Number", int, float)
Option = TypeVar("Option")
MAX_SEED = 999_999


def short_sidebar() -> DeltaGenerator:
    return st.sidebar.container(gap="xsmall")


def sidebar() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Places for the controls that matter most, and for the rest."""
    return short_sidebar(), st.sidebar.expander("More settings")


def shown_if(shown: bool) -> DeltaGenerator:
    """A place for controls that only some views use. Hidden, they still keep their values in the link."""
    place = st.container(gap="xsmall")
    if not shown:
        place.html('<span class="unused"></span>')
    return place


def _bound(key: str, help: str, more: dict[str, Any]) -> dict[str, Any]:
    return {"key": key, "help": help, "bind": "query-params", **more}


def slider(
    label: str, key: str, low: Number, high: Number, default: Number, step: Number, help: str, **more: Any
) -> Number:
    value = st.slider(label, low, high, default, step, **_bound(key, help, more))
    return value if low <= value <= high else default  # A link can say "nan".


def number(
    label: str, key: str, low: Number, high: Number, default: Number, step: Number, help: str, **more: Any
) -> Number:
    value = st.number_input(label, low, high, default, step, **_bound(key, help, more))
    return value if low <= value <= high else default


def steps(label: str, key: str, options: list[Number], default: Number, help: str, **more: Any) -> Number:
    """A slider over uneven values."""
    value = st.select_slider(label, options, default, lambda value: f"{value:g}", **_bound(key, help, more))
    return value if value in options else default  # A link can give two values.


def choice(
    label: str, key: str, options: Collection[Option], default: Option, help: str, **more: Any
) -> Option:
    listed = list(options)
    return st.selectbox(label, listed, listed.index(default), **_bound(key, help, more))


def several(
    label: str, key: str, options: Collection[Option], default: list[Option], help: str, **more: Any
) -> list[Option]:
    return st.multiselect(label, list(options), default, **_bound(key, help, more))


def switch(label: str, key: str, default: bool, help: str, **more: Any) -> bool:
    return st.toggle(label, default, **_bound(key, help, more))


def seed() -> int:
    return number(
        "Seed", "seed", 0, MAX_SEED, 0, 1, "Another seed draws other data; the same seed repeats it."
    )
