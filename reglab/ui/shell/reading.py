"""What a lesson has below its scene: the maths, the code, and the way on."""

import streamlit as st

from reglab.ui.controls.kinds import Switch
from reglab.ui.controls.panel import Field
from reglab.ui.lesson import Download, Lesson, Page
from reglab.ui.links import HOME, Query, anchor
from reglab.ui.shell import downloads
from reglab.ui.shell.copying import copyable
from reglab.ui.shell.widgets import Widgets
from reglab.ui.steps.stepper import guide_link
from reglab.ui.work.lockers import Locker

_FOLDS = [
    Switch("maths", "The maths", default=False, help=""),
    Switch("code", "The code", default=False, help=""),
]


def folds(query: Query) -> list[Field]:
    return [Field(control=fold, value=fold.parse(query.get(fold.key, []))) for fold in _FOLDS]


def follow_slider() -> None:
    """Ask the player for a rerun on each release, because something on screen depends on its position."""
    st.html('<span class="follows-slider"></span>')


def draw(lesson: Lesson, following: Lesson, page: Page | None, widgets: Widgets) -> None:
    query = widgets.panel.query
    maths, code = folds(query)
    with st.expander(maths.control.label, **widgets.bound(maths)):
        if maths.value:
            st.markdown((lesson.folder / "maths.md").read_text(encoding="utf-8"))
    with st.expander(code.control.label, **widgets.bound(code)):
        if code.value:
            _code(lesson, page, widgets.panel.locker)
    text = "Back to all the lessons" if following.name == HOME else f"Next lesson: {following.title} →"
    st.html(f'<p class="onward">{anchor(text, following.name, guide_link(following, query))}</p>')


def _code(lesson: Lesson, page: Page | None, locker: Locker) -> None:
    follow_slider()
    if page is None or page.script is None:
        st.write("There is nothing to export until the page shows a result.")
        return
    if page.translations:
        st.markdown(page.translations())
    script = page.script()
    copyable("The script", script, "script", "python")
    downloads.buttons(
        [Download("Download the script", f"{lesson.name}.py", script.encode, "text/x-python")], locker
    )
