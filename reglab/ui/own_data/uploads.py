"""A viewer's own table. It lives in their session alone: never on disk, in a shared cache or in a link."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import pandas as pd
import streamlit as st

from reglab.core.experiments.own_data import diabetes
from reglab.core.tables import MAX_BYTES, MAX_ROWS, TableError, read_table
from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import default_target, unsuitable_columns
from reglab.ui import controls
from reglab.ui.cache import RUNS, SCENES, Cache
from reglab.ui.page import plain_markdown

OWN_MEGABYTES = 12  # For each of a viewer's two caches.
TEST_PERCENT = 20
_EXAMPLE, _OWN = "Diabetes example", "Your own"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame = field(repr=False)
    scenes: Cache
    runs: Cache

    @property
    def is_private(self) -> bool:
        return self.scenes is not SCENES

    @cached_property
    def unsuitable(self) -> dict[str, str]:
        return unsuitable_columns(self.frame)


@cache
def _example() -> Table:
    return Table("Diabetes (Efron and others, 2004)", diabetes(), SCENES, RUNS)


def _read(data: bytes, name: str) -> None:
    """A file that cannot be read leaves the table, and the choices made for it, as they were."""
    try:
        frame = read_table(data, name)
    except TableError as error:
        st.session_state["problem"] = f"{name} was not read, so the page is as it was. {error}"
        return
    # The last table's λ means nothing for this one, and the example's presets leave an odd split.
    for position in {"lam", "epoch"} & set(st.query_params):
        del st.query_params[position]
    if st.session_state["table"] == _EXAMPLE:
        st.session_state["test"] = TEST_PERCENT
    st.session_state.update(
        upload=Table(name, frame, Cache(OWN_MEGABYTES), Cache(OWN_MEGABYTES)), table=_OWN, problem=""
    )


def _file_changed() -> None:
    st.session_state["problem"] = ""
    if file := st.session_state["file"]:
        _read(file.getvalue(), file.name)


def _paste_changed() -> None:
    _read(st.session_state["pasted"].encode(), "The pasted table")
    st.session_state["pasting"] = False


def table_controls() -> Table:
    which = controls.choice(
        "Table",
        "table",
        [_EXAMPLE, _OWN],
        _EXAMPLE,
        "Your own stays in your session's memory, and nowhere else.",
    )
    help = f"CSV, TSV, text or .xlsx, of up to {MAX_ROWS:,} rows."
    st.file_uploader(
        "Upload a file",
        key="file",
        on_change=_file_changed,
        max_upload_size=MAX_BYTES // 10**6,
        help=help,
        label_visibility="collapsed",
    )
    with (
        st.popover("Paste a table", width="stretch", key="pasting", on_change="rerun"),
        st.form("paste", border=False, width=420),
    ):
        st.text_area("Rows copied from a spreadsheet, or typed", key="pasted", height=220)
        st.form_submit_button("Read the table", on_click=_paste_changed)
    return st.session_state["upload"] if which == _OWN and not is_missing() else _example()


def is_missing() -> bool:
    return st.session_state["table"] == _OWN and "upload" not in st.session_state


def show_problem() -> None:
    place = st.container()
    if problem := st.session_state.get("problem"):
        place.error(plain_markdown(problem))


def column_controls(table: Table) -> Request:
    """Only the example's columns go into the link. A new file with the same columns keeps the choices."""
    columns = list(table.frame)
    suffix, unlinked = (
        (f" {hash(tuple(columns))}", {"bind": None, "persist_state": "session"})
        if table.is_private
        else ("", {})
    )
    target = controls.choice(
        "Target",
        f"target{suffix}",
        columns,
        default_target(table.frame, table.unsuitable),
        "The column to predict.",
        **unlinked,
    )
    chosen = controls.several(
        "Predictors",
        f"predictors{suffix}",
        columns,
        [],
        "Choose one for a polynomial fit.",
        placeholder="All that are suitable",
        select_all=False,
        **unlinked,
    )
    predictors = dict.fromkeys(chosen) or [name for name in columns if name not in table.unsuitable]
    return Request(target, tuple(name for name in predictors if name != target))
