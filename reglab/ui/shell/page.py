"""A lesson's page: its controls and its guide beside its scene, a heading above, and more to read below."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.controls.panel import Field
from reglab.ui.lesson import Lesson, Page
from reglab.ui.links import HOME, Query, anchor, change_anchor
from reglab.ui.player.packing import packed_scene
from reglab.ui.shell import components, downloads, reading, sharing
from reglab.ui.shell.address import Address
from reglab.ui.shell.lesson_cards import lesson_cards
from reglab.ui.shell.markdown import plain_markdown
from reglab.ui.shell.presenter import is_presenting, presenter_tools
from reglab.ui.shell.widgets import Widgets
from reglab.ui.steps.places import GUIDE, Place
from reglab.ui.steps.stepper import guide_link, step_html
from reglab.ui.work.lockers import Locker
from reglab.ui.work.queue import watched_by


def draw_page(lesson: Lesson, contents: Sequence[Lesson], address: Address, locker: Locker) -> None:
    if opening := lesson.opening(address.query, locker):
        address.change(opening)
    panel = lesson.panel(address.query, locker)
    widgets, view = Widgets(address, panel), Field(control=lesson.view_control, value=panel.view)
    page: Page | Refusal
    try:
        page = lesson.page(panel)
    except Refusal as refusal:
        page = refusal
    is_private = isinstance(page, Page) and page.is_private
    locker.showing = _stamp(page)
    ticket = address.publish([view, *panel.fields, *reading.folds(panel.query)], has_guide=bool(lesson.guide))
    place, following = (
        Place.of(lesson.guide, panel.query),
        contents[(contents.index(lesson) + 1) % len(contents)],
    )
    _heading(lesson, _tools(lesson, contents, place, panel.query), widgets, view, is_private)
    # The same containers on every run, so that each part keeps its place whatever the others show.
    with st.container(key="stage", horizontal=True, wrap=False, gap=None):
        with st.container(key="guide", width="content"):
            components.stepper(
                key="stepper", data=step_html(lesson, following, place, panel) if place else ""
            )
        with st.container(key="lesson", gap="xsmall"):
            if lesson.name == HOME:
                _home(page, contents, widgets)
                return
            widgets.sidebar()
            shown = _body(page, widgets)
    with st.container(key="reading", gap="small"):
        reading.draw(lesson, following, shown, widgets)
        downloads.mark_ready(ticket)


def _stamp(page: Page | Refusal) -> int:
    """Differs from one scene to another, and keeps nothing of either alive."""
    scene = page.scene if isinstance(page, Page) else None
    return hash((scene.func, scene.args)) if scene else 0


def _tools(lesson: Lesson, contents: Sequence[Lesson], place: Place | None, query: Query) -> str:
    if is_presenting(query):
        return presenter_tools(lesson, contents, query)
    if place:
        tools = anchor("Reset", lesson.name, place.link({}))
    elif lesson.guide:
        tools = anchor("Start the guide", lesson.name, Place(lesson.guide, 1).link(query))
        tools += anchor("Reset", lesson.name, {GUIDE: 0})
    else:
        first = next(each for each in contents if each.guide)
        tools = anchor("Start the first lesson", first.name, guide_link(first, query))
        tools += anchor("Reset", lesson.name, {})
    return tools + change_anchor("Present", query, {"present": ["1"]})


def _heading(lesson: Lesson, tools: str, widgets: Widgets, view: Field, is_private: bool) -> None:
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(lesson.title, anchor=False)
        st.html(f'<div class="tools">{tools}</div>', width="content")
        sharing.copy_link(widgets.address, is_private)

    def carried(new_view: str) -> Query:
        return lesson.carry(widgets.address.query, view.value, new_view) if lesson.carry else {}

    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f'<p class="question defines">{escape(lesson.question)}</p>')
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
    st.html(lesson_cards(contents, widgets.panel.query))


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
