"""“Download as a page”: one HTML file that needs no server."""

from collections.abc import Callable, Mapping

import streamlit as st

from reglab.ui.controls.panel import Panel
from reglab.ui.export.document import Document
from reglab.ui.export.sources import lab_of, lecture_document, link_document
from reglab.ui.lesson import Download, Lesson
from reglab.ui.shell import downloads, sessions
from reglab.ui.steps.lectures import Lecture
from reglab.ui.steps.places import Place


def link_button(lessons: Mapping[str, Lesson], name: str, panel: Panel, place: Place | None) -> None:
    _button(name, lambda lab: link_document(lessons, name, panel.query, place, panel.locker, lab))


def lecture_button(lessons: Mapping[str, Lesson], lecture: Lecture) -> None:
    _button(lecture.name, lambda lab: lecture_document(lessons, lecture, lab))


def _button(name: str, document: Callable[[str], Document]) -> None:
    lab = lab_of(st.context.url or "")
    page = Download("Download as a page", f"{name}.html", lambda: document(lab).html().encode(), "text/html")
    downloads.button(page, sessions.own_locker())
