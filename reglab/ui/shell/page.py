"""A lesson's page: its controls and its guide beside its scene, a heading above, and more to read below."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.controls.panel import Field, Panel
from reglab.ui.lesson import Lesson, Page
from reglab.ui.links import HOME, LECTURES, html_anchor
from reglab.ui.player.packing import packed_scene
from reglab.ui.shell import adding, bare, components, downloads, exporting, reading
from reglab.ui.shell.address import Address
from reglab.ui.shell.heading import draw_heading
from reglab.ui.shell.lesson_cards import lesson_cards
from reglab.ui.shell.markdown import plain_markdown
from reglab.ui.shell.own_lecture import keep_in_step, own_lecture
from reglab.ui.shell.widgets import Widgets
from reglab.ui.steps.library import OWN, known_lecture, lecture_files, open_lecture
from reglab.ui.steps.parser import Step
from reglab.ui.steps.places import Place, lecture_name, opening
from reglab.ui.steps.presenter import is_presenting, neighbours
from reglab.ui.steps.stepper import has_strayed, lesson_anchor, step_html
from reglab.ui.work.ahead import prepare_ahead
from reglab.ui.work.lockers import Locker
from reglab.ui.work.queue import watched_by


def draw_page(lesson: Lesson, lessons: Mapping[str, Lesson], address: Address, locker: Locker) -> None:
    lecture, contents = lecture_name(address.query), list(lessons.values())
    steps = _lecture_steps(lecture, lessons) if lecture else lesson.guide
    if (
        missing := opening(steps, address.query, lecture)
        if lecture
        else lesson.opening(address.query, locker)
    ):
        address.change(missing)
    panel = lesson.panel(address.query, locker)
    widgets, view = Widgets(address, panel), Field(control=lesson.view_control, value=panel.view)
    page: Page | Refusal
    try:
        page = lesson.page(panel)
    except Refusal as refusal:
        page = refusal
    locker.showing = _stamp(page)
    ticket = address.publish([view, *panel.fields, *reading.folds(panel.query)], has_guide=bool(lesson.guide))
    if bare.is_bare(panel.query):
        with st.container(key="lesson", gap=None):
            bare.link_to_the_lab(lesson, panel.query)
            _body(bare.stripped(page), widgets)
        return
    place, following = (
        Place.of(steps, panel.query, lecture),
        contents[(contents.index(lesson) + 1) % len(contents)],
    )
    draw_heading(lesson, lessons, place, widgets, isinstance(page, Page) and page.is_private)
    # The same containers on every run, so that each part keeps its place whatever the others show.
    with st.container(key="stage", horizontal=True, wrap=False, gap=None):
        with st.container(key="guide", width="content"):
            components.stepper(key="stepper", data=_step(lesson, following, place, panel) if place else "")
            if lecture == OWN or st.session_state.get(adding.OPEN) or own_lecture().revision:
                keep_in_step()
        with st.container(key="lesson", gap="xsmall"):
            if lesson.name == HOME:
                _home(page, contents, widgets)
            else:
                widgets.sidebar()
                shown = _body(page, widgets)
    if lesson.name != HOME:
        with st.container(key="reading", gap="small"):
            exporting.link_button(lessons, lesson.name, panel, place)
            reading.draw(lesson, following, shown, widgets)
            downloads.mark_ready(ticket)
    upcoming = neighbours(place, lesson, contents, panel.query)[1]
    if upcoming and (lecture or is_presenting(panel.query)):
        prepare_ahead(lessons[upcoming.page], upcoming.link(panel.query))


def _lecture_steps(name: str, lessons: Mapping[str, Lesson]) -> list[Step]:
    """None if it is not to be had. The page of lectures says why, and the link still shows its settings."""
    with suppress(Refusal, KeyError):
        if name == OWN:
            return known_lecture(own_lecture().markdown, lessons, OWN).steps
        return open_lecture(name, lecture_files()[name], lessons).steps
    return []


def _step(lesson: Lesson, following: Lesson, place: Place, panel: Panel) -> str:
    if place.lecture:
        at_the_end = html_anchor("All the lectures", LECTURES, {}, {"data-role": "onward"})
    else:
        at_the_end = lesson_anchor(following, panel.query)
    return step_html(place, panel.query, at_the_end, has_strayed(lesson, place, panel))


def _stamp(page: Page | Refusal) -> int:
    """Differs from one scene to another, and keeps nothing of either alive."""
    scene = page.scene if isinstance(page, Page) else None
    return hash((scene.func, scene.args)) if scene else 0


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
