"""What every lesson's page has around its charts: a heading above, and things to try and read below."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui import presenter, sharing
from reglab.ui.lessons import HOME, LESSONS, Lesson
from reglab.ui.links import change_link, follow_slider, kept, link
from reglab.ui.navigation import ensure_frame
from reglab.ui.presets import PRESETS

_MATHS = Path(__file__).parent / "maths"


@dataclass
class Page:
    view: str
    # A page sets these once it has its settings. They are called only when "The code" is open.
    script: Callable[[], str] | None = None
    translations: Callable[[], str] | None = None


@contextmanager
def open_lesson(name: str) -> Iterator[Page]:
    ensure_frame()
    lesson = next(lesson for lesson in [HOME, *LESSONS] if lesson.name == name)
    page = Page(_heading(lesson))
    # One container, so that what follows keeps its place whatever the lesson shows.
    with st.container(key="lesson", gap="xsmall"):
        try:
            yield page
        except Refusal as refusal:
            st.warning(plain_markdown(str(refusal)))
    if lesson != HOME:
        with st.container(key="reading", gap="small"):
            _presets(lesson)
            _reading(lesson, page)
            _onward(lesson)


def plain_markdown(text: str) -> str:
    """Markdown that shows `text` as it is, for messages that quote users' files."""
    # The word joiner stops addresses from turning into links, and :words: into icons.
    unlinked = re.sub(r"(?i)([:@](?=\S)|ww(?=w\.))", "\\1\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def _heading(lesson: Lesson) -> str:
    presenting = presenter.is_on()
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(lesson.title, anchor=False)
        if presenting:
            tools = presenter.controls(lesson)
        else:
            tools = link("Reset", lesson, {}) + change_link("Present", {"present": 1})
        st.html(f'<div class="tools">{tools}</div>', width="content")
        sharing.copy_link()
    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(
            presenter.question(lesson) if presenting else f'<p class="question">{escape(lesson.question)}</p>'
        )
        if not lesson.views:
            return ""
        first = lesson.views[0]
        view = st.segmented_control(
            "View",
            lesson.views,
            default=first,
            required=True,
            key="view",
            bind="query-params",
            label_visibility="collapsed",
        )
        return view or first


def _presets(lesson: Lesson) -> None:
    own = kept("seed", "maths", "code")
    cards = "".join(
        f"<li><p>{escape(preset.question)}</p>{link(preset.title, lesson, {**own, **preset.after})}</li>"
        for preset in PRESETS[lesson.name]
    )
    st.html(
        "<h2>Try this <small>Predict first, then click to check.</small></h2><ul "
        f'class="presets">{cards}</ul>'
    )


def _reading(lesson: Lesson, page: Page) -> None:
    maths = st.expander("The maths", key="maths", on_change="rerun", bind="query-params")
    if maths.open:
        maths.markdown((_MATHS / f"{lesson.name}.md").read_text(encoding="utf-8"))
    code = st.expander("The code", key="code", on_change="rerun", bind="query-params")
    if not code.open:
        return
    with code:
        follow_slider()
        if page.script is None:
            st.write("There is nothing to export until the page shows a result.")
            return
        if page.translations:
            st.markdown(page.translations())
        script = page.script()
        st.code(script, language="python")
        st.download_button(
            "Download the script", script, f"{lesson.name}.py", "text/x-python", on_click="ignore"
        )


def _onward(lesson: Lesson) -> None:
    following = [*LESSONS, HOME][LESSONS.index(lesson) + 1]
    text = "Back to all the lessons" if following == HOME else f"Next lesson: {following.title} →"
    st.html(f'<p class="onward">{link(text, following, kept("seed"))}</p>')
