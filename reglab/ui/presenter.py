"""Presenter mode: a lesson's presets as steps for a clicker. Odd steps ask, and even steps answer."""

from html import escape

import streamlit as st

from reglab.ui.figures.scene import Dial
from reglab.ui.lessons import HOME, LESSONS, Lesson
from reglab.ui.links import change_link, kept, link, position
from reglab.ui.presets import PRESETS


def is_on() -> bool:
    return st.query_params.get("present") == "1"


def _last_step(lesson: Lesson) -> int:
    return 2 * len(PRESETS.get(lesson.name, []))


def _step(lesson: Lesson) -> int:
    return int(position(Dial("slide", "Slide", 0, 0, _last_step(lesson))))


def _step_link(text: str, lesson: Lesson, step: int, key: str) -> str:
    query = {**kept("seed"), "present": 1}
    if step:
        preset = PRESETS[lesson.name][(step - 1) // 2]
        query |= {"slide": step, **(preset.before if step % 2 else preset.after)}
    return link(text, lesson, query, key)


def controls(lesson: Lesson) -> str:
    order = [HOME, *LESSONS]
    place, step = order.index(lesson), _step(lesson)
    earlier, later = order[max(place - 1, 0)], order[(place + 1) % len(order)]
    back = (lesson, step - 1) if step else (earlier, _last_step(earlier))
    forward = (lesson, step + 1) if step < _last_step(lesson) else (later, 0)
    return (
        _step_link("Back", *back, "PageUp")
        + f'<span class="presenting">{step + 1} / {_last_step(lesson) + 1}</span>'
        + _step_link("Answer" if step % 2 else "Next", *forward, "PageDown")
        + change_link("Exit", {"present": "", "slide": ""}, "Escape")
    )


def question(lesson: Lesson) -> str:
    step = _step(lesson)
    text = PRESETS[lesson.name][(step - 1) // 2].question if step else lesson.question
    return f'<p class="question{" asking" if step % 2 else ""}">{escape(text)}</p>'
