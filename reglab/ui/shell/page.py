"""A lesson's page: its controls at the side, a heading above its scene, and things to try and read below."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.controls.panel import Field
from reglab.ui.lesson import Lesson, Page
from reglab.ui.links import HOME, Query, anchor, change_anchor, only
from reglab.ui.player.packing import packed_scene
from reglab.ui.shell import components, downloads, reading, sharing
from reglab.ui.shell.address import Address
from reglab.ui.shell.markdown import plain_markdown
from reglab.ui.shell.presenter import Presenter
from reglab.ui.shell.widgets import Widgets
from reglab.ui.work.lockers import Locker
from reglab.ui.work.queue import watched_by


def draw_page(lesson: Lesson, contents: Sequence[Lesson], address: Address, locker: Locker) -> None:
    panel = lesson.panel(address.query, locker)
    widgets, view = Widgets(address, panel), Field(control=lesson.view_control, value=panel.view)
    page: Page | Refusal
    try:
        page = lesson.page(panel)
    except Refusal as refusal:
        page = refusal
    is_private = isinstance(page, Page) and page.is_private
    locker.showing = _stamp(page)
    ticket = address.publish([view, *panel.fields, *reading.folds(panel.query)])
    _heading(lesson, Presenter(lesson, contents, panel), widgets, view, is_private)
    # One container, so that what follows keeps its place whatever the lesson shows.
    with st.container(key="lesson", gap="xsmall"):
        if lesson.name == HOME:
            _home(page, contents, widgets)
            return
        widgets.sidebar()
        shown = _body(page, widgets)
    with st.container(key="reading", gap="small"):
        reading.draw(lesson, contents, shown, widgets)
        downloads.mark_ready(ticket)


def _stamp(page: Page | Refusal) -> int:
    """Differs from one scene to another, and keeps nothing of either alive."""
    scene = page.scene if isinstance(page, Page) else None
    return hash((scene.func, scene.args)) if scene else 0


def _heading(lesson: Lesson, presenter: Presenter, widgets: Widgets, view: Field, is_private: bool) -> None:
    query = widgets.panel.query
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(lesson.title, anchor=False)
        usual = anchor("Reset", lesson.name, {}) + change_anchor("Present", query, {"present": ["1"]})
        st.html(
            f'<div class="tools">{presenter.tools() if presenter.is_on else usual}</div>', width="content"
        )
        sharing.copy_link(widgets.address, is_private)

    def carried(new_view: str) -> Query:
        return lesson.carry(widgets.address.query, view.value, new_view) if lesson.carry else {}

    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(presenter.question())
        if lesson.views:
            st.segmented_control(
                "View",
                lesson.views,
                default=view.value,
                required=True,
                label_visibility="collapsed",
                **widgets.bound(view, carried),
            )


def _home(page: Page | Refusal, contents: Sequence[Lesson], widgets: Widgets) -> None:
    """With its controls beside its text, and the lessons below."""
    assert isinstance(page, Page)
    with st.container(key="welcome", horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.html(page.above)
        with st.container(width=150):
            for field in widgets.panel.fields:
                widgets.draw(field)
    _scene(page)
    carried = only(widgets.panel.query, "seed", "present")
    cards = "".join(
        f"<li>{anchor(lesson.title, lesson.name, carried)}<p>{escape(lesson.question)}</p></li>"
        for lesson in contents
        if lesson.name != HOME
    )
    st.html(f'<h2>The lessons</h2><ol class="lessons">{cards}</ol>')


def _body(page: Page | Refusal, widgets: Widgets) -> Page | None:
    """Gives the page back if it could be shown."""
    place = st.container()
    try:
        if isinstance(page, Refusal):
            raise page
        if page.problem:
            place.error(plain_markdown(page.problem))
        if page.above:
            st.html(page.above)
        for offer in page.offers:
            widgets.offer(offer)
        _scene(page)
        if page.follows_slider:
            reading.follow_slider()
        if files := page.downloads():
            downloads.buttons(files, widgets.panel.locker)
    except Refusal as refusal:
        st.warning(plain_markdown(str(refusal)))
        return None
    if page.below:
        st.html(page.below)
    return page


def _scene(page: Page) -> None:
    if page.scene is None:
        return
    # Always there, so that a notice of progress does not move the player.
    notice = st.container(key="progress").empty()
    try:
        with watched_by(notice.progress):
            packed = packed_scene(page.scene, page.cache)
    finally:
        notice.empty()
    components.player(key="player", data=packed)
