"""The page of lectures: the viewer's own, to edit, and those that the server offers."""

from collections.abc import Callable, Mapping
from html import escape

import streamlit as st

from reglab.core.limits import Refusal
from reglab.ui.charts.words import count
from reglab.ui.lesson import Lesson
from reglab.ui.shell import exporting, internals
from reglab.ui.shell.markdown import plain_markdown
from reglab.ui.shell.own_lecture import OwnLecture, keep_in_step, own_lecture
from reglab.ui.shell.uploader import file_uploader
from reglab.ui.steps import editing
from reglab.ui.steps.lectures import MAX_BYTES, Lecture, lecture_text, read_lecture, title_of
from reglab.ui.steps.library import OWN, lecture_files, open_lecture
from reglab.ui.steps.parser import split_sections
from reglab.ui.steps.stepper import place_anchor

TITLE = "Lectures"
HOW = (
    "Set up an example in any lesson, and choose **Add to my lecture**. Or write the steps in an editor, and "
    "open that file here. Your lecture is kept in this browser."
)


def draw_lectures(lessons: Mapping[str, Lesson]) -> None:
    with st.container(key="lectures", gap="xsmall"):
        st.title(TITLE, anchor=False)
        keep_in_step()
        st.header("Ready to give", anchor=False)
        for name, file in lecture_files().items():
            try:
                _offered(open_lecture(name, file, lessons), lessons)
            except Refusal as refusal:
                st.warning(plain_markdown(f"{file.name}: {refusal}"))
        st.header("Your own", anchor=False)
        st.markdown(HOW)
        _own(own_lecture(), lessons)


def _ways_in(lecture: Lecture) -> None:
    present = place_anchor("Present", lecture.start, {"present": ["1"]}, {"data-role": "onward"})
    st.html(
        f'<p class="ways">{present}{place_anchor("Go through it", lecture.start, {})}</p>', width="content"
    )


def _download(markdown: str, name: str) -> None:
    st.download_button(
        "Download the file", markdown, f"{name}.md", "text/markdown", f"file {name}", on_click="ignore"
    )


def _offered(lecture: Lecture, lessons: Mapping[str, Lesson]) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f'<p class="name"><b>{escape(lecture.title)}</b> {count(len(lecture.steps), "step")}</p>')
        _ways_in(lecture)
        exporting.lecture_button(lessons, lecture)
        _download(lecture.markdown, lecture.name)
        st.button(
            "Edit a copy", key=f"copy {lecture.name}", on_click=own_lecture().change, args=(lecture.markdown,)
        )


def _own(own: OwnLecture, lessons: Mapping[str, Lesson]) -> None:
    head, sections = split_sections(own.markdown)
    notice, lecture = st.container(), None
    if sections:
        try:
            lecture = read_lecture(own.markdown, lessons, OWN)
        except Refusal as refusal:
            notice.warning(plain_markdown(str(refusal)))
    if own.problem:
        notice.error(plain_markdown(own.problem))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if sections:
            st.text_input(
                "Title", **_edited("title", title_of(head), lambda text: editing.retitled(own.markdown, text))
            )
            if lecture:
                _ways_in(lecture)
                exporting.lecture_button(lessons, lecture)
            _download(own.markdown, "lecture")
        if own.earlier:
            st.button("Undo", on_click=own.undo)
    for place, source in enumerate(editing.sources(own.markdown)[1]):
        _step(own, place, source, len(sections), sections[place].title, lecture)
    _opener(own, lessons)


def _edited(name: str, text: str, changed: Callable[[str], str]) -> dict:
    """The keywords of a box that shows part of the lecture."""
    key = f"lecture {name}"
    st.session_state[key] = text
    return {"key": key, "on_change": lambda: own_lecture().change(changed(st.session_state[key]))}


def _step(own: OwnLecture, place: int, source: str, total: int, title: str, lecture: Lecture | None) -> None:
    def button(label: str, change: Callable[[], str], disabled: bool = False) -> None:
        st.button(
            label,
            f"{label} {place}",
            on_click=lambda: own.change(change()),
            disabled=disabled,
            type="tertiary",
        )

    with st.container(horizontal=True, gap="small", key=f"own-step-{place}"):
        # A new title would close it.
        is_open = st.session_state.get(f"editing {place}", False)
        label = f"{place + 1}\\. {plain_markdown(title)}"
        with st.expander(label, is_open, key=f"editing {place}", on_change="rerun"):
            box = _edited(f"step {place}", source, lambda text: editing.rewritten(own.markdown, place, text))
            st.text_area(f"Step {place + 1}, in Markdown", height="content", **box)
        if lecture:
            st.html(
                f'<p class="show">{place_anchor("Show", lecture.start.at(place + 1), {})}</p>',
                width="content",
            )
        button("Up", lambda: editing.moved(own.markdown, place, -1), place == 0)
        button("Down", lambda: editing.moved(own.markdown, place, 1), place == total - 1)
        button("Remove", lambda: editing.rewritten(own.markdown, place, ""))


def _opener(own: OwnLecture, lessons: Mapping[str, Lesson]) -> None:
    # A new key gives an empty widget.
    key = f"lecture file {st.session_state.setdefault('lectures opened', 0)}"

    def opened() -> None:
        if file := st.session_state[key]:
            try:
                own.change(read_lecture(lecture_text(file.getvalue()), lessons, OWN).markdown)
            except Refusal as refusal:
                own.problem = f"{file.name} was not opened. {refusal}"
        internals.forget_own_files()
        st.session_state["lectures opened"] += 1

    label = f"Open a lecture file of up to {MAX_BYTES // 1000} kB" + (
        ", in the place of these steps" if own.markdown else ""
    )
    file_uploader(label, key=key, on_change=opened, max_upload_size=1)
