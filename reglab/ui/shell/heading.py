"""The top of a lesson's page: its title, its tools, its question and its views."""

from collections.abc import Mapping
from html import escape

import streamlit as st

from reglab.ui.controls.panel import Field
from reglab.ui.lesson import Lesson
from reglab.ui.links import Query, anchor, change_anchor
from reglab.ui.shell import adding, sharing
from reglab.ui.shell.widgets import Widgets
from reglab.ui.steps.places import GUIDE, Place
from reglab.ui.steps.presenter import controls_toggle, is_presenting, neighbours, presenter_tools
from reglab.ui.steps.stepper import guide_link, place_anchor


def draw_heading(
    lesson: Lesson, lessons: Mapping[str, Lesson], place: Place | None, widgets: Widgets, is_private: bool
) -> None:
    view = Field(control=lesson.view_control, value=widgets.panel.view)
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(lesson.title, anchor=False)
        st.html(
            f'<div class="tools">{_tools(lesson, lessons, place, widgets.panel.query)}</div>', width="content"
        )
        adding.add_to_lecture(lessons, widgets.address, is_private)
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


def _tools(lesson: Lesson, lessons: Mapping[str, Lesson], place: Place | None, query: Query) -> str:
    if is_presenting(query):
        back, forward = neighbours(place, lesson, list(lessons.values()), query)
        return controls_toggle(query) + presenter_tools(place, back, forward, query)
    if place:
        tools = place_anchor("Reset", place, {})
    elif lesson.guide:
        tools = place_anchor("Start the guide", Place(lesson.guide, 1), query)
        tools += anchor("Reset", lesson.name, {GUIDE: 0})
    else:
        first = next(each for each in lessons.values() if each.guide)
        tools = anchor("Start the first lesson", first.name, guide_link(first, query))
        tools += anchor("Reset", lesson.name, {})
    return tools + change_anchor("Present", query, {"present": ["1"]})
