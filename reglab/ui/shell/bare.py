"""A bare embed: the slider, the charts and the sentence, and a small link to the rest."""

from html import escape

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.lesson import Lesson, Page
from reglab.ui.links import Query, spell_link
from reglab.ui.steps.places import BARE
from reglab.ui.steps.shared import shared_settings


def is_bare(query: Query) -> bool:
    return query.get(BARE) == ["1"]


def stripped(page: Page | Refusal) -> Page | Refusal:
    if isinstance(page, Refusal):
        return page
    # It follows the slider so that the link to the lab does.
    return Page(
        scene=page.scene, cache=page.cache, below="" if page.scene else page.below, follows_slider=True
    )


def link_to_the_lab(lesson: Lesson, query: Query) -> None:
    link = escape(spell_link(lesson.name, shared_settings(query)))
    st.html(f'<p class="bare"><a href="./{link}" target="_blank">Open in Regularization Lab</a></p>')
