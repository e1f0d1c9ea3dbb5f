"""“Add to my lecture”: what is on screen as a step, or as the answer to the last one."""

from collections.abc import Mapping

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.lesson import Lesson
from reglab.ui.links import LECTURES, anchor, spell_link
from reglab.ui.shell.address import Address
from reglab.ui.shell.markdown import plain_markdown
from reglab.ui.shell.own_lecture import own_lecture
from reglab.ui.steps import editing
from reglab.ui.steps.lectures import own_settings, read_lecture
from reglab.ui.steps.library import OWN
from reglab.ui.steps.parser import split_sections
from reglab.ui.steps.places import GUIDE

OPEN = "adding"
_STEP, _ANSWER = "A new step", "The answer to the last step"
_FIELDS = ("title", "words", "right", "wrong", "stops", "play")


def add_to_lecture(lessons: Mapping[str, Lesson], address: Address, is_private: bool) -> None:
    panel = st.popover("Add to my lecture", key=OPEN, on_change="rerun", type="tertiary")
    if not panel.open:
        return
    own = own_lecture()
    sections = split_sections(own.markdown)[1]
    with panel, st.container(key="addition", width=400, gap="xsmall"):
        is_answer = (
            bool(sections)
            and st.radio("Add this screen as", [_STEP, _ANSWER], key="new kind", horizontal=True) == _ANSWER
        )
        with st.form("addition", border=False):
            _fields(plain_markdown(sections[-1].title) if is_answer else "")
            if is_private:
                st.caption("A lecture holds no table. This step will show whichever you have uploaded.")
            if own.problem:
                st.error(plain_markdown(own.problem))
            st.form_submit_button("Add", type="primary", on_click=_add, args=(lessons, address, is_answer))
        st.html(f'<p class="note">{anchor("See, reorder and present your steps", LECTURES, {})}</p>')


def _fields(question: str) -> None:
    if question:
        st.caption(f"It answers “{question}”.")
        st.text_area("Why it is so", key="new words", height=80)
        st.text_input("The right choice, if the class is to choose", key="new right")
        st.text_area("The wrong choices, one on each line", key="new wrong", height=68)
        return
    st.text_input("Title", key="new title")
    st.text_area(
        "Your words, or your question", key="new words", height=100, help="Markdown, with $formulas$."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Clicks move the slider on to", key="new stops", placeholder="such as 3, 9, 15")
        st.checkbox("Smoothly", key="new play", value=True)
    st.caption("For a slide of one chart, enlarge that chart first.")


def _add(lessons: Mapping[str, Lesson], address: Address, is_answer: bool) -> None:
    own, typed = own_lecture(), {name: st.session_state.get(f"new {name}") or "" for name in _FIELDS}
    settings = own_settings(address.query) or {GUIDE: ["0"]}  # A bare link would be the guide's.
    if stops := typed["stops"].replace(",", " ").split():
        settings |= {"play": [], "stops": []} | {"play" if typed["play"] else "stops": [",".join(stops)]}
    link = spell_link(address.page, settings)
    if is_answer:
        markdown = editing.with_answer(
            own.markdown, typed["words"], link, typed["right"], typed["wrong"].splitlines()
        )
    else:
        title = typed["title"].strip() or lessons[address.page].title
        markdown = editing.with_step(own.markdown, title, typed["words"], link)
    try:
        lecture = read_lecture(markdown, lessons, OWN)
    except Refusal as refusal:
        own.problem = f"It was not added. {refusal}"
        return
    own.change(markdown)
    for name in [*_FIELDS, "kind"]:
        st.session_state.pop(f"new {name}", None)
    st.session_state[OPEN] = False
    st.toast(f"{'The answer is in' if is_answer else 'Added as'} step {len(lecture.steps)} of your lecture.")
